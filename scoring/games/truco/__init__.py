"""Truco: envido, flor, tricks and bets."""

from __future__ import annotations

from typing import TYPE_CHECKING

from handscan.scoring.game import Game, Scorer
from handscan.scoring.games.truco import rules
from handscan.scoring.messages import Messages

if TYPE_CHECKING:
    from handscan.scoring.play.parts import Play

N_ = Messages("rules")


def _scorer() -> Scorer[rules.Rules]:
    from handscan.scoring.games.truco import questions

    return Scorer(questions.evaluate, questions.QUESTIONS)


def _play() -> Play:
    from handscan.scoring.games.truco import bot, calls, easy, guide, reasons, referee, words
    from handscan.scoring.play.parts import Play

    return Play(
        referee.Referee,
        bot.choose,
        words,
        reasons.reason,
        easy.choose,
        guide.guide,
        bot.consult,
        calls.understood,
    )


GAME = Game(
    name="truco",
    title="Truco",
    value_name=N_("Envido"),
    rule_sets=tuple(rules.RULE_SETS.values()),
    scorer=_scorer,
    play=_play,
)

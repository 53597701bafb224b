"""Escova, Escoba and Scopa: captures from the table, and the points of the piles."""

from handscan.scoring.game import Game, Scorer
from handscan.scoring.games.escova import rules
from handscan.scoring.messages import Messages

N_ = Messages("rules")


def _scorer() -> Scorer[rules.Rules]:
    from handscan.scoring.games.escova import questions

    return Scorer(questions.evaluate, questions.QUESTIONS)


def _play() -> object:
    from handscan.scoring.games.escova import bot, guide, referee, words
    from handscan.scoring.play.parts import Play

    return Play(referee.Referee, bot.choose, words, bot.reason, guide=guide.guide)


GAME = Game(
    name="escova",
    title="Escova",
    value_name=N_("Captures"),
    rule_sets=tuple(rules.RULE_SETS.values()),
    usual_in={"es": "escoba"},
    scorer=_scorer,
    play=_play,
)

"""Brisca, or Briscola: tricks with a trump, for the points on the cards."""

from handscan.scoring.game import Game, Scorer
from handscan.scoring.games.brisca import rules
from handscan.scoring.messages import Messages
from handscan.scoring.tricks.rules import TrickRules

N_ = Messages("rules")


def _scorer() -> Scorer[TrickRules]:
    from handscan.scoring.games.brisca import questions

    return Scorer(questions.evaluate, questions.QUESTIONS)


def _play() -> object:
    from handscan.scoring.games.brisca import bot, guide, referee, words
    from handscan.scoring.play.parts import Play

    return Play(referee.Referee, bot.choose, words, bot.reason, guide=guide.guide)


GAME = Game(
    name="brisca",
    title="Brisca",
    value_name=N_("Points"),
    rule_sets=(rules.RULES,),
    scorer=_scorer,
    play=_play,
)

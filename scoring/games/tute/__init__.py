"""Tute and Guiñote: tricks with a trump, cantes, and ten for the last trick."""

from handscan.scoring.game import Game, Scorer
from handscan.scoring.games.tute import rules
from handscan.scoring.messages import Messages
from handscan.scoring.tricks.rules import TrickRules

N_ = Messages("rules")


def _scorer() -> Scorer[TrickRules]:
    from handscan.scoring.games.tute import questions

    return Scorer(questions.evaluate, questions.QUESTIONS)


GAME = Game(
    name="tute",
    title="Tute",
    value_name=N_("Points"),
    rule_sets=(rules.TUTE, rules.GUINOTE),
    scorer=_scorer,
)

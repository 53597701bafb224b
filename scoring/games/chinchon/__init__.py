"""Chinchón: meld seven cards, and pay for those left over."""

from handscan.scoring.game import Game, Scorer
from handscan.scoring.games.chinchon import rules
from handscan.scoring.messages import Messages

N_ = Messages("rules")


def _scorer() -> Scorer[rules.Rules]:
    from handscan.scoring.games.chinchon import questions

    return Scorer(questions.value, questions.QUESTIONS)


GAME = Game(
    name="chinchon",
    title="Chinchón",
    value_name=N_("Melds"),
    rule_sets=rules.RULE_SETS,
    scorer=_scorer,
)

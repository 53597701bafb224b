"""Buraco: a side's melds and canastras, less the cards left in its hands."""

from handscan.scoring.game import Game, Scorer
from handscan.scoring.games.buraco import rules
from handscan.scoring.messages import Messages

N_ = Messages("rules")


def _scorer() -> Scorer[rules.Rules]:
    from handscan.scoring.games.buraco import questions

    return Scorer(questions.evaluate, questions.QUESTIONS)


GAME = Game(
    name="buraco",
    title="Buraco",
    value_name=N_("Points"),
    rule_sets=rules.RULE_SETS,
    scorer=_scorer,
)

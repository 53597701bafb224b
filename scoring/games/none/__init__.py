"""No game: the cards are named, and nothing is scored."""

from handscan.scoring.cards import Family
from handscan.scoring.fields import Fields
from handscan.scoring.game import Game, Scorer
from handscan.scoring.messages import Messages
from handscan.scoring.results import NoValue
from handscan.scoring.rule_sets import RuleSet

N_ = Messages("rules")

_ANY_NUMBER = 99


def _evaluate(rules: RuleSet, fields: Fields) -> NoValue:
    return NoValue(N_.plural("{n} card", "{n} cards", len(fields.cards("hand"))))


_RULES = RuleSet(
    name="none",
    own_name=N_("No game"),
    families=tuple(Family),
    has_usual_deck=False,
    players=(),
    hand_size=5,
    copies=_ANY_NUMBER,
    jokers=_ANY_NUMBER,
)

GAME = Game(
    name="none",
    title="No game",
    value_name=N_("Cards"),
    rule_sets=(_RULES,),
    scorer=lambda: Scorer(_evaluate, {}),
    keeps_score=False,
)

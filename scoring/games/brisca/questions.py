"""The questions that Brisca answers, with their input checked."""

from __future__ import annotations

from collections.abc import Sequence

from handscan.scoring.cards import FAMILIES
from handscan.scoring.errors import Cause, Refusal
from handscan.scoring.fields import Fields
from handscan.scoring.games.brisca.rules import trick_winner
from handscan.scoring.games.brisca.values import DealPoints, Trick
from handscan.scoring.messages import Messages
from handscan.scoring.rule_sets import RuleSet
from handscan.scoring.spelling import fold
from handscan.scoring.vocabulary import SPOKEN_SUITS

N_ = Messages("rules")


def evaluate(rules: RuleSet, fields: Fields) -> DealPoints:
    """The main cards are the first pile."""
    others = fields.items("piles") if fields.has("piles") else ()
    return _score(fields, [fields.value("hand"), *others] if fields.has("hand") else others)


def score(rules: RuleSet, fields: Fields) -> DealPoints:
    return _score(fields, fields.items("piles"))


def trick(rules: RuleSet, fields: Fields) -> Trick:
    cards = fields.take(fields.value("cards"), rules.players, N_("The trick"))
    named = SPOKEN_SUITS[fields.family].get(fold(fields.text("trump").strip()))
    trump = named or fields.choice("trump", FAMILIES[fields.family].suits)
    return Trick(cards, trick_winner(cards, trump))


def _score(fields: Fields, sources: Sequence[object]) -> DealPoints:
    if len(sources) not in (1, 2):
        raise Refusal(Cause.BAD_INPUT, N_("Give one pile or two, not {count}.", count=len(sources)))
    return DealPoints(tuple(fields.take(source) for source in sources))


QUESTIONS = {ask.__name__: ask for ask in (score, trick)}

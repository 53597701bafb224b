"""The questions that Brisca answers, with their input checked."""

from __future__ import annotations

from handscan.scoring.fields import Fields
from handscan.scoring.games.brisca.values import DealPoints
from handscan.scoring.tricks.questions import one_or_two_piles, trick
from handscan.scoring.tricks.rules import TrickRules


def evaluate(rules: TrickRules, fields: Fields) -> DealPoints:
    """The main cards are the first pile."""
    return DealPoints(one_or_two_piles(fields, fields.piles()))


def score(rules: TrickRules, fields: Fields) -> DealPoints:
    return DealPoints(one_or_two_piles(fields, fields.items("piles")))


QUESTIONS = {ask.__name__: ask for ask in (score, trick)}

"""Brisca's rule set, tricks and points. Nothing here checks its input."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from handscan.scoring.cards import Card, Family
from handscan.scoring.options import PILES, target
from handscan.scoring.rule_sets import RuleSet

RULES = RuleSet(
    name="brisca",
    aliases=("briscola",),
    families=(Family.SPANISH,),
    players=(2, 4),
    hand_size=12,
    scores_pile=True,
    short_deck=True,
    inputs=(PILES,),
    options=(target(2, 1, 3),),
)

HELD = 3
ALL_POINTS = 120
HALF = ALL_POINTS // 2
STRENGTHS = {rank: strength for strength, rank in enumerate((2, 4, 5, 6, 7, 10, 11, 12, 3, 1))}
POINTS = dict.fromkeys(STRENGTHS, 0) | {1: 11, 3: 10, 12: 4, 11: 3, 10: 2}


def points(cards: Iterable[Card]) -> int:
    return sum(POINTS[card.rank] for card in cards)


def beats(card: Card, best: Card, trump: str) -> bool:
    """Whether a card takes a trick from the best one so far."""
    if card.suit == best.suit:
        return STRENGTHS[card.rank] > STRENGTHS[best.rank]
    return card.suit == trump


def trick_winner(trick: Sequence[Card], trump: str) -> int:
    """The place of the best card, in order of play."""
    best = 0
    for place, card in enumerate(trick):
        if beats(card, trick[best], trump):
            best = place
    return best


def deal_winner(totals: Sequence[int]) -> int | None:
    """The side with more than half of the points, if there is one."""
    return next((side for side, total in enumerate(totals) if total > HALF), None)

"""Pife's rule sets, the wild card and the lives of Cacheta. Nothing here checks its input."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from handscan.scoring.cards import Card, Family
from handscan.scoring.messages import Messages
from handscan.scoring.options import WINS, Input, InputKind
from handscan.scoring.rule_sets import RuleSet

N_ = Messages("rules")

STARTING_LIVES = 10
LIVES_LOST = {9: 1, 10: 2}
"""By the number of cards that the winner went out with."""

VIRA = Input(
    "vira",
    "--vira",
    InputKind.CARD,
    N_("Vira"),
    N_("The card turned up after the deal; the next in its suit is wild."),
    required=True,
)


@dataclass(frozen=True, kw_only=True)
class Rules(RuleSet):
    families: tuple[Family, ...] = (Family.FRENCH,)
    hand_size: int = 9
    most_cards: int | None = 10
    claims_out_of_turn: bool = False
    """Whether anyone may claim a fresh discard to go out with it."""
    has_vira: bool = False
    has_lives: bool = False


RULE_SETS = {
    "single-deck": Rules(
        name="single-deck", title=N_("One deck"), options=(WINS,), players=(2, 3, 4)
    ),
    "two-deck": Rules(
        name="two-deck",
        title=N_("Two decks"),
        options=(WINS,),
        players=tuple(range(2, 9)),
        copies=2,
        claims_out_of_turn=True,
    ),
    "cacheta": Rules(
        name="cacheta",
        players=(2, 3, 4, 5),
        copies=2,
        inputs=(VIRA,),
        claims_out_of_turn=True,
        has_vira=True,
        has_lives=True,
    ),
}


def wild_card(vira: Card | None) -> Card | None:
    """The next rank in the vira's suit; the ace follows the king."""
    return None if vira is None else Card(vira.family, vira.rank % 13 + 1, vira.suit)


class Lives(NamedTuple):
    lives: tuple[int, ...]
    winner: int | None


def lose_lives(lives: Sequence[int], out: int, went_out_with: int) -> Lives:
    """Everyone's lives after seat `out` goes out with 9 or 10."""
    lost = LIVES_LOST[went_out_with]
    after = tuple(left if seat == out else max(0, left - lost) for seat, left in enumerate(lives))
    return Lives(after, out if sum(after) == after[out] else None)

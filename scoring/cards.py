"""The card: one immutable value shared by scoring, reading and drawing."""

from __future__ import annotations

from dataclasses import dataclass
from enum import StrEnum
from functools import cache


class Family(StrEnum):
    """A kind of deck."""

    SPANISH = "spanish"
    FRENCH = "french"
    RED7 = "red7"


SUITS = {Family.SPANISH: "oceb", Family.FRENCH: "shdc", Family.RED7: "roygbiv"}
RANKS = {Family.SPANISH: range(1, 13), Family.FRENCH: range(1, 14), Family.RED7: range(1, 8)}
FRENCH_LETTERS = {1: "A", 11: "J", 12: "Q", 13: "K"}


@dataclass(frozen=True, order=True, slots=True)
class Card:
    """A card. French A, J, Q and K are ranks 1, 11, 12 and 13; a joker has rank 0 and no suit."""

    family: Family
    rank: int
    suit: str

    def __post_init__(self) -> None:
        if self.rank == 0 and not self.suit and self.family != Family.RED7:
            return
        if self.rank not in RANKS[self.family] or self.suit not in tuple(SUITS[self.family]):
            raise ValueError(f"no {self.family} card has rank {self.rank} and suit {self.suit!r}")

    @classmethod
    def joker(cls, family: Family) -> Card:
        return cls(family, 0, "")

    @classmethod
    def from_code(cls, code: str, family: Family) -> Card:
        """The inverse of ``str``: canonical notation only."""
        try:
            return _by_code(family)[code]
        except KeyError:
            raise ValueError(f"{code!r} is not a {family} card") from None

    @property
    def is_joker(self) -> bool:
        return self.rank == 0

    def __str__(self) -> str:
        if self.is_joker:
            return "JK"
        if self.family == Family.FRENCH:
            return f"{FRENCH_LETTERS.get(self.rank, self.rank)}{self.suit}"
        return f"{self.rank}{self.suit}"


@cache
def full_deck(family: Family) -> tuple[Card, ...]:
    """Every card of the family but the joker, suit by suit: 48, 52 or 49 cards."""
    return tuple(Card(family, rank, suit) for suit in SUITS[family] for rank in RANKS[family])


@cache
def _by_code(family: Family) -> dict[str, Card]:
    jokers = () if family == Family.RED7 else (Card.joker(family),)
    return {str(card): card for card in full_deck(family) + jokers}

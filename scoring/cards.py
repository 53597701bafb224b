"""The card: one immutable value shared by scoring, reading and drawing."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cache

from handscan.scoring.families import FAMILIES
from handscan.scoring.families import Family as Family

SUITS = {family: "".join(kind.suits) for family, kind in FAMILIES.items()}
RANKS = {family: kind.ranks for family, kind in FAMILIES.items()}
FRENCH_LETTERS = FAMILIES[Family.FRENCH].letters


@dataclass(frozen=True, order=True, slots=True)
class Card:
    """A card. French A, J, Q and K are ranks 1, 11, 12 and 13; a joker has rank 0 and no suit."""

    family: Family
    rank: int
    suit: str

    def __post_init__(self) -> None:
        if self.rank == 0 and not self.suit and FAMILIES[self.family].has_joker:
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
        return f"{FAMILIES[self.family].letters.get(self.rank, self.rank)}{self.suit}"


@cache
def full_deck(family: Family) -> tuple[Card, ...]:
    """Every card of the family but the joker, suit by suit: 48, 52 or 49 cards."""
    return tuple(Card(family, rank, suit) for suit in SUITS[family] for rank in RANKS[family])


@cache
def short_deck(family: Family) -> tuple[Card, ...]:
    """The forty cards that most Spanish and Brazilian games are played with."""
    return tuple(card for card in full_deck(family) if card.rank not in FAMILIES[family].left_out)


def jokers(family: Family) -> tuple[Card, ...]:
    """The family's joker, if it has one."""
    return (Card.joker(family),) if FAMILIES[family].has_joker else ()


@cache
def _by_code(family: Family) -> dict[str, Card]:
    return {str(card): card for card in full_deck(family) + jokers(family)}

"""The kinds of deck, and the card: one immutable value shared by scoring, reading and drawing."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cache

from handscan.scoring.messages import Message, Messages

N_ = Messages("rules")


class Family(StrEnum):
    """A kind of deck."""

    SPANISH = "spanish"
    FRENCH = "french"
    RED7 = "red7"


@dataclass(frozen=True, kw_only=True)
class DeckKind:
    """All that holds for every deck of a family, whatever its design."""

    title: Message
    name: Message
    """As it stands in a sentence."""
    examples: Message
    """How its cards may be typed."""
    suits: Mapping[str, Message]
    """Their names by letter, in the deck's order."""
    ranks: range
    rank_names: Mapping[int, Message] = field(default_factory=dict)
    letters: Mapping[int, str] = field(default_factory=dict)
    """The ranks that are written with a letter."""
    signs: Mapping[str, str] = field(default_factory=dict)
    """The suits that have a sign."""
    suits_are_colours: bool = False
    has_joker: bool = True
    left_out: tuple[int, ...] = ()
    """The ranks that the short deck lacks."""


FAMILIES: Mapping[Family, DeckKind] = {
    Family.SPANISH: DeckKind(
        title=N_("Spanish deck"),
        name=N_("the Spanish deck"),
        examples=N_("7 of swords, knight of cups or 7e"),
        suits={"o": N_("coins"), "c": N_("cups"), "e": N_("swords"), "b": N_("batons")},
        ranks=range(1, 13),
        rank_names={1: N_("ace"), 10: N_("knave"), 11: N_("knight"), 12: N_("king")},
        left_out=(8, 9),
    ),
    Family.FRENCH: DeckKind(
        title=N_("French deck"),
        name=N_("the French deck"),
        examples=N_("queen of hearts, 7♠ or Qh"),
        suits={"s": N_("spades"), "h": N_("hearts"), "d": N_("diamonds"), "c": N_("clubs")},
        ranks=range(1, 14),
        rank_names={1: N_("ace"), 11: N_("jack"), 12: N_("queen"), 13: N_("king")},
        letters={1: "A", 11: "J", 12: "Q", 13: "K"},
        signs={"s": "♠", "h": "♥", "d": "♦", "c": "♣"},
        left_out=(8, 9, 10),
    ),
    Family.RED7: DeckKind(
        title=N_("Red7 deck"),
        name=N_("the Red7 deck"),
        examples=N_("red 7, blue 3 or 7r"),
        suits={"r": N_("red"), "o": N_("orange"), "y": N_("yellow"), "g": N_("green")}
        | {"b": N_("blue"), "i": N_("indigo"), "v": N_("violet")},
        ranks=range(1, 8),
        suits_are_colours=True,
        has_joker=False,
    ),
}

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

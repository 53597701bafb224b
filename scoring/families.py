"""The kinds of deck, one record for each."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum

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

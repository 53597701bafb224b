"""What every rule set declares."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass

from handscan.scoring import cards
from handscan.scoring.cards import Card, Family
from handscan.scoring.families import FAMILIES
from handscan.scoring.messages import Message, Messages, listed
from handscan.scoring.options import Input, Use, deck
from handscan.scoring.results import Json

N_ = Messages("rules")


@dataclass(frozen=True, kw_only=True)
class RuleSet:
    """What every named rule set has. Each game's subclass adds its own switches."""

    name: str
    title: Message | None = None
    """None where players know the rule set by its name, as a game of its own: Escoba."""
    own_name: Message | None = None
    """That name, where it differs between languages."""
    aliases: tuple[str, ...] = ()
    value_name: Message | None = None
    """What the value of a hand is called, if not as in the rest of the game."""
    families: tuple[Family, ...]
    """The decks that it may be played with, the usual one first."""
    players: tuple[int, ...]
    hand_size: int
    """The size of a typical hand, for dealing a sample."""
    dealt_in_play: bool = False
    """Whether a sample is taken from a game under way, as only play can build its table."""
    short_deck: bool = False
    """Whether the deck is cut down to forty cards."""
    copies: int = 1
    inputs: tuple[Input, ...] = ()
    """What a hand's value depends on besides the hand."""
    options: tuple[Input, ...] = ()
    """What a table agrees before a match, besides the deck."""

    @property
    def label(self) -> Message:
        """What people are shown in place of `name`."""
        return self.title or self.own_name or listed([self.name.capitalize()])

    @property
    def cited(self) -> Message:
        """The label as it stands in a sentence."""
        return N_("“{title}”", title=self.label)

    def deck(self, family: Family | None = None) -> tuple[Card, ...]:
        """The cards in play, one copy of each."""
        family = family or self.families[0]
        return cards.short_deck(family) if self.short_deck else cards.full_deck(family)

    def plays(self, card: Card) -> bool:
        """Whether a card of one of its decks is in play."""
        left_out = self.short_deck and card.rank in FAMILIES[card.family].left_out
        return not card.is_joker and not left_out

    def takes(self, name: str) -> bool:
        return any(one.name == name for one in self.inputs)

    def lacking(self, given: Collection[str]) -> list[Input]:
        """The required inputs that are not among those `given`."""
        return [one for one in self.inputs if one.required and one.name not in given]

    def options_for(self, use: Use) -> dict[str, Input]:
        """The options of a played match or of a tally, by name, the deck first."""
        declared = (deck(*self.families), *self.options)
        return {one.name: one for one in declared if one.only in (None, use)}

    def to_json(self) -> Json:
        return {
            "name": self.name,
            "families": [family.value for family in self.families],
            "players": list(self.players),
            "copies": self.copies,
            "inputs": [one.to_json() for one in self.inputs],
        }

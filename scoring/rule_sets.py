"""What every rule set declares."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass
from typing import NamedTuple

from handscan.scoring import cards
from handscan.scoring.cards import FAMILIES, Card, Family
from handscan.scoring.messages import Message, Messages, listed
from handscan.scoring.options import Input, Use, deck
from handscan.scoring.results import Json

N_ = Messages("rules")


class Prompt(NamedTuple):
    """A button that a screen offers once it has a hand. A tap sets these inputs."""

    label: Message
    inputs: tuple[tuple[str, str], ...]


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
    has_usual_deck: bool = True
    """False where typed cards alone must tell the deck."""
    players: tuple[int, ...]
    hand_size: int
    """The size of a typical hand, for dealing a sample."""
    most_cards: int | None = None
    """The most that a hand has. A photo that shows so many lacks none."""
    scores_pile: bool = False
    """Whether the main cards are a pile of tricks, and so of an even number."""
    lays_melds: bool = False
    """Whether the main cards are groups on the table, to which each further photo adds."""
    dealt_in_play: bool = False
    """Whether a sample is taken from a game under way, as only play can build its table."""
    short_deck: bool = False
    """Whether the deck is cut down to forty cards."""
    copies: int = 1
    jokers: int = 0
    inputs: tuple[Input, ...] = ()
    """What a hand's value depends on besides the hand."""
    prompts: tuple[Prompt, ...] = ()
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
        """The cards in play but the joker, one copy of each."""
        family = family or self.families[0]
        return cards.short_deck(family) if self.short_deck else cards.full_deck(family)

    def playable(self, family: Family | None = None) -> tuple[Card, ...]:
        """The `deck`, and the joker if it is in play."""
        return self.deck(family) + (cards.jokers(family or self.families[0]) if self.jokers else ())

    def copies_of(self, card: Card) -> int:
        """How many the pack has, for a card of one of its decks."""
        if card.is_joker:
            return self.jokers
        return 0 if self.short_deck and card.rank in FAMILIES[card.family].left_out else self.copies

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
            "jokers": self.jokers,
            "inputs": [one.to_json() for one in self.inputs],
        }

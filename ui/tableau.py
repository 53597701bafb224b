"""Everything that the player has put before the viewer: pictures, cards and options.

All of it is immutable, so undoing is going back to an earlier value. Imports no Qt.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import NamedTuple

from handscan.api import piles
from handscan.api.piles import Mark, Picture, Pile, Shot, Sighting
from handscan.scoring.cards import Card, Family
from handscan.scoring.game import Game
from handscan.scoring.options import Input, InputKind
from handscan.scoring.rule_sets import Prompt, RuleSet


class Slot(NamedTuple):
    """Where a pile lies: the hand, or one of the game's inputs; repeated ones are numbered."""

    name: str
    number: int = 0


HAND = Slot("cards")
"""The main cards: a hand, a pile or a side's melds."""


@dataclass(frozen=True)
class Spot(Sighting):
    """One mark, and the slot whose pile has it."""

    slot: Slot = HAND


@dataclass(frozen=True)
class Tableau:
    game: Game
    rule_set: RuleSet
    zones: Mapping[str, tuple[Pile, ...]] = field(default_factory=dict)
    options: Mapping[str, object] = field(default_factory=dict)
    dealt: bool = False

    def slots(self, name: str | None = None) -> list[Slot]:
        """The zones in play under these rules, the hand first; or those of one input."""
        found = [HAND]
        for wanted in self.asked():
            if wanted.holds_cards:
                count = max(len(self.zones.get(wanted.name, ())), wanted.required)
                found += [Slot(wanted.name, number) for number in range(count)]
        return [slot for slot in found if name in (None, slot.name)]

    def zone(self, slot: Slot) -> Pile:
        zones = self.zones.get(slot.name, ())
        return zones[slot.number] if slot.number < len(zones) else ()

    def holds_one_card(self, slot: Slot) -> bool:
        inputs = self.rule_set.inputs
        return any(each.name == slot.name and each.kind == InputKind.CARD for each in inputs)

    def shots(self) -> Iterator[tuple[Slot, int, Shot]]:
        for slot in self.slots():
            for number, shot in enumerate(self.zone(slot)):
                yield slot, number, shot

    def spots(self, slot: Slot | None = None, *, listed: bool = False) -> list[Spot]:
        """Every mark; or, if `listed`, one for each card, however many photos show it."""
        listing = partial(piles.listed, adding=self.rule_set.lays_melds)
        return [
            Spot(each.shot, each.position, each.mark, where)
            for where in self.slots()
            if slot in (None, where)
            for each in (listing if listed else piles.sightings)(self.zone(where))
        ]

    def find(self, picture: Picture | None) -> tuple[Slot, int, Shot] | None:
        found = (each for each in self.shots() if picture and each[2].picture is picture)
        return next(found, None)

    def unread_pictures(self) -> list[Picture]:
        return [s.picture for _, _, s in self.shots() if s.picture and s.marks is None]

    @property
    def family(self) -> Family | None:
        return next((spot.card.family for spot in self.spots() if spot.card), None)

    def with_zone(self, slot: Slot, zone: Pile) -> Tableau:
        zones = list(self.zones.get(slot.name, ()))
        zones += [()] * (slot.number + 1 - len(zones))
        zones[slot.number] = zone
        return replace(self, zones={**self.zones, slot.name: tuple(zones)})

    def without_zone(self, slot: Slot) -> Tableau:
        zones = self.zones.get(slot.name, ())
        kept = zones[: slot.number] + zones[slot.number + 1 :]
        return replace(self, zones={**self.zones, slot.name: kept})

    def with_shot(self, slot: Slot, number: int, shot: Shot) -> Tableau:
        zone = self.zone(slot)
        return self.with_zone(slot, (*zone[:number], shot, *zone[number + 1 :]))

    def asked(self) -> list[Input]:
        """The rule set's inputs, less those that wait for another to be given."""
        inputs = self.rule_set.inputs
        return [wanted for wanted in inputs if not wanted.needs or self.options.get(wanted.needs)]

    def option(self, wanted: Input) -> object:
        """What is chosen, unless it is a choice that only another rule set has."""
        value = self.options.get(wanted.name)
        return value if not wanted.choices or value in dict(wanted.choices) else None

    def with_option(self, name: str, value: object) -> Tableau:
        return replace(self, options={**self.options, name: value})

    def is_prompted(self, prompt: Prompt) -> bool:
        """Whether the options ask what this prompt asks."""
        return all(
            self.options.get(name) == value or (self._is_needed(name) and self.options.get(name))
            for name, value in prompt.inputs
        )

    def prompted(self, prompt: Prompt) -> Tableau:
        """With the prompt's options. One that others need, such as who is mano, stays if chosen."""
        kept = {
            name: value for name, value in self.options.items() if value and self._is_needed(name)
        }
        return replace(self, options={**self.options, **dict(prompt.inputs), **kept})

    def without_advice(self) -> Tableau:
        """Without what was said and played in this hand, on which only advice depends."""
        names = {name for prompt in self.rule_set.prompts for name, _value in prompt.inputs}
        names |= {wanted.name for wanted in self.rule_set.inputs if wanted.needs in names}
        return replace(
            self,
            options={name: value for name, value in self.options.items() if name not in names},
            zones={name: zones for name, zones in self.zones.items() if name not in names},
        )

    def _is_needed(self, name: str) -> bool:
        return any(wanted.needs == name for wanted in self.rule_set.inputs)

    def regrouped(self, melds: Iterable[Sequence[Sighting]]) -> Tableau:
        return self.with_zone(HAND, piles.regrouped(self.zone(HAND), melds))

    def with_cards(self, slot: Slot, marks: tuple[Mark, ...], picture: Picture | None) -> Tableau:
        return self.with_zone(slot, piles.with_cards(self.zone(slot), marks, picture))

    def vouched_for(self) -> Tableau:
        zones = {name: tuple(map(piles.vouched_for, zone)) for name, zone in self.zones.items()}
        return replace(self, zones=zones)

    def corrected(self, spot: Spot, card: Card | None) -> Tableau:
        zone, adding = self.zone(spot.slot), self.rule_set.lays_melds
        pile = piles.corrected(zone, spot.shot, spot.position, card, adding=adding)
        return self.with_zone(spot.slot, pile)

"""Everything that the player has put before the viewer: pictures, cards and options.

All of it is immutable, so undoing is going back to an earlier value. Imports no Qt.
"""

from __future__ import annotations

import math
import statistics
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from handscan.scoring.cards import Card, Family
from handscan.scoring.game import Game, InputKind, RuleSet
from handscan.vision.loading import Photo
from handscan.vision.reading import FoundCard, Outline, Reading, UnreadCard

Mark = FoundCard | UnreadCard
"""A card of a zone. One that the player added without pointing at it has an empty outline."""


class Place(NamedTuple):
    """Where a zone is: the hand, or one of the game's inputs; repeated ones are numbered."""

    name: str
    number: int = 0


HAND = Place("hand")


@dataclass(frozen=True, eq=False)
class Picture:
    """`file` holds the bytes that the photo was loaded from, if it came from a file."""

    photo: Photo
    name: str
    file: bytes | None = field(default=None, repr=False)


@dataclass(frozen=True)
class Shot:
    """A picture and its cards, or cards with no picture. `marks` is None until it is read."""

    picture: Picture | None
    marks: tuple[Mark, ...] | None = None
    corrected: bool = False

    @property
    def reading(self) -> Reading:
        cards = tuple(mark for mark in self.marks or () if isinstance(mark, FoundCard))
        unread = tuple(mark for mark in self.marks or () if isinstance(mark, UnreadCard))
        return Reading(cards[0].card.family if cards else None, cards, unread)

    def outline_at(self, x: float, y: float) -> Outline:
        """An upright card around a point, as large as the others in the picture."""
        if self.picture is None:
            return ()
        outlines = [mark.outline for mark in self.marks or () if mark.outline]
        widths = [min(math.dist(it[0], it[1]), math.dist(it[1], it[2])) for it in outlines]
        across = statistics.median(widths or [min(self.picture.photo.size) / 4]) / 2
        corners = ((-1, -1.5), (1, -1.5), (1, 1.5), (-1, 1.5))
        return tuple((x + right * across, y + down * across) for right, down in corners)


Zone = tuple[Shot, ...]


class Spot(NamedTuple):
    """One mark, and where it is kept."""

    place: Place
    shot: int
    position: int
    mark: Mark

    @property
    def card(self) -> Card | None:
        return self.mark.card if isinstance(self.mark, FoundCard) else None

    @property
    def sure(self) -> bool:
        return isinstance(self.mark, FoundCard) and self.mark.sure

    @property
    def guesses(self) -> tuple[Card, ...]:
        """What the card may be, best first."""
        return tuple(dict.fromkeys(filter(None, (self.card, *self.mark.guesses))))


def marks_of(reading: Reading) -> tuple[Mark, ...]:
    return reading.cards + reading.unread


def chosen(cards: Iterable[Card], outline: Outline = ()) -> tuple[Mark, ...]:
    """Cards on the player's word."""
    return tuple(FoundCard(card, 1.0, outline) for card in cards)


@dataclass(frozen=True)
class Tableau:
    game: Game
    rule_set: RuleSet
    zones: Mapping[str, tuple[Zone, ...]] = field(default_factory=dict)
    options: Mapping[str, object] = field(default_factory=dict)
    dealt: bool = False

    def places(self, name: str | None = None) -> list[Place]:
        """The zones in play under these rules, the hand first; or those of one input."""
        found = [HAND]
        for wanted in self.rule_set.inputs:
            if wanted.holds_cards:
                count = max(len(self.zones.get(wanted.name, ())), wanted.required)
                found += [Place(wanted.name, number) for number in range(count)]
        return [place for place in found if name in (None, place.name)]

    def zone(self, place: Place) -> Zone:
        zones = self.zones.get(place.name, ())
        return zones[place.number] if place.number < len(zones) else ()

    def holds_one_card(self, place: Place) -> bool:
        inputs = self.rule_set.inputs
        return any(each.name == place.name and each.kind == InputKind.CARD for each in inputs)

    def shots(self) -> Iterator[tuple[Place, int, Shot]]:
        for place in self.places():
            for number, shot in enumerate(self.zone(place)):
                yield place, number, shot

    def spots(self, place: Place | None = None) -> list[Spot]:
        return [
            Spot(where, number, position, mark)
            for where, number, shot in self.shots()
            if place in (None, where)
            for position, mark in enumerate(shot.marks or ())
        ]

    def find(self, picture: Picture | None) -> tuple[Place, int, Shot] | None:
        found = (each for each in self.shots() if picture and each[2].picture is picture)
        return next(found, None)

    def unread_pictures(self) -> list[Picture]:
        return [s.picture for _, _, s in self.shots() if s.picture and s.marks is None]

    @property
    def family(self) -> Family | None:
        return next((spot.card.family for spot in self.spots() if spot.card), None)

    def with_zone(self, place: Place, zone: Zone) -> Tableau:
        zones = list(self.zones.get(place.name, ()))
        zones += [()] * (place.number + 1 - len(zones))
        zones[place.number] = zone
        return replace(self, zones={**self.zones, place.name: tuple(zones)})

    def without_zone(self, place: Place) -> Tableau:
        zones = self.zones.get(place.name, ())
        kept = zones[: place.number] + zones[place.number + 1 :]
        return replace(self, zones={**self.zones, place.name: kept})

    def with_shot(self, place: Place, number: int, shot: Shot) -> Tableau:
        zone = self.zone(place)
        return self.with_zone(place, (*zone[:number], shot, *zone[number + 1 :]))

    def with_option(self, name: str, value: object) -> Tableau:
        return replace(self, options={**self.options, name: value})

    def with_cards(self, place: Place, marks: tuple[Mark, ...], picture: Picture | None) -> Tableau:
        """Add cards to `picture` if it is of this zone, else to the zone's last read shot."""
        zone = self.zone(place)
        ready = [number for number, shot in enumerate(zone) if shot.marks is not None]
        if not ready:
            return self.with_zone(place, (*zone, Shot(None, marks)))
        number = next((n for n in ready if picture and zone[n].picture is picture), ready[-1])
        marks = (zone[number].marks or ()) + marks
        return self.with_shot(place, number, Shot(zone[number].picture, marks, corrected=True))

    def corrected(self, spot: Spot, card: Card | None) -> Tableau:
        """Name the card at `spot`, or remove it."""
        shot = self.zone(spot.place)[spot.shot]
        marks = list(shot.marks or ())
        named = [] if card is None else [FoundCard(card, 1.0, spot.mark.outline, spot.guesses)]
        marks[spot.position : spot.position + 1] = named
        changed = Shot(shot.picture, tuple(marks), corrected=True)
        return self.with_shot(spot.place, spot.shot, changed)

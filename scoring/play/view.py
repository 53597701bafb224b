"""What one seat may see, in one shape for every game."""

from __future__ import annotations

from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

from handscan.scoring.cards import Card, Family
from handscan.scoring.play.moves import Event, Move
from handscan.scoring.play.records import COUNTS, PlayRecord
from handscan.scoring.play.setup import Setup
from handscan.scoring.results import codes


class Layout(StrEnum):
    """How a zone is drawn: side by side, its last card on top, or each card at its rank."""

    ROW = "row"
    STACK = "stack"
    LADDER = "ladder"


@dataclass(frozen=True, slots=True)
class Zone:
    """A place for cards, a seat's or the table's: those that show, and a count of the others."""

    name: str
    seat: int | None
    layout: Layout
    cards: tuple[Card, ...]
    hidden: int = 0

    @property
    def size(self) -> int:
        return len(self.cards) + self.hidden

    def to_json(self) -> dict[str, Any]:
        return {
            "name": self.name,
            "seat": self.seat,
            "layout": self.layout.value,
            "cards": codes(self.cards),
            "hidden": self.hidden,
        }

    @classmethod
    def from_json(cls, data: object, family: Family, seats: range) -> Zone:
        given = PlayRecord("zone", data)
        return cls(
            given.text("name"),
            given.number_or_none("seat", seats),
            Layout(given.choice("layout", tuple(Layout))),
            given.cards(family),
            given.number("hidden", COUNTS),
        )


@dataclass(frozen=True, slots=True)
class Fact:
    """Something that is known of a seat or of the table: a score, the rule in force."""

    name: str
    value: int | str
    seat: int | None = None

    def to_json(self) -> dict[str, Any]:
        return {"name": self.name, "seat": self.seat, "value": self.value}

    @classmethod
    def from_json(cls, data: object, seats: range) -> Fact:
        given = PlayRecord("fact", data)
        is_text = isinstance(given.value("value"), str)
        value = given.text("value") if is_text else given.number("value", COUNTS)
        return cls(given.text("name"), value, given.number_or_none("seat", seats))


@dataclass(frozen=True, slots=True)
class View:
    """A match as `seat` sees it; as a spectator does, if that is None.

    `step` counts the moves made. `moves` is empty unless it is this seat's turn, `out` lists the
    seats that have dropped out, and `events` are the latest ones.
    """

    setup: Setup
    seat: int | None
    turn: int | None
    step: int
    round: int
    out: tuple[int, ...]
    winners: tuple[int, ...]
    zones: tuple[Zone, ...]
    facts: tuple[Fact, ...]
    moves: tuple[Move, ...]
    events: tuple[Event, ...]
    salt: str = field(default="", compare=False, repr=False)
    """A secret of this seat in this match, for the computer's mixed choices. It is never sent."""

    @property
    def family(self) -> Family:
        return self.setup.family

    @property
    def hand(self) -> tuple[Card, ...]:
        return self.cards("hand", self.seat)

    def cards(self, name: str, seat: int | None = None) -> tuple[Card, ...]:
        """The cards that show in one zone; none if there is no such zone."""
        return next((z.cards for z in self.zones if z.name == name and z.seat == seat), ())

    def size(self, name: str, seat: int | None = None) -> int:
        """How many cards a zone has, hidden ones included."""
        return sum(zone.size for zone in self.zones if zone.name == name and zone.seat == seat)

    def unseen(self) -> list[Card]:
        """The cards that show nowhere."""
        seen = set().union(*(zone.cards for zone in self.zones))
        return [card for card in self.setup.pack if card not in seen]

    def to_json(self) -> dict[str, Any]:
        return {
            "setup": self.setup.to_json(),
            "family": self.family.value,
            "seat": self.seat,
            "turn": self.turn,
            "step": self.step,
            "round": self.round,
            "out": list(self.out),
            "winners": list(self.winners),
            "zones": [zone.to_json() for zone in self.zones],
            "facts": [fact.to_json() for fact in self.facts],
            "moves": [move.to_json() for move in self.moves],
            "events": [event.to_json() for event in self.events],
        }

    @classmethod
    def from_json(cls, data: object) -> View:
        given = PlayRecord("view", data)
        setup = Setup.from_json(given.value("setup"))
        family, seats = setup.family, range(setup.players)
        return cls(
            setup,
            given.number_or_none("seat", seats),
            given.number_or_none("turn", seats),
            given.number("step", COUNTS),
            given.number("round", COUNTS),
            given.numbers("out", seats),
            given.numbers("winners", seats),
            tuple(Zone.from_json(zone, family, seats) for zone in given.items("zones")),
            tuple(Fact.from_json(fact, seats) for fact in given.items("facts")),
            tuple(Move.from_json(move, family) for move in given.items("moves")),
            tuple(Event.from_json(event, family, seats) for event in given.items("events")),
        )

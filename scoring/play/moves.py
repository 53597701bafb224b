"""What a player does, and what the table is told."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from handscan.scoring.cards import Card, Family
from handscan.scoring.play.records import COUNTS, PlayRecord
from handscan.scoring.results import codes


@dataclass(frozen=True, slots=True)
class Move:
    """A kind of move and every card that it involves, those from the hand first."""

    kind: str
    cards: tuple[Card, ...] = ()

    def to_json(self) -> dict[str, Any]:
        return {"kind": self.kind, "cards": codes(self.cards)}

    @classmethod
    def from_json(cls, data: object, family: Family) -> Move:
        given = PlayRecord("move", data)
        move = cls(given.text("kind"), given.cards(family))
        given.refuse_unread()
        return move


@dataclass(frozen=True, slots=True)
class Event:
    """Something that happened: a move, or what followed from it.

    The cards of a `private` event are shown to its own seat alone. `serial` counts the events of
    a match from 1; the match sets it, so a referee leaves it out.
    """

    round: int
    kind: str
    seat: int | None = None
    cards: tuple[Card, ...] = ()
    value: int | None = None
    private: bool = False
    serial: int = 0

    def to_json(self) -> dict[str, Any]:
        return {
            "serial": self.serial,
            "round": self.round,
            "kind": self.kind,
            "seat": self.seat,
            "cards": codes(self.cards),
            "value": self.value,
        }

    @classmethod
    def from_json(cls, data: object, family: Family, seats: range) -> Event:
        given = PlayRecord("event", data)
        return cls(
            given.number("round", COUNTS),
            given.text("kind"),
            given.number_or_none("seat", seats),
            given.cards(family),
            given.number_or_none("value", COUNTS),
            serial=given.number("serial", COUNTS),
        )

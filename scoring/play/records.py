"""Reads the JSON of moves and views, which comes from a network or a database."""

from __future__ import annotations

from handscan.scoring.cards import Card, Family
from handscan.scoring.errors import Cause, Refusal, quoted
from handscan.scoring.fields import Record
from handscan.scoring.messages import Messages

N_ = Messages("play")

COUNTS = range(10**9)


class PlayRecord(Record):
    def number_or_none(self, name: str, allowed: range) -> int | None:
        return self.number(name, allowed) if self.has(name) else None

    def cards(self, family: Family) -> tuple[Card, ...]:
        """The list ``cards``, in canonical notation; empty if it is missing."""
        return (
            tuple(_card(code, family) for code in self.items("cards")) if self.has("cards") else ()
        )


def _card(code: object, family: Family) -> Card:
    if isinstance(code, str):
        try:
            card = Card.from_code(code, family)
        except ValueError:
            pass
        else:
            if not card.is_joker:
                return card
    raise Refusal(Cause.UNKNOWN_CARD, N_("{card} is no card of this game.", card=quoted(code)))

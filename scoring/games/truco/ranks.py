"""A card's place among the forty, and what players call it."""

from __future__ import annotations

from collections.abc import Mapping

from handscan.scoring.cards import Card
from handscan.scoring.games.truco.rules import Worth
from handscan.scoring.messages import Message, Messages

N_ = Messages("rules")

NICKNAMES = {
    14: N_("ancho de espada"),
    13: N_("ancho de basto"),
    12: N_("siete bravo"),
    11: N_("siete bello"),
    8: N_("ancho falso"),
    4: N_("siete falso"),
    16: N_("perico"),
    15: N_("perica"),
}
"""By strength."""


def nickname(worth: Worth) -> Message | None:
    """In Truco with Spanish cards."""
    return NICKNAMES.get(worth.strength, N_("pieza") if worth.is_pieza else None)


def place(card: Card, called: object, table: Mapping[Card, Worth]) -> Message:
    """How a card ranks among those of `table`, with the nickname that it is `called`, if any."""
    own = table[card].strength
    strengths = [worth.strength for worth in table.values()]
    named = N_("{card} ({nickname})", card=card, nickname=called) if called else card
    rank = 1 + sum(strength > own for strength in strengths)
    if strengths.count(own) > 1:
        return N_("{card}: ranks {rank} of 40, tied", card=named, rank=rank)
    return N_("{card}: ranks {rank} of 40", card=named, rank=rank)

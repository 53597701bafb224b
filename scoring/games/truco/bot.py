"""Truco's computer player: the solved strategy, with each mixed choice drawn from the view."""

from __future__ import annotations

import hashlib
from bisect import bisect_right
from itertools import accumulate

from handscan.scoring.cards import Card
from handscan.scoring.games.truco.decisions import decisions
from handscan.scoring.games.truco.seen import seen_in
from handscan.scoring.games.truco.strategy import Strategy, shipped
from handscan.scoring.games.truco.tantos import QUIET
from handscan.scoring.play import Move, View


def choose(view: View, strategy: Strategy | None = None) -> Move:
    seen = seen_in(view)
    # Its own cards are in the draw, so a rival cannot foresee it.
    occasion = f"{view.round}/{view.step}/{seen.needs}/{' '.join(map(str, seen.dealt))}"
    for topic, mix in decisions(seen, strategy or shipped()):
        choice = _drawn(mix, f"{occasion}/{topic}")
        if topic == "card":
            return Move("play", (Card.from_code(choice, view.family),))
        if choice != QUIET:
            return Move(choice)
    raise AssertionError("every turn ends with a card or an answer")


def _drawn(mix: dict[str, int], occasion: str) -> str:
    bounds = list(accumulate(mix.values()))
    lot = int.from_bytes(hashlib.shake_256(occasion.encode()).digest(8)) % bounds[-1]
    return list(mix)[bisect_right(bounds, lot)]

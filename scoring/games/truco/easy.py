"""Truco's easy player: it never bluffs or raises, and always plays its best card."""

from __future__ import annotations

from handscan.scoring.games.truco import bets, spots
from handscan.scoring.games.truco.chances import percentile
from handscan.scoring.games.truco.seen import seen_in
from handscan.scoring.games.truco.strategy import shipped
from handscan.scoring.play import Move, View

# The percentiles from which it accepts an envido, calls one, and accepts a falta.
_ACCEPT, _CALL, _FALTA = 0.6, 0.8, 0.9
_GOOD_CARD = 21  # the danger of a 2


def choose(view: View) -> Move:
    seen = seen_in(view)
    if "flor" in seen.may:
        return Move("flor")
    if seen.chain:
        calls = seen.chain.calls
        wanted = _FALTA if calls[-1] in bets.FALTAS else _ACCEPT
        accepts = percentile(seen, calls[0] == "flor", shipped()) >= wanted
        return Move("quiero" if accepts and "quiero" in seen.may else "no-quiero")
    if "envido" in seen.may and percentile(seen, False, shipped()) >= _CALL:
        return Move("envido")
    dangers = (spots.danger_to(seen.spot, seen.seat, seen.worths[c].strength) for c in seen.dealt)
    good = sum(danger <= _GOOD_CARD for danger in dangers)
    if "quiero" in seen.may:
        return Move("quiero" if good else "no-quiero")
    if good > 1 and "truco" in seen.may:
        return Move("truco")
    return Move("play", (seen.hands[seen.seat][0],))

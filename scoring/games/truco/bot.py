"""Truco's computer player: the solved strategy, with each mixed choice drawn from the view."""

from __future__ import annotations

import hashlib
from bisect import bisect_right
from collections.abc import Collection
from itertools import accumulate

from handscan.scoring.cards import Card
from handscan.scoring.games.truco.decisions import decisions
from handscan.scoring.games.truco.referee import ADVISE, may_advise
from handscan.scoring.games.truco.seen import seen_in
from handscan.scoring.games.truco.strategy import Strategy, shipped
from handscan.scoring.games.truco.tantos import QUIET
from handscan.scoring.play import Move, View


def choose(view: View, strategy: Strategy | None = None) -> Move:
    seen = seen_in(view)
    # Without the salt, a rival could work out which hands draw the choices that it has made.
    hand = " ".join(map(str, seen.dealt))
    occasion = f"{view.salt}/{view.round}/{view.step}/{seen.needs}/{hand}"
    for decision in decisions(seen, strategy or shipped()):
        choice = _drawn(decision.mix, f"{occasion}/{decision.topic}")
        if decision.topic == "card":
            return Move("play", (Card.from_code(choice, view.family),))
        if choice != QUIET:
            return Move(choice)
    raise AssertionError("every turn ends with a card or an answer")


def consult(view: View, move: Move, people: Collection[int]) -> Move:
    """An answer for the pair becomes advice, if the partner is a person who can give it."""
    assert view.seat is not None
    partner, facts = view.seat ^ 2, {fact.name: str(fact.value) for fact in view.facts}
    if partner not in people or partner in view.out or "opinion" in facts:
        return move
    at_flor = facts.get("calls", "").startswith("flor")
    answers = may_advise([each.kind for each in view.moves], at_flor)
    return Move(ADVISE + move.kind) if answers else move


def _drawn(mix: dict[str, int], occasion: str) -> str:
    bounds = list(accumulate(mix.values()))
    lot = int.from_bytes(hashlib.shake_256(occasion.encode()).digest(8)) % bounds[-1]
    return list(mix)[bisect_right(bounds, lot)]

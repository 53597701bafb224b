"""Chance that a seed fixes for good.

A stored match is only its seed and its moves, so nothing here may ever change its results.
`random` does not promise that between Python versions; SHAKE-256 does, and it also keeps a player
from working the rest of a deal out from their own cards.
"""

from __future__ import annotations

import hashlib
import secrets
from collections.abc import Sequence
from typing import TypeVar

T = TypeVar("T")

_KEY_BYTES = 8


def new_seed() -> int:
    """A seed that nobody can guess."""
    return secrets.randbits(128)


def shuffled(items: Sequence[T], seed: int, occasion: str) -> tuple[T, ...]:
    """`items` in an order that depends on the seed and the occasion alone."""
    stream = hashlib.shake_256(f"{seed}/{occasion}".encode()).digest(_KEY_BYTES * len(items))
    keys = [stream[at : at + _KEY_BYTES] for at in range(0, len(stream), _KEY_BYTES)]
    return tuple(items[index] for index in sorted(range(len(items)), key=keys.__getitem__))


def salt(seed: int, seat: int | None) -> str:
    """A secret for one seat, from which the seed cannot be worked out."""
    return hashlib.shake_256(f"{seed}/salt {seat}".encode()).hexdigest(16)


def random_seat(players: int, seed: int, occasion: str) -> int:
    return shuffled(range(players), seed, occasion)[0]

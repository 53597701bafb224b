"""A side's table in a game of melds: runs of one suit, dealt from two packs, in columns or rows."""

from collections import Counter
from collections.abc import Collection, Sequence
from itertools import pairwise, starmap

import numpy as np

from handscan.scoring.cards import Card, Family
from handscan.synth import layouts
from handscan.synth.arrays import Array, Rng

SHORTEST = 3
_COPIES, _JOKERS = 2, 4
_TRIES = 200
_STEPS = {Family.SPANISH: ((0.45, 0.6), (0.55, 0.72))}
_STEPS_BY_INDEX = ((0.26, 0.45), (0.42, 0.56))
"""How much of each card shows in a row and in a column, in card widths. A Spanish card needs
more than its index, which has no suit sign."""


def deal_melds(rng: Rng, pack: Collection[Card], count: int) -> list[list[Card]]:
    """Runs of ``count`` cards in all. Where the pack has a joker, one stands in some gaps."""
    suits = sorted({card.suit for card in pack if not card.is_joker})
    runs = [sorted((c for c in pack if c.suit == suit), key=lambda c: c.rank) for suit in suits]
    joker = next((card for card in pack if card.is_joker), None)
    for _ in range(_TRIES if count >= SHORTEST else 0):
        melds: list[list[Card]] = []
        used: Counter[Card] = Counter()
        for _ in range(_TRIES):
            run, left = runs[rng.integers(len(runs))], count - used.total()
            length = min(int(rng.choice([3, 3, 4, 4, 5, 6, 7, 7, 8, 9])), len(run), left)
            if length < SHORTEST or 0 < left - length < SHORTEST:
                continue
            meld = run[rng.integers(len(run) - length + 1) :][:length]
            if not all(starmap(_follows, pairwise(meld))):
                continue  # the deck lacks a card
            if joker and used[joker] < _JOKERS and rng.random() < 0.25:
                meld[rng.integers(length)] = joker
            if all(used[card] < _COPIES for card in meld if card != joker):
                melds.append(meld)
                used.update(meld)
            if used.total() == count:
                return melds
    raise ValueError(f"two packs of this deck make no melds of {count} cards in all")


def _follows(lower: Card, upper: Card) -> bool:
    """In a Spanish pack of 40, the 10 follows the 7."""
    short = lower.family == Family.SPANISH and (lower.rank, upper.rank) == (7, 10)
    return short or upper.rank == lower.rank + 1


def lay_melds(rng: Rng, lengths: Sequence[int], aspect: float, family: Family) -> list[Array]:
    """Melds of these lengths, all in columns or all in rows, none touching another."""
    columns = int(rng.random() < 0.55)
    step = np.roll([rng.uniform(*_STEPS.get(family, _STEPS_BY_INDEX)[columns]), 0], columns)
    gap, sizes = rng.uniform(0.3, 0.55), [(1, aspect) + step * (n - 1) for n in lengths]
    room = max(np.sqrt(1.6 * sum(np.prod(size + gap) for size in sizes)), *(s[0] for s in sizes))
    quads: list[Array] = []
    x = y = tallest = 0.0
    for length, size in zip(lengths, sizes, strict=True):
        if x + size[0] > room:
            x, y, tallest = 0, y + tallest + gap, 0
        centre = np.array([x, y]) + size / 2
        quads += [quad + centre for quad in layouts.stack(rng, length, aspect, step, 2.5)]
        x, tallest = x + size[0] + gap, max(tallest, size[1])
    return quads

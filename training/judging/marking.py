"""The right answers to the judge's questions."""

import numpy as np

from handscan.scoring.cards import Card
from handscan.synth.arrays import Array
from handscan.vision.corners import labels
from handscan.vision.decide.candidates import gaps
from handscan.vision.decide.evidence import Case
from handscan.vision.reading import Reading
from training import truth

_NAMED_THERE = 0.7
"""A candidate that has a card's name stands for it from this many card widths away."""
_MUST_BE_LISTED = 0.12
"""A person would list a card of which this share shows."""


def cards_meant(case: Case, cards: Array) -> list[tuple[int, int] | None]:
    """For each candidate the mark and suit of its card. A card goes to the strongest that fits."""
    cards = _face_up(cards)
    apart = gaps([it.outline for it in case.candidates], list(cards["outline"]))
    meant: list[tuple[int, int] | None] = []
    free = np.ones(len(cards), bool)
    for candidate, row in zip(case.candidates, apart, strict=True):
        named = _are(cards, labels.PACKS[candidate.family][candidate.by_both.argmax()])
        fits = row < np.where(named, _NAMED_THERE, truth.ITS_CARD)
        # One that is a card already claimed is not another, which merely lies near.
        cost = np.where(fits, row - 0.3 * named - 0.1 * cards["shown"] + 0.1 * ~free, np.inf)
        if fits.any() and free[best := int(cost.argmin())]:
            free[best] = False
            meant.append((int(cards["mark"][best]), int(cards["suit"][best])))
        else:
            meant.append(None)
    return meant


def is_exact(reading: Reading, cards: Array) -> bool:
    cards = np.sort(_face_up(cards), order="shown")[::-1]
    free = np.ones(len(cards), bool)
    for found in reading.cards:
        if not (same := free & _are(cards, found.card)).any():
            return False
        free[same.argmax()] = False
    return not (cards["shown"][free] >= _MUST_BE_LISTED).any()


def _face_up(cards: Array) -> Array:
    return np.asarray(cards[(cards["mark"] != labels.NOT_A_CORNER) & (cards["shown"] > 0.01)])


def _are(cards: Array, card: Card | None) -> Array:
    mark, suit = truth.label(card)
    return np.asarray((cards["mark"] == mark) & (cards["suit"] == suit))

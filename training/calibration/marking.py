"""The right answers to the calibration's questions."""

from collections.abc import Iterable, Sequence

import numpy as np

from handscan.scoring.cards import Card
from handscan.synth.arrays import Array
from handscan.vision import poses
from handscan.vision.read import labels
from handscan.vision.read.candidates import Candidate
from handscan.vision.read.corners import stacked
from training.scenes import truth

_NAMED_THERE = 0.7
"""A candidate that has a card's name stands for it from this many card widths away."""
_ITS_CORNER = 0.1
MUST_BE_LISTED = 0.12
"""A person would list a card of which this share shows, and any whose rank shows."""


def cards_meant(candidates: list[Candidate], cards: Array) -> list[tuple[int, int] | None]:
    """For each candidate the mark and suit of its card.

    A card goes to the strongest that reads its rank at one of its corners, and failing that to
    the strongest whose outline fits: in a tight fan, an outline fits several cards.
    """
    cards = _face_up(cards)
    apart = poses.gaps([it.outline for it in candidates], list(cards["outline"]))
    indexed = [_by_its_index(it, cards) for it in candidates]
    meant: list[tuple[int, int] | None] = [None] * len(indexed)
    free = np.ones(len(cards), bool)
    for number in sorted(range(len(indexed)), key=lambda n: indexed[n] is None):
        candidate, row, best = candidates[number], apart[number], indexed[number]
        if best is None:
            named = _are(cards, labels.PACKS[candidate.family][candidate.by_both.argmax()])
            fits = row < np.where(named, _NAMED_THERE, truth.ITS_CARD)
            # Any stray outline on a heap fits one of the cards that lie hidden in it.
            fits &= named | (cards["shown"] >= MUST_BE_LISTED)
            # One that is a card already claimed is not another, which merely lies near.
            cost = np.where(fits, row - 0.3 * named - 0.1 * cards["shown"] + 0.1 * ~free, np.inf)
            best = int(cost.argmin()) if fits.any() else None
        if best is not None and free[best]:
            free[best] = False
            meant[number] = int(cards["mark"][best]), int(cards["suit"][best])
    return meant


def _by_its_index(candidate: Candidate, cards: Array) -> int | None:
    """The card whose rank the candidate reads at the place of one of that card's corners."""
    if not candidate.named or not len(cards):
        return None
    corners = candidate.corners
    apart = poses.anchor_gaps(stacked(corners), poses.of_quad(cards["outline"]).reshape(-1, 3, 2))
    apart = apart.reshape(len(corners), -1, 4).min(-1)
    says = np.array([it.marks[cards["mark"]] > 0.5 for it in corners])
    cost = np.where(says & (cards["mark"] != labels.JOKER), apart, np.inf).min(0)
    return int(cost.argmin()) if cost.min() < _ITS_CORNER else None


def marked(listed: Sequence[Card], cards: Array) -> tuple[list[bool], bool | None]:
    """Whether each listed card is there, surest first, and whether no other should be listed.

    That is None if only slivers are left out: to call it complete would teach that a stray corner
    means nothing.
    """
    cards = np.sort(_face_up(cards), order="shown")[::-1]
    free, right = np.ones(len(cards), bool), []
    for card in listed:
        same = free & _are(cards, card)
        right.append(bool(same.any()))
        free[np.flatnonzero(same)[:1]] = False
    if not free.any():
        return right, True
    return right, False if cards["shown"][free].max() >= MUST_BE_LISTED else None


def in_full_view(cards: Iterable[tuple[Card, Array]]) -> Array:
    rows = [(outline, *labels.of_card(card), 1, True) for card, outline in cards]
    return np.array(rows, truth.CARD)


def _face_up(cards: Array) -> Array:
    return np.asarray(cards[(cards["mark"] > labels.BACK) & (cards["shown"] > 0.01)])


def _are(cards: Array, card: Card | None) -> Array:
    mark, suit = truth.label(card)
    return np.asarray((cards["mark"] == mark) & (cards["suit"] == suit))

"""Chooses among comparisons that claim the same marks, and says how far to trust the chosen."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from handscan.scoring.cards import Card
from handscan.vision import quads
from handscan.vision.pixels import Array
from handscan.vision.templates.align import FRAME, RIM
from handscan.vision.templates.compare import INK, Comparison, to_template

LEAST_VISIBLE = 0.15
LEAST_FIT = (0.955, 0.9)
"""For a card of which half shows, and for a whole one: part of a card is easier to mistake."""
SHARED_INK = 0.45
"""A comparison with more of its marks in another's visible part is another view of that card."""

# Each pair: where a measure starts to count, and where it leaves no doubt.
FIT = (0.0, 0.033)
"""Above the least."""
VISIBLE = (0.12, 0.33)
LEAD = (2.0, 22.0)
"""Pixels that speak for a card and against its closest rival."""
MOST_CONFIDENCE = 0.995


@dataclass(frozen=True, slots=True, eq=False)
class Verdict:
    found: Comparison
    confidence: float
    guesses: tuple[Card, ...]


def is_card(found: Comparison) -> bool:
    """Whether enough matches for this to be a card of the deck, whichever it is."""
    width, height = quads.size(found.corners)
    return bool(
        _spare_fit(found) >= 0
        and (found.shows_a_corner or found.fit > 0.98)
        and found.visible.mean() >= LEAST_VISIBLE
        and 0.45 < height / width / found.bank.aspect < 1.9
    )


def _spare_fit(found: Comparison) -> float:
    return found.fit - float(np.interp(found.visible.mean(), (0.7, 0.95), LEAST_FIT))


def share_shown(points: Array, found: Comparison) -> float:
    """The share of the picture's points that lie in a card's visible part, or on its rim."""
    height, width = found.visible.shape
    x, y = np.round(to_template(points, found.corners)).T
    inside = (x >= -RIM) & (x < width + RIM) & (y >= -RIM) & (y < height + RIM)
    rows, columns = np.clip(y[inside], 0, height - 1), np.clip(x[inside], 0, width - 1)
    return float(found.visible[rows.astype(int), columns.astype(int)].sum() / len(points))


def judge(comparisons: Iterable[Comparison]) -> list[Verdict]:
    """One verdict for each card that lies there."""
    chosen: dict[Comparison, list[Comparison]] = {}
    for found in sorted(comparisons, key=lambda found: -found.score):
        marks = quads.mapped(
            np.argwhere(found.ink)[::3, ::-1] + RIM,
            cv2.getPerspectiveTransform(FRAME, found.corners),
        )
        shares = {other: share_shown(marks, other) for other in chosen if _overlap(found, other)}
        twin = next((other for other in shares if _same_place(found, other)), None)
        if twin is None and sum(shares.values()) < SHARED_INK:
            chosen[found] = []
        else:
            chosen[twin or max(shares, key=shares.__getitem__)].append(found)
    return [_verdict(found, losers, list(chosen)) for found, losers in chosen.items()]


def _overlap(first: Comparison, second: Comparison) -> bool:
    return quads.share_inside(first.corners, second.corners) > 0.01


def _same_place(first: Comparison, second: Comparison) -> bool:
    distance = quads.distances(first.corners, second.corners[None])[0]
    return bool(distance < 0.15 * quads.size(second.corners)[0])


def _verdict(
    found: Comparison, losers: Sequence[Comparison], cards: Sequence[Comparison]
) -> Verdict:
    covered = np.zeros_like(found.visible)
    for other in cards:
        if other is not found and _overlap(found, other) and _lies_on(other, found):
            covered |= _footprint(other, found, grow=2)
    visible = found.visible & ~covered
    trust = _trust(found, visible, covered)

    leads: dict[Card | None, float] = {}
    rivals = found.rivals(visible)
    for index in rivals:
        rival = found.against(index, visible)
        lead = _lead(found, rival, trust)
        leads[rival.card] = _ramp(lead, LEAD)
        if lead > 8 * LEAD[1]:  # the rest are less alike still
            break
    for loser in losers:
        if loser.card != found.card and not (
            loser.bank is found.bank and _same_place(loser, found) and loser.index in rivals
        ):
            lead = _ramp(1 - loser.score / found.score, (0.0, 0.12))
            leads[loser.card] = min(lead, leads.get(loser.card, 1.0))

    likeness = _ramp(_spare_fit(found), FIT) * _ramp(float(visible.mean()), VISIBLE)
    likeness *= 1.0 if _is_plainly_covered(found, covered) else 0.6
    confidence = (0.3 + 0.7 * likeness) * (0.5 + 0.5 * min(leads.values(), default=1.0))
    closest = dict.fromkeys([*sorted(leads, key=leads.__getitem__), *map(found.bank.label, rivals)])
    guesses = tuple(card for card in closest if card and card.family == found.bank.family)
    return Verdict(found, MOST_CONFIDENCE * confidence, guesses[:3])


def _footprint(other: Comparison, found: Comparison, grow: int = 0) -> Array:
    """Where another card overlaps this one, in this one's maps."""
    mask = np.zeros(found.visible.shape, np.uint8)
    corners = np.clip(to_template(other.corners, found.corners), -1000, 1000)
    cv2.fillConvexPoly(mask, np.round(corners).astype(np.int32), 1)
    return cv2.dilate(mask, np.ones((2 * grow + 1, 2 * grow + 1), np.uint8)).astype(bool)


def _lies_on(other: Comparison, found: Comparison) -> bool:
    """Whether ``other`` may be the upper of two cards: it is unless it alone is spoilt there."""
    spoilt_here = found.wrong[_footprint(other, found)].sum()
    spoilt_there = other.wrong[_footprint(found, other)].sum()
    return bool(spoilt_there < 2 * spoilt_here + 8)


def _trust(found: Comparison, visible: Array, covered: Array) -> Array:
    """How much each pixel counts. Blank paper near an unknown cover may be that cover's margin."""
    unknown = ~found.visible & ~covered
    if unknown.sum() < 40:
        return visible.astype(np.float32)
    distance = cv2.distanceTransform((~unknown).astype(np.uint8), cv2.DIST_L2, 3)
    marks = cv2.dilate((found.details[1] < -INK).astype(np.uint8), np.ones((3, 3), np.uint8))
    trust: Array = visible * np.maximum(marks, np.clip((distance - 6) / 10, 0, 1))
    return trust


def _lead(found: Comparison, rival: Comparison, trust: Array) -> float:
    """The pixels that only ``found`` explains, less twice those that only its rival does."""

    def only(right: Comparison, wrong: Comparison) -> Array:
        return np.clip((wrong.error - 1.5 * right.error - 10) / 20, 0, 1)

    return float((only(found, rival) * trust).sum() - 2 * (only(rival, found) * (trust > 0)).sum())


def _is_plainly_covered(found: Comparison, covered: Array) -> bool:
    """Whether known cards, and at most one other thing from the edge, explain every mismatch.

    A mismatch in the middle may be the one pip more of a card that the deck lacks. Mismatches
    here and there are what a like card of another design leaves.
    """
    hidden = (~found.visible | covered).astype(np.uint8)
    count, regions = cv2.connectedComponents(hidden)
    unexplained = np.bincount(regions[found.wrong & ~covered], minlength=count) > 25
    unexplained[0] = False
    inland = np.ones(count, bool)
    inland[np.concatenate([regions[0], regions[-1], regions[:, 0], regions[:, -1]])] = False
    return found.shows_a_corner and unexplained.sum() <= 1 and not (unexplained & inland).any()


def _ramp(value: float, bounds: tuple[float, float]) -> float:
    return min(max((value - bounds[0]) / (bounds[1] - bounds[0]), 0.0), 1.0)

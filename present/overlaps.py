"""What shows of the outlines of cards that lie on one another, and where their names go.

A reading does not say which of two cards is on top, but the photo does: the upper card's edge
shows across the lower one, and the lower card's edge does not show across the upper.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from itertools import combinations
from typing import NamedTuple

import cv2
import numpy as np

from handscan.vision.groups import group_outlines
from handscan.vision.pixels import Array, Pixels
from handscan.vision.reading import Outline, width_of

_STEPS = 48  # points along each side
_RUN = 12  # of them, the stretch over which an edge must hold to be told from a drawing
_SLACK = 0.04  # how far an outline may be off, as a share of the card's width
_ACROSS = 13  # samples across an edge
_TREND = 2
_USUAL_WAY = 8  # in grey levels: cards are laid down or to the right, unless their edges deny it
_MASK_SIDE = 256
_TAG_REACH = 0.15  # how far a name stands off its card, as a share of the card's width


class Area(NamedTuple):
    """What shows of a card: the upright box around it, its polygons, and its share of the card."""

    box: tuple[float, float, float, float]
    parts: tuple[Array, ...]
    visible: float


class Visible(NamedTuple):
    """The stretches of an outline that show, and the point on them that its name belongs to."""

    lines: list[Array]
    anchor: Array
    outward: Array
    """A unit vector at the anchor, away from the card; zero where the name goes on the card."""

    def moved(self, zoom: float, origin: tuple[float, float]) -> Visible:
        lines = [line * zoom + origin for line in self.lines]
        return Visible(lines, self.anchor * zoom + origin, self.outward)


def visible_parts(pixels: Pixels, outlines: Sequence[Outline], scale: float = 1) -> list[Visible]:
    """For outlines in pixels of an image `scale` times larger than `pixels`, and in that frame."""
    quads = [np.array(outline, float) for outline in outlines]
    size = np.multiply(pixels.shape[1::-1], scale)
    parts = []
    for quad, above in zip(quads, _covering(pixels, quads, scale), strict=True):
        rim = _rim(quad)
        hidden = np.any([_inside(rim, other) for other in above], 0)
        part = _visible(rim, np.broadcast_to(~hidden, rim.shape[:2]))
        place = part.anchor + part.outward * _TAG_REACH * width_of(tuple(quad))
        crowded = any(_inside(place, other) for other in quads if other is not quad)
        on_a_sliver = len(above) > 0 and not _is_short_side(quad, part.outward)
        if crowded or on_a_sliver or (place < 0).any() or (place > size).any():
            mask, origin, step = _shown_mask(quad, above, size)
            depth = cv2.distanceTransform(mask, cv2.DIST_L2, 3)
            if depth.any():
                deepest = np.argwhere(depth >= 0.9 * depth.max())[:, ::-1]
                middle = deepest[np.hypot(*(deepest - deepest.mean(0)).T).argmin()]
                part = Visible(part.lines, origin + middle * step, np.zeros(2))
        parts.append(part)
    return parts


def shown_areas(pixels: Pixels, outlines: Sequence[Outline], scale: float = 1) -> list[Area]:
    """What shows of each card, within the image. The frame is that of `visible_parts`."""
    quads = [np.array(outline, float) for outline in outlines]
    size = np.multiply(pixels.shape[1::-1], scale)
    areas = []
    for quad, above in zip(quads, _covering(pixels, quads, scale), strict=True):
        mask, origin, step = _shown_mask(quad, above, size)
        if not above or not mask.any():  # a card that was read does show
            areas.append(whole_area(tuple(quad), tuple(size)))
            continue
        contours, _holes = cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
        parts = [origin + cv2.approxPolyDP(contour, 1, True)[:, 0] * step for contour in contours]
        areas.append(_area([part for part in parts if len(part) > 2] or [quad], quad, size))
    return areas


def whole_area(outline: Outline, size: tuple[float, float] | None) -> Area:
    """The area of a card that nothing covers, within an image of this `size` if that is known."""
    if not outline:
        return Area((0.0, 0.0, 0.0, 0.0), (), 0.0)
    quad = np.array(outline, np.float32)
    if size is None:
        return _area([quad], quad, None)
    frame = np.array([(0, 0), (size[0], 0), size, (0, size[1])], np.float32)
    overlap, within = cv2.intersectConvexConvex(quad, frame)
    return _area([within[:, 0] if overlap > 0 else quad], quad, np.array(size))


def place_tags(
    parts: Sequence[Visible], sizes: Sequence[tuple[float, float]], room: tuple[float, float]
) -> list[Array]:
    """The centre of each card's name: just off its anchor, or the nearest place that is free."""
    centres, halves = np.zeros((0, 2)), np.array(sizes, float).reshape(-1, 2) / 2
    steps = np.mgrid[-4:5, -8:9].reshape(2, -1).T
    for part, half in zip(parts, halves, strict=True):
        wanted = part.anchor + part.outward * half
        offsets = steps * (half[0] / 2, half[1] * 1.1)
        cost = np.hypot(*offsets.T) - 0.8 * offsets @ part.outward
        spots = np.clip(wanted + offsets[np.argsort(cost)], half, np.subtract(room, half))
        gaps = abs(spots[:, None] - centres) - half - halves[: len(centres)]
        clashes = (gaps < 1).all(2).sum(1)
        centres = np.vstack([centres, spots[clashes.argmin()]])
    return list(centres)


def _covering(pixels: Pixels, quads: Sequence[Array], scale: float) -> list[list[Array]]:
    """For each card, the outlines of those that lie on it."""
    rims = [_rim(quad) for quad in quads]
    contrast = cache(lambda card: _contrast(pixels, rims[card] / scale))
    above: list[list[Array]] = [[] for _quad in quads]
    for group in group_outlines([quad.tolist() for quad in quads]):
        later_on_top = {}
        for a, b in combinations(group, 2):
            a_in_b, b_in_a = _inside(rims[a], quads[b]), _inside(rims[b], quads[a])
            if a_in_b.any() or b_in_a.any():
                later_on_top[a, b] = _evidence(contrast(b), b_in_a) - _evidence(contrast(a), a_in_b)
        # A fan or a column is laid in one direction, which settles the pairs whose edges are faint.
        trend = _TREND * sum(later_on_top.values()) / max(len(later_on_top), 1)
        across, down = abs(quads[group[-1]].mean(0) - quads[group[0]].mean(0))
        trend += _USUAL_WAY if down > 3 * across or len(group) > 2 else 0
        for (a, b), evidence in later_on_top.items():
            lower, upper = (a, b) if evidence + trend >= 0 else (b, a)
            above[lower].append(quads[upper])
    return above


def _shown_mask(quad: Array, above: Sequence[Array], size: Array) -> tuple[Array, Array, float]:
    """A mask of what shows, the place of its first pixel, and the size of its pixels."""
    step = max(float(np.ptp(quad, axis=0).max()), 1) / (_MASK_SIDE - 4)
    origin = quad.min(0) - 2 * step
    mask = np.zeros((_MASK_SIDE, _MASK_SIDE), np.uint8)
    for shape in (quad, *above):
        points = ((shape - origin) / step).round().astype(np.int32)
        cv2.fillConvexPoly(mask, points, int(shape is quad))
    x, y = (origin + np.arange(_MASK_SIDE)[:, None] * step).T
    mask[(y < 0) | (y > size[1])] = mask[:, (x < 0) | (x > size[0])] = 0
    return mask, origin, step


def _area(parts: Sequence[Array], quad: Array, size: Array | None) -> Area:
    parts = [part if size is None else np.clip(part, 0, size) for part in parts]
    points = np.concatenate(parts)
    (left, top), (right, bottom) = points.min(0).tolist(), points.max(0).tolist()
    shown = sum(cv2.contourArea(part.astype(np.float32)) for part in parts)
    share = shown / max(cv2.contourArea(quad.astype(np.float32)), 1)
    return Area((left, top, right, bottom), tuple(parts), min(share, 1.0))


def _is_short_side(quad: Array, outward: Array) -> bool:
    longest = max(np.roll(quad, -1, 0) - quad, key=np.linalg.norm)
    return bool(abs(longest @ outward) > 0.7 * np.linalg.norm(longest))


def _rim(quad: Array) -> Array:
    return np.linspace(quad, np.roll(quad, -1, 0), _STEPS, axis=1)


def _inside(points: Array, quad: Array) -> Array:
    sides, offsets = np.roll(quad, -1, 0) - quad, points[..., None, :] - quad
    turns = sides[:, 0] * offsets[..., 1] - sides[:, 1] * offsets[..., 0]
    return np.asarray((turns > 0).all(-1) | (turns < 0).all(-1))


def _contrast(pixels: Pixels, rim: Array) -> Array:
    """For each stretch of each side: the sharpest step of brightness that runs along all of it."""
    sides = rim[:, -1] - rim[:, 0]
    lengths = np.maximum(np.hypot(*sides.T), 1)
    normals = sides[:, ::-1] * (1, -1) / lengths[:, None]
    reach = np.linspace(-1, 1, _ACROSS) * max(3, lengths.min() * _SLACK)
    points = rim[:, :, None] + reach[:, None] * normals[:, None, None]
    x, y = np.moveaxis(np.clip(points.round(), 0, np.subtract(pixels.shape[1::-1], 1)), -1, 0)
    light = pixels[y.astype(int), x.astype(int)].mean(-1)
    stretches = np.lib.stride_tricks.sliding_window_view(light[..., 2:] - light[..., :-2], _RUN, 1)
    return np.asarray(abs(np.median(stretches, -1)).max(-1))


def _evidence(contrast: Array, within: Array) -> float:
    """How plainly a card's edge shows where it runs across another card."""
    shares = np.lib.stride_tricks.sliding_window_view(within, _RUN, 1).mean(-1)
    weights = shares**4
    return float((np.minimum(contrast, 25) * weights).sum() / max(weights.sum(), 1e-9))


def _visible(rim: Array, shown: Array) -> Visible:
    shown = shown if shown.any() else ~shown
    lines = []
    for side, mask in zip(rim, shown, strict=True):
        ends = np.flatnonzero(np.diff(mask, prepend=False, append=False)).reshape(-1, 2)
        lines += [side[[first, last - 1]] for first, last in ends]
    lengths = np.hypot(*(rim[:, -1] - rim[:, 0]).T)
    short = int(lengths[1] < lengths[0])
    sides = [side for side in range(4) if shown[side].any()]
    side = min(sides, key=lambda side: (side % 2 != short, rim[side, :, 1].mean()))
    # In a fan, a card shows along one of its long sides, so its name goes at that end.
    lean = shown[(side + 1) % 4].mean() - shown[side - 1].mean()
    steps = np.flatnonzero(shown[side])
    step = steps[abs(steps / _STEPS - 0.5 - 0.42 * lean).argmin()]
    outward = rim[side].mean(0) - rim.mean((0, 1))
    return Visible(lines, rim[side, step], outward / max(np.hypot(*outward), 1))

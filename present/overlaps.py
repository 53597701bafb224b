"""What shows of the outlines of cards that lie on one another, and where their names go.

A reading does not say which of two cards is on top, but the photo does: the upper card's edge
shows across the lower one, and the lower card's edge does not show across the upper.
"""

from __future__ import annotations

from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

import numpy as np

from handscan.vision.pixels import Array, Pixels
from handscan.vision.reading import Outline

_STEPS = 48  # points along each side
_RUN = 12  # of them, the stretch over which an edge must hold to be told from a drawing
_SLACK = 0.04  # how far an outline may be off, as a share of the card's width
_ACROSS = 13  # samples across an edge


class Visible(NamedTuple):
    """The stretches of an outline that show, and the point on them that its name belongs to."""

    lines: list[Array]
    anchor: Array
    outward: Array
    """A unit vector at the anchor, away from the card."""

    def moved(self, zoom: float, origin: tuple[float, float]) -> Visible:
        lines = [line * zoom + origin for line in self.lines]
        return Visible(lines, self.anchor * zoom + origin, self.outward)


def visible_parts(pixels: Pixels, outlines: Sequence[Outline], scale: float = 1) -> list[Visible]:
    """For outlines in pixels of an image `scale` times larger than `pixels`, and in that frame."""
    quads = [np.array(outline, float) for outline in outlines]
    rims = [np.linspace(quad, np.roll(quad, -1, 0), _STEPS, axis=1) for quad in quads]
    contrasts = [_contrast(pixels, rim / scale) for rim in rims]
    shown = [np.ones(rim.shape[:2], bool) for rim in rims]
    for a, b in combinations(range(len(quads)), 2):
        if (quads[a].min(0) > quads[b].max(0)).any() or (quads[b].min(0) > quads[a].max(0)).any():
            continue
        within = {a: _inside(rims[a], quads[b]), b: _inside(rims[b], quads[a])}
        evidence = {card: _evidence(contrasts[card], within[card]) for card in (a, b)}
        lower = min(evidence, key=evidence.__getitem__)
        shown[lower] &= ~within[lower]
    return [_visible(rim, mask) for rim, mask in zip(rims, shown, strict=True)]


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

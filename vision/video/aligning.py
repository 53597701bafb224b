"""Finds where a part of one frame has gone in a later one: Lucas and Kanade's method."""

from __future__ import annotations

import cv2
import numpy as np

from handscan.vision.pixels import Array
from handscan.vision.video.places import Motion

_LEVELS = 3
_MOST_POINTS = 256
_FEWEST_POINTS = 16
_LEAST_SLOPE = 2.5
_ITERATIONS = 4
_SETTLED = 0.15
_EXACT, _CLOSE = 0.98, 0.6


def halved(image: Array) -> Array:
    even = image[: image.shape[0] // 2 * 2, : image.shape[1] // 2 * 2]
    return cv2.resize(even, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)


def levels_of(tones: Array) -> list[Array]:
    """A picture in grey, at halving sizes."""
    levels = [(tones[..., 0].astype(np.float32) + tones[..., 1]) * np.float32(0.5)]
    while len(levels) < _LEVELS:
        levels.append(halved(levels[-1]))
    return levels


class Landmarks:
    """The sharpest points of a picture, or of the part of it that is `within` a mask."""

    def __init__(self, levels: list[Array], within: Array | None = None) -> None:
        self._levels = [_Level(grey, 2**n, within) for n, grey in enumerate(levels)]

    def find(self, levels: list[Array], guess: Motion, *, far: bool = True) -> tuple[Motion, float]:
        """Their motion, and the share of them that bear it out. It may be `far` from the guess."""
        finest = self._levels[0]
        if len(finest.points) < _FEWEST_POINTS:
            return guess, 0.0
        best = finest.agreement(levels[0], guess), guess
        for depth, enough in ((1, _EXACT), (_LEVELS, _CLOSE))[: 1 + far]:
            if best[0] >= enough:
                break
            motion = guess
            for level in reversed(range(depth)):
                motion = self._levels[level].refined(levels[level], motion)
            best = max((finest.agreement(levels[0], motion), motion), best, key=lambda it: it[0])
        return best[1], best[0]


class _Level:
    def __init__(self, grey: Array, unit: int, within: Array | None) -> None:
        slopes = np.zeros(grey.shape, np.complex64)
        slopes.real[1:-1, 1:-1] = (grey[1:-1, 2:] - grey[1:-1, :-2]) / 2
        slopes.imag[1:-1, 1:-1] = (grey[2:, 1:-1] - grey[:-2, 1:-1]) / 2
        steep = np.abs(slopes)
        if within is not None:
            steep *= within[::unit, ::unit][: grey.shape[0], : grey.shape[1]]
        rows, columns = np.nonzero(steep > _LEAST_SLOPE)
        keep = np.argsort(-steep[rows, columns], kind="stable")[: max(_MOST_POINTS, len(rows) // 2)]
        keep = np.sort(keep)[:: -(-len(keep) // _MOST_POINTS) or 1]
        rows, columns = rows[keep], columns[keep]
        self._unit, self._offset = unit, (unit - 1) * (0.5 + 0.5j)
        self.points = (columns + 1j * rows) * unit + self._offset
        self._values, self._slack = grey[rows, columns], 3 + 0.3 * steep[rows, columns]
        self._centre = complex(self.points.mean()) if len(rows) else 0j
        self._radius = float(np.abs(self.points - self._centre).max(initial=1))
        slope = slopes[rows, columns] / unit
        lever = slope * ((self.points - self._centre) / self._radius).conj()
        self._effects = np.array([slope.real, slope.imag, lever.real, lever.imag], np.float64)

    def agreement(self, grey: Array, motion: Motion) -> float:
        return float((np.abs(self._errors(grey, motion)) < self._slack).mean())

    def refined(self, grey: Array, motion: Motion) -> Motion:
        for _ in range(_ITERATIONS * (len(self.points) >= _FEWEST_POINTS)):
            errors = self._errors(grey, motion)
            weighted = self._effects / (self._slack**2 + errors**2 / 2) ** 2 * self._slack**2
            normal = weighted @ self._effects.T
            normal += np.eye(4) * (0.01 * normal.trace() / 4 + 1e-6)
            x, y, zoom, twist = np.linalg.solve(normal, -weighted @ errors).tolist()
            turn = complex(zoom, twist) / self._radius
            shift = complex(x, y) - turn * self._centre
            motion = Motion(motion.turn * (1 + turn), motion.shift + motion.turn * shift)
            if max(abs(x), abs(y), abs(zoom), abs(twist)) < _SETTLED * self._unit:
                break
        return motion

    def _errors(self, grey: Array, motion: Motion) -> Array:
        height, width = grey.shape
        at = (motion.of(self.points) - self._offset) / self._unit
        x = np.minimum(np.maximum(at.real, 0), width - 1.001)
        y = np.minimum(np.maximum(at.imag, 0), height - 1.001)
        left, top = x.astype(np.intp), y.astype(np.intp)
        first, flat, across = top * width + left, grey.ravel(), x - left
        upper = flat[first] + (flat[first + 1] - flat[first]) * across
        lower = flat[first + width] + (flat[first + width + 1] - flat[first + width]) * across
        return np.asarray(upper + (lower - upper) * (y - top) - self._values)

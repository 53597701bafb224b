"""Places in a reduced frame, as arrays of complex points, and the grid of cells that covers it."""

from __future__ import annotations

from typing import NamedTuple, TypeAlias

import cv2
import numpy as np

from handscan.vision.pixels import Array
from handscan.vision.reading import Outline

Place: TypeAlias = Array
"""The corners of a convex polygon, as x + iy."""

CELL = 4
"""The side of a cell, in pixels of the reduced frame."""

_DIRECTIONS = np.exp(2j * np.pi * np.arange(40) / 40)


class Motion(NamedTuple):
    """A turn with a zoom, and then a shift."""

    turn: complex = 1
    shift: complex = 0

    def of(self, points: Array) -> Array:
        return np.asarray(self.turn * points + self.shift)

    def since(self, earlier: Motion) -> Motion:
        """What leads on from `earlier` to this."""
        turn = self.turn / earlier.turn
        return Motion(turn, self.shift - turn * earlier.shift)

    def gap(self, other: Motion, image: Array) -> float:
        """The most by which the two differ anywhere in an image."""
        height, width = image.shape[:2]
        turn, shift = self.turn - other.turn, self.shift - other.shift
        return max(abs(turn * it + shift) for it in (0, width, 1j * height, width + 1j * height))

    def warp(self, image: Array, size: tuple[int, int] | None = None) -> Array:
        turn, shift = complex(self.turn), complex(self.shift)
        matrix = np.array([[turn.real, -turn.imag, shift.real], [turn.imag, turn.real, shift.imag]])
        size = size or (image.shape[1], image.shape[0])
        return cv2.warpAffine(image, matrix, size, borderMode=cv2.BORDER_REPLICATE)


def place_of(outline: Outline) -> Place:
    return np.array([complex(x, y) for x, y in outline])


def outline_of(place: Place) -> Outline:
    return tuple((point.real, point.imag) for point in place.tolist())


def centre(place: Place) -> complex:
    return complex(place.mean())


def width(card: Place) -> float:
    return max(1.0, float(np.abs(card - np.roll(card, 1)).min()))


def area(place: Place) -> float:
    return abs(float((place * np.roll(place, 1).conj()).imag.sum())) / 2


def apart(card: Place, other: Place) -> float:
    """How far the worst corner is from the other card's nearest, in card widths."""
    return float(np.abs(card[:, None] - other).min(1).max()) / width(card)


def hull(points: Array, margin: float = 0) -> Place:
    reach = (points[:, None] * _DIRECTIONS.conj()).real
    return np.asarray(points[reach.argmax(0)] + margin * _DIRECTIONS)


def room_for(points: Array, width: float, height: float) -> Place:
    """All that a card of this size may cover if it covers the points; if none can, their hull."""
    outer = hull(points)
    turns = np.exp(1j * np.radians(np.arange(0, 180, 2)))[:, None]
    upright = outer / turns
    left, right = upright.real.min(1), upright.real.max(1)
    top, bottom = upright.imag.min(1), upright.imag.max(1)
    excess = np.maximum((right - left) / width, (bottom - top) / height)
    if excess.min() > 1.25:
        return outer
    xs = np.minimum(left, right - width), np.maximum(right, left + width)
    ys = np.minimum(top, bottom - height), np.maximum(bottom, top + height)
    corners = np.array([x + 1j * y for x in xs for y in ys]).T * turns
    return hull(corners[excess <= max(0.97, excess.min() + 0.005)].ravel())


def box(points: Array) -> Place:
    left, right, top, bottom = (f(it) for it in (points.real, points.imag) for f in (min, max))
    return np.array([left + 1j * top, right + 1j * top, right + 1j * bottom, left + 1j * bottom])


def filled(places: list[Place], shape: tuple[int, ...], unit: int = 1) -> Array:
    """A mask of `shape`, each of whose entries stands for `unit` pixels a side."""
    mask = np.zeros(shape[:2], np.uint8)
    for place in places:
        points = (np.column_stack([place.real, place.imag]) + 0.5) / unit - 0.5
        cv2.fillConvexPoly(mask, np.clip(points, -1e4, 1e4).round().astype(np.int32), 1)
    return mask.view(bool)


def points_of(cells: Array) -> Array:
    """The centres of the cells that are set."""
    rows, columns = np.nonzero(cells)
    return np.asarray((columns + 1j * rows) * CELL + (CELL - 1) * (0.5 + 0.5j))


def counts(mask: Array) -> Array:
    """How many pixels of each cell are set."""
    ones = mask.view(np.uint8)
    rows = sum(ones[row::CELL] for row in range(CELL))
    return np.asarray(sum(np.asarray(rows)[:, column::CELL] for column in range(CELL)))


def pixels_of(cells: Array) -> Array:
    return cells.repeat(CELL, 0).repeat(CELL, 1)


def spread(values: Array, how: np.ufunc = np.maximum, steps: int = 1) -> Array:
    """Each entry's greatest, or least, neighbour within `steps`."""
    for _ in range(steps):
        tall = values.copy()
        how(tall[1:], values[:-1], out=tall[1:])
        how(tall[:-1], values[1:], out=tall[:-1])
        values = tall.copy()
        how(values[:, 1:], tall[:, :-1], out=values[:, 1:])
        how(values[:, :-1], tall[:, 1:], out=values[:, :-1])
    return values


def share(mask: Array, within: Array) -> float:
    """How much of `within` is also in `mask`."""
    return int(np.count_nonzero(mask & within)) / max(1, int(np.count_nonzero(within)))


def patches(cells: Array, reach: int) -> list[Array]:
    """The cells in groups; those within twice `reach` of each other are of one group."""
    if not cells.any():
        return []
    count, labels = cv2.connectedComponents(spread(cells, steps=reach).view(np.uint8))
    return [cells & (labels == label) for label in range(1, count)]

"""Geometry of quadrilaterals: 4 x 2 float32 arrays of (x, y), clockwise on the screen."""

from __future__ import annotations

import cv2
import numpy as np

from handscan.vision.pixels import Array, Pixels
from handscan.vision.reading import Outline

_NEXT = [1, 2, 3, 0]
_OPPOSITE = [2, 3, 0, 1]
_WAYS = np.array([[0, 1, 2, 3], _OPPOSITE])


def rectangle(width: float, height: float) -> Array:
    return np.array([[0, 0], [width, 0], [width, height], [0, height]], np.float32)


def as_complex(points: Array) -> list[complex]:
    return [complex(x, y) for x, y in points.tolist()]


def area(corners: Array) -> float:
    return cv2.contourArea(corners)


def size(corners: Array) -> tuple[float, float]:
    """The mean length of the first and third sides, and that of the other two."""
    a, b, c, d = as_complex(corners)
    return (abs(b - a) + abs(d - c)) / 2, (abs(c - b) + abs(a - d)) / 2


def ordered(corners: Array) -> Array:
    """The same corners, clockwise, starting with a short side."""
    corners = corners.astype(np.float32)
    if cv2.contourArea(corners, oriented=True) < 0:
        corners = corners[::-1].copy()
    width, height = size(corners)
    return corners if width <= height else corners[_NEXT]


def turned(corners: Array) -> Array:
    """The same place, for a card that lies the other way up."""
    return corners[_OPPOSITE]


def is_plausible(corners: Array) -> bool:
    """Whether a camera could well see a rectangle so, from its front."""
    a, b, c, d = as_complex(corners)
    sides = b - a, c - b, d - c, a - d
    return all(
        abs(side) > max(1, 0.65 * abs(sides[index - 2]))
        and (side * sides[index - 1].conjugate()).imag > 0.62 * abs(side * sides[index - 1])
        for index, side in enumerate(sides)
    )


def distances(corners: Array, others: Array) -> Array:
    """How far the farthest corner is from its like in each of n x 4 x 2, either way up."""
    points, ways = others.view(np.complex64)[..., 0], corners.view(np.complex64)[_WAYS, 0]
    farthest: Array = np.abs(points[:, None] - ways).max(axis=2).min(axis=1)
    return farthest


def share_inside(corners: Array, other: Array) -> float:
    """The share of the first quadrilateral's area that lies inside the other."""
    return float(cv2.intersectConvexConvex(corners, other)[0]) / max(area(corners), 1.0)


def mapped(points: Array, homography: Array) -> Array:
    moved: Array = cv2.perspectiveTransform(points[None].astype(np.float32), homography)[0]
    return moved


def rectify(pixels: Pixels, corners: Array, width: int, height: int) -> Pixels:
    """What lies within the corners, as an upright image. It aliases if it shrinks by over 2."""
    to_picture = cv2.getPerspectiveTransform(rectangle(width, height) - 0.5, corners)
    return cv2.warpPerspective(
        pixels,
        to_picture,
        (width, height),
        flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP,
        borderMode=cv2.BORDER_REPLICATE,
    )


def as_outline(corners: Array) -> Outline:
    return tuple((x, y) for x, y in corners.tolist())


def enlarged(corners: Array, shrink: float) -> Array:
    """Corners found in a reduced picture, in the pixels of the whole one."""
    return ((corners + 0.5) * shrink - 0.5).astype(np.float32)

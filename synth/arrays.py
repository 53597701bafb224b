"""Array types and small helpers shared by the scene makers."""

from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Rng = np.random.Generator
Size = tuple[int, int]
"""Width and height in pixels."""

UNIT_SQUARE = np.array([[0, 0], [1, 0], [1, 1], [0, 1]], np.float32)


def project(homography: Array, points: Array) -> Array:
    """Map (..., 2) points through a 3x3 homography."""
    flat = np.asarray(points, np.float64).reshape(-1, 1, 2)
    return cv2.perspectiveTransform(flat, homography).reshape(np.shape(points))


def onto(quad: Array) -> Array:
    """The homography from the unit square to a quadrilateral."""
    return cv2.getPerspectiveTransform(UNIT_SQUARE, quad.astype(np.float32))


def rotation(degrees: float) -> Array:
    """The 2x2 matrix that turns clockwise on the screen."""
    cos, sin = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
    return np.array([[cos, -sin], [sin, cos]])


def smooth_noise(rng: Rng, size: Size, cells: Size, channels: int = 1) -> Array:
    """Gaussian noise that varies ``cells`` times across an image of ``size``."""
    coarse = rng.standard_normal((cells[1], cells[0], channels), np.float32)
    return cv2.resize(coarse, size, interpolation=cv2.INTER_CUBIC)


def blend(under: Array, over: Array, alpha: Array) -> None:
    """Lay ``over`` on ``under`` in place; ``alpha`` is 8-bit, of the same height and width."""
    weight = alpha.astype(np.float32) * np.float32(1 / 255)
    under[:] = cv2.blendLinear(over, under, weight, 1 - weight)

"""Moves a card's corners until the picture within them lines up with a template.

This is inverse compositional Lucas-Kanade. OpenCV's ECC would do for a whole card, but it has no
weights to ignore a covered part, and no prior to hold an ace, whose three marks lie on one line.
"""

from __future__ import annotations

import cv2
import numpy as np

from handscan.vision import quads
from handscan.vision.pixels import Array
from handscan.vision.pyramid import Pyramid
from handscan.vision.templates.bank import HEIGHT, WIDTH

RIM = 3
"""Pixels along a template's edge that are ignored: the table may show there."""
INNER = np.s_[RIM:-RIM, RIM:-RIM]
"""The rest of a template. Every map of a card covers this part."""
FRAME = quads.rectangle(WIDTH, HEIGHT) - 0.5
"""A template's corners in its own pixels."""
_MARGIN = 12
_GREY = np.full((1, 3), 1 / 3, np.float32)
_TO_UNITS = np.array([[1, 0, -WIDTH / 2], [0, 1, -HEIGHT / 2], [0, 0, WIDTH / 2]])
_FROM_UNITS = np.linalg.inv(_TO_UNITS)
_Y, _X = (
    np.mgrid[RIM : HEIGHT - RIM, RIM : WIDTH - RIM] - np.array([[[HEIGHT / 2]], [[WIDTH / 2]]])
).astype(np.float32) / (WIDTH / 2)


def cut(picture: Pyramid, corners: Array, margin: int = 0) -> Array:
    """The card at a template's size and sharpness, with a margin around it."""
    width, height = WIDTH + 2 * margin, HEIGHT + 2 * margin
    around = quads.mapped(
        quads.rectangle(width, height) - 0.5 - margin, cv2.getPerspectiveTransform(FRAME, corners)
    )
    double = picture.cut(around, 2 * width, 2 * height)
    small = cv2.resize(double, (width, height), interpolation=cv2.INTER_AREA)
    return cv2.GaussianBlur(small.astype(np.float32), (5, 5), 0.6)


def grey(image: Array) -> Array:
    return cv2.transform(image, _GREY)


def detail(shades: Array, blur: float = 0.0) -> Array:
    """A grey card without its rim, as each pixel's contrast with its surroundings."""
    inner = shades[INNER]
    around = cv2.blur(inner, (15, 15), borderType=cv2.BORDER_REFLECT)
    contrast: Array = (inner - around) / (around + 20)
    return cv2.GaussianBlur(contrast, (0, 0), blur) if blur else contrast


def agreement(seen: Array, expected: Array, window: int = 11) -> Array:
    """From 0 to 1 at each pixel: how alike two details are around it. Blank agrees with blank."""
    shared = cv2.blur(seen * expected, (window, window))
    total = cv2.blur(seen * seen + expected * expected, (window, window))
    alike: Array = np.maximum((2 * shared + 0.002) / (total + 0.002), 0)
    return alike


def align(picture: Pyramid, corners: Array, template: Array) -> tuple[Array, Array]:
    """Better corners, and the `agreement` there."""
    patch = grey(cut(picture, corners, _MARGIN))
    start = np.array([[1.0, 0, _MARGIN], [0, 1, _MARGIN], [0, 0, 1]])
    warp, shades = start, grey(template)
    for blur, steps in ((1.6, 6), (0.0, 5)):
        warp, alike = _descend(patch, warp, shades, blur, steps)
    moved = quads.mapped(FRAME, warp) - _MARGIN
    return quads.mapped(moved, cv2.getPerspectiveTransform(FRAME, corners)), alike


def overlay(template: Array, seen: Array, visible: Array) -> Array:
    """The template, moved to line up with the visible part of a card that is already cut out."""
    warp, _ = _descend(grey(seen), np.eye(3), grey(template), 1.0, 4, visible)
    if np.abs(quads.mapped(FRAME, warp) - FRAME).max() > 8:
        return template
    return cv2.warpPerspective(template, warp, (WIDTH, HEIGHT), borderMode=cv2.BORDER_REPLICATE)


def _descend(
    patch: Array, warp: Array, shades: Array, blur: float, steps: int, visible: Array | float = 1.0
) -> tuple[Array, Array]:
    """Improve ``warp``, which takes the template's pixels to the patch's."""
    expected = detail(shades, blur)
    dx = cv2.Sobel(expected, cv2.CV_32F, 1, 0, scale=WIDTH / 16)
    dy = cv2.Sobel(expected, cv2.CV_32F, 0, 1, scale=WIDTH / 16)
    outward = -dx * _X - dy * _Y
    slopes = np.stack(
        [dx * _X, dx * _Y, dx, dy * _X, dy * _Y, dy, outward * _X, outward * _Y]
    ).reshape(8, -1)
    for _ in range(steps):
        warped = cv2.warpPerspective(
            patch,
            warp,
            (WIDTH, HEIGHT),
            flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP,
            borderMode=cv2.BORDER_REPLICATE,
        )
        seen = detail(warped, blur)
        weights = agreement(seen, expected) ** 2 * visible
        gain = np.sqrt(
            (np.vdot(weights * expected, expected) + 0.1) / (np.vdot(weights * seen, seen) + 0.1)
        )
        seen *= min(max(gain, 0.5), 2.5)
        weighted = slopes * weights.ravel()
        hessian = weighted @ slopes.T
        damping = (0.004 * (hessian[2, 2] + hessian[5, 5]) + 1e-3) * np.eye(8)
        step = 1.3 * np.linalg.solve(hessian + damping, weighted @ (seen - expected).ravel())
        if np.abs(step).max() > 0.3:
            break
        change = np.eye(3) + np.append(step, 0).reshape(3, 3)
        warp = warp @ _FROM_UNITS @ np.linalg.inv(change) @ _TO_UNITS
        if np.abs(step).max() < 0.003:
            break
    return warp, agreement(seen, expected)

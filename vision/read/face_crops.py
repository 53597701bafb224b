"""What the face reader sees, made the same way for training and for scanning."""

from typing import NamedTuple

import cv2
import numpy as np

from handscan.vision import quads
from handscan.vision.pixels import Array, Pixels
from handscan.vision.pyramid import Pyramid

SHAPE = (112, 64)
"""Every card is cut out to this height and width, whatever its proportions."""
MASK_SHAPE = (14, 8)
"""The grid on which the reader says which parts of the cut are the card's own."""
CORRECTION_UNIT = 0.1
"""Shares of the card per unit of the outline correction that the reader puts out."""
UNIT_SQUARE = quads.rectangle(1, 1)

_GROWN = (UNIT_SQUARE - 0.5) * 1.08 + 0.5
_WHITE = 0.97


class Quality(NamedTuple):
    """How well a card was photographed."""

    light: float
    """The paper's level, of 255."""
    noise: float
    """The roughness of the smoothest parts, as a share of that level."""
    sharpness: float
    """How much of the print's contrast lies in its finest detail, in the more blurred direction."""
    colour: float
    """How far the most coloured print is from the paper's hue, as a share of the level."""


def to_picture(outline: Array) -> Array:
    """The homography from shares of a card to pixels."""
    return cv2.getPerspectiveTransform(UNIT_SQUARE, outline.astype(np.float32))


def grown(outline: Array) -> Array:
    """The corners of the cut, which shows a little of what lies around the card."""
    return quads.mapped(_GROWN, to_picture(outline))


def face_input(pyramid: Pyramid, outline: Array) -> Array:
    """The card as height x width x 3 floats, white-balanced on its own paper."""
    return balanced(*cut_out(pyramid, outline))


def cut_out(pyramid: Pyramid, outline: Array) -> tuple[Pixels, Array]:
    """The card's pixels, and each channel's level on its paper."""
    around = grown(outline)
    source, step = pyramid.level(1.15 * np.sqrt(quads.area(around) / (SHAPE[0] * SHAPE[1])))
    cut = quads.rectangle(*SHAPE[::-1]) - 0.5
    warp = cv2.getPerspectiveTransform(cut, (around + 0.5) / step - 0.5)
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    patch = cv2.warpPerspective(source, warp, SHAPE[::-1], flags=flags)
    sample = patch[6:-6:3, 4:-4:3].reshape(-1, 3)
    rank = int(len(sample) * _WHITE)
    return patch, np.maximum(np.partition(sample, rank, axis=0)[rank], 12).astype(np.float32)


def balanced(patch: Pixels, white: Array) -> Array:
    curve = np.minimum(np.arange(256, dtype=np.float32)[:, None, None] / white, 1.25) * 3 - 2
    return cv2.LUT(patch, curve)


def quality(patch: Pixels, white: Array) -> Quality:
    inner = cv2.transform(patch[6:-6, 4:-4].astype(np.float32), np.diag(1 / white))
    grey = cv2.cvtColor(inner, cv2.COLOR_BGR2GRAY)
    detail = np.abs(grey - cv2.blur(grey, (3, 3)))
    sharpness = min(
        np.square(view[2:] + view[:-2] - 2 * view[1:-1]).sum()
        / (np.square(view[4:] - view[:-4]).sum() + 1e-3)
        for view in (grey, grey.T)
    )
    hues = np.abs(inner[::2, ::2] - grey[::2, ::2, None])
    noise, colour = _quantile(detail, 0.3), _quantile(hues, 0.98)
    return Quality(float(white.max()), noise, float(np.sqrt(sharpness)), colour)


def _quantile(values: Array, share: float) -> float:
    rank = int(values.size * share)
    return float(np.partition(values.ravel(), rank)[rank])


def correction(rough: Array, true: Array) -> Array:
    """What `corrected` needs to turn one outline into the other."""
    shares = quads.mapped(true, np.linalg.inv(to_picture(rough)))
    return np.asarray((shares - UNIT_SQUARE) / CORRECTION_UNIT)


def edge_in_the_cut(change: Array) -> Array:
    """The outline that a correction gives, in the pixels of the cut."""
    shares = (UNIT_SQUARE + change * CORRECTION_UNIT - _GROWN[0]) / (_GROWN[2] - _GROWN[0])
    return np.asarray(shares * SHAPE[::-1] - 0.5)


def corrected(rough: Array, change: Array) -> Array:
    return quads.mapped(UNIT_SQUARE + change * CORRECTION_UNIT, to_picture(rough))

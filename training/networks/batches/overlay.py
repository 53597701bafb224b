"""Lays one card's cut over another's, so that a card is never covered twice in the same way."""

import cv2
import numpy as np

from handscan.synth.arrays import Array, Rng, rotation
from handscan.vision import poses
from handscan.vision.read import face_crops

_ROWS, _COLUMNS = face_crops.SHAPE
_TO_PIXELS = np.array([_COLUMNS, _ROWS / poses.ASPECT])
"""From card widths to the cut's pixels."""
_LEAST_LEFT = 0.14
_BLACK = -2
"""In a balanced cut."""


def overlaid(rng: Rng, cut: Array, own: Array, cover: Array, edge: Array) -> tuple[Array, Array]:
    """The ``cut`` and its ``own`` mask under the card that ``edge`` outlines in the cut ``cover``.

    They stay as they are if too little would show.
    """
    warp = _placing(rng)
    shape = np.zeros(face_crops.SHAPE, np.uint8)
    quad = (edge @ warp[:, :2].T + warp[:, 2]) * 16
    cv2.fillConvexPoly(shape, quad.astype(np.int32), 255, cv2.LINE_AA, 4)
    alpha = shape.astype(np.float32) / 255
    left = own * (1 - cv2.resize(alpha, face_crops.MASK_SHAPE[::-1], interpolation=cv2.INTER_AREA))
    if left.mean() < _LEAST_LEFT:
        return cut, own
    shadow = cv2.GaussianBlur(alpha, (0, 0), rng.uniform(0.5, 2.5)) * rng.uniform(0.15, 0.8)
    shaded = (cut - _BLACK) * (1 - shadow[..., None]) + _BLACK
    above = cv2.warpAffine(cover, warp, (_COLUMNS, _ROWS), borderMode=cv2.BORDER_REPLICATE)
    return cv2.blendLinear(above, shaded.astype(np.float32), alpha, 1 - alpha), left


def _placing(rng: Rng) -> Array:
    """Where the upper card's pixels go: as the next card of a fan, or anywhere."""
    middle = np.array([0.5, poses.ASPECT / 2])
    if rng.random() < 0.6:
        pivot = middle + np.array([rng.uniform(-0.4, 0.1), poses.ASPECT * rng.uniform(0.25, 0.55)])
        turn, slide = rotation(rng.uniform(6, 36)), np.array([rng.uniform(0, 0.35), 0])
        shift = pivot - turn @ pivot + slide
        if rng.random() < 0.15:
            mirror = np.diag([-1.0, 1])
            turn, shift = mirror @ turn @ mirror, mirror @ (turn[:, 0] + shift) + (1, 0)
        if rng.random() < 0.5:
            # The cut is as likely upside down.
            shift = 2 * middle - turn @ (2 * middle) - shift
    else:
        turn, away = rotation(rng.uniform(0, 360)), rotation(rng.uniform(0, 360))[0]
        shift = middle + away * middle * rng.uniform(0.7, 1.6) - turn @ middle
    return np.column_stack([turn * _TO_PIXELS[:, None] / _TO_PIXELS, shift * _TO_PIXELS])

"""Reads a Spanish card's suit from the breaks in its frame: none, one, two or three.

It is all that tells the suit of a court card of which only the feet show.
"""

from collections.abc import Sequence

import cv2
import numpy as np

from handscan.vision import poses, quads
from handscan.vision.pixels import Array, Pixels
from handscan.vision.pyramid import Pyramid
from handscan.vision.weights import Network

SUITS = "oceb"
"""In the order of their number of breaks."""
SHAPE = (40, 160)
PER_WIDTH = 145
"""The strip's pixels to a card's width."""
TIP = np.array([7.0, 8.0])
"""Where the card's corner lies in the strip."""

_CARD = (quads.rectangle(1, poses.ASPECT) * PER_WIDTH + TIP).astype(np.float32)
_FROM_CORNER = np.array([[0, 1, 2, 3], [1, 0, 3, 2], [2, 3, 0, 1], [3, 2, 1, 0]])


def strip(pyramid: Pyramid, outline: Array, corner: int) -> Pixels:
    """The short edge that begins at one of the outline's corners, with that corner at the left."""
    source, step = pyramid.level(1.4 * poses.outline_width(outline) / PER_WIDTH)
    quad = (outline[_FROM_CORNER[corner]] + 0.5) / step - 0.5
    warp = cv2.getPerspectiveTransform(_CARD, quad.astype(np.float32))
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    return cv2.warpPerspective(source, warp, SHAPE[::-1], flags=flags)


def balanced(pixels: Pixels) -> Array:
    """A strip as height x width x 3 floats, white-balanced on the paper by its corner."""
    sample = pixels[10::2, 10:70:2].reshape(-1, 3)
    rank = len(sample) - 20
    white = np.maximum(np.partition(sample, rank, axis=0)[rank], 16).astype(np.float32)
    curve = np.minimum(np.arange(256, dtype=np.float32)[:, None, None] / white, 1.25) * 3 - 2
    return cv2.LUT(pixels, curve)


def read(network: Network, strips: Sequence[Pixels]) -> Array:
    """The chance of each of the `SUITS`, by one card's strips together."""
    logits = network(strip=[balanced(it) for it in strips])[0].sum(0, dtype=np.float64)
    weights = np.exp(logits - logits.max())
    return np.asarray(weights / weights.sum())

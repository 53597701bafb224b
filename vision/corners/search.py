"""Chooses the scales at which the finder looks: the whole photo, then the cards at a good size."""

from collections.abc import Iterator
from statistics import median  # numpy's imports 20 ms of masked arrays

import numpy as np

from handscan.vision.corners import poses
from handscan.vision.corners.finder import Sighting, look
from handscan.vision.corners.runtime import Network
from handscan.vision.pixels import Array
from handscan.vision.pyramid import Pyramid

BEST_WIDTH = 78
"""The width of a card, in the finder's pixels, at which it sees best."""
_GOOD_WIDTHS = (62, 112)
_OVERVIEW_SIDES = (360, 170, 800)
"""The usual overview, then one for a card that fills the photo, then one for tiny cards."""
_LARGEST_SIDE = 1500
_CLEAR = 0.4


def search(network: Network, pyramid: Pyramid) -> Iterator[Sighting]:
    """For each overview that shows a clear corner, a look with the cards near ``BEST_WIDTH``."""
    for side in _OVERVIEW_SIDES:
        scale = min(side / np.sqrt(pyramid.size.prod()), 2 * side / pyramid.size.max())
        overview = look(network, pyramid, np.zeros(2), pyramid.size, scale)
        if not (overview.scores > _CLEAR).any():
            continue
        if _GOOD_WIDTHS[0] < card_width(overview) * scale < _GOOD_WIDTHS[1]:
            yield overview
        else:
            yield look_closer(network, pyramid, overview, BEST_WIDTH)


def look_closer(network: Network, pyramid: Pyramid, earlier: Sighting, wanted: float) -> Sighting:
    """Look again where ``earlier`` saw cards, at ``wanted`` pixels to the card's width."""
    width = card_width(earlier)
    cells = np.argwhere(earlier.faces > 0.5)[:, ::-1]
    seen = np.concatenate([earlier.origin + (cells + 0.5) * earlier.cell, _clear(earlier)[:, 0]])
    low = np.maximum(seen.min(0) - 0.45 * width, -0.1 * width)
    high = np.minimum(seen.max(0) + 0.45 * width, pyramid.size + 0.1 * width)
    scale = min(wanted / width, _LARGEST_SIDE / np.sqrt(np.abs(high - low).prod() + 1))
    return look(network, pyramid, low, high, scale)


def card_width(sighting: Sighting) -> float:
    """The usual width of a card in the image's pixels. The sighting must hold a corner."""
    return float(median(poses.width(_clear(sighting))))


def _clear(sighting: Sighting) -> Array:
    return np.asarray(sighting.poses[sighting.scores >= min(_CLEAR, sighting.scores.max())])

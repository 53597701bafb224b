"""Chooses the scales at which the finder looks: an overview, then with the cards at a good size."""

from collections.abc import Iterator
from statistics import median  # numpy's imports 20 ms of masked arrays

import numpy as np

from handscan.vision.corners import poses
from handscan.vision.corners.finder import Sighting, look
from handscan.vision.pyramid import Pyramid
from handscan.vision.weights import Network

BEST_WIDTH = 78
"""The width of a card, in the finder's pixels, at which it sees best."""
_GOOD_WIDTHS = (62, 105)
_OVERVIEW_SIDES = (360, 170, 900)
"""The usual overview, then one for a card that fills the photo, then one for tiny cards."""
_LARGEST_SIDE = 1900
_CLEAR = 0.4


def search(network: Network, pyramid: Pyramid) -> Iterator[Sighting]:
    """For each overview that shows a card, a look with the cards near ``BEST_WIDTH``."""
    for side in _OVERVIEW_SIDES:
        scale = min(side / np.sqrt(pyramid.size.prod()), 2 * side / pyramid.size.max())
        overview = look(network, pyramid, scale)
        if (width := card_width(overview)) is None:
            continue
        if _GOOD_WIDTHS[0] < width * scale < _GOOD_WIDTHS[1]:
            yield overview
        else:
            yield look_closer(network, pyramid, BEST_WIDTH / width)


def look_closer(network: Network, pyramid: Pyramid, scale: float) -> Sighting:
    """Every look covers the whole photo, since the last may have missed a card anywhere."""
    return look(network, pyramid, min(scale, _LARGEST_SIDE / np.sqrt(pyramid.size.prod())))


def card_width(sighting: Sighting) -> float | None:
    """The usual width of a card in the image's pixels, if any card was clearly seen."""
    widths = poses.width(sighting.poses[sighting.scores > _CLEAR]).tolist()
    widths += [poses.outline_width(it.outline) for it in sighting.bodies if it.chance > _CLEAR]
    return float(median(widths)) if widths else None

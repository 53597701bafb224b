"""Chooses the finder's scale: small overviews tell how large the cards are."""

import numpy as np

from handscan.vision import poses
from handscan.vision.find.finder import STRIDE, Detections, detect
from handscan.vision.load.photo import Photo
from handscan.vision.pixels import Array
from handscan.vision.pyramid import Pyramid
from handscan.vision.weights import Network

BEST_WIDTH = 78
"""The width of a card, in the finder's pixels, at which it sees best."""

_GOOD_WIDTHS = (62, 105)
_OVERVIEW_SIDES = (170, 360)
"""In the larger alone, a patch of a court card that fills the photo can pass for a small card."""
_FOR_TINY_CARDS, _LARGEST_SIDE = 900, 1900
_MOST_ENLARGED = 1.5
"""A card that shows only when enlarged more than this is too small to read."""
_FAINT, _PLAIN = 0.02, 0.6
"""The evidence of one corner that scores 0.4, and of a card: two that score 0.8.

A mat or a book under far cards can pass for a large card, but seldom so plainly."""
_SHARP_WIDTH = 130
"""Narrower cards are cut from a finer decoding, where the file has one."""


def find(network: Network, photo: Photo) -> tuple[Photo, Detections]:
    """The photo as finely decoded as its cards need, and what the finder sees in that."""
    picture = Pyramid(photo.pixels)
    overviews = [detect(network, picture, _scale(picture, side)) for side in _OVERVIEW_SIDES]
    width, evidence = _card_width(overviews)
    if evidence < _PLAIN and (scale := _scale(picture, _FOR_TINY_CARDS)) <= _MOST_ENLARGED:
        overviews.append(detect(network, picture, scale))
        width, evidence = _card_width(overviews)
    if evidence < _FAINT:
        return photo, overviews[1]
    if photo.scale > 1 and width < _SHARP_WIDTH:
        finer = photo.finer(2 if 2 * width >= _SHARP_WIDTH else 4)
        photo, picture, width = finer, Pyramid(finer.pixels), width * photo.scale / finer.scale
    for overview in overviews:
        seen_at = width * STRIDE / overview.cell
        if overview.picture is picture and _GOOD_WIDTHS[0] < seen_at < _GOOD_WIDTHS[1]:
            return photo, overview
    return photo, detect(network, picture, min(BEST_WIDTH / width, _scale(picture, _LARGEST_SIDE)))


def _scale(picture: Pyramid, side: int) -> float:
    """That which gives the picture the area of a square of this side."""
    return float(min(side / np.sqrt(picture.size.prod()), 2 * side / picture.size.max()))


def _card_width(overviews: list[Detections]) -> tuple[float, float]:
    """The median width of all that they show, weighed by its evidence, and all that evidence."""
    widths, weights = np.hstack([_sizes(overview) for overview in overviews])
    if not (total := weights.sum()):
        return 0.0, 0.0
    order = np.argsort(widths)
    return float(widths[order][np.searchsorted(weights[order].cumsum(), total / 2)]), float(total)


def _sizes(overview: Detections) -> Array:
    """A row of the widths of its corners and proposals, and a row of their evidence."""
    corners = poses.width(overview.poses), np.maximum(overview.scores - 0.25, 0) ** 2
    cards = [
        (poses.outline_width(each.outline), max(each.chance - 0.3, 0) ** 2 * min(each.votes, 1))
        for each in overview.proposals
    ]
    return np.hstack([corners, np.reshape(cards, (-1, 2)).T])

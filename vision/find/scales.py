"""Chooses the finder's scale: an overview tells how large the cards are."""

from statistics import median  # numpy's imports 20 ms of masked arrays

import numpy as np

from handscan.vision import poses
from handscan.vision.find.finder import STRIDE, Detections, detect
from handscan.vision.load.photo import Photo
from handscan.vision.pyramid import Pyramid
from handscan.vision.weights import Network

BEST_WIDTH = 78
"""The width of a card, in the finder's pixels, at which it sees best."""

_GOOD_WIDTHS = (62, 105)
_OVERVIEW_SIDES = (360, 170, 900)
"""The usual overview, then one for a card that fills the photo, then one for tiny cards."""
_MOST_ENLARGED = 1.5
"""A card that shows only when enlarged more than this is too small to read."""
_LARGEST_SIDE = 1900
_CLEAR, _PLAIN = 0.4, 0.6
_SHARP_WIDTH = 130
"""Narrower cards are cut from a finer decoding, where the file has one."""


def find(network: Network, photo: Photo) -> tuple[Photo, Detections]:
    """The photo as finely decoded as its cards need, and what the finder sees in that."""
    overview = _overview(network, Pyramid(photo.pixels))
    if (width := _card_width(overview)) is None:
        return photo, overview
    picture = overview.picture
    if photo.scale > 1 and width < _SHARP_WIDTH:
        finer = photo.finer(2 if 2 * width >= _SHARP_WIDTH else 4)
        photo, picture, width = finer, Pyramid(finer.pixels), width * photo.scale / finer.scale
    elif _GOOD_WIDTHS[0] < width * STRIDE / overview.cell < _GOOD_WIDTHS[1]:
        return photo, overview
    scale = min(BEST_WIDTH / width, _LARGEST_SIDE / np.sqrt(picture.size.prod()))
    return photo, detect(network, picture, scale)


def _overview(network: Network, picture: Pyramid) -> Detections:
    """The first that plainly shows a card, or else the clearest."""
    overviews: list[Detections] = []
    for side in _OVERVIEW_SIDES:
        scale = min(side / np.sqrt(picture.size.prod()), 2 * side / picture.size.max())
        if overviews and scale > _MOST_ENLARGED:
            continue
        overviews.append(detect(network, picture, scale))
        if max(map(_clarity, overviews)) > (_PLAIN if len(overviews) == 1 else _CLEAR):
            break
    return max(overviews, key=_clarity)


def _clarity(detections: Detections) -> float:
    return max([0, *detections.scores[:1], *(each.chance for each in detections.proposals)])


def _card_width(detections: Detections) -> float | None:
    """The usual width of a card in the picture's pixels, if any card was clearly seen."""
    widths = poses.width(detections.poses[detections.scores > _CLEAR]).tolist()
    clear = [proposal for proposal in detections.proposals if proposal.chance > _CLEAR]
    widths += [poses.outline_width(proposal.outline) for proposal in clear]
    return float(median(widths)) if widths else None

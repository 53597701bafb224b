"""Checks on a photo's colours, where the networks would only guess."""

import numpy as np

from handscan.vision.corners import poses
from handscan.vision.decide.joining import Group
from handscan.vision.pixels import Array
from handscan.vision.pyramid import Pyramid

_RIM = np.array([[0.05, 0.02], [0.15, 0.02], [0.025, 0.1]])
_INDEX = np.mgrid[0.03:0.18:20j, 0.03:0.16:20j].reshape(2, -1).T
_SAME_HUE = 0.2
"""The spread of the channels' log ratios within which two colours differ only in brightness."""


def shows_print(pyramid: Pyramid, spots: Array, groups: list[Group]) -> bool:
    """Whether a patch has print on the cards' paper. A coloured back or a bare wall has not."""
    shrink = groups[0].width / 40
    rims = [poses.points(corner.pose, _RIM) for it in groups for corner in it.corners.values()]
    white = np.median(_log_colours(pyramid, shrink, np.concatenate(rims)), axis=0)
    against_paper = _log_colours(pyramid, shrink, spots) - white
    paper = (np.ptp(against_paper, axis=1) < _SAME_HUE) & (against_paper.mean(1) > -1)
    darkest = against_paper.min(1)
    ink = darkest < np.sort(darkest)[len(spots) * 3 // 4] - 0.55
    return bool(paper.mean() > 0.15 and ink.mean() > 0.025)


def shows_a_colour(pyramid: Pyramid, group: Group) -> bool:
    """Whether a Red7 card's ground has another hue than its white numeral.

    It has not in a grey photo, nor under light of one colour.
    """
    spots = poses.points(group.corners[0].pose, _INDEX)
    colours = _log_colours(pyramid, group.width / 150, spots)
    colours = colours[np.argsort(colours.sum(1))]
    ground, numeral = colours[: len(colours) // 2].mean(0), colours[-12:].mean(0)
    return bool(np.ptp(ground - numeral) > _SAME_HUE)


def _log_colours(pyramid: Pyramid, shrink: float, points: Array) -> Array:
    pixels, step = pyramid.level(shrink)
    x, y = np.clip(points // step, 0, np.array(pixels.shape[1::-1]) - 1).astype(int).T
    return np.asarray(np.log(pixels[y, x] + 8.0))

"""A check on a photo's colours, where the networks would only guess."""

import numpy as np

from handscan.scoring.cards import Family
from handscan.vision import poses
from handscan.vision.pyramid import Pyramid
from handscan.vision.read.candidates import Candidate

_INDEX = np.mgrid[0.03:0.18:20j, 0.03:0.16:20j].reshape(2, -1).T
_SAME_HUE = 0.2
"""The spread of the channels' log ratios within which two colours differ only in brightness."""


def shows_a_colour(pyramid: Pyramid, candidate: Candidate) -> bool:
    """False for a Red7 card whose ground has the hue of its white numeral, since its colour is
    its suit. That is so in a grey photo, and under light of one colour."""
    if candidate.family != Family.RED7:
        return True
    corners = candidate.corners
    pose = corners[0].pose if corners else poses.of_quad(candidate.outline)[0]
    pixels, step = pyramid.level(candidate.width / 150)
    spots = np.clip(poses.points(pose, _INDEX) // step, 0, np.array(pixels.shape[1::-1]) - 1)
    x, y = spots.astype(int).T
    colours = np.log(pixels[y, x] + 8.0)
    colours = colours[np.argsort(colours.sum(1))]
    ground, numeral = colours[: len(colours) // 2].mean(0), colours[-12:].mean(0)
    return bool(np.ptp(ground - numeral) > _SAME_HUE)

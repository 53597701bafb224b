"""Whole cards as the finder sees them: each part of a face votes for its card's outline.

So a card is found even where none of its corners shows. A card looks the same both ways up, so
its two axes are given with their angles doubled, which loses their signs.
"""

from dataclasses import dataclass

import numpy as np

from handscan.vision.corners import inputs, poses
from handscan.vision.pixels import Array

STRIDE = 16
"""Finder input pixels per vote."""

_LEAST_CHANCE = 0.28
_SAME_CARD = 0.3
"""The mean distance of two votes' corners, in card widths, within which they are pooled."""
_MOST_VOTES = 4000
_CORNERS = np.array([[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, 0.5]])


@dataclass(frozen=True, eq=False)
class Body:
    """``chance`` is that of the best vote; ``votes`` their summed area, in cards."""

    outline: Array
    chance: float
    votes: float


def encoded(outline: Array) -> Array:
    """A card's centre and its two axes with doubled angles, as 3x2."""
    a, b, c, d = poses.as_complex(outline)
    axes = np.array([b - a + c - d, d - a + c - b]) / 2
    values = np.array([(a + b + c + d) / 4, *(axes**2 / np.abs(axes))])
    return np.column_stack([values.real, values.imag])


def bodies_in(maps: Array, step: float) -> list[Body]:
    """The cards that the finder's 7 maps vote for, ``step`` being the size of its pixels."""
    chances = 1 / (1 + np.exp(-np.clip(maps[0], -30, 30)))
    y, x = np.nonzero(chances > _LEAST_CHANCE)
    order = np.argsort(-chances[y, x])[:_MOST_VOTES]
    y, x = y[order], x[order]
    votes = poses.as_complex(maps[1:, y, x].T.reshape(-1, 3, 2)) * inputs.VECTOR_UNIT * step
    votes[:, 0] += (x + 0.5 + 1j * (y + 0.5)) * STRIDE * step - (0.5 + 0.5j)
    weights, widths = chances[y, x], np.sqrt(np.abs(votes[:, 1] * votes[:, 2]) / poses.ASPECT)
    free = np.flatnonzero(widths > STRIDE * step)
    found = []
    while len(free):
        first = free[0]
        same = np.abs(votes[free] - votes[first]) @ (1, 0.2, 0.2) < _SAME_CARD * widths[first]
        pooled, free = free[same], free[~same]
        outline = _outline(weights[pooled] ** 3 @ votes[pooled] / (weights[pooled] ** 3).sum())
        area = weights[pooled].sum() * (STRIDE * step / widths[first]) ** 2 / poses.ASPECT
        if outline is not None:
            found.append(Body(outline, float(weights[first]), float(area)))
    return found


def _outline(vote: Array) -> Array | None:
    across, down = np.abs(vote[1:]) * np.exp(0.5j * np.angle(vote[1:]))
    area = (across.conjugate() * down).imag
    if abs(area) < 0.4 * abs(across * down):
        return None
    corners = vote[0] + _CORNERS @ (across, down * np.sign(area))
    return np.column_stack([corners.real, corners.imag]).astype(np.float32)

"""Whole cards as the finder sees them: each part of a face or a back votes for its card's outline.

So a card is found even where none of its corners shows. A card looks the same both ways up, so
its two axes are given with their angles doubled, which loses their signs.
"""

from dataclasses import dataclass

import numpy as np

from handscan.vision import poses
from handscan.vision.perceptron import sigmoid
from handscan.vision.pixels import Array

STRIDE = 16
"""Finder input pixels per vote."""
VECTOR_UNIT = 64
"""Finder input pixels per unit of the vectors that it puts out."""

_LEAST_CHANCE = 0.28
_SAME_CARD = 0.3
"""The mean distance of two votes' corners, in card widths, within which they are pooled."""
_MOST_VOTES = 4000
_CORNERS = np.array([[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, 0.5]])


@dataclass(frozen=True, eq=False)
class Proposal:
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


def proposals_in(maps: Array, step: float) -> list[Proposal]:
    """The cards that the finder's 7 maps vote for, best first. ``step`` is its pixels' size."""
    chances = sigmoid(maps[0])
    y, x = np.nonzero(chances > _LEAST_CHANCE)
    order = np.argsort(-chances[y, x])[:_MOST_VOTES]
    y, x = y[order], x[order]
    votes = poses.as_complex(maps[1:, y, x].T.reshape(-1, 3, 2)) * VECTOR_UNIT * step
    votes[:, 0] += (x + 0.5 + 1j * (y + 0.5)) * STRIDE * step - (0.5 + 0.5j)
    weights, widths = chances[y, x], np.sqrt(np.abs(votes[:, 1] * votes[:, 2]) / poses.ASPECT)
    free = np.flatnonzero(widths > STRIDE * step)
    cubes, means, facts = weights**3, [], []
    while len(free):
        first = free[0]
        same = np.abs(votes[free] - votes[first]) @ (1, 0.2, 0.2) < _SAME_CARD * widths[first]
        pooled, free = free[same], free[~same]
        means.append(cubes[pooled] @ votes[pooled] / cubes[pooled].sum())
        area = weights[pooled].sum() * (STRIDE * step / widths[first]) ** 2 / poses.ASPECT
        facts.append((float(weights[first]), float(area)))
    found = zip(*_outlines(np.reshape(means, (-1, 3))), facts, strict=True)
    return [Proposal(outline, *fact) for outline, sound, fact in found if sound]


def _outlines(votes: Array) -> tuple[Array, Array]:
    """Each vote's outline, and whether its axes are far enough from parallel to make one."""
    across, down = (np.abs(votes[:, 1:]) * np.exp(0.5j * np.angle(votes[:, 1:]))).T
    areas = (across.conj() * down).imag
    corners = votes[:, :1] + np.column_stack([across, down * np.sign(areas)]) @ _CORNERS.T
    outlines = np.stack([corners.real, corners.imag], -1).astype(np.float32)
    return outlines, np.abs(areas) >= 0.4 * np.abs(across * down)

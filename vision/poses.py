"""The geometry of a card's corner.

A *pose* is a 3x2 array in pixels: the anchor, a little inside the corner where the index is; the
vector *across*, along the whole short edge; and the vector *down*, along the whole long edge.
Seen upright, a *left* corner is the top left or the bottom right one, where every deck has its
index; the other two are *right* corners. Functions take any number of leading dimensions.
"""

import math
from collections.abc import Sequence

import numpy as np

from handscan.vision.pixels import Array

ASPECT = 1.5
"""The height that crops give to every card, in card widths."""
INSET = np.array([0.11, 0.08])
"""The anchor's place, in shares of the card's width and height."""

SIZE_SPREAD = 1.45
"""How much wider than another a card of the same photo may look."""
SAME_CORNER = 0.075
"""Anchors nearer than this many card widths are one corner."""
SQUARED = 0.15
"""Backs whose outlines are nearer than this many card widths are one squared stack."""
SLOTS = np.array([[0, 0], [1, 0], [1, 1], [0, 1]])
"""The corners of a card from one of them: itself, across, opposite and down."""

_CENTRE = np.array([[0.5, 0.5]])
_ANCHORS = np.abs(SLOTS - INSET)
_ACROSS_TO, _DOWN_TO = [1, 0, 3, 2], [3, 2, 1, 0]


def of_quad(quad: Array) -> Array:
    """The four poses of a card whose 4x2 outline runs clockwise from its top left corner."""
    across, down = quad[..., _ACROSS_TO, :] - quad, quad[..., _DOWN_TO, :] - quad
    return np.stack([quad + INSET[0] * across + INSET[1] * down, across, down], axis=-2)


def points(poses: Array, shares: Array) -> Array:
    """Pixels of (n, 2) points given in shares of the card, measured from the pose's corner."""
    return np.asarray(poses[..., :1, :] + (shares - INSET) @ poses[..., 1:, :])


def shares(pose: Array, pixels: Array) -> Array:
    """The inverse of ``points``."""
    return np.asarray((pixels - pose[..., :1, :]) @ np.linalg.inv(pose[..., 1:, :]) + INSET)


def outline(pose: Array) -> Array:
    """The card's 4x2 outline, clockwise, as one pose alone suggests it."""
    quad = points(pose, SLOTS)
    return quad if is_left(pose) else quad[_ACROSS_TO]


def area(poses: Array) -> Array:
    """The card's area: positive for a left corner, negative for a right one."""
    return np.asarray(poses[..., 1, 0] * poses[..., 2, 1] - poses[..., 1, 1] * poses[..., 2, 0])


def is_left(poses: Array) -> Array:
    return area(poses) > 0


def width(poses: Array) -> Array:
    """The width of an unslanted card of the same area."""
    return np.asarray(np.sqrt(np.abs(area(poses)) / ASPECT))


def outline_width(outline: Array) -> float:
    """The same for a 4x2 outline."""
    (x, y), (other_x, other_y) = (outline[2:] - outline[:2]).tolist()
    return max(1.0, math.sqrt(abs(x * other_y - y * other_x) / 2 / ASPECT))


def gaps(first: Sequence[Array] | Array, second: Sequence[Array] | Array) -> Array:
    """For each pair of outlines their corners' mean distance, either way up, in card widths."""
    ours, theirs = (as_complex(np.reshape(it, (-1, 4, 2))) for it in (first, second))
    ways = [np.abs(ours[:, None] - it).sum(-1) / 4 for it in (theirs, theirs[:, [2, 3, 0, 1]])]
    return np.asarray(np.minimum(*ways) / np.reshape([*map(outline_width, first)], (-1, 1)))


def anchor_gaps(first: Array, second: Array) -> Array:
    """For each pair of poses how far apart their anchors are, in card widths.

    It is infinite unless both are of the same hand and point much the same way.
    """
    ours, theirs = as_complex(first), as_complex(second)
    apart = np.abs(ours[:, None, 0] - theirs[:, 0]) / width(first)[:, None]
    turn = np.abs(np.angle(ours[:, None, 2] * theirs[:, 2].conj()))
    return np.where((is_left(first)[:, None] == is_left(second)) & (turn < 0.6), apart, np.inf)


def correction(rough: Array, true: Array) -> Array:
    """What ``corrected`` needs to turn ``rough`` into ``true``: 3x2, in the rough card's shares."""
    return np.asarray((true - rough) @ np.linalg.inv(rough[..., 1:, :]))


def corrected(rough: Array, change: Array) -> Array:
    return np.asarray(rough + change @ rough[..., 1:, :])


def fits(first: Array, second: Array) -> tuple[Array, Array]:
    """For each pair of poses, how badly they fit one card, in card widths, and in which slot.

    The slot says where the one lies from the other, as in `SLOTS`. Of pairs that are far from
    fitting, the misfit is infinite.
    """
    widths = width(first)[:, None] + width(second)
    centres = [points(each, _CENTRE)[:, 0] for each in (first, second)]
    rows, columns = np.nonzero(within(centres[0], centres[1], 0.4 * widths))
    one, other = first[rows], second[columns]
    gap = np.abs(as_complex(points(one, _ANCHORS) - other[:, :1]))
    gap += np.abs(as_complex(points(other, _ANCHORS) - one[:, :1]))
    angles = np.abs(np.angle(as_complex(one[:, 1:]) / as_complex(other[:, 1:])))
    turn = np.abs(np.pi * SLOTS - angles[:, None]).mean(-1)
    by_slot = gap / widths[rows, columns, None] + 0.5 * np.maximum(0, turn - 0.05)
    misfits, slots = np.full(widths.shape, np.inf), np.zeros(widths.shape, int)
    misfits[rows, columns], slots[rows, columns] = by_slot.min(-1), by_slot.argmin(-1)
    return misfits, slots


def distinct(found: Array) -> Array:
    """The numbers of the poses that no earlier one stands for."""
    anchors, downs, left = found[:, 0], as_complex(found[:, 2]), is_left(found)
    earlier, later = np.nonzero(
        np.triu(within(anchors, anchors, SAME_CORNER * width(found)[:, None]), 1)
    )
    alike = (left[earlier] == left[later]) & ((downs[earlier] * downs[later].conj()).real >= 0)
    kept = [True] * len(found)
    for first, other in zip(earlier[alike].tolist(), later[alike].tolist(), strict=True):
        kept[other] &= not kept[first]
    return np.flatnonzero(kept)


def same_tip(first: Array, second: Array) -> Array:
    """For each pair, whether they are one corner, the long edge of one being the other's short."""
    tips = [points(each, SLOTS[:1])[:, 0] for each in (first, second)]
    same = within(tips[0], tips[1], 0.13 * width(first)[:, None])
    rows, columns = np.nonzero(same)
    turns = np.angle(as_complex(first[rows, 1:]) / as_complex(second[columns, :0:-1]))
    same[rows, columns] = np.abs(turns).max(-1) < 0.5
    return same


def as_complex(vectors: Array) -> Array:
    """(..., 2) as complex numbers, whose lengths and angles are far quicker to take."""
    return np.ascontiguousarray(vectors, np.float32).view(np.complex64)[..., 0]


def within(first: Array, second: Array, reach: Array) -> Array:
    """For each pair of (n, 2) points, whether they are at most ``reach`` apart."""
    (x, y), (other_x, other_y) = first.T.astype(np.float32), second.T.astype(np.float32)
    squares = np.square(x[:, None] - other_x) + np.square(y[:, None] - other_y)
    return np.asarray(squares <= np.square(reach, dtype=np.float32))

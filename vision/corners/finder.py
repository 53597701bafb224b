"""Finds card corners and whole cards, and which pixels belong to face-up cards."""

from dataclasses import dataclass

import cv2
import numpy as np

from handscan.vision.corners import inputs, poses
from handscan.vision.faces.bodies import Body, bodies_in
from handscan.vision.pixels import Array
from handscan.vision.pyramid import Pyramid
from handscan.vision.weights import Network

LEAST_SCORE = 0.16
SAME_CORNER = 0.075
"""Anchors nearer than this many card widths are one corner."""

_MOST_CORNERS = 600


@dataclass(frozen=True, eq=False)
class Sighting:
    """One look at a whole image.

    ``poses`` are in the image's pixels, best ``scores`` first. ``faces`` is the chance of a
    face-up card on a grid whose cells are ``cell`` pixels wide.
    """

    poses: Array
    scores: Array
    bodies: list[Body]
    faces: Array
    cell: float

    def face_at(self, points: Array) -> Array:
        """The chance of a face-up card at each of (n, 2) pixels."""
        cells = (points // self.cell).astype(int)
        x, y = np.clip(cells, 0, np.array(self.faces.shape[::-1]) - 1).T
        return np.asarray(self.faces[y, x])


def look(network: Network, pyramid: Pyramid, scale: float) -> Sighting:
    """Look at the image resized by ``scale``."""
    step = 1 / scale
    source, shrink = pyramid.level(step)
    size = np.maximum(1, np.ceil(pyramid.size * scale / 32 - 0.05)).astype(int) * 32
    warp = np.column_stack([np.eye(2) * step, np.full(2, step - shrink) / 2]) / shrink
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    pixels = cv2.warpAffine(source, warp, tuple(size.tolist()), flags=flags)
    (maps,), (votes,) = network(image=[inputs.finder_input(pixels)])
    chances = 1 / (1 + np.exp(-np.clip(maps[:3], -30, 30)))

    side, y, x = np.nonzero(chances[:2] > LEAST_SCORE)
    found = maps[3:].reshape(2, 3, 2, *maps.shape[1:])[side, :, :, y, x].astype(np.float64)
    found[:, 0] = (found[:, 0] + np.column_stack([x, y]) + 0.5) * inputs.STRIDE * step - 0.5
    found[:, 1:] *= inputs.VECTOR_UNIT * step
    lengths = np.linalg.norm(found[:, 1:], axis=2)
    plausible = poses.area(found) * (1 - 2 * side) > np.maximum(
        0.4 * lengths.prod(1), (14 * step) ** 2
    )
    found, scores = found[plausible], chances[side, y, x][plausible]
    order = np.argsort(-scores)[: 4 * _MOST_CORNERS]
    kept = order[[same[0] for same in repeats(found[order])]][:_MOST_CORNERS]
    bodies = bodies_in(votes, step)
    return Sighting(found[kept], scores[kept], bodies, chances[2], inputs.STRIDE * step)


def repeats(found: Array) -> list[list[int]]:
    """The numbers of the poses, gathered by the corner that they stand for, earliest first."""
    anchors, downs = found[:, 0], poses.as_complex(found[:, 2])
    reach = SAME_CORNER * poses.width(found)[:, None]
    rows, columns = np.divmod(
        np.flatnonzero(poses.within(anchors, anchors, reach)), max(len(found), 1)
    )
    left = poses.is_left(found)
    alike = (left[rows] == left[columns]) & ((downs[rows] * downs[columns].conj()).real >= 0)
    leaders: dict[int, int] = {}
    gathered: dict[int, list[int]] = {}
    for first, other in zip(rows[alike].tolist(), columns[alike].tolist(), strict=True):
        if leaders.get(first, first) == first and other not in leaders:
            leaders[other] = first
            gathered.setdefault(first, []).append(other)
    return list(gathered.values())

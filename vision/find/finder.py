"""One run of the finder: card corners, whole cards, and the pixels of face-up cards."""

from dataclasses import dataclass

import cv2
import numpy as np

from handscan.vision import poses
from handscan.vision.find.votes import VECTOR_UNIT, Proposal, proposals_in
from handscan.vision.perceptron import sigmoid
from handscan.vision.pixels import Array, Pixels
from handscan.vision.pyramid import Pyramid
from handscan.vision.weights import Network

STRIDE = 8
"""Finder input pixels per cell of its maps."""

_LEAST_SCORE = 0.22
"""Fainter corners would be a quarter of the crops, and next to none is a card's only one."""
_MOST_CORNERS = 600


@dataclass(frozen=True, eq=False)
class Detections:
    """What the finder sees in a ``picture``, in that picture's pixels.

    ``poses`` are the corners, best ``scores`` first. ``faces`` is the chance of a face-up card on
    a grid whose cells are ``cell`` pixels wide.
    """

    picture: Pyramid
    poses: Array
    scores: Array
    proposals: list[Proposal]
    faces: Array
    cell: float

    @property
    def whole_cards(self) -> int:
        """How many cards are plainly in view. The photo has at least as many."""
        return sum(proposal.votes > 0.35 for proposal in self.proposals)

    def face_at(self, points: Array) -> Array:
        """The chance of a face-up card at each of (..., 2) pixels."""
        cells = np.clip((points // self.cell).astype(int), 0, np.array(self.faces.shape[::-1]) - 1)
        return np.asarray(self.faces[cells[..., 1], cells[..., 0]])


def finder_input(pixels: Pixels) -> Array:
    """Height x width x 3 floats, the exposure evened out."""
    sample = pixels[::5, ::5].ravel()
    rank = int(sample.size * 0.995)
    white = max(24, int(np.partition(sample, rank)[rank]))
    curve = np.minimum(np.arange(256, dtype=np.float32) / white, 1.3) ** 0.7 * 3 - 1.8
    return cv2.LUT(pixels, curve)


def detect(network: Network, picture: Pyramid, scale: float) -> Detections:
    """Run the finder on the picture resized by ``scale``."""
    step = 1 / scale
    source, shrink = picture.level(step)
    size = np.maximum(1, np.ceil(picture.size * scale / 32 - 0.05)).astype(int) * 32
    warp = np.column_stack([np.eye(2) * step, np.full(2, step - shrink) / 2]) / shrink
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    pixels = cv2.warpAffine(source, warp, tuple(size.tolist()), flags=flags)
    (maps,), (votes,) = network(image=[finder_input(pixels)])
    chances = sigmoid(maps[:3])

    side, y, x = np.nonzero(chances[:2] > _LEAST_SCORE)
    found = maps[3:].reshape(2, 3, 2, *maps.shape[1:])[side, :, :, y, x].astype(np.float64)
    found[:, 0] = (found[:, 0] + np.column_stack([x, y]) + 0.5) * STRIDE * step - 0.5
    found[:, 1:] *= VECTOR_UNIT * step
    least = np.maximum(0.4 * np.linalg.norm(found[:, 1:], axis=2).prod(1), (14 * step) ** 2)
    plausible = poses.area(found) * (1 - 2 * side) > least
    found, scores = found[plausible], chances[side, y, x][plausible]
    order = np.argsort(-scores)[: 4 * _MOST_CORNERS]
    kept = order[poses.distinct(found[order])][:_MOST_CORNERS]
    proposals = proposals_in(votes, step)
    return Detections(picture, found[kept], scores[kept], proposals, chances[2], STRIDE * step)

"""Reads found corners on the sharp image."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from handscan.scoring.cards import Family
from handscan.vision.corners import inputs, labels, poses
from handscan.vision.pixels import Array
from handscan.vision.pyramid import Pyramid
from handscan.vision.weights import Network

_BATCH = 32


@dataclass(frozen=True, eq=False)
class Corner:
    """A pose, the finder's score, the chance of each mark, and of each suit within its family."""

    pose: Array
    score: float
    logits: Array
    marks: Array
    suits: Array
    width: float
    real: float
    """The chance that this is a corner of a face-up card at all."""
    named: float
    """The chance of the likeliest card of any family, jokers aside."""
    looks: frozenset[int] = frozenset({0})
    """The looks at the photo that saw it."""

    @property
    def support(self) -> float:
        """How strongly the two networks together say that it is real."""
        return self.score * self.real**2

    def cards(self, family: Family) -> Array:
        return labels.card_chances(self.marks, self.suits, family)


def corners_of(found: Array, scores: Array, logits: Array) -> list[Corner]:
    marks, suits = labels.chances(logits)
    named = np.max([marks[:, m].max(1) * suits[:, s].max(1) for m, s in labels.SPANS.values()], 0)
    facts = np.column_stack([poses.width(found), 1 - marks[:, labels.NOT_A_CORNER], named])
    rows = zip(found, scores.tolist(), logits, marks, suits, *facts.T.tolist(), strict=True)
    return [Corner(*row) for row in rows]


def stacked(corners: Sequence[Corner]) -> Array:
    return np.array([corner.pose for corner in corners]).reshape(-1, 3, 2)


def read(network: Network, pyramid: Pyramid, found: Array, scores: Array) -> list[Corner]:
    """Read each pose, and move it to where the reader says that the corner is."""
    if not len(found):
        return []
    logits, found = _run(network, pyramid, found)
    return corners_of(found, scores, logits)


def read_again(network: Network, pyramid: Pyramid, corners: list[Corner]) -> list[Corner]:
    """A second reading, at the pose that the first corrected, counts for more than the first."""
    if not corners:
        return []
    logits, found = _run(network, pyramid, stacked(corners))
    earlier = np.array([corner.logits for corner in corners])
    scores = np.array([corner.score for corner in corners])
    return corners_of(found, scores, 0.35 * earlier + 0.65 * logits)


def _run(network: Network, pyramid: Pyramid, found: Array) -> tuple[Array, Array]:
    answers = []
    for start in range(0, len(found), _BATCH):
        crops = [inputs.reader_input(pyramid, pose) for pose in found[start : start + _BATCH]]
        index, top = zip(*crops, strict=True)
        answers.append(network(index=index, top=top)[0])
    answer = np.concatenate(answers).astype(np.float64)
    change = np.clip(answer[:, -6:].reshape(-1, 3, 2) * inputs.CORRECTION_UNIT, -0.3, 0.3)
    return answer[:, :-6], poses.corrected(found, change)

"""Reads found corners on the sharp image."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from handscan.scoring.cards import Family
from handscan.vision.corners import inputs, labels, poses
from handscan.vision.corners.runtime import Network
from handscan.vision.pixels import Array

TEMPERATURE = 1.15
"""Softens the logits: the network is surer than it should be of designs that it has not seen."""

_BATCH = 32
_SETTLED = 0.995


@dataclass(frozen=True, eq=False)
class Corner:
    """A pose, the finder's score, the chance of each mark, and of each suit within its family."""

    pose: Array
    score: float
    marks: Array
    suits: Array
    logits: Array

    @classmethod
    def of(cls, pose: Array, score: float, logits: Array) -> "Corner":
        marks, suits = np.split(logits, [labels.MARK_COUNT])
        by_family = [_softmax(suits[labels.suits_of(family)]) for family in Family]
        return cls(pose, float(score), _softmax(marks), np.concatenate(by_family), logits)

    def cards(self, family: Family) -> Array:
        """The chance of each card of ``full_deck(family)``, then of the joker."""
        ranked = np.outer(self.suits[labels.suits_of(family)], self.marks[labels.marks_of(family)])
        return np.append(ranked, self.marks[labels.JOKER] * (family != Family.RED7))

    @property
    def real(self) -> float:
        """The chance that this is a corner of a face-up card at all."""
        return 1 - float(self.marks[labels.NOT_A_CORNER])

    @property
    def support(self) -> float:
        """How strongly the two networks together say so."""
        return self.score * self.real**2

    @property
    def indexed(self) -> float:
        """The chance that it shows an index."""
        return float(self.marks[labels.JOKER + 1 :].sum())

    @cached_property
    def named(self) -> float:
        """The chance of the likeliest card of any family, jokers aside."""
        return max(
            float(self.marks[labels.marks_of(it)].max() * self.suits[labels.suits_of(it)].max())
            for it in Family
        )


def read(network: Network, pyramid: inputs.Pyramid, found: Array, scores: Array) -> list[Corner]:
    """Read each pose. Doubtful ones are read again where the first reading put them."""
    if not len(found):
        return []
    logits, found = _run(network, pyramid, found)
    corners = [Corner.of(*row) for row in zip(found, scores, logits, strict=True)]
    doubtful = [number for number, corner in enumerate(corners) if _doubtful(corner)]
    if doubtful:
        for number, again, pose in zip(
            doubtful, *_run(network, pyramid, found[doubtful]), strict=True
        ):
            corners[number] = Corner.of(pose, scores[number], 0.35 * logits[number] + 0.65 * again)
    return corners


def _run(network: Network, pyramid: inputs.Pyramid, found: Array) -> tuple[Array, Array]:
    answers = []
    for start in range(0, len(found), _BATCH):
        crops = [inputs.reader_input(pyramid, pose) for pose in found[start : start + _BATCH]]
        index, top = (np.stack(column) for column in zip(*crops, strict=True))
        answers.append(network(index=index, top=top))
    answer = np.concatenate(answers).astype(np.float64)
    change = np.clip(answer[:, -6:].reshape(-1, 3, 2) * inputs.CORRECTION_UNIT, -0.3, 0.3)
    return answer[:, :-6], poses.corrected(found, change)


def _softmax(logits: Array) -> Array:
    weights = np.exp((logits - logits.max()) / TEMPERATURE)
    return np.asarray(weights / weights.sum())


def _doubtful(corner: Corner) -> bool:
    if corner.marks[: labels.MIRRORED].sum() > (_SETTLED if corner.score > 0.5 else 0.9):
        return False
    return corner.named < _SETTLED

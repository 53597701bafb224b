"""Reads cards by their faces, in doubt both ways up, and corrects their outlines."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from handscan.scoring.cards import Card, Family
from handscan.vision import poses, quads
from handscan.vision.perceptron import sigmoid
from handscan.vision.pixels import Array, Pixels
from handscan.vision.pyramid import Pyramid
from handscan.vision.read import face_crops, labels
from handscan.vision.read.face_crops import MASK_SHAPE, Quality
from handscan.vision.weights import Network

_BATCH = 48
_NO_CARD, _CONFIRMS, _PLAIN = 0.97, 0.9, 0.995
_CELLS = (np.mgrid[: MASK_SHAPE[0], : MASK_SHAPE[1]].reshape(2, -1).T + 0.5)[:, ::-1]
_CELLS /= MASK_SHAPE[::-1]


@dataclass(frozen=True, eq=False)
class FaceReading:
    """What the reader says of the crop at ``rough``: the true ``outline``, and the chance of each
    mark and suit. ``own`` is the chance, on the grid of `MASK_SHAPE`, that the card shows there.
    ``crop`` is as `face_crops.cut_out` gives it.

    ``logits``, ``cut_marks`` and ``cut_suits`` have a row for each cut that counts.
    """

    rough: Array
    outline: Array
    logits: Array
    marks: Array
    suits: Array
    cut_marks: Array
    cut_suits: Array
    own: Array
    crop: tuple[Pixels, Array]

    @cached_property
    def quality(self) -> Quality:
        return face_crops.quality(*self.crop)

    @property
    def real(self) -> float:
        """The chance that the outline is a face-up card's."""
        return float(self.marks[labels.JOKER :].sum())

    @cached_property
    def shown(self) -> float:
        """The share of the crop that is the card's own."""
        return float(self.own.mean())

    @cached_property
    def spots(self) -> Array:
        """The point of the picture for each cell of the mask."""
        return quads.mapped(_CELLS, self._from_crop)

    @cached_property
    def own_spots(self) -> Array:
        """Points of the picture where the card shows."""
        return np.asarray(self.spots[self.own.ravel() > 0.5])

    @cached_property
    def _from_crop(self) -> Array:
        return face_crops.to_picture(face_crops.grown(self.rough))

    @cached_property
    def _to_crop(self) -> Array:
        return np.linalg.inv(self._from_crop)

    def own_at(self, spots: Array) -> tuple[Array, Array]:
        """Whether each point of the picture is in the crop, and the chance that the card shows."""
        shares = quads.mapped(spots, self._to_crop)
        inside = np.asarray(((shares > 0) & (shares < 1)).all(1))
        x, y = (shares * inside[:, None] * 0.999 * MASK_SHAPE[::-1]).astype(int).T
        return inside, inside * self.own[y, x]

    def cards(self, family: Family) -> Array:
        return labels.card_chances(self.marks, self.suits, family)


def read_faces(
    network: Network, picture: Pyramid, outlines: Sequence[Array], expected: Sequence[Card | None]
) -> list[FaceReading]:
    """Read each outline. In doubt, cut it again the other way up, where the reader moved it.

    A face that bears out the card ``expected`` of it, by its corners, is in no doubt.
    """
    faces = _read(network, picture, outlines)
    doubts = [number for number, card in enumerate(expected) if _in_doubt(faces[number], card)]
    for _ in range(2):
        moved = [number for number in doubts if _moved(faces[number]) >= 0.04]
        again = _read(network, picture, [quads.turned(faces[number].outline) for number in doubts])
        for number, face in zip(doubts, again, strict=True):
            logits = np.vstack([faces[number].logits[-1], face.logits])
            marks, suits = labels.chances(np.vstack([logits.mean(0), logits]))
            said = logits, marks[0], suits[0], marks[1:], suits[1:]
            faces[number] = FaceReading(face.rough, face.outline, *said, face.own, face.crop)
        doubts = [number for number in moved if faces[number].marks[labels.NOT_A_CORNER] < _NO_CARD]
    return faces


def _in_doubt(face: FaceReading, expected: Card | None) -> bool:
    if face.marks[labels.NOT_A_CORNER] > _NO_CARD:
        return False
    if expected and _moved(face) < 0.08:
        mark, suit = labels.of_card(expected)
        if face.marks[mark] * face.suits[suit] > _CONFIRMS:
            return False
    best = max(face.marks[labels.BACK], *(face.cards(family).max() for family in labels.FAMILIES))
    return bool(best <= _PLAIN or _moved(face) >= 0.04)


def _moved(face: FaceReading) -> float:
    return float(np.abs(face.outline - face.rough).mean()) / poses.outline_width(face.rough)


def _read(network: Network, picture: Pyramid, outlines: Sequence[Array]) -> list[FaceReading]:
    faces = []
    for start in range(0, len(outlines), _BATCH):
        some = outlines[start:][:_BATCH]
        crops = [face_crops.cut_out(picture, outline) for outline in some]
        answers, masks = network(face=[face_crops.balanced(*crop) for crop in crops])
        logits, changes = answers[:, :-8].astype(np.float64), np.clip(answers[:, -8:], -4, 4)
        marks, suits = labels.chances(logits)
        for row, (rough, change, crop) in enumerate(zip(some, changes, crops, strict=True)):
            outline = face_crops.corrected(rough, change.reshape(4, 2))
            sound = cv2.isContourConvex(outline) and quads.area(outline) > 0.3 * quads.area(rough)
            said = logits[[row]], marks[row], suits[row], marks[[row]], suits[[row]]
            own = sigmoid(masks[row])
            faces.append(FaceReading(rough, outline if sound else rough, *said, own, crop))
    return faces

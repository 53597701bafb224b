"""Reads cards by their faces, each both ways up, and corrects their outlines."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from handscan.scoring.cards import Card, Family
from handscan.vision import quads
from handscan.vision.corners import labels, poses
from handscan.vision.faces import inputs
from handscan.vision.pixels import Array, Pixels
from handscan.vision.pyramid import Pyramid
from handscan.vision.weights import Network

_BATCH = 48
_SETTLED = 0.97
_PLAIN = 0.995
_CONFIRMS = 0.9
_SAME_CUT = 0.035
"""The mean distance of two outlines' corners, in card widths, within which one reading serves."""
_CELLS = (np.mgrid[: inputs.MASK_SHAPE[0], : inputs.MASK_SHAPE[1]].reshape(2, -1).T + 0.5)[:, ::-1]
_CELLS /= inputs.MASK_SHAPE[::-1]


@dataclass(frozen=True, eq=False)
class Glance:
    """One reading of the ``patch`` that was cut at ``rough``, whose paper has the level ``white``.

    ``own`` is the chance, on the grid of `inputs.MASK_SHAPE`, that the card itself shows there.
    """

    rough: Array
    outline: Array
    logits: Array
    marks: Array
    suits: Array
    own: Array
    patch: Pixels
    white: Array


@dataclass(frozen=True, eq=False)
class FaceReading:
    """The glances that count, and the chance of each mark and suit by all of them."""

    glances: Sequence[Glance]
    marks: Array
    suits: Array

    @property
    def last(self) -> Glance:
        return self.glances[-1]

    @property
    def real(self) -> float:
        """The chance that the outline is a face-up card's."""
        return 1 - float(self.marks[labels.NOT_A_CORNER])

    @cached_property
    def shown(self) -> float:
        """The share of the cut that is the card's own."""
        return float(self.last.own.mean())

    @cached_property
    def spots(self) -> Array:
        """The point of the picture for each cell of the mask."""
        return quads.mapped(_CELLS, self._from_cut)

    @cached_property
    def own_spots(self) -> Array:
        """Points of the picture where the card shows."""
        return np.asarray(self.spots[self.last.own.ravel() > 0.5])

    @cached_property
    def _from_cut(self) -> Array:
        return inputs.to_picture(inputs.grown(self.last.rough))

    @cached_property
    def _to_cut(self) -> Array:
        return np.linalg.inv(self._from_cut)

    def own_at(self, spots: Array) -> tuple[Array, Array]:
        """Whether each point of the picture is in the cut, and the chance that the card shows."""
        shares = quads.mapped(spots, self._to_cut)
        inside = np.asarray(((shares > 0) & (shares < 1)).all(1))
        x, y = (shares * inside[:, None] * 0.999 * inputs.MASK_SHAPE[::-1]).astype(int).T
        return inside, inside * self.last.own[y, x]

    def cards(self, family: Family) -> Array:
        return labels.card_chances(self.marks, self.suits, family)


class Faces:
    """Reads the faces of one photo, each place once however often it is asked for."""

    def __init__(self, network: Network, pyramid: Pyramid) -> None:
        self._network, self._pyramid = network, pyramid
        self._outlines: list[Array] = []
        self._readings: list[FaceReading] = []

    def __call__(
        self, outlines: Sequence[Array], expected: Sequence[Card | None]
    ) -> list[FaceReading]:
        apart = poses.gaps(outlines, self._outlines)
        new = np.flatnonzero(apart.min(1, initial=np.inf) > _SAME_CUT).tolist()
        places = {number: len(self._readings) + place for place, number in enumerate(new)}
        asked = [outlines[number] for number in new]
        self._readings += read(self._network, self._pyramid, asked, [expected[n] for n in new])
        self._outlines += asked
        return [
            self._readings[places[number] if number in places else row.argmin()]
            for number, row in enumerate(apart)
        ]


def read(
    network: Network, pyramid: Pyramid, outlines: Sequence[Array], expected: Sequence[Card | None]
) -> list[FaceReading]:
    """Read each outline; in doubt the other way up where that put it and again if it moved far.

    A face that bears out the card ``expected`` of it, by its corners, is in no doubt.
    """
    seen = [[glance] for glance in _glance(network, pyramid, outlines)]
    again = [it for it, card in zip(seen, expected, strict=True) if not _bears_out(it[0], card)]
    for _ in range(2):
        again = [glances for glances in again if not _settled(glances)]
        turned = [quads.turned(glances[-1].outline) for glances in again]
        for glances, glance in zip(again, _glance(network, pyramid, turned), strict=True):
            glances[:] = glances[-1], glance
    if not seen:
        return []
    marks, suits = labels.chances(np.array([np.mean([it.logits for it in g], 0) for g in seen]))
    return [FaceReading(*row) for row in zip(seen, marks, suits, strict=True)]


def _bears_out(glance: Glance, card: Card | None) -> bool:
    if card is None:
        return False
    mark, suit = labels.MARK_OF[card.family, card.rank], labels.SUIT_OF[card.family, card.suit]
    return bool(glance.marks[mark] * glance.suits[suit] > _CONFIRMS and _moved(glance) < 0.08)


def _settled(glances: list[Glance]) -> bool:
    first = glances[0]
    if first.marks[labels.NOT_A_CORNER] > _SETTLED:
        return True
    if _moved(first) >= 0.04:
        return False
    chances = (labels.card_chances(first.marks, first.suits, it) for it in labels.FAMILIES)
    return len(glances) > 1 or any(it.max() > _PLAIN for it in chances)


def _moved(glance: Glance) -> float:
    return float(np.abs(glance.outline - glance.rough).mean()) / poses.outline_width(glance.rough)


def _glance(network: Network, pyramid: Pyramid, outlines: Sequence[Array]) -> list[Glance]:
    glances = []
    for start in range(0, len(outlines), _BATCH):
        some = outlines[start : start + _BATCH]
        cuts = [inputs.cut_out(pyramid, outline) for outline in some]
        answers, masks = network(face=[inputs.balanced(*cut) for cut in cuts])
        logits, changes = answers[:, :-8].astype(np.float64), np.clip(answers[:, -8:], -4, 4)
        facts = zip(logits, *labels.chances(logits), 0.5 + 0.5 * np.tanh(masks / 2), strict=True)
        for rough, change, fact, cut in zip(some, changes, facts, cuts, strict=True):
            outline = inputs.corrected(rough, change.reshape(4, 2))
            sound = cv2.isContourConvex(outline) and quads.area(outline) > 0.3 * quads.area(rough)
            glances.append(Glance(rough, outline if sound else rough, *fact, *cut))
    return glances

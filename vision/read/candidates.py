"""Everything in a photo that may be a card, with what its corners and its face say."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from handscan.scoring.cards import Card, Family
from handscan.vision import poses, quads
from handscan.vision.find.finder import Detections
from handscan.vision.find.votes import Proposal
from handscan.vision.pixels import Array
from handscan.vision.read import labels
from handscan.vision.read.corners import Corner, read_corners
from handscan.vision.read.faces import FaceReading, read_faces
from handscan.vision.read.joining import Joined, join
from handscan.vision.weights import Weights

_SLIP = 2e-4
"""The least chance that a reader leaves to any card, so that neither can overrule the other."""
_ONE_OUTLINE, _ITS_PROPOSAL = 0.17, 0.35
"""Mean distances of two outlines' corners, in card widths."""
_MOST = 400
_PLAIN = 0.99


@dataclass(eq=False)
class Candidate:
    """A place with the corners that were joined there, the finder's proposal, and its face."""

    family: Family
    joined: Joined | None
    proposal: Proposal | None
    face: FaceReading
    echoes: int = 0
    """How many other candidates turned out to be this one."""

    @property
    def corners(self) -> list[Corner]:
        return list(self.joined.corners.values()) if self.joined else []

    @cached_property
    def named(self) -> list[Array]:
        """The chance of each card at every corner that names one."""
        return self.joined.named(self.family) if self.joined else []

    @cached_property
    def clarity(self) -> float:
        """The chance of the likeliest card at its clearest index."""
        return max((float(named[:-1].max()) for named in self.named), default=0.0)

    @cached_property
    def by_corners(self) -> Array:
        """The chance of each card by the corners together; even if none has an index."""
        belief = np.ones_like(self.by_face)
        for named in self.named:
            belief *= named / named.sum() + _SLIP
        return np.asarray(belief / belief.sum())

    @cached_property
    def by_face(self) -> Array:
        return self.face.cards(self.family)

    @cached_property
    def by_both(self) -> Array:
        belief = self.by_corners * (self.by_face + _SLIP)
        return np.asarray(belief / belief.sum())

    @cached_property
    def outline(self) -> Array:
        """By the corners, unless few were seen and the face reader saw the same card."""
        other = self.named and self.by_face[self.by_corners.argmax()] < 0.3
        whole = len(self.named) > 1 and len(self.corners) > 2
        return self.joined.outline if self.joined and (whole or other) else self.face.outline

    @cached_property
    def width(self) -> float:
        return poses.outline_width(self.outline)

    @cached_property
    def strength(self) -> float:
        """A rough weight of the evidence. Of two candidates for one card, the stronger stands."""
        corners = self.joined.support * (0.05 + self.clarity) if self.joined else 0
        face = self.face.real * (0.2 + self.by_face.max()) * min(1, 0.3 + self.face.shown)
        return float(corners + 0.6 * face + (0.1 * self.proposal.chance if self.proposal else 0))


@dataclass(frozen=True, eq=False)
class Readout:
    """The candidates of one family, strongest first, and the faces that may be ``backs``."""

    detections: Detections
    candidates: list[Candidate]
    backs: list[FaceReading]
    mirrored: bool = False


def read(weights: Weights, detections: Detections, family: Family | None = None) -> Readout:
    """Without a ``family``, the candidates get the one that most of them show."""
    corners, mirrored = read_corners(weights.reader, detections)
    guess = family or _family(corners, [])
    joined = [card for card in join(corners, guess) if _is_sound(card.outline)]
    joined = sorted(joined, key=lambda card: -card.support)[:_MOST]
    proposals = detections.proposals[:_MOST]
    outlines, proposed = [card.outline for card in joined], [each.outline for each in proposals]
    apart = poses.gaps(outlines, proposed)
    theirs = [proposals[row.argmin()] if (row < _ITS_PROPOSAL).any() else None for row in apart]
    named = [card.named(guess) for card in joined]
    plain = [_plainly(chances, guess) for chances in named]
    # Nothing lies nearly on a card whose indices both show.
    whole = [card and len(chances) > 1 for card, chances in zip(plain, named, strict=True)]
    reach = np.reshape([_ITS_PROPOSAL if each else _ONE_OUTLINE for each in whole], (-1, 1))
    repeated = np.tril(poses.gaps(proposed, proposed) < _ONE_OUTLINE, -1).any(1)
    others = [proposals[number] for number in np.flatnonzero((apart > reach).all(0) & ~repeated)]
    outlines += [proposal.outline for proposal in others]
    nothing = [None] * len(others)
    faces = read_faces(weights.face, detections.picture, outlines, [*plain, *nothing])
    family = family or _family(corners, faces)
    rows = zip([*joined, *nothing], [*theirs, *others], faces, strict=True)
    every = sorted((Candidate(family, *row) for row in rows), key=lambda each: -each.strength)
    backs = [each.face for each in every if each.face.marks[labels.BACK] > 0.5]
    fronts = [each for each in every if each.named or each.face.marks[labels.BACK] < 0.9]
    return Readout(detections, _each_once(fronts), backs, mirrored)


def touching(candidates: Sequence[Candidate]) -> Array:
    """For each pair, whether they are near enough to overlap."""
    centres = np.reshape([each.outline for each in candidates], (-1, 4, 2)).mean(1)
    widths = np.array([each.width for each in candidates])
    return poses.within(centres, centres, 0.9 * (widths[:, None] + widths))


def _plainly(named: list[Array], family: Family) -> Card | None:
    """The card that some indices leave no doubt of."""
    names = {int(chances.argmax()) for chances in named}
    plain = len(names) == 1 and any(chances[:-1].max() > _PLAIN for chances in named)
    return labels.PACKS[family][names.pop()] if plain else None


def _is_sound(outline: Array) -> bool:
    return bool(cv2.isContourConvex(outline)) and quads.area(outline) > 16


def _family(corners: list[Corner], faces: list[FaceReading]) -> Family:
    """Where nothing tells, it is the first: only Spanish-suited decks do without indices."""
    said = [corner.marks for corner in corners] + [face.marks for face in faces]
    marks = np.reshape(said, (-1, labels.MARK_COUNT))
    weights = np.array([corner.support for corner in corners] + [face.shown for face in faces])
    votes = [weights @ marks[:, ranks].sum(1) ** 2 for ranks, _ in labels.SPANS.values()]
    votes[0] += 0.02
    return labels.FAMILIES[int(np.argmax(votes))]


def _each_once(candidates: list[Candidate]) -> list[Candidate]:
    """Less those without an index that the face reader moved onto a stronger one."""
    outlines = [candidate.outline for candidate in candidates]
    apart = poses.gaps(outlines, outlines)
    kept: dict[int, Candidate] = {}
    for number, candidate in enumerate(candidates):
        for other in np.flatnonzero(apart[number, :number] < 2 * _ONE_OUTLINE).tolist():
            if other not in kept or candidate.named:
                continue
            same = candidate.by_face.argmax() == kept[other].by_both.argmax()
            if apart[number, other] < _ONE_OUTLINE * (2 if same else 0.5):
                kept[other].echoes += 1
                kept[other].proposal = kept[other].proposal or candidate.proposal
                break
        else:
            kept[number] = candidate
    return list(kept.values())

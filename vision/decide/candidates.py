"""Everything in a photo that may be a card, with what each witness says of it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from handscan.scoring.cards import Card, Family
from handscan.vision import quads
from handscan.vision.corners import labels, poses
from handscan.vision.corners.poses import gaps
from handscan.vision.corners.reader import Corner
from handscan.vision.decide.joining import Group, join
from handscan.vision.faces.bodies import Body
from handscan.vision.faces.quality import Quality, quality_of
from handscan.vision.faces.reader import FaceReading
from handscan.vision.pixels import Array

ReadFaces = Callable[[Sequence[Array], Sequence[Card | None]], list[FaceReading]]

_SLIP = 2e-4
"""The least chance that a witness leaves to any card, so that none can overrule another."""
_ONE_OUTLINE = 0.17
"""The mean distance of two outlines' corners, in card widths, within which they are one."""
_ITS_BODY = 0.35
_MOST = 400
_PLAIN = 0.99


@dataclass(eq=False)
class Candidate:
    """A place with the corners that were joined there, the finder's vote for it, and its face."""

    family: Family
    group: Group | None
    body: Body | None
    face: FaceReading
    echoes: int = 0
    """How many other candidates turned out to be this one."""

    @property
    def corners(self) -> list[Corner]:
        return list(self.group.corners.values()) if self.group else []

    @cached_property
    def named(self) -> list[Array]:
        """The chance of each card at every corner that names one."""
        return self.group.named if self.group else []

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
    def names(self) -> list[int]:
        """The cards worth judging: the best of each witness, and the two best of both."""
        best = [*np.argsort(-self.by_both)[:2], self.by_face.argmax()]
        best += [self.by_corners.argmax()] if self.named else []
        return [n for n in dict.fromkeys(map(int, best)) if labels.PACKS[self.family][n]]

    @cached_property
    def outline(self) -> Array:
        """By the corners, unless few were seen and the face reader saw the same card."""
        if self.group is None:
            return self.face.last.outline
        other = self.named and self.by_face[self.by_corners.argmax()] < 0.3
        whole = len(self.named) > 1 and len(self.group.corners) > 2
        return self.group.outline if whole or other else self.face.last.outline

    @cached_property
    def by_each_glance(self) -> Array:
        glances = self.face.glances
        return np.array([labels.card_chances(it.marks, it.suits, self.family) for it in glances])

    @cached_property
    def centre(self) -> complex:
        return sum(quads.as_complex(self.outline)) / 4

    @cached_property
    def width(self) -> float:
        return poses.outline_width(self.outline)

    @cached_property
    def quality(self) -> Quality:
        return quality_of(self.face.last)

    @cached_property
    def strength(self) -> float:
        """A rough weight of the evidence. Of two candidates for one card, the stronger stands."""
        corners = self.group.support * (0.05 + self.group.clarity) if self.group else 0
        face = self.face.real * (0.2 + self.by_face.max()) * min(1, 0.3 + self.face.shown)
        return float(corners + 0.6 * face + (0.1 * self.body.chance if self.body else 0))


def touching(candidates: Sequence[Candidate]) -> Array:
    """For each pair, whether they are near enough to overlap."""
    centres = np.array([it.centre for it in candidates])
    widths = np.array([it.width for it in candidates])
    return np.asarray(np.abs(centres[:, None] - centres) < 0.9 * (widths[:, None] + widths))


def gather(
    corners: list[Corner], bodies: list[Body], read_faces: ReadFaces, family: Family | None
) -> list[Candidate]:
    """The candidates, strongest first. Without a ``family`` they get the one that most show."""
    guess = family or _family(corners, [])
    groups = [it for it in join(corners, guess) if _is_sound(it.outline)]
    groups = sorted(groups, key=lambda it: -it.support)[:_MOST]
    apart = gaps([it.outline for it in groups], [it.outline for it in bodies])
    theirs = [bodies[row.argmin()] if (row < _ITS_BODY).any() else None for row in apart]
    plain = [_plainly(it, guess) for it in groups]
    # Nothing lies nearly on a card whose indices both show.
    whole = [card and len(it.named) > 1 for card, it in zip(plain, groups, strict=True)]
    reach = np.reshape([_ITS_BODY if it else _ONE_OUTLINE for it in whole], (-1, 1))
    others = _distinct([bodies[number] for number in np.flatnonzero((apart > reach).all(0))])
    outlines = [it.outline for it in groups] + [it.outline for it in others]
    faces = read_faces(outlines, [*plain, *[None] * len(others)])
    if family is None and (seen := _family(corners, faces)) != guess:
        return gather(corners, bodies, read_faces, seen)
    found = zip([*groups, *[None] * len(others)], theirs + others, faces, strict=True)
    return _once(sorted((Candidate(guess, *it) for it in found), key=lambda it: -it.strength))


def _plainly(group: Group, family: Family) -> Card | None:
    """The card that the group's indices leave no doubt of."""
    names = {int(it.argmax()) for it in group.named}
    return labels.PACKS[family][names.pop()] if group.clarity > _PLAIN and len(names) == 1 else None


def _is_sound(outline: Array) -> bool:
    return bool(cv2.isContourConvex(outline)) and quads.area(outline) > 16


def _family(corners: list[Corner], faces: list[FaceReading]) -> Family:
    """Where nothing tells, it is the first: only Spanish-suited decks do without indices."""
    said = [it.marks for it in corners] + [it.marks for it in faces]
    marks = np.reshape(said, (-1, labels.MARK_COUNT))
    weights = np.array([it.support for it in corners] + [it.shown for it in faces])
    votes = [weights @ marks[:, labels.marks_of(it)].sum(1) ** 2 for it in labels.FAMILIES]
    votes[0] += 0.02
    return labels.FAMILIES[int(np.argmax(votes))]


def _distinct(bodies: list[Body]) -> list[Body]:
    bodies = sorted(bodies, key=lambda it: -it.chance)[:_MOST]
    outlines = [it.outline for it in bodies]
    same = gaps(outlines, outlines) < _ONE_OUTLINE
    return [body for number, body in enumerate(bodies) if not same[number, :number].any()]


def _once(candidates: list[Candidate]) -> list[Candidate]:
    """Less those without an index that the face reader moved onto a stronger one."""
    outlines = [it.outline for it in candidates]
    apart = gaps(outlines, outlines)
    kept: dict[int, Candidate] = {}
    for number, candidate in enumerate(candidates):
        for other in np.flatnonzero(apart[number, :number] < 2 * _ONE_OUTLINE).tolist():
            if other not in kept or candidate.named:
                continue
            same = candidate.by_face.argmax() == kept[other].by_both.argmax()
            if apart[number, other] < _ONE_OUTLINE * (2 if same else 0.5):
                kept[other].echoes += 1
                kept[other].body = kept[other].body or candidate.body
                break
        else:
            kept[number] = candidate
    return list(kept.values())

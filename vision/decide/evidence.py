"""What the judge is told of each candidate, and of each name that it might have."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from handscan.scoring.cards import Family
from handscan.vision import quads
from handscan.vision.corners import labels, poses
from handscan.vision.corners.finder import Sighting
from handscan.vision.corners.poses import gaps
from handscan.vision.corners.reader import stacked
from handscan.vision.decide.candidates import Candidate
from handscan.vision.faces import inputs
from handscan.vision.pixels import Array

Facts = dict[str, float]

_INSIDE = np.mgrid[0.08:0.92:5j, 0.06:0.94:7j].reshape(2, -1).T
_BY_A_CORNER = np.array([[0.11, 0.08], [0.2, 0.1], [0.12, 0.2]])
_FAR = 1.5


@dataclass(frozen=True, eq=False)
class Case:
    """The candidates of a photo of ``size`` (width, height), strongest first, after some looks."""

    candidates: list[Candidate]
    sightings: list[Sighting]
    size: Array

    def face_at(self, points: Array) -> float:
        """The mean chance of a face-up card at these pixels."""
        total = sum(float(it.face_at(points).sum()) for it in self.sightings)
        return total / len(points) / len(self.sightings)


def logit(chance: float) -> float:
    """Kept within bounds, since a network's last nines say nothing."""
    chance = min(max(float(chance), 1e-4), 1 - 1e-4)
    return math.log(chance / (1 - chance))


def facts_of(case: Case) -> Iterator[tuple[int, int, Facts]]:
    """For every name of every candidate: the candidate's number, the name's, and the facts."""
    outlines = [it.outline for it in case.candidates]
    apart = gaps(outlines, outlines) + _FAR * np.eye(len(outlines))
    weights = np.array([min(1, it.strength) for it in case.candidates])
    best = np.array([it.by_both.argmax() for it in case.candidates])
    places = poses.of_quad(np.reshape(outlines, (-1, 4, 2))).reshape(-1, 3, 2)
    for number, company in enumerate(_company(case.candidates, weights)):
        candidate, stronger = case.candidates[number], np.arange(len(best)) < number
        near = weights * np.exp(-((apart[number] / 0.22) ** 2))
        around = weights * np.maximum(0, 1 - apart[number] / _FAR) * stronger
        facts = _seen(candidate, case) | company | _covered(number, case, weights)
        facts |= _corners_taken(candidate, places[: 4 * number], weights[:number])
        for name in candidate.names:
            rivals = {
                "a stronger one on its outline": near[stronger].max(initial=0),
                "another name on its outline": near[best != name].max(initial=0),
                "a stronger one of its name near": around[best == name].max(initial=0),
            }
            yield number, name, facts | rivals | _named(candidate, name)


def _named(candidate: Candidate, name: int) -> Facts:
    card = labels.PACKS[candidate.family][name]
    assert card is not None
    mark = labels.JOKER if card.is_joker else labels.MARK_OF[card.family, card.rank]
    corners = candidate.group.corners.values() if candidate.group else ()
    indexed = bool(candidate.named)
    suit = None if card.is_joker else labels.SUIT_OF[card.family, card.suit]
    suits = [it.suits[suit] for it in corners if suit is not None and it.marks[mark] > 0.5]
    return {
        "by the corners": logit(candidate.by_corners[name]) * indexed,
        "by its best corner": logit(max([it[name] for it in candidate.named] or [0.5])),
        "by its worst corner": logit(min([it[name] for it in candidate.named] or [0.5])),
        "rank by the corners": logit(max([it.marks[mark] for it in corners] or [0])),
        "rank by a clear corner": max([it.score * it.marks[mark] for it in corners] or [0]),
        "suit by the corners": logit(max(suits or [0.5])),
        "rank by the face": logit(candidate.face.marks[mark]),
        "suit by the face": logit(0.5 if suit is None else candidate.face.suits[suit]),
        "by the face": logit(candidate.by_face[name]),
        "by the face alone": logit(candidate.by_face[name]) * (not indexed),
        "by the face's worse way up": logit(min(candidate.by_each_glance[:, name])),
        "by the face if it is a card": logit(
            candidate.by_face[name] / (candidate.by_face.sum() + 1e-6)
        ),
        "by both": logit(candidate.by_both[name]),
        "both agree": indexed
        and candidate.by_corners.argmax() == candidate.by_face.argmax() == name,
        "joker": card.is_joker,
        "court": card.rank >= (10 if card.family == Family.SPANISH else 11),
    }


def _seen(candidate: Candidate, case: Case) -> Facts:
    group, body, face, outline = candidate.group, candidate.body, candidate.face, candidate.outline
    corners = list(group.corners.values()) if group else []
    inside = quads.mapped(_INSIDE, inputs.to_picture(outline))
    tips = poses.points(stacked(corners), _BY_A_CORNER).reshape(-1, 2) if corners else inside
    first = group.outline if group else body.outline if body else outline
    across, down = quads.size(outline)
    return {
        "corners": len(corners),
        "has an index": bool(candidate.named),
        "has two indices": len(candidate.named) > 1,
        "support": group.support if group else 0,
        "best corner's score": max([it.score for it in corners] or [0]),
        "best corner is real": logit(max([it.real for it in corners] or [0.5])),
        "mirrored": max([it.marks[labels.MIRRORED] for it in corners] or [0]),
        "best vote": body.chance if body else 0,
        "votes": min(body.votes, 1.2) if body else 0,
        "echoes": min(candidate.echoes, 2),
        "face is real": logit(face.real),
        "face is of the family": logit(candidate.by_face.sum()),
        "face's best name": logit(candidate.by_face.max()),
        "shown": face.shown,
        "moved by the face reader": min(1, gaps([first], [face.last.outline])[0, 0]),
        "on a face": case.face_at(inside),
        "corners on a face": case.face_at(tips),
        "in the frame": ((inside > 0) & (inside < case.size)).all(1).mean(),
        "smallness": math.log(130 / min(max(candidate.width, 25), 130)),
        "odd shape": min(1, abs(math.log(down / across / 1.55))),
        "skew": 1 - quads.area(outline) / (across * down),
        "noise": min(candidate.quality.noise, 0.05),
        "sharpness": min(candidate.quality.sharpness, 0.7),
        "colour": min(candidate.quality.colour, 0.2),
        "spanish": candidate.family == Family.SPANISH,
        "red7": candidate.family == Family.RED7,
        "second look": len(case.sightings) > 1,
    }


def _company(candidates: list[Candidate], weights: Array) -> Iterator[Facts]:
    """What the other candidates say of the deck: its size, its indices, and how strange it is."""
    # A slant shortens one side of a card, and shrinks those that lie further off.
    sizes = np.log([max(quads.size(it.outline) / np.array([1, poses.ASPECT])) for it in candidates])
    centres = np.array([it.centre for it in candidates])
    indexed = np.array([it.group.clarity if it.group else 0 for it in candidates])
    known = np.array([it.by_face.max() for it in candidates])
    shown = np.array([it.face.shown for it in candidates])
    for number, size in enumerate(sizes):
        others = weights**3 * (np.arange(len(sizes)) != number)
        total, faces = others.sum() + 0.05, others * shown**2
        near = others / (1 + np.abs(centres - centres[number]) / np.exp(size)) ** 3
        yield {
            "company": min(1, others.sum()),
            "odd size": min(0.7, abs(near @ (sizes - size)) / (near.sum() + 1e-4)),
            "smaller than the rest": np.clip(others @ (sizes - size) / total - 0.25, 0, 0.7),
            "others have indices": others @ indexed / total,
            "others' faces are strange": faces @ (1 - known) / (faces.sum() + 0.1),
        }


def _corners_taken(candidate: Candidate, places: Array, weights: Array) -> Facts:
    """Whether stronger ones, whose corners are at ``places``, have a corner where it has."""
    corners = list(candidate.group.corners.values()) if candidate.group else []
    taken = np.zeros(len(corners))
    if corners and len(places):
        apart = poses.anchor_gaps(stacked(corners), places)
        taken = (np.repeat(weights, 4) * np.exp(-((apart / 0.16) ** 2))).max(1)
    free = [(it.support * (1 - share), it.named) for it, share in zip(corners, taken, strict=True)]
    return {
        "a corner of its own": max((support for support, _ in free), default=0.0),
        "an index of its own": max((support * named for support, named in free), default=0.0),
    }


def _covered(number: int, case: Case, weights: Array) -> Facts:
    """How much of the candidate stronger ones account for."""
    candidate = case.candidates[number]
    spots = candidate.face.own_spots
    if not len(spots):
        spots = quads.mapped(_INSIDE, inputs.to_picture(candidate.outline))
    claimed, within = np.zeros((2, len(spots)))
    for other, weight in zip(case.candidates[:number], weights, strict=False):
        if other.may_touch(candidate):
            inside, own = other.face.own_at(spots)
            claimed, within = np.maximum(claimed, weight * own), np.maximum(within, weight * inside)
    return {"shows as stronger ones": claimed.mean(), "within stronger ones": within.mean()}

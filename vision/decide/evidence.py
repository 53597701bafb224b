"""What the judge is told of each candidate, and of each name that it might have."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from handscan.scoring.cards import Family
from handscan.vision import quads
from handscan.vision.corners import labels, poses
from handscan.vision.corners.finder import Sighting
from handscan.vision.corners.reader import stacked
from handscan.vision.decide import neighbours
from handscan.vision.decide.candidates import Candidate
from handscan.vision.decide.neighbours import Columns
from handscan.vision.faces import inputs
from handscan.vision.pixels import Array

Facts = dict[str, float]

_INSIDE = np.mgrid[0.08:0.92:5j, 0.06:0.94:7j].reshape(2, -1).T
_BY_A_CORNER = np.array([[0.11, 0.08], [0.2, 0.1], [0.12, 0.2]])


@dataclass(frozen=True, eq=False)
class Case:
    """The candidates of a photo of ``size`` (width, height), strongest first, after some looks."""

    candidates: list[Candidate]
    sightings: list[Sighting]
    size: Array

    def faces_at(self, groups: list[Array]) -> Array:
        """For each group of pixels, the mean chance of a face-up card there."""
        points, sizes = np.concatenate(groups), np.array([len(it) for it in groups])
        chances = np.mean([it.face_at(points) for it in self.sightings], 0, float)
        return np.asarray(np.add.reduceat(chances, sizes.cumsum() - sizes) / sizes)


def logit(chance: float) -> float:
    """Kept within bounds, since a network's last nines say nothing."""
    chance = min(max(float(chance), 1e-4), 1 - 1e-4)
    return math.log(chance / (1 - chance))


def facts_of(case: Case) -> Iterator[tuple[int, int, Facts]]:
    """For every name of every candidate: the candidate's number, the name's, and the facts."""
    if not (candidates := case.candidates):
        return
    weights = np.array([min(1, it.strength) for it in candidates], float)
    insides = [quads.mapped(_INSIDE, inputs.to_picture(it.outline)) for it in candidates]
    placed = _rows(
        _lying(case, insides)
        | neighbours.company(candidates, weights)
        | neighbours.covered(candidates, weights, insides)
        | neighbours.corners_taken(candidates, weights)
    )
    facts = [_seen(it, case) | row for it, row in zip(candidates, placed, strict=True)]
    names = [(number, name) for number, it in enumerate(candidates) for name in it.names]
    rivals = _rows(neighbours.rivals(candidates, weights, names))
    for (number, name), row in zip(names, rivals, strict=True):
        yield number, name, facts[number] | row | _named(candidates[number], name)


def _named(candidate: Candidate, name: int) -> Facts:
    card = labels.PACKS[candidate.family][name]
    assert card is not None
    mark = labels.JOKER if card.is_joker else labels.MARK_OF[card.family, card.rank]
    corners, indexed = candidate.corners, bool(candidate.named)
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
    corners, (across, down) = candidate.corners, quads.size(outline)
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


def _lying(case: Case, insides: list[Array]) -> Columns:
    """Where each candidate lies, ``insides`` being points all over it."""
    outlines = [it.outline for it in case.candidates]
    firsts = [
        it.group.outline if it.group else it.body.outline if it.body else outline
        for it, outline in zip(case.candidates, outlines, strict=True)
    ]
    moved = poses.gaps(firsts, [it.face.last.outline for it in case.candidates]).diagonal()
    tips = [
        poses.points(stacked(it.corners), _BY_A_CORNER).reshape(-1, 2) if it.corners else inside
        for it, inside in zip(case.candidates, insides, strict=True)
    ]
    points = np.array(insides)
    return {
        "moved by the face reader": np.minimum(1, moved),
        "on a face": case.faces_at(insides),
        "corners on a face": case.faces_at(tips),
        "in the frame": ((points > 0) & (points < case.size)).all(-1).mean(-1),
    }


def _rows(columns: Columns) -> list[Facts]:
    rows = np.column_stack(list(columns.values())).tolist()
    return [dict(zip(columns, row, strict=True)) for row in rows]

"""What the ranker is told of each candidate, and of each name that it might have."""

import numpy as np

from handscan.scoring.cards import Family
from handscan.vision import poses, quads
from handscan.vision.perceptron import Features, logit
from handscan.vision.pixels import Array
from handscan.vision.read import labels
from handscan.vision.read.candidates import Candidate, Readout, touching
from handscan.vision.read.corners import stacked

_INSIDE = np.mgrid[0.08:0.92:5j, 0.06:0.94:7j].reshape(2, -1).T
_BILINEAR = np.prod(np.abs(1 - poses.SLOTS - _INSIDE[:, None]), axis=-1)
_BY_A_CORNER = np.array([[0.11, 0.08], [0.2, 0.1], [0.12, 0.2]])
_FAR = 1.5


def names_to_rank(readout: Readout) -> list[tuple[int, int]]:
    """A candidate's number and a card's: the best of each reader, and the two best of both."""
    names = []
    for number, candidate in enumerate(readout.candidates):
        best = [*np.argsort(-candidate.by_both)[:2], candidate.by_face.argmax()]
        best += [candidate.by_corners.argmax()] if candidate.named else []
        pack = labels.PACKS[candidate.family]
        names += [(number, name) for name in dict.fromkeys(map(int, best)) if pack[name]]
    return names


def features_of(readout: Readout, names: list[tuple[int, int]]) -> Features:
    """A row for each of the ``names``."""
    candidates, (owners, cards) = readout.candidates, np.array(names).T
    weights = np.array([min(1, candidate.strength) for candidate in candidates])
    outlines = np.array([candidate.outline for candidate in candidates])
    insides = _BILINEAR @ outlines
    own = _columns([_seen(candidate) for candidate in candidates])
    own |= _lying(readout, insides) | _company(candidates, outlines, weights)
    own |= _covered(candidates, weights, insides) | _corners_taken(candidates, outlines, weights)
    features = {name: column[owners] for name, column in own.items()}
    features |= _columns([_named(candidates[number], name) for number, name in names])

    apart = (poses.gaps(outlines, outlines) + _FAR * np.eye(len(outlines)))[owners]
    alike = np.array([candidate.by_both.argmax() for candidate in candidates]) == cards[:, None]
    stronger = np.arange(len(candidates)) < owners[:, None]
    near = weights * np.exp(-((apart / 0.22) ** 2))
    around = weights * np.maximum(0, 1 - apart / _FAR) * stronger
    return features | {
        "by the face alone": features["by the face"] * (1 - features["has an index"]),
        "a stronger one on its outline": (near * stronger).max(1),
        "another name on its outline": (near * ~alike).max(1),
        "a stronger one of its name near": (around * alike).max(1),
    }


_Row = tuple[dict[str, float], dict[str, float]]
"""Chances, which are told as logits, and other numbers."""


def _columns(rows: list[_Row]) -> dict[str, Array]:
    chances, numbers = (np.array([[*row[part].values()] for row in rows], float) for part in (0, 1))
    return dict(zip([*rows[0][0], *rows[0][1]], [*logit(chances).T, *numbers.T], strict=True))


def _named(candidate: Candidate, name: int) -> _Row:
    card, face, corners = labels.PACKS[candidate.family][name], candidate.face, candidate.corners
    assert card is not None
    mark, suit = labels.of_card(card)
    indices = [named[name] for named in candidate.named] or [0.5]
    suits = [each.suits[suit] for each in corners if suit >= 0 and each.marks[mark] > 0.5]
    by_cut = face.cut_marks[:, mark] * (face.cut_suits[:, suit] if suit >= 0 else 1)
    agree = candidate.by_corners.argmax() == candidate.by_face.argmax() == name
    return {
        "by the corners": candidate.by_corners[name] if candidate.named else 0.5,
        "by its best corner": max(indices),
        "by its worst corner": min(indices),
        "rank by the corners": max([corner.marks[mark] for corner in corners] or [0]),
        "suit by the corners": max(suits or [0.5]),
        "rank by the face": face.marks[mark],
        "suit by the face": face.suits[suit] if suit >= 0 else 0.5,
        "by the face": candidate.by_face[name],
        "by the face's worse way up": by_cut.min(),
        "by the face if it is a card": candidate.by_face[name] / (candidate.by_face.sum() + 1e-6),
        "by both": candidate.by_both[name],
    }, {
        "rank by a clear corner": max([each.score * each.marks[mark] for each in corners] or [0]),
        "both agree": bool(candidate.named and agree),
        "joker": card.is_joker,
        "court": card.rank >= (10 if card.family == Family.SPANISH else 11),
    }


def _seen(candidate: Candidate) -> _Row:
    joined, proposal, face = candidate.joined, candidate.proposal, candidate.face
    corners, (across, down) = candidate.corners, quads.size(candidate.outline)
    return {
        "best corner is real": max([corner.real for corner in corners] or [0.5]),
        "face is real": face.real,
        "face is of the family": candidate.by_face.sum(),
        "face's best name": candidate.by_face.max(),
    }, {
        "corners": len(corners),
        "has an index": bool(candidate.named),
        "has two indices": len(candidate.named) > 1,
        "support": joined.support if joined else 0,
        "best corner's score": max([corner.score for corner in corners] or [0]),
        "mirrored": max([corner.marks[labels.MIRRORED] for corner in corners] or [0]),
        "best vote": proposal.chance if proposal else 0,
        "votes": min(proposal.votes, 1.2) if proposal else 0,
        "echoes": min(candidate.echoes, 2),
        "a back": face.marks[labels.BACK],
        "shown": face.shown,
        "smallness": smallness(candidate.width),
        "odd shape": min(1, abs(np.log(down / across / 1.55))),
        "skew": 1 - quads.area(candidate.outline) / (across * down),
        "noise": min(face.quality.noise, 0.05),
        "sharpness": min(face.quality.sharpness, 0.7),
        "colour": min(face.quality.colour, 0.2),
        "spanish": candidate.family == Family.SPANISH,
        "red7": candidate.family == Family.RED7,
    }


def smallness(width: float) -> float:
    return float(np.log(130 / min(max(width, 25), 130)))


def _lying(readout: Readout, insides: Array) -> dict[str, Array]:
    """Where each candidate lies, ``insides`` being points all over it."""
    candidates, detections = readout.candidates, readout.detections
    firsts = [(each.joined or each.proposal or each).outline for each in candidates]
    moved = poses.gaps(firsts, [each.face.outline for each in candidates]).diagonal()
    tips = [
        poses.points(stacked(each.corners), _BY_A_CORNER) if each.corners else inside
        for each, inside in zip(candidates, insides, strict=True)
    ]
    return {
        "moved by the face reader": np.minimum(1, moved),
        "on a face": detections.face_at(insides).mean(1),
        "corners on a face": np.array([detections.face_at(points).mean() for points in tips]),
        "in the frame": ((insides > 0) & (insides < detections.picture.size)).all(-1).mean(-1),
    }


def _company(candidates: list[Candidate], outlines: Array, weights: Array) -> dict[str, Array]:
    """What the others say of the deck: its size, its indices, and how strange it is."""
    # A slant shortens one side of a card, and shrinks those that lie further off.
    sizes = np.log((np.array([*map(quads.size, outlines)]) / (1, poses.ASPECT)).max(1))
    centres = poses.as_complex(outlines.mean(1))
    indexed, known, shown = np.array(
        [(each.clarity, each.by_face.max(), each.face.shown) for each in candidates]
    ).T
    others, larger = weights**3 * (1 - np.eye(len(sizes))), sizes - sizes[:, None]
    total, faces = others.sum(1) + 0.05, others * shown**2
    near = others / (1 + np.abs(centres - centres[:, None]) / np.exp(sizes)[:, None]) ** 3
    return {
        "company": np.minimum(1, others.sum(1)),
        "odd size": np.minimum(0.7, np.abs((near * larger).sum(1)) / (near.sum(1) + 1e-4)),
        "smaller than the rest": np.clip((others * larger).sum(1) / total - 0.25, 0, 0.7),
        "others have indices": others @ indexed / total,
        "others' faces are strange": faces @ (1 - known) / (faces.sum(1) + 0.1),
    }


def _corners_taken(
    candidates: list[Candidate], outlines: Array, weights: Array
) -> dict[str, Array]:
    """Whether stronger ones have a corner where it has."""
    corners = [corner for candidate in candidates for corner in candidate.corners]
    owners = np.repeat(np.arange(len(candidates)), [len(each.corners) for each in candidates])
    places = poses.of_quad(outlines).reshape(-1, 3, 2)
    stronger = np.arange(len(places)) < 4 * owners[:, None]
    nearness = np.exp(-((poses.anchor_gaps(stacked(corners), places) / 0.16) ** 2))
    taken = (np.repeat(weights, 4) * nearness * stronger).max(1)
    free = np.array([corner.support for corner in corners]) * (1 - taken)
    own, indexed = np.zeros((2, len(candidates)))
    np.maximum.at(own, owners, free)
    np.maximum.at(indexed, owners, free * [corner.named for corner in corners])
    return {"a corner of its own": own, "an index of its own": indexed}


def _covered(candidates: list[Candidate], weights: Array, insides: Array) -> dict[str, Array]:
    """How much of it stronger ones account for: of what shows of it, or else of its ``insides``."""
    shares = np.zeros((len(candidates), 2))
    for number, near in enumerate(np.tril(touching(candidates), -1)):
        if near.any():
            spots = candidates[number].face.own_spots
            spots = spots if len(spots) else insides[number]
            claims = [candidates[other].face.own_at(spots) for other in np.flatnonzero(near)]
            shares[number] = (weights[near, None, None] * claims).max(0).mean(1)
    return {"shows as stronger ones": shares[:, 1], "within stronger ones": shares[:, 0]}

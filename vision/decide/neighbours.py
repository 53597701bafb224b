"""What the judge is told of a candidate by the others, which come strongest first."""

import numpy as np

from handscan.vision import quads
from handscan.vision.corners import poses
from handscan.vision.corners.reader import stacked
from handscan.vision.decide.candidates import Candidate, touching
from handscan.vision.pixels import Array

Columns = dict[str, Array]
"""Each fact's value for every candidate, or for every name."""

_FAR = 1.5


def company(candidates: list[Candidate], weights: Array) -> Columns:
    """What the others say of the deck: its size, its indices, and how strange it is."""
    # A slant shortens one side of a card, and shrinks those that lie further off.
    sides = np.array([quads.size(it.outline) for it in candidates]) / (1, poses.ASPECT)
    sizes = np.log(sides.max(1))
    centres = np.array([it.centre for it in candidates])
    indexed = np.array([it.group.clarity if it.group else 0 for it in candidates])
    known = np.array([it.by_face.max() for it in candidates])
    shown = np.array([it.face.shown for it in candidates])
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


def corners_taken(candidates: list[Candidate], weights: Array) -> Columns:
    """Whether stronger ones have a corner where it has."""
    corners = [corner for it in candidates for corner in it.corners]
    owners = np.repeat(np.arange(len(candidates)), [len(it.corners) for it in candidates])
    places = poses.of_quad(np.array([it.outline for it in candidates])).reshape(-1, 3, 2)
    stronger = np.arange(len(places)) < 4 * owners[:, None]
    nearness = np.exp(-((poses.anchor_gaps(stacked(corners), places) / 0.16) ** 2))
    taken = (np.repeat(weights, 4) * nearness * stronger).max(1)
    free = np.array([it.support for it in corners]) * (1 - taken)
    own, indexed = np.zeros((2, len(candidates)))
    np.maximum.at(own, owners, free)
    np.maximum.at(indexed, owners, free * [it.named for it in corners])
    return {"a corner of its own": own, "an index of its own": indexed}


def covered(candidates: list[Candidate], weights: Array, insides: list[Array]) -> Columns:
    """How much of it stronger ones account for: of what shows of it, or else of its ``insides``."""
    shares = np.zeros((len(candidates), 2))
    for number, near in enumerate(np.tril(touching(candidates), -1)):
        if near.any():
            spots = candidates[number].face.own_spots
            spots = spots if len(spots) else insides[number]
            claims = [candidates[it].face.own_at(spots) for it in np.flatnonzero(near)]
            shares[number] = (weights[near, None, None] * claims).max(0).mean(1)
    return {"shows as stronger ones": shares[:, 1], "within stronger ones": shares[:, 0]}


def rivals(candidates: list[Candidate], weights: Array, names: list[tuple[int, int]]) -> Columns:
    """For each of the ``names``, which are a candidate's number and a card's."""
    outlines, (owners, cards) = [it.outline for it in candidates], np.reshape(names, (-1, 2)).T
    apart = (poses.gaps(outlines, outlines) + _FAR * np.eye(len(outlines)))[owners]
    alike = np.array([it.by_both.argmax() for it in candidates]) == cards[:, None]
    stronger = np.arange(len(candidates)) < owners[:, None]
    near = weights * np.exp(-((apart / 0.22) ** 2))
    around = weights * np.maximum(0, 1 - apart / _FAR) * stronger
    return {
        "a stronger one on its outline": (near * stronger).max(1),
        "another name on its outline": (near * ~alike).max(1),
        "a stronger one of its name near": (around * alike).max(1),
    }

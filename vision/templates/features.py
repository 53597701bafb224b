"""Guesses where partly covered cards lie, from local features that agree on a pose."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from handscan.vision import quads
from handscan.vision.pixels import Array
from handscan.vision.pyramid import Pyramid
from handscan.vision.templates.bank import Bank, find_features, root_sift

LONG_SIDE = 1100
LONGEST_SIDE = 1600
CARD_WIDTH = 140
"""Once a card's size is known, the picture is searched at the scale that makes it this wide."""
SCENE_FEATURES = 3000
LEAST_SIMILARITY = 0.89
NEAR_BEST = 0.035
"""Pips repeat, so a feature votes with every match that is nearly as good as its best."""
VOTES_PER_FEATURE = 24
VOTES_PER_CARD = 400
POSES_PER_CARD = 3
LEAST_INLIERS = 4


@dataclass(frozen=True, slots=True, eq=False)
class Guess:
    """Template ``index`` may lie at ``corners``, says the evidence at ``points`` of the picture."""

    bank: Bank
    index: int
    corners: Array
    points: Array
    weight: float


def guess_poses(picture: Pyramid, banks: Sequence[Bank], settled: Sequence[Array]) -> list[Guess]:
    """Guesses, the best first, from the picture outside the ``settled`` quadrilaterals."""
    long_side, width = LONG_SIDE, None
    if settled:
        width = float(np.median([quads.size(corners)[0] for corners in settled]))
        in_widths = max(picture.width, picture.height) / width
        long_side = min(round(in_widths * CARD_WIDTH), LONGEST_SIDE)
    pixels, shrink = picture.reduced(long_side)
    mask = np.full(pixels.shape[:2], 255, np.uint8)
    for corners in settled:
        cv2.fillConvexPoly(mask, np.round(corners / shrink).astype(np.int32), 0)
    points, descriptors = find_features(pixels, SCENE_FEATURES, mask)
    if len(points) < LEAST_INLIERS:
        return []
    points[:, :2] = quads.enlarged(points[:, :2], shrink)
    points[:, 2] *= shrink
    guesses = [guess for bank in banks for guess in _guesses(bank, points, root_sift(descriptors))]
    if width is not None:
        guesses = [guess for guess in guesses if 0.5 < quads.size(guess.corners)[0] / width < 2]
    return sorted(guesses, key=lambda guess: -guess.weight)


def _guesses(bank: Bank, points: Array, descriptors: Array) -> Iterator[Guess]:
    assert bank.features is not None
    if not len(bank.features["points"]):
        return
    seen, known, weights = _votes(descriptors, bank.features["descriptors"])
    owners = bank.features["owners"][known]
    for owner in np.unique(owners):
        votes = np.flatnonzero(owners == owner)
        votes = votes[np.argsort(-weights[votes], kind="stable")[:VOTES_PER_CARD]]
        on_card, in_picture = bank.features["points"][known[votes]], points[seen[votes]]
        for corners, inliers in _poses(on_card, in_picture, weights[votes], bank.aspect):
            spots, first = np.unique(in_picture[inliers, :2], axis=0, return_index=True)
            if len(spots) >= LEAST_INLIERS:
                weight = float(weights[votes][inliers][first].sum())
                yield Guess(bank, 2 * int(owner), corners, spots, weight)


def _votes(seen: Array, known: Array) -> tuple[Array, Array, Array]:
    """Pairs of like descriptors as two arrays of indices, and how much each pair says."""
    found = []
    for start in range(0, len(seen), 256):
        similarity = seen[start : start + 256] @ known.T
        best = similarity.max(axis=1)
        floor = np.maximum(best - NEAR_BEST, LEAST_SIMILARITY)
        rows, columns = np.divmod(np.flatnonzero(similarity >= floor[:, None]), len(known))
        order = np.lexsort((-similarity[rows, columns], rows))
        rows, columns = rows[order], columns[order]
        keep = np.arange(len(rows)) - np.searchsorted(rows, rows) < VOTES_PER_FEATURE
        rows, columns = rows[keep], columns[keep]
        strength = (similarity[rows, columns] - LEAST_SIMILARITY) * 10 + 0.3
        found.append((rows + start, columns, strength / np.bincount(rows)[rows] ** 0.25))
    rows, columns, weights = map(np.concatenate, zip(*found, strict=True))
    return rows, columns, weights


def _poses(
    on_card: Array, in_picture: Array, weights: Array, aspect: float
) -> Iterator[tuple[Array, Array]]:
    """The corners on which most of one card's matches agree, with those matches' indices."""
    # As complex numbers, one match gives the card's whole pose: position = turn * spot + origin.
    spot = on_card[:, 0] + 1j * on_card[:, 1]
    position = in_picture[:, 0] + 1j * in_picture[:, 1]
    turn = in_picture[:, 2] / on_card[:, 2] * np.exp(1j * (in_picture[:, 3] - on_card[:, 3]))
    width = np.abs(turn)[:, None]
    apart = spot - spot[:, None]
    miss = np.abs(position - position[:, None] - turn[:, None] * apart)
    agree = (np.abs(turn - turn[:, None]) < 0.45 * width) & (
        miss < width * (0.04 + 0.25 * np.abs(apart))
    )
    left = weights.astype(np.float32)
    for _ in range(POSES_PER_CARD):
        group = np.flatnonzero(agree[np.argmax(agree @ left)] & (left > 0))
        if len(group) < LEAST_INLIERS:
            return
        scale = float(np.median(width[group]))
        fitted = _fit(on_card[group, :2] * scale, in_picture[group, :2], scale, aspect)
        left[group if fitted is None else group[fitted[1]]] = 0
        if fitted is not None:
            yield fitted[0], group[fitted[1]]


def _fit(source: Array, target: Array, width: float, aspect: float) -> tuple[Array, Array] | None:
    """The freest mapping that the matches can hold in place: its corners and its inliers."""
    frame = quads.rectangle(width, width * aspect)
    reach = max(2.0, 0.025 * width)
    matrix, inliers = cv2.estimateAffinePartial2D(
        source, target, ransacReprojThreshold=1.6 * reach, maxIters=100
    )
    if matrix is None or width < 24:
        return None
    best = cv2.transform(frame[None], matrix)[0], inliers.ravel() > 0
    for least, breadth in ((6, 0.06), (16, 0.17)):
        spread = np.linalg.eigvalsh(np.cov(source[best[1]].T))[0] if best[1].sum() >= least else 0
        if spread < (breadth * width) ** 2:
            break
        if least == 6:
            matrix, inliers = cv2.estimateAffine2D(
                source, target, ransacReprojThreshold=reach, maxIters=200
            )
            matrix = None if matrix is None else np.vstack([matrix, [0, 0, 1]])
        else:
            matrix, inliers = cv2.findHomography(source, target, cv2.RANSAC, reach, maxIters=200)
        if matrix is not None and inliers.sum() >= 0.8 * best[1].sum():
            corners = quads.mapped(frame, matrix)
            if quads.is_plausible(corners):
                best = corners, inliers.ravel() > 0
    return best if quads.is_plausible(best[0]) else None

"""What the calibration is told: of each named card, and of all that may be one more."""

from statistics import median

import cv2
import numpy as np

from handscan.scoring.cards import Family
from handscan.vision import poses
from handscan.vision.assemble.features import smallness
from handscan.vision.assemble.naming import Assembly, Named
from handscan.vision.find.finder import Detections
from handscan.vision.perceptron import Features, logit
from handscan.vision.pixels import Array
from handscan.vision.read import labels
from handscan.vision.read.candidates import Candidate, touching
from handscan.vision.read.corners import stacked
from handscan.vision.read.face_crops import MASK_SHAPE

_BESIDE, _LOOSE = 0.07, 0.45
"""In card widths: a corner this far from another is a second, and cards so far apart hide none."""
_IN_FULL_VIEW = 0.8
_ANCHOR_AND_TIP = np.array([poses.INSET, (0, 0)])
"""In shares of the card."""


def card_features(assembly: Assembly) -> Features:
    """A row for each card that the networks named."""
    named = assembly.named
    candidates = [each.source.candidate for each in named]
    names = [labels.NUMBER_OF[each.card] for each in named]
    indexed = np.array([bool(candidate.named) for candidate in candidates])
    by_face = logit([each.by_face[name] for each, name in zip(candidates, names, strict=True)])
    chance = logit([each.chance for each in named])
    before_the_pack = logit([each.source.chances[each.card] for each in named])
    before_the_pinta = logit([each.source.ranked.get(each.card, 0) for each in named])
    doubted = sum(1 - each.chance for each in named) + len(assembly.unread)
    return {
        "chance": chance,
        "owed to elimination": chance - before_the_pack,
        # Not a doubt that it raised: few designs of the fit have breaks, so that would be undone.
        "owed to the pinta": np.maximum(0, before_the_pack - before_the_pinta),
        "has an index": indexed,
        "has two indices": [len(candidate.named) > 1 for candidate in candidates],
        "by the face alone": by_face * ~indexed,
        "others in doubt": [(doubted - 1 + each.chance) / len(named) for each in named],
        "shown": [candidate.face.shown for candidate in candidates],
        "spanish": [candidate.family == Family.SPANISH for candidate in candidates],
    }


def photo_features(assembly: Assembly) -> Features:
    """One row, for an assembly that lists a card."""
    detections = assembly.readout.detections
    seen = [each.source.candidate for each in assembly.named]
    cards = seen + [each.candidate for each in assembly.unread]
    matched = [np.array(match.outline, np.float32) for match in assembly.matched]
    outlines = [card.outline for card in cards] + matched
    width = median(map(poses.outline_width, outlines))
    dropped = np.array([each.real for each in assembly.dropped]).clip(0)
    strays = [
        _stray_index(each.candidate, assembly.named)
        for each in assembly.dropped
        if _could_be_dealt(each.candidate.width, width)
    ]
    likely, plain = _unexplained(detections, outlines, width)
    apart = poses.gaps(outlines, outlines) + np.eye(len(outlines))
    row = {
        "no dropped one is a card": logit(np.prod(1 - dropped)),
        "strongest dropped one": dropped.max(initial=0),
        "a stray index": max(strays, default=0),
        "weakest card": logit(min([each.chance for each in assembly.named] or [1])),
        "unread": min(len(assembly.unread) + len(assembly.unmatched), 2),
        "unexplained face": min(likely, 1) ** 0.5,
        "plainly unexplained face": min(plain, 0.6),
        "covered by nothing listed": 0 if matched else _covered_by_nothing(detections, cards),
        **_spare_corners(detections, cards, outlines, width),
        "tightest pair": max(0, 1 - apart.min() / _LOOSE),
        "least shown": min([card.face.shown for card in seen] or [1]),
        "without an index": sum(not card.named for card in seen) / len(outlines),
        "noise": min(0.05, median([card.face.quality.noise for card in seen] or [0])),
        "smallness": smallness(width),
    }
    return {name: [value] for name, value in row.items()}


def _covered_by_nothing(detections: Detections, cards: list[Candidate]) -> float:
    """The largest share of a card under a face that no card claims: that of one that was missed."""
    largest = 0.0
    for card, near in zip(cards, touching(cards), strict=True):
        if card.face.shown < _IN_FULL_VIEW:
            spots = card.face.spots
            claims = [cards[other].face.own_at(spots)[1] for other in np.flatnonzero(near)]
            left = detections.face_at(spots) * np.maximum(0, 1 - np.sum(claims, 0))
            largest = max(largest, float(np.square(left.reshape(MASK_SHAPE)[1:-1, 1:-1]).mean()))
    return float(np.sqrt(min(largest, 0.3)))


def _spare_corners(
    detections: Detections, cards: list[Candidate], outlines: list[Array], width: float
) -> dict[str, float]:
    """The finder's best corners on a face that are no card's: all that shows of some cards."""
    own = stacked([corner for card in cards for corner in card.corners])
    places = np.concatenate([own, poses.of_quad(np.array(outlines)).reshape(-1, 3, 2)])
    apart = poses.anchor_gaps(detections.poses, places).min(1, initial=1)
    scores = detections.scores * detections.face_at(detections.poses[:, 0])
    scores *= _could_be_dealt(poses.width(detections.poses), width)
    # The corners of a court's frame lie well within what shows of its card.
    near = poses.points(detections.poses, _ANCHOR_AND_TIP).reshape(-1, 2)
    for card in cards if len(near) else ():
        scores *= card.face.own_at(near)[1].reshape(len(scores), -1).min(1) < 0.5
    return {
        "a spare corner": scores[apart > _BESIDE].max(initial=0),
        "a spare corner apart": scores[apart > 2 * _BESIDE].max(initial=0),
    }


def _could_be_dealt(widths: Array | float, width: float) -> Array:
    """A cloth or a box may have smaller pictures of cards, whose corners are no sign of more."""
    return np.asarray(widths * poses.SIZE_SPREAD > width)


def _stray_index(dropped: Candidate, named: list[Named]) -> float:
    """How clearly it shows a rank that is not that of a listed card on which it lies.

    Where little else of a card shows, the face reader sees the one above, and it seems a repeat.
    """
    clearest, ranks = 0.0, labels.SPANS[dropped.family][0]
    for corner in dropped.corners:
        mark, spot = ranks.start + int(corner.marks[ranks].argmax()), corner.pose[0].tolist()
        same = [each.source.candidate for each in named if labels.of_card(each.card)[0] == mark]
        if all(cv2.pointPolygonTest(card.outline, spot, False) < 0 for card in same):
            clearest = max(clearest, float(corner.support * corner.marks[mark]))
    return clearest


def _unexplained(detections: Detections, outlines: list[Array], width: float) -> list[float]:
    """The largest patch outside every outline, in cards: of likely card face, and of plain."""
    faces, across = detections.faces, width / detections.cell
    free, largest = np.ones(faces.shape, np.uint8), []
    for outline in outlines:
        quad = np.round(np.clip(outline / detections.cell - 0.5, -1e4, 1e4) * 16).astype(np.int32)
        cv2.fillConvexPoly(free, quad, 0, shift=4)
        cv2.polylines(free, [quad], True, 0, max(1, round(0.15 * across)), shift=4)
    for least in (0.6, 0.85):
        _, parts = cv2.connectedComponents(free & (faces > least), connectivity=4)
        areas = np.bincount(parts.ravel(), faces.ravel())[1:]
        largest.append(float(areas.max(initial=0)) / (poses.ASPECT * across**2))
    return largest

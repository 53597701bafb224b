"""What the judge is told of a whole photo: its weakest card, and all that may be one more."""

import math
from statistics import median

import cv2
import numpy as np

from handscan.vision import quads
from handscan.vision.corners import labels, poses
from handscan.vision.corners.reader import stacked
from handscan.vision.decide.candidates import Candidate, touching
from handscan.vision.decide.evidence import Case, Facts, logit
from handscan.vision.decide.naming import Decision, Ruling
from handscan.vision.faces.inputs import MASK_SHAPE, to_picture
from handscan.vision.pixels import Array
from handscan.vision.reading import Reading

_MOST = 0.98
"""Beyond this, a photo's risk is no longer in its candidates but in what none stands for."""
_FAINT_INDEX = 0.15
_BESIDE, _LOOSE = 0.07, 0.45
"""In card widths: a corner this far from another is a second, and cards so far apart hide none."""
_IN_FULL_VIEW = 0.8
_SETTLED_THERE = 0.3
"""A template's match this many card widths from a dropped candidate is that candidate."""


def photo_facts(case: Case, decision: Decision, reading: Reading) -> Facts:
    """``reading`` has a card at least. It is the decision's, or what the templates made of that."""
    drawn = [it.outline for it in reading.cards] + [it.outline for it in reading.unread]
    outlines = list(np.array(drawn, np.float32))
    matched = [np.array(it.outline) for it in reading.cards if it not in decision.reading.cards]
    apart = poses.gaps([it.candidate.outline for it in decision.dropped], matched)
    dropped = [
        max(it.real, _stray_index(it.candidate, decision.listed))
        for it, row in zip(decision.dropped, apart, strict=True)
        if all(row > _SETTLED_THERE) and not _part_of_a_match(it.candidate, matched)
    ]
    cards = [it.candidate for it in decision.listed + decision.unread]
    seen = [it.candidate for it in decision.listed]
    # What made the networks doubt a card no longer counts once a template has matched it.
    unmatched = [
        it for it, found in zip(seen, decision.reading.cards, strict=True) if found in reading.cards
    ]
    width = median(map(poses.outline_width, outlines))
    likely, plain = unexplained(case, outlines, width)
    right = math.prod(it.confidence for it in reading.cards)
    nothing_more = math.prod(1 - real for real in dropped)
    return {
        "all named right": logit(_MOST * right),
        "weakest card": logit(_MOST * min(it.confidence for it in reading.cards)),
        "no dropped one is a card": logit(_MOST * nothing_more),
        "strongest dropped one": max(dropped, default=0),
        "both of these": logit(_MOST * right * nothing_more),
        "unread": min(len(reading.unread), 2),
        "unexplained face": min(max(likely), 1) ** 0.5,
        "plainly unexplained face": min(*plain, 0.6),
        "covered by nothing listed": _covered_by_nothing(case, cards, matched),
        **_spare_corners(case, cards, outlines),
        "tightest pair": _tightness(outlines),
        "least shown": min([it.face.shown for it in seen] or [1]),
        "second look": len(case.sightings) > 1 and bool(unmatched),
        "without an index": sum(not it.named for it in unmatched) / len(reading.cards),
        "noise": min(0.05, median([it.quality.noise for it in seen] or [0])),
        "smallness": math.log(130 / min(max(width, 25), 130)),
    }


def _covered_by_nothing(case: Case, cards: list[Candidate], matched: list[Array]) -> float:
    """The largest share of a card under a face that no card claims: that of one that was missed."""
    largest = 0.0
    for card, near in zip(cards, touching(cards), strict=True):
        if card.face.shown < _IN_FULL_VIEW:
            spots = card.face.spots
            claims = [cards[it].face.own_at(spots)[1] for it in np.flatnonzero(near)]
            claims += [_within(spots, outline) for outline in matched]
            left = case.sightings[-1].face_at(spots) * np.maximum(0, 1 - np.sum(claims, 0))
            inner = np.reshape(left, MASK_SHAPE)[1:-1, 1:-1]
            largest = max(largest, float(np.square(inner).mean()))
    return math.sqrt(min(largest, 0.3))


def _part_of_a_match(candidate: Candidate, matched: list[Array]) -> bool:
    """The networks see ghosts in the art of a deck that only the templates know."""
    spots = candidate.face.spots
    return not candidate.named and any(_within(spots, it).mean() > 0.9 for it in matched)


def _within(spots: Array, outline: Array) -> Array:
    shares = quads.mapped(spots, np.linalg.inv(to_picture(outline)))
    return np.asarray((np.abs(shares - 0.5) < 0.54).all(1))


def _spare_corners(case: Case, cards: list[Candidate], outlines: list[Array]) -> Facts:
    """The finder's best corners on a face that are no card's: all that shows of some cards."""
    own = [corner for it in cards for corner in it.corners]
    drawn = poses.of_quad(np.array(outlines)).reshape(-1, 3, 2)
    places = np.concatenate([stacked(own), drawn])
    near, far = [], []
    for sighting in case.sightings:
        apart = poses.anchor_gaps(sighting.poses, places).min(1, initial=1)
        scores = sighting.scores * sighting.face_at(sighting.poses[:, 0])
        near.append(scores[apart > _BESIDE].max(initial=0))
        far.append(scores[apart > 2 * _BESIDE].max(initial=0))
    return {"a spare corner": float(np.mean(near)), "a spare corner apart": float(np.mean(far))}


def _tightness(outlines: list[Array]) -> float:
    """From 0 to 1, as the two nearest cards come to lie on one another."""
    apart = poses.gaps(outlines, outlines) + np.eye(len(outlines))
    return max(0.0, 1 - float(apart.min()) / _LOOSE)


def _stray_index(candidate: Candidate, listed: list[Ruling]) -> float:
    """How clearly it shows a rank that is not that of a listed card on which it lies.

    Where little else of a card shows, the face reader sees the one above, and it seems a repeat.
    """
    clearest, ranks = 0.0, labels.marks_of(candidate.family)
    for corner in candidate.corners:
        mark, spot = ranks.start + int(corner.marks[ranks].argmax()), corner.pose[0].tolist()
        if (clarity := corner.support * corner.marks[mark]) > max(clearest, _FAINT_INDEX):
            under = [
                it for it in listed if cv2.pointPolygonTest(it.candidate.outline, spot, False) > 0
            ]
            if all(
                labels.MARK_OF.get((card.family, card.rank)) != mark
                for it in under
                for card in it.guesses()[:1]
            ):
                clearest = float(clarity)
    return clearest


def unexplained(case: Case, outlines: list[Array], width: float) -> tuple[list[float], list[float]]:
    """For each look, the largest patch of card face outside every outline, in cards: of likely
    face, and of plain."""
    largest: tuple[list[float], list[float]] = [], []
    for sighting in case.sightings:
        free, across = np.ones(sighting.faces.shape, np.uint8), width / sighting.cell
        for outline in outlines:
            quad = np.round(np.clip(outline / sighting.cell - 0.5, -1e4, 1e4) * 16).astype(np.int32)
            cv2.fillConvexPoly(free, quad, 0, shift=4)
            cv2.polylines(free, [quad], True, 0, max(1, round(0.15 * across)), shift=4)
        for sizes, least in zip(largest, (0.6, 0.85), strict=True):
            _, parts = cv2.connectedComponents(free & (sighting.faces > least), connectivity=4)
            areas = np.bincount(parts.ravel(), sighting.faces.ravel())[1:]
            sizes.append(float(areas.max(initial=0)) / (poses.ASPECT * across**2))
    return largest

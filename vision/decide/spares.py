"""The finder's best corners on a face that are no card's: all that shows of some cards."""

import numpy as np

from handscan.vision.corners import poses
from handscan.vision.corners.finder import Sighting
from handscan.vision.corners.reader import stacked
from handscan.vision.decide.candidates import Candidate
from handscan.vision.decide.evidence import Case, Facts
from handscan.vision.pixels import Array

_BESIDE, _IN_A_FAN = 0.07, 0.6
"""In card widths: a corner between these from a card's, and turned like it, is as in a fan."""
_ODD_SIZE = 0.35
"""The logarithm of the ratio to the cards' width at which a corner counts for about a third."""


def spare_corners(case: Case, cards: list[Candidate], outlines: list[Array], width: float) -> Facts:
    """For each kind of spare corner the best one's score, averaged over the looks."""
    own = [corner for it in cards for corner in it.corners]
    drawn = poses.of_quad(np.array(outlines)).reshape(-1, 3, 2)
    places = np.concatenate([stacked(own), drawn])
    looks = [_in_one_look(it, cards, places, width) for it in case.sightings]
    return {kind: sum(it[kind] for it in looks) / len(looks) for kind in looks[0]}


def _in_one_look(sighting: Sighting, cards: list[Candidate], places: Array, width: float) -> Facts:
    """A corner is likely if it has the cards' size, and is not one of theirs taken sideways."""
    apart = poses.anchor_gaps(sighting.poses, places).min(1, initial=1)
    spare = apart > _BESIDE
    found, apart = sighting.poses[spare], apart[spare]
    scores = sighting.scores[spare] * sighting.face_at(found[:, 0])
    sized = np.exp(-((np.log(poses.width(found) / width) / _ODD_SIZE) ** 2))
    likely = scores * sized * ~poses.same_tip(found, places).any(1)
    kinds = {
        "a spare corner": scores,
        "a spare corner apart": scores * (apart > 2 * _BESIDE),
        "a likely spare corner": likely,
        "a likely spare corner off the faces": likely * (1 - _shown_at(found[:, 0], cards)),
        "a likely spare corner where an index goes": likely * poses.is_left(found),
        "a likely spare corner as in a fan": likely * (apart < _IN_A_FAN),
    }
    return {kind: float(it.max(initial=0)) for kind, it in kinds.items()}


def _shown_at(points: Array, cards: list[Candidate]) -> Array:
    """How plainly one of the cards shows at each point."""
    shown = np.zeros(len(points))
    for card in cards:
        if (np.abs(poses.as_complex(points) - card.centre) < card.width).any():
            shown = np.maximum(shown, card.face.own_at(points)[1] * card.face.shown)
    return shown

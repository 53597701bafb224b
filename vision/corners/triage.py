"""Reads the likely indices first, and of the other corners only those that these leave open."""

import numpy as np

from handscan.vision.corners import finder, labels, poses, reader
from handscan.vision.corners.inputs import Pyramid
from handscan.vision.corners.reader import Corner
from handscan.vision.corners.runtime import Network
from handscan.vision.pixels import Array

_LIKELY = 0.5
_SETTLED = 0.99
_IN_ITS_PLACE = 0.16
"""The misfit within which a right corner belongs to a card that is already read."""
_BLANK = 12.0 * (np.arange(labels.MARK_COUNT + labels.SUIT_COUNT) == labels.BLANK)


def read_sighting(network: Network, pyramid: Pyramid, sighting: finder.Sighting) -> list[Corner]:
    found, scores = sighting.poses, sighting.scores
    first = poses.is_left(found) & (scores >= _LIKELY)
    corners = reader.read(network, pyramid, found[first], scores[first])
    found, scores = found[~first], scores[~first]
    settled = stacked([corner for corner in corners if corner.named > _SETTLED])
    if len(settled) and len(found):
        misfits, slots = poses.fits(settled, found)
        theirs = ((misfits < _IN_ITS_PLACE) & (slots % 2 == 1)).any(0) & (scores >= _LIKELY)
        corners += [Corner.of(*row, _BLANK) for row in zip(found[theirs], scores[theirs], strict=True)]
        known = np.concatenate([settled, found[theirs]])
        left = ~theirs & ~poses.same_tip(known, found).any(0)
        found, scores = found[left], scores[left]
    return corners + reader.read(network, pyramid, found, scores)


def pooled(corners: list[Corner]) -> list[Corner]:
    """Each real corner once, with the geometric mean of what was read there."""
    corners = sorted((c for c in corners if c.real > 0.5), key=lambda c: -c.support)
    once = []
    for same in finder.repeats(stacked(corners)):
        views = [corners[number] for number in same]
        weights = [view.support**2 * (0.02 + view.indexed) for view in views]
        logits = np.average([view.logits for view in views], axis=0, weights=weights)
        once.append(Corner.of(views[0].pose, views[0].score, logits) if views[1:] else views[0])
    merits = np.array([corner.support * (1 + corner.named) for corner in once])
    beaten = poses.same_tip(stacked(once), stacked(once)) & (merits[:, None] > 1.25 * merits)
    return [corner for corner, lost in zip(once, beaten.any(0), strict=True) if not lost]


def stacked(corners: list[Corner]) -> Array:
    return np.array([corner.pose for corner in corners]).reshape(-1, 3, 2)

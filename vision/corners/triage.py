"""Reads the likely indices first, and of the other corners only those that these leave open."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from handscan.vision.corners import finder, labels, poses, reader
from handscan.vision.corners.reader import Corner, stacked
from handscan.vision.pixels import Array
from handscan.vision.pyramid import Pyramid
from handscan.vision.weights import Network

# The finder's scores.
_LIKELY = 0.5
_FAINT = 0.33

_SETTLED = 0.99
"""A card read with this chance needs no further look."""
_IN_ITS_PLACE = 0.2
"""The misfit within which a corner belongs to a card that is already read."""
_A_SPREAD = 15
"""With this many whole cards they lie apart, and an unlikely corner is worth reading only on a
face that none of them accounts for."""
_BLANK = 12.0 * (np.arange(labels.MARK_COUNT + labels.SUIT_COUNT) == labels.BLANK)


def read_sighting(
    network: Network, pyramid: Pyramid, sighting: finder.Sighting, earlier: Sequence[Corner] = ()
) -> list[Corner]:
    """An index that an ``earlier`` look settled is not read again."""
    corners, new = _known(sighting, [it for it in earlier if it.named > _SETTLED])
    found, scores = sighting.poses[new], sighting.scores[new]
    first = poses.is_left(found) & (scores >= _LIKELY)
    corners += reader.read(network, pyramid, found[first], scores[first])
    found, scores = found[~first], scores[~first]
    whole = _one_of_a_pair(corners)
    done = whole | np.array([corner.named > _SETTLED for corner in corners], bool)
    settled = stacked(corners)[done]
    kept = [corner for corner, is_done in zip(corners, done, strict=True) if is_done]
    if len(settled) and len(found):
        misfits, slots = poses.fits(settled, found)
        reach = np.where(whole[done], _IN_ITS_PLACE, _IN_ITS_PLACE / 2)[:, None]
        theirs = ((misfits < reach) & (slots % 2 == 1)).any(0) & (scores >= _FAINT)
        kept += reader.corners_of(found[theirs], scores[theirs], np.tile(_BLANK, (theirs.sum(), 1)))
        skipped = theirs | poses.same_tip(stacked(kept), found).any(0)
        skipped |= (scores < _FAINT) & (_on(stacked(corners)[whole], found) | _odd(settled, found))
        if whole.sum() >= 2 * _A_SPREAD:
            lying = _on(stacked(corners)[whole], found)
            skipped |= (scores < _LIKELY) & (lying | (sighting.face_at(found[:, 0]) < 0.5))
        found, scores = found[~skipped], scores[~skipped]
    others = [corner for corner, is_done in zip(corners, done, strict=True) if not is_done]
    others += reader.read(network, pyramid, found, scores)
    kept += [corner for corner in others if not _doubtful(corner)]
    return kept + reader.read_again(network, pyramid, list(filter(_doubtful, others)))


def pooled(corners: list[Corner]) -> list[Corner]:
    """Each real corner once, with the geometric mean of what was read there."""
    corners = sorted((c for c in corners if c.real > 0.25), key=lambda c: -c.support)
    if not corners:
        return []
    logits = np.array([corner.logits for corner in corners])
    weights = np.array([c.support**2 * (1.02 - c.marks[: labels.JOKER].sum()) for c in corners])
    views = finder.repeats(stacked(corners))
    best = [corners[same[0]] for same in views]
    means = np.array([weights[same] @ logits[same] / weights[same].sum() for same in views])
    once = reader.corners_of(stacked(best), np.array([corner.score for corner in best]), means)
    once = [
        replace(corner, looks=frozenset().union(*(corners[n].looks for n in same)))
        for corner, same in zip(once, views, strict=True)
    ]
    merits = np.array([corner.support * (1 + corner.named) for corner in once])
    beaten = poses.same_tip(stacked(once), stacked(once)) & (merits[:, None] > 1.25 * merits)
    return [corner for corner, lost in zip(once, beaten.any(0), strict=True) if not lost]


def _known(sighting: finder.Sighting, settled: list[Corner]) -> tuple[list[Corner], Array]:
    """The settled corners that were seen again, with their new scores, and which poses are new."""
    same = poses.anchor_gaps(stacked(settled), sighting.poses) < finder.SAME_CORNER * 0.6
    again = [
        replace(corner, score=float(sighting.scores[row].max()))
        for corner, row in zip(settled, same, strict=True)
        if row.any()
    ]
    return again, np.asarray(~same.any(0))


def _doubtful(corner: Corner) -> bool:
    bare = corner.marks[: labels.MIRRORED].sum()
    return bool(corner.named < _SETTLED and bare < (_SETTLED if corner.score > _LIKELY else 0.9))


def _one_of_a_pair(corners: list[Corner]) -> Array:
    """Which corners lie opposite another that says the same, one of the two being settled."""
    misfits, slots = poses.fits(stacked(corners), stacked(corners))
    said = np.array([corner.marks.argmax() for corner in corners])
    named = np.array([corner.named for corner in corners])
    paired = (misfits < _IN_ITS_PLACE) & (slots == 2) & (said[:, None] == said)
    return np.asarray((paired & (np.maximum(named[:, None], named) > _SETTLED)).any(0))


def _on(cards: Array, found: Array) -> Array:
    """Which anchors lie on one of the cards."""
    shares = poses.shares(cards, found[:, 0])
    return np.asarray(((shares > 0) & (shares < 1)).all(-1).any(0))


def _odd(cards: Array, found: Array) -> Array:
    """Which poses are much smaller or larger than every card."""
    widths, known = poses.width(found), poses.width(cards)
    small, large = known.min() / poses.SIZE_SPREAD, known.max() * poses.SIZE_SPREAD
    return np.asarray((widths < small) | (widths > large))

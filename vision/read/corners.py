"""Reads corners on the sharp picture: likely indices first, then what those leave open."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from handscan.scoring.cards import Family
from handscan.vision import poses
from handscan.vision.find.finder import Detections
from handscan.vision.pixels import Array
from handscan.vision.pyramid import Pyramid
from handscan.vision.read import corner_crops, labels
from handscan.vision.weights import Network

_BATCH = 32
_LIKELY, _FAINT = 0.5, 0.33
"""The finder's scores."""
_SETTLED = 0.99
"""A card read with this chance needs no second cut."""
_IN_ITS_PLACE = 0.2
"""The misfit within which a corner belongs to a card that is already read."""
_BLANK = 12.0 * (np.arange(labels.MARK_COUNT + labels.SUIT_COUNT) == labels.BLANK)


@dataclass(frozen=True, eq=False)
class Corner:
    """A pose, the finder's score, the chance of each mark, and of each suit within its family."""

    pose: Array
    score: float
    logits: Array
    marks: Array
    suits: Array
    real: float
    """The chance that this is a corner of a face-up card at all."""
    named: float
    """The chance of the likeliest card of any family, jokers aside."""

    @property
    def support(self) -> float:
        """How strongly the two networks together say that it is real."""
        return self.score * self.real**2

    def cards(self, family: Family) -> Array:
        return labels.card_chances(self.marks, self.suits, family)


def stacked(corners: Sequence[Corner]) -> Array:
    return np.array([corner.pose for corner in corners]).reshape(-1, 3, 2)


def read_corners(network: Network, detections: Detections) -> tuple[list[Corner], bool]:
    """Each real corner once, strongest first, and whether the picture is a mirror image."""
    corners = _read_all(network, detections, False)
    if (share := _mirrored_share(corners)) >= 0.2:
        flipped = _read_all(network, detections, True)
        if _mirrored_share(flipped) < share:
            return each_once(flipped), True
    return each_once(corners), False


def read_at(
    network: Network, picture: Pyramid, found: Array, scores: Array, mirrored: bool = False
) -> list[Corner]:
    """Read each pose, and move it to where the reader says that the corner is."""
    if not len(found):
        return []
    answers = []
    for start in range(0, len(found), _BATCH):
        crops = [corner_crops.cut(picture, pose, mirrored) for pose in found[start:][:_BATCH]]
        index, top = zip(*crops, strict=True)
        answers.append(network(index=index, top=top)[0])
    answer = np.concatenate(answers).astype(np.float64)
    change = np.clip(answer[:, -6:].reshape(-1, 3, 2) * corner_crops.CORRECTION_UNIT, -0.3, 0.3)
    return corners_of(poses.corrected(found, change), scores, answer[:, :-6])


def corners_of(found: Array, scores: Array, logits: Array) -> list[Corner]:
    marks, suits = labels.chances(logits)
    named = np.max([marks[:, m].max(1) * suits[:, s].max(1) for m, s in labels.SPANS.values()], 0)
    real = 1 - marks[:, labels.NOT_A_CORNER]
    columns = found, scores.tolist(), logits, marks, suits, real.tolist(), named.tolist()
    return [Corner(*row) for row in zip(*columns, strict=True)]


def _read_all(network: Network, detections: Detections, mirrored: bool) -> list[Corner]:
    picture, found, scores = detections.picture, detections.poses, detections.scores
    first = (poses.is_left(found) != mirrored) & (scores >= _LIKELY)
    corners = read_at(network, picture, found[first], scores[first], mirrored)
    found, scores = found[~first], scores[~first]
    whole = _one_of_a_pair(corners)
    done = whole | np.array([corner.named > _SETTLED for corner in corners], bool)
    settled = [corner for corner, is_done in zip(corners, done, strict=True) if is_done]
    if settled and len(found):
        known, cards = stacked(settled), stacked(corners)[whole]
        misfits, slots = poses.fits(known, found)
        reach = np.where(whole[done], _IN_ITS_PLACE, _IN_ITS_PLACE / 2)[:, None]
        theirs = ((misfits < reach) & (slots % 2 == 1)).any(0) & (scores >= _FAINT)
        settled += corners_of(found[theirs], scores[theirs], np.tile(_BLANK, (theirs.sum(), 1)))
        skipped = theirs | poses.same_tip(stacked(settled), found).any(0)
        skipped |= (scores < _FAINT) & (_on(cards, found) | _odd(known, found))
        found, scores = found[~skipped], scores[~skipped]
    others = [corner for corner, is_done in zip(corners, done, strict=True) if not is_done]
    others += read_at(network, picture, found, scores, mirrored)
    settled += [corner for corner in others if not _doubtful(corner)]
    if not (doubts := list(filter(_doubtful, others))):
        return settled
    # A second cut, at the pose that the first corrected, counts for more than the first.
    scores = np.array([corner.score for corner in doubts])
    again = read_at(network, picture, stacked(doubts), scores, mirrored)
    logits = [0.35 * old.logits + 0.65 * new.logits for old, new in zip(doubts, again, strict=True)]
    return settled + corners_of(stacked(again), scores, np.array(logits))


def _mirrored_share(corners: list[Corner]) -> float:
    mirrored = sum((corner.score * corner.marks[labels.MIRRORED]) ** 2 for corner in corners)
    upright = sum((corner.score * corner.named) ** 2 for corner in corners)
    return float(mirrored / (mirrored + upright + 0.3))


def each_once(corners: list[Corner]) -> list[Corner]:
    """The reader moves several poses onto one corner, and one tip may be seen both ways round."""
    real = [corner for corner in corners if corner.real > 0.25]
    real.sort(key=lambda corner: -corner.support * (1 + corner.named))
    once = [real[number] for number in poses.distinct(stacked(real))]
    merits = np.array([corner.support * (1 + corner.named) for corner in once])
    beaten = poses.same_tip(stacked(once), stacked(once)) & (merits[:, None] > 1.25 * merits)
    return [corner for corner, lost in zip(once, beaten.any(0), strict=True) if not lost]


def _doubtful(corner: Corner) -> bool:
    bare = corner.marks[: labels.JOKER].sum()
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

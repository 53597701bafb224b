"""Names the cards that joined corners make, and says which stay unread."""

from collections import Counter

import cv2
import numpy as np

from handscan.scoring.cards import Card, Family, full_deck
from handscan.vision.corners import labels, poses
from handscan.vision.corners.finder import Sighting
from handscan.vision.corners.reader import Corner
from handscan.vision.decide.joining import Group, join
from handscan.vision.pixels import Array
from handscan.vision.reading import FoundCard, Outline, Reading, UnreadCard

LEAST_CONFIDENCE = 0.55
"""Below this a card is not named, but shown as unread."""

_GUESSES = 4
_SLIP = 2e-4
"""The least chance that a corner leaves to any card, so that none can overrule another."""
_SECOND_COPY = 0.03
"""How much less likely a card is once every copy of it has been seen."""
_UNCLAIMED_AREA = 0.13
"""The share of a card's area, outside every outline, that counts as a card of its own."""


def family_of(corners: list[Corner]) -> Family:
    return max(Family, key=lambda f: sum(c.marks[labels.marks_of(f)].sum() ** 2 for c in corners))


def decide(corners: list[Corner], sighting: Sighting, family: Family, copies: int) -> Reading:
    """The reading that ``corners`` make, for a pack with ``copies`` of each card."""
    corners = [corner for corner in corners if corner.real > 0.5]
    groups = [group for group in join(corners, family) if _is_card(group)]
    pack = (*full_deck(family), Card.joker(family) if family != Family.RED7 else None)
    beliefs = [(_belief(group), group) for group in groups if group.named]
    cards: list[FoundCard] = []
    unread = [UnreadCard(_outline(group.outline())) for group in groups if not group.named]
    taken: Counter[int] = Counter()
    for belief, group in sorted(beliefs, key=lambda pair: -pair[0].max()):
        spent = [number for number, count in taken.items() if count >= copies]
        doubt = 1 - belief.sum()
        belief[spent] *= _SECOND_COPY
        belief /= belief.sum() + doubt
        ranking = np.argsort(-belief)[: _GUESSES + 1].tolist()
        best, *others = (card for number in ranking if (card := pack[number]))
        outline, confidence = _outline(group.outline()), float(belief[ranking[0]])
        if confidence < LEAST_CONFIDENCE or ranking[0] in spent:
            unread.append(UnreadCard(outline, (best, *others[:-1])))
        else:
            cards.append(FoundCard(best, min(confidence, 0.9999), outline, tuple(others)))
            taken[ranking[0]] += not best.is_joker
    if groups:
        unread += _unclaimed(sighting, groups)
    return Reading(family if cards else None, tuple(cards), tuple(unread))


def _is_card(group: Group) -> bool:
    """Whether the two networks together leave little doubt that a face-up card is there."""
    corners = group.corners.values()
    support = sum(corner.score * corner.real**2 for corner in corners)
    if any(named[:-1].max() > 0.9 for named in group.named):
        return support > 0.22
    return support > (0.36 if group.named else 0.55)


def _belief(group: Group) -> Array:
    """The chance of each card. What it lacks of 1 is the chance that it is none of them."""
    belief = np.prod([named / named.sum() + _SLIP for named in group.named], axis=0)
    # The corners of one card share its design and light, so their doubts do not multiply in full.
    doubts = sorted(1 - float(named.sum()) for named in group.named)
    doubt = doubts[0] * float(np.prod(np.sqrt(np.maximum(doubts[1:], 0.01))))
    return np.asarray(belief / belief.sum() * (1 - max(doubt, 1e-6)))


def _unclaimed(sighting: Sighting, groups: list[Group]) -> list[UnreadCard]:
    """Patches of card face that lie outside every card found: cards with no corner in view."""
    width = (
        float(np.median([poses.width(group.corners[0].pose) for group in groups])) / sighting.cell
    )
    free = (sighting.faces > 0.8).astype(np.uint8)
    for group in groups:
        quad = np.round(((group.outline() - sighting.origin) / sighting.cell - 0.5) * 16).astype(
            np.int32
        )
        cv2.fillConvexPoly(free, quad, 0, shift=4)
        cv2.polylines(free, [quad], True, 0, max(1, round(0.2 * width)), shift=4)
    count, parts, stats, _ = cv2.connectedComponentsWithStats(free, connectivity=4)
    unread = []
    for number in range(1, count):
        if stats[number, cv2.CC_STAT_AREA] > _UNCLAIMED_AREA * poses.ASPECT * width**2:
            centre, (across, down), angle = cv2.minAreaRect(
                np.argwhere(parts == number)[:, ::-1].astype(np.float32)
            )
            box = cv2.boxPoints((centre, (across + 2, down + 2), angle))
            unread.append(UnreadCard(_outline((box + 0.5) * sighting.cell + sighting.origin)))
    return unread


def _outline(quad: Array) -> Outline:
    return tuple((x, y) for x, y in quad.tolist())

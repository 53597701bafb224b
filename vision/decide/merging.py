"""Puts the template reader's matches together with the networks' reading."""

from collections.abc import Sequence
from dataclasses import replace

import cv2
import numpy as np

from handscan.vision.reading import FoundCard, Outline, Reading, UnreadCard

_SAME_PLACE = 0.72
"""The overlap (intersection over union) at which two outlines are one card."""
_ROUGHLY_THERE = 0.5
"""The same for an unread card, whose outline is a guess."""
_AGREED = 0.999
"""The most that two readers' agreement makes of a card, since they see the same pixels."""


def merge(
    networks: Reading, templates: Reading, copies: int, yielding: Sequence[FoundCard] = ()
) -> Reading:
    """A sure match names a card that the networks doubt. Two sure names that differ make a doubt.

    The ``yielding`` cards give way to a match: a taught deck knows its faces best.
    """
    matches = [found for found in templates.cards if found.sure]
    if not matches:
        return networks
    named = [found for found in networks.cards if _stands(found, yielding)]
    if networks.family != templates.family and len(named) > len(matches):
        return networks
    others = [found for found in networks.cards if found.card.family == templates.family]
    unread = list(networks.unread)
    unread += [UnreadCard(found.outline) for found in networks.cards if found not in others]
    cards = []
    for match in matches:
        twin = max(others, key=lambda found: _likeness(match, found), default=None)
        if twin is None or _likeness(match, twin) <= _SAME_PLACE:
            unread = _explained_by(match, unread)
        else:
            others.remove(twin)
            if twin.card == match.card:
                both = min(_AGREED, 1 - (1 - match.confidence) * (1 - twin.confidence))
                match = replace(match, confidence=max(both, match.confidence, twin.confidence))
            elif _stands(twin, yielding):
                match = replace(match, confidence=0.5, guesses=(twin.card, *match.guesses))
        cards.append(match)
    kept: list[FoundCard] = []
    for found in sorted(cards + others, key=lambda found: -found.confidence):
        if found.card.is_joker or sum(other.card == found.card for other in kept) < copies:
            kept.append(found)
        else:
            unread.append(UnreadCard(found.outline, (found.card, *found.guesses)))
    return Reading(templates.family, tuple(kept), tuple(unread))


def _stands(found: FoundCard, yielding: Sequence[FoundCard]) -> bool:
    return found.sure and not found.card.is_joker and found not in yielding


def _likeness(match: FoundCard, found: FoundCard) -> float:
    return _overlap(match.outline, found.outline) + 0.5 * (match.card == found.card)


def _explained_by(match: FoundCard, unread: list[UnreadCard]) -> list[UnreadCard]:
    """What stays unread. A match accounts for one card, since another may lie just under it."""
    best = max(unread, key=lambda entry: _overlap(match.outline, entry.outline), default=None)
    if best is None or _overlap(match.outline, best.outline) < _ROUGHLY_THERE:
        return unread
    at = unread.index(best)
    return unread[:at] + unread[at + 1 :]


def _overlap(first: Outline, second: Outline) -> float:
    hulls = [cv2.convexHull(np.array(outline, np.float32)) for outline in (first, second)]
    shared, _ = cv2.intersectConvexConvex(hulls[0], hulls[1])
    return float(shared / max(sum(map(cv2.contourArea, hulls)) - shared, 1e-6))

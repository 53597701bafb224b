"""Puts the template reader's matches together with the corner reader's."""

from dataclasses import replace

import cv2
import numpy as np

from handscan.vision.reading import FoundCard, Outline, Reading, UnreadCard

_SAME_PLACE = 0.72
"""The overlap (intersection over union) at which two outlines are one card."""


def merge(corners: Reading, templates: Reading, copies: int) -> Reading:
    """A sure match names a card that the corners doubt. Two sure names that differ make a doubt."""
    matches = [found for found in templates.cards if found.sure]
    if not matches:
        return corners
    named = [found for found in corners.cards if found.sure and not found.card.is_joker]
    if corners.family != templates.family and len(named) > len(matches):
        return corners
    others = [found for found in corners.cards if found.card.family == templates.family]
    unread = list(corners.unread)
    unread += [UnreadCard(found.outline) for found in corners.cards if found not in others]
    cards = []
    for match in matches:
        twin = max(others, key=lambda found: _likeness(match, found), default=None)
        if twin is not None and _likeness(match, twin) > _SAME_PLACE:
            others.remove(twin)
            if twin.card == match.card:
                match = replace(match, confidence=max(match.confidence, twin.confidence))
            elif twin.sure and not twin.card.is_joker:
                match = replace(match, confidence=0.5, guesses=(twin.card, *match.guesses))
        cards.append(match)
    unread = [
        entry
        for entry in unread
        if not any(_same_card(entry.outline, match.outline) for match in matches)
    ]
    kept: list[FoundCard] = []
    for found in sorted(cards + others, key=lambda found: -found.confidence):
        if found.card.is_joker or sum(other.card == found.card for other in kept) < copies:
            kept.append(found)
        else:
            unread.append(UnreadCard(found.outline, (found.card, *found.guesses)))
    return Reading(templates.family, tuple(kept), tuple(unread))


def _likeness(match: FoundCard, found: FoundCard) -> float:
    return _overlap(match.outline, found.outline) + 0.5 * (match.card == found.card)


def _same_card(first: Outline, second: Outline) -> bool:
    return _overlap(first, second) > _SAME_PLACE - 0.15


def _overlap(first: Outline, second: Outline) -> float:
    hulls = [cv2.convexHull(np.array(outline, np.float32)) for outline in (first, second)]
    shared, _ = cv2.intersectConvexConvex(hulls[0], hulls[1])
    return float(shared / max(sum(map(cv2.contourArea, hulls)) - shared, 1e-6))

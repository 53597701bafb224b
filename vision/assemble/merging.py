"""Adds what the template reader matches in a deck whose pictures are known."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import cv2
import numpy as np

from handscan.datasets.decks import Deck
from handscan.scoring.cards import Card
from handscan.vision import quads
from handscan.vision.assemble.naming import Assembly, Named, Ranked
from handscan.vision.pixels import Array
from handscan.vision.reading import SURE_CONFIDENCE, FoundCard, Reading, UnreadCard
from handscan.vision.templates import match_cards

_SAME_PLACE = 0.72
"""The overlap (intersection over union) at which two outlines are one card."""
_ROUGHLY_THERE = 0.5
"""The same for a card that the networks did not name, whose outline is a guess."""


def with_templates(assembly: Assembly, decks: Sequence[Deck], copies: int) -> Assembly:
    """The slow search for covered cards is spared where indices have settled every card."""
    pixels, mirrored = assembly.readout.detections.picture.level(1)[0], assembly.readout.mirrored
    settled = assembly.named and not assembly.unread and all(map(_stands, assembly.named))
    matches = match_cards(cv2.flip(pixels, 1) if mirrored else pixels, decks, features=not settled)
    if mirrored:
        last = pixels.shape[1] - 1
        matches = matches.redrawn(lambda outline: tuple((last - x, y) for x, y in outline[::-1]))
    return merge(assembly, matches, copies)


def merge(assembly: Assembly, templates: Reading, copies: int) -> Assembly:
    """A sure match names a card, unless its index plainly says another: that makes a doubt."""
    matches = [match for match in templates.cards if match.sure]
    foreign = [each for each in assembly.named if each.card.family != templates.family]
    if not matches or sum(map(_stands, foreign)) > len(matches):
        return assembly
    named = [each for each in assembly.named if each not in foreign]
    unread = assembly.unread + [each.source for each in foreign]
    matched = []
    for match in matches:
        outline = np.array(match.outline, np.float32)
        alike = [_overlap(outline, each.source) + (each.card == match.card) / 2 for each in named]
        if max(alike, default=0) > _SAME_PLACE:
            twin = named.pop(int(np.argmax(alike)))
            if twin.card != match.card and _stands(twin):
                match = replace(match, confidence=0.5, guesses=(twin.card, *match.guesses))
            elif twin.card == match.card:
                match = replace(match, confidence=1 - (1 - match.confidence) * (1 - twin.chance))
        elif max(there := [_overlap(outline, each) for each in unread], default=0) > _ROUGHLY_THERE:
            del unread[int(np.argmax(there))]  # one only, since another may lie just under it
        matched.append(match)
    taken: Counter[Card] = Counter()

    def is_surplus(card: Card) -> bool:
        taken[card] += not card.is_joker
        return taken[card] > copies

    matched.sort(key=lambda match: -match.confidence)
    repeats = [match for match in matched if is_surplus(match.card)]
    unread += [each.source for each in named if is_surplus(each.card)]
    named = [each for each in named if each.source not in unread]
    dropped = [each for each in assembly.dropped if not _explained(each, matched)]
    return replace(
        assembly,
        named=named,
        unread=unread,
        dropped=dropped,
        matched=[match for match in matched if match not in repeats],
        unmatched=[UnreadCard(match.outline, (match.card, *match.guesses)) for match in repeats],
    )


def _stands(named: Named) -> bool:
    indexed = bool(named.source.candidate.named) and not named.card.is_joker
    return indexed and named.chance >= SURE_CONFIDENCE


def _explained(dropped: Ranked, matched: list[FoundCard]) -> bool:
    """The networks see ghosts in the art of a deck that only the templates know."""
    candidate = dropped.candidate
    return any(
        _overlap(outline, dropped) > _ROUGHLY_THERE
        or (not candidate.named and quads.share_inside(candidate.outline, outline) > 0.85)
        for outline in np.array([match.outline for match in matched], np.float32)
    )


def _overlap(outline: Array, other: Ranked) -> float:
    theirs = other.candidate.outline
    shared = quads.share_inside(outline, theirs) * quads.area(outline)
    return shared / max(quads.area(outline) + quads.area(theirs) - shared, 1e-6)

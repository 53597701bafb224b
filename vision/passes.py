"""Reading a loaded photo: at its reduced size and, in doubt, more finely and turned."""

from __future__ import annotations

import math
import statistics
from collections import Counter
from collections.abc import Callable
from dataclasses import replace

import numpy as np

from handscan.scoring.messages import Messages
from handscan.vision.decide.naming import LEAST_CONFIDENCE
from handscan.vision.load.photo import Photo, PhotoCause, PhotoError
from handscan.vision.pixels import Pixels
from handscan.vision.reading import FoundCard, Outline, Reading, UnreadCard, centre_of, width_of

N_ = Messages("scan")

MAX_CARDS = 120
SMALL_CARD = 220
"""Cards narrower than this many pixels may read better with more of them."""
_LEAST_COARSE = 70
"""A coarse photo whose cards are narrower than this is not believed."""
_TURNS = (1, 2)
"""Quarter turns. The networks see a turned photo afresh, and mostly slip elsewhere in it."""
_EVEN = 0.5
_COMPLETE = 0.8
"""Below this chance that no card is missing, a look that sees no sign of one proves nothing."""


def read_photo(photo: Photo, recognise: Callable[[Pixels], Reading]) -> Reading:
    """What `recognise` finds in a photo, in pixels of the full image."""
    reading = recognise(photo.pixels).scaled(photo.scale)
    widths = [width_of(outline) / photo.scale for outline in _outlines(reading)]
    width = statistics.median(widths or [0])
    if photo.coarse and width < _LEAST_COARSE:
        return read_photo(photo.finer(), recognise)
    if photo.scale > 1 and not reading.sure and 0 < width < SMALL_CARD:
        photo = photo.finer(4 if photo.coarse and 2 * width < SMALL_CARD else 2)
        reading = _better(reading, recognise(photo.pixels).scaled(photo.scale))
    if len(_outlines(reading)) > MAX_CARDS:
        message = N_("the photo shows more than the limit of {most} cards", most=MAX_CARDS)
        raise PhotoError(PhotoCause.TOO_LARGE, message)
    suspected, other = False, reading
    for quarters in _TURNS if widths else ():
        if other.sure:
            break
        other = _read_turned(photo.pixels, quarters, recognise).scaled(photo.scale)
        if Counter(it.card for it in other.cards) != Counter(it.card for it in reading.cards):
            return _in_dispute(reading, other)
        # A card that was seen unread, or suspected, is not made to vanish.
        suspected = suspected or _may_lack_a_card(reading) or _may_lack_a_card(other)
        if not suspected and other.confidence > reading.confidence:
            reading = other
    return reading


def _may_lack_a_card(reading: Reading) -> bool:
    named_right = math.prod(found.confidence for found in reading.cards)
    return bool(reading.unread) or reading.confidence < _COMPLETE * named_right


def _read_turned(pixels: Pixels, quarters: int, recognise: Callable[[Pixels], Reading]) -> Reading:
    """With its outlines in the photo as it stands, left to right."""
    turned = np.ascontiguousarray(np.rot90(pixels, quarters))

    def back(outline: Outline) -> Outline:
        height, width = turned.shape[:2]
        for _ in range(quarters):
            outline = tuple((height - 1 - y, x) for x, y in outline)
            height, width = width, height
        return outline

    return recognise(turned).redrawn(back).left_to_right()


def _in_dispute(first: Reading, second: Reading) -> Reading:
    """The stronger of two readings that list different cards. It is not sure.

    A card that it doubts, where the other saw nothing, is unread.
    """
    kept, other = sorted((first, second), key=_weight, reverse=True)
    named = {it.card for it in kept.cards}
    rivals = [it for it in other.cards if it.card not in named]

    def disputed(found: FoundCard) -> FoundCard:
        names = [it.card for it in rivals if _same_place(it.outline, found.outline)]
        if not names or any(it.card == found.card for it in other.cards):
            return found
        guesses = tuple(dict.fromkeys((*names, *found.guesses)))
        return replace(found, confidence=min(found.confidence, LEAST_CONFIDENCE), guesses=guesses)

    unseen = {it.outline for it in _overlooked(kept, other)}
    lone = [it for it in kept.cards if not it.sure and it.outline in unseen]
    cards = tuple(disputed(it) for it in kept.cards if it not in lone)
    unread = [UnreadCard(it.outline, (it.card, *it.guesses)) for it in lone]
    unread += [*kept.unread, *_overlooked(other, kept)]
    both = Reading(kept.family if cards else None, cards, tuple(unread)).left_to_right()
    return both.judged(min(kept.confidence, _EVEN), kept.advice or first.advice)


def _weight(reading: Reading) -> float:
    return reading.confidence + sum(found.confidence - _EVEN for found in reading.cards)


def _better(coarse: Reading, fine: Reading) -> Reading:
    """The finer reading if it is the better. A card that it overlooked stays, unread."""
    if _merit(fine) <= _merit(coarse):
        # Whether the cards are too small or too blurred shows only at the finer size.
        return coarse.judged(coarse.confidence, fine.advice) if fine.advice else coarse
    if not (overlooked := _overlooked(coarse, fine)):
        return fine
    both = replace(fine, unread=(*fine.unread, *overlooked))
    return both.judged(min(fine.confidence, coarse.confidence), fine.advice or coarse.advice)


def _overlooked(seen: Reading, by: Reading) -> list[UnreadCard]:
    """The cards of one reading where the other has none."""
    named = {found.card for found in by.cards}
    others = [UnreadCard(it.outline, (it.card,)) for it in seen.cards if it.card not in named]
    return [
        card
        for card in (*others, *seen.unread)
        if not any(_same_place(card.outline, outline) for outline in _outlines(by))
    ]


def _same_place(first: Outline, second: Outline) -> bool:
    return math.dist(centre_of(first), centre_of(second)) <= width_of(first) / 3


def _merit(reading: Reading) -> tuple[int, float]:
    judged = reading.confidence if reading.judgement else 0
    return sum(found.sure for found in reading.cards), judged


def _outlines(reading: Reading) -> list[Outline]:
    return [card.outline for card in reading.cards] + [card.outline for card in reading.unread]

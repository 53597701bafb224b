"""Reading a loaded photo: at its reduced size, and again more finely if its cards are small."""

from __future__ import annotations

import math
import statistics
from collections.abc import Callable
from dataclasses import replace

from handscan.scoring.messages import Messages
from handscan.vision.loading import Photo, PhotoCause, PhotoError
from handscan.vision.pixels import Pixels
from handscan.vision.reading import Outline, Reading, UnreadCard, centre_of, width_of

N_ = Messages("scan")

MAX_CARDS = 120
SMALL_CARD = 220
"""Cards narrower than this many pixels may read better with more of them."""


def read_photo(photo: Photo, recognise: Callable[[Pixels], Reading]) -> Reading:
    """What `recognise` finds in a photo, in pixels of the full image."""
    reading = recognise(photo.pixels).scaled(photo.scale)
    widths = [width_of(outline) / photo.scale for outline in _outlines(reading)]
    if photo.scale > 1 and not reading.sure and widths and statistics.median(widths) < SMALL_CARD:
        finer = photo.finer()
        reading = _better(reading, recognise(finer.pixels).scaled(finer.scale))
    if len(_outlines(reading)) > MAX_CARDS:
        message = N_("the photo shows more than the limit of {most} cards", most=MAX_CARDS)
        raise PhotoError(PhotoCause.TOO_LARGE, message)
    return reading


def _better(coarse: Reading, fine: Reading) -> Reading:
    """The finer reading if it is the better. A card that it overlooked stays, unread."""
    if _merit(fine) <= _merit(coarse):
        # Whether the cards are too small or too blurred shows only at the finer size.
        return coarse.judged(coarse.confidence, fine.advice) if fine.advice else coarse
    seen = [centre_of(outline) for outline in _outlines(fine)]
    named = {found.card for found in fine.cards}
    earlier = [UnreadCard(it.outline, (it.card,)) for it in coarse.cards if it.card not in named]
    overlooked = [
        card
        for card in (*earlier, *coarse.unread)
        if all(
            math.dist(centre_of(card.outline), spot) > width_of(card.outline) / 3 for spot in seen
        )
    ]
    if not overlooked:
        return fine
    both = replace(fine, unread=(*fine.unread, *overlooked))
    return both.judged(min(fine.confidence, coarse.confidence), fine.advice or coarse.advice)


def _merit(reading: Reading) -> tuple[int, float]:
    judged = reading.confidence if reading.judgement else 0
    return sum(found.sure for found in reading.cards), judged


def _outlines(reading: Reading) -> list[Outline]:
    return [card.outline for card in reading.cards] + [card.outline for card in reading.unread]

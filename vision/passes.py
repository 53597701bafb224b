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
_LEAST_COARSE = 70
"""A coarse photo whose cards are narrower than this is not believed."""


def read_photo(photo: Photo, recognise: Callable[[Pixels], Reading]) -> Reading:
    """What `recognise` finds in a photo, in pixels of the full image."""
    reading = recognise(photo.pixels).scaled(photo.scale)
    widths = [width_of(outline) / photo.scale for outline in _outlines(reading)]
    width = statistics.median(widths or [0])
    if photo.coarse and width < _LEAST_COARSE:
        return read_photo(photo.finer(), recognise)
    if photo.scale > 1 and not reading.sure and 0 < width < SMALL_CARD:
        finer = photo.finer(4 if photo.coarse and 2 * width < SMALL_CARD else 2)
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

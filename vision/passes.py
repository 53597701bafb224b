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
    """The finer reading if it is sure of more cards. A card that it overlooked stays, unread."""
    if sum(found.sure for found in fine.cards) <= sum(found.sure for found in coarse.cards):
        return coarse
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
    return replace(fine, unread=(*fine.unread, *overlooked))


def _outlines(reading: Reading) -> list[Outline]:
    return [card.outline for card in reading.cards] + [card.outline for card in reading.unread]

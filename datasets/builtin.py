"""The three decks that the project draws itself.

Every scan asks for them, so nothing is drawn, nor Pillow imported, until an image is wanted.
"""

from __future__ import annotations

import zlib
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING

from handscan.datasets.decks import Deck
from handscan.scoring.cards import Card, Family, full_deck, jokers

if TYPE_CHECKING:
    from PIL.Image import Image

_BACK_COLOURS = {
    Family.SPANISH: (156, 30, 44),
    Family.FRENCH: (28, 58, 140),
    Family.RED7: (34, 32, 40),
}


@cache
def builtin_deck(family: Family) -> Deck:
    """The family's deck, with its back and any joker.

    An image is drawn when first asked for and then shared: copy it before drawing on it.
    """
    family = Family(family)
    return Deck.lazy(
        f"builtin-{family}",
        family,
        full_deck(family) + jokers(family),
        face=_draw_face,
        back=partial(_draw_back, family),
        fingerprint=f"builtin-{family}-{_art_checksum():08x}",
    )


def _draw_face(card: Card) -> Image:
    from handscan.datasets.art import french, red7, spanish
    from handscan.datasets.art.jokers import draw_joker

    if card.is_joker:
        return draw_joker(height=_height(card.family))
    if card.family == Family.RED7:
        return red7.draw_red7(card)
    return spanish.draw_spanish(card) if card.family == Family.SPANISH else french.draw_french(card)


def _draw_back(family: Family) -> Image:
    from handscan.datasets.art.backs import draw_back

    return draw_back(height=_height(family), colour=_BACK_COLOURS[family])


def _height(family: Family) -> int:
    from handscan.datasets.art import french, red7, spanish

    heights = {Family.SPANISH: spanish.HEIGHT, Family.FRENCH: french.HEIGHT}
    return heights.get(family, red7.HEIGHT)


@cache
def _art_checksum() -> int:
    """Of the code that draws, which changes whenever the art does."""
    here = Path(__file__)
    sources = [here, *sorted(here.with_name("art").glob("*.py"))]
    return zlib.crc32(b"".join(source.read_bytes() for source in sources))

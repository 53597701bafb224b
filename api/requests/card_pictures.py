"""The built-in decks' cards, as pictures for the pages."""

from __future__ import annotations

import io
import threading
from functools import cache

from handscan.datasets.builtin import builtin_deck
from handscan.scoring.cards import Card, Family

WIDTH = 280

_drawing = threading.Lock()  # fonts are shared, and not made for threads


@cache
def picture_of(family: Family, card: Card | None) -> bytes:
    """A WebP file of the card, or of the deck's back."""
    deck, encoded = builtin_deck(family), io.BytesIO()
    with _drawing:
        drawn = deck.back if card is None else deck.faces[card]
        assert drawn is not None
        picture = drawn.copy()
    picture.thumbnail((WIDTH, 2 * WIDTH))
    picture.save(encoded, "WEBP", quality=85)
    return encoded.getvalue()

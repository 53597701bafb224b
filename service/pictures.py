"""The built-in decks' cards, as pictures for the pages."""

from __future__ import annotations

import io
import threading
from functools import cache

from fastapi import APIRouter, HTTPException, Response

from handscan.datasets.builtin import builtin_deck
from handscan.scoring.cards import Card, Family

router = APIRouter(include_in_schema=False)

WIDTH = 280

_drawing = threading.Lock()  # fonts are shared, and not made for threads


@router.get("/cards/{family}/{code}.webp")
def card_picture(family: str, code: str) -> Response:
    """`code` is a card's canonical notation, or ``back``."""
    try:
        deck = Family(family)
        card = None if code == "back" else Card.from_code(code, deck)
    except ValueError:
        raise HTTPException(404) from None
    headers = {"Cache-Control": "private, max-age=86400"}
    return Response(_picture(deck, card), headers=headers, media_type="image/webp")


@cache
def _picture(family: Family, card: Card | None) -> bytes:
    deck, encoded = builtin_deck(family), io.BytesIO()
    with _drawing:
        drawn = deck.back if card is None else deck.faces[card]
        assert drawn is not None
        picture = drawn.copy()
    picture.thumbnail((WIDTH, 2 * WIDTH))
    picture.save(encoded, "WEBP", quality=85)
    return encoded.getvalue()

"""The built-in decks' cards, as pictures for the pages."""

from __future__ import annotations

from fastapi import APIRouter, HTTPException, Response

from handscan.scoring.cards import Card, Family
from handscan.service.card_pictures import picture_of

router = APIRouter(include_in_schema=False)


@router.get("/cards/{family}/{code}.webp")
def card_picture(family: str, code: str) -> Response:
    """`code` is a card's canonical notation, or ``back``."""
    try:
        deck = Family(family)
        card = None if code == "back" else Card.from_code(code, deck)
    except ValueError:
        raise HTTPException(404) from None
    headers = {"Cache-Control": "private, max-age=86400"}
    return Response(picture_of(deck, card), headers=headers, media_type="image/webp")

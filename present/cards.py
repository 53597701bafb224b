"""Cards in a person's language."""

from __future__ import annotations

from handscan.present.language import translate
from handscan.scoring.card_names import full_name, on_tag
from handscan.scoring.cards import Card


def card_name(card: Card, language: str | None = None) -> str:
    """``7 of swords``, ``dama de ouros``, ``red 7``; in `language` or else the current one."""
    return translate(full_name(card), language)


def card_tag(card: Card, language: str | None = None) -> str:
    """As short as it can be and still be read: ``7 swords``, ``Q♦``, ``red 7``."""
    return translate(on_tag(card), language)

"""Cards in a person's language."""

from __future__ import annotations

from collections.abc import Iterable

from handscan.present.language import current_language, translate
from handscan.scoring.card_names import full_name, on_tag
from handscan.scoring.cards import Card, Family
from handscan.scoring.messages import Messages
from handscan.scoring.notation import spell
from handscan.scoring.spelling import is_short_form

N_ = Messages("rules")


def card_name(card: Card, language: str | None = None) -> str:
    """``7 of swords``, ``dama de ouros``, ``red 7``; in `language` or else the current one."""
    return translate(full_name(card), language)


def card_tag(card: Card, language: str | None = None) -> str:
    """As short as it can be and still be read: ``7 swords``, ``Q♦``, ``red 7``."""
    return translate(on_tag(card), language)


def clubs_note(typed: Iterable[str], family: Family | None) -> str | None:
    """A warning for those who may have typed ``c`` for copas. `typed` are cards that were read."""
    if family != Family.FRENCH or current_language() == "en":
        return None
    with_c = (one for one in spell(list(typed)) if "c" in one.text.lower())
    read = (one.readings.get(family) for one in with_c if is_short_form(one.text))
    clubs = [card for card in read if card and not card.is_joker]
    if not clubs:
        return None
    hearts = Card(family, clubs[0].rank, "h")
    note = N_(
        "The letter c was taken as clubs: {cards}. For {hearts}, type {code}.",
        cards=tuple(clubs),
        hearts=full_name(hearts),
        code=str(hearts),
    )
    return translate(note)

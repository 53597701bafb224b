"""Cards by their full names."""

from __future__ import annotations

from handscan.present.language import translate
from handscan.scoring.cards import Card
from handscan.scoring.families import FAMILIES
from handscan.scoring.messages import Messages

N_ = Messages("rules")


def card_name(card: Card, language: str | None = None) -> str:
    """``7 of swords``, ``dama de ouros``, ``red 7``; in `language` or else the current one."""
    kind = FAMILIES[card.family]
    if card.is_joker:
        name = N_("joker")
    elif kind.suits_are_colours:
        name = N_("{colour} {number}", colour=kind.suits[card.suit], number=card.rank)
    else:
        rank = kind.rank_names.get(card.rank, card.rank)
        name = N_("{rank} of {suit}", rank=rank, suit=kind.suits[card.suit])
    return translate(name, language)

"""Cards by their full names."""

from __future__ import annotations

from handscan.present.language import translate
from handscan.scoring.cards import Card, Family
from handscan.scoring.messages import Messages

N_ = Messages("rules")

_RANKS = {
    Family.SPANISH: {1: N_("ace"), 10: N_("knave"), 11: N_("knight"), 12: N_("king")},
    Family.FRENCH: {1: N_("ace"), 11: N_("jack"), 12: N_("queen"), 13: N_("king")},
}
_SUITS = {
    Family.SPANISH: {"o": N_("coins"), "c": N_("cups"), "e": N_("swords"), "b": N_("batons")},
    Family.FRENCH: {"s": N_("spades"), "h": N_("hearts"), "d": N_("diamonds"), "c": N_("clubs")},
}
_COLOURS = {
    "r": N_("red"),
    "o": N_("orange"),
    "y": N_("yellow"),
    "g": N_("green"),
    "b": N_("blue"),
    "i": N_("indigo"),
    "v": N_("violet"),
}


def card_name(card: Card, language: str | None = None) -> str:
    """``7 of swords``, ``dama de ouros``, ``red 7``; in `language` or else the current one."""
    if card.is_joker:
        name = N_("joker")
    elif card.family == Family.RED7:
        name = N_("{colour} {number}", colour=_COLOURS[card.suit], number=card.rank)
    else:
        rank = _RANKS[card.family].get(card.rank, card.rank)
        name = N_("{rank} of {suit}", rank=rank, suit=_SUITS[card.family][card.suit])
    return translate(name, language)

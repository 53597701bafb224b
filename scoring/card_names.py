"""Cards as people are shown them. The codes, such as ``Kc``, are for programs and for typing."""

from __future__ import annotations

from handscan.scoring.cards import FAMILIES, Card
from handscan.scoring.messages import Message, Messages, listed

N_ = Messages("rules")


def index_of(card: Card) -> str:
    """What is printed in the card's corner, with the suit only if it has a sign: ``K♣``, ``7``."""
    kind = FAMILIES[card.family]
    if card.is_joker:
        return "★"
    return f"{kind.letters.get(card.rank, card.rank)}{kind.signs.get(card.suit, '')}"


def full_name(card: Card) -> Message:
    """``knight of cups``, ``king of clubs``, ``red 7``."""
    kind = FAMILIES[card.family]
    if card.is_joker:
        return N_("joker")
    if kind.suits_are_colours:
        return N_("{colour} {number}", colour=kind.suits[card.suit], number=card.rank)
    rank = kind.rank_names.get(card.rank, card.rank)
    return N_("{rank} of {suit}", rank=rank, suit=kind.suits[card.suit])


def in_sentence(card: Card) -> Message:
    """``knight of cups``, ``K♣``, ``red 7``."""
    return listed([index_of(card)]) if card.suit in FAMILIES[card.family].signs else full_name(card)


def on_tag(card: Card) -> Message:
    """Where room is short: ``11 cups``, ``K♣``, ``red 7``. An ace or a joker has its name."""
    kind = FAMILIES[card.family]
    if card.rank <= 1 or kind.signs or kind.suits_are_colours:
        return in_sentence(card)
    return listed((card.rank, kind.suits[card.suit]), " ")

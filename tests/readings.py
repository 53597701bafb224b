"""Readings written as text, for tests of everything after the recogniser."""

from handscan.scoring.cards import Card, Family
from handscan.vision.reading import FoundCard, Reading, UnreadCard


def reading(text, family=Family.SPANISH, width=100):
    """Cards in a row: ``7e`` is sure, ``7e?`` is doubtful, and ``?`` is unread."""
    cards, unread = [], []
    for place, code in enumerate(text.split()):
        left, right, top, bottom = (
            width * n for n in (place * 1.2 + 0.2, place * 1.2 + 1.2, 0.5, 2)
        )
        outline = ((left, top), (right, top), (right, bottom), (left, bottom))
        if code == "?":
            unread.append(UnreadCard(outline))
        else:
            card = Card.from_code(code.rstrip("?"), family)
            cards.append(FoundCard(card, 0.5 if code.endswith("?") else 0.999, outline))
    return Reading(family if cards else None, tuple(cards), tuple(unread))

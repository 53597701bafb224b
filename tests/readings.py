"""Readings written as text, for tests of everything after the recogniser."""

from dataclasses import replace

from handscan.scoring.cards import Card, Family
from handscan.vision.reading import Advice, FoundCard, Reading, UnreadCard


def reading(text, family=Family.SPANISH, width=100):
    """Cards in a row: ``7e`` is sure, ``7e?`` is doubtful, and ``?`` is unread.

    A last word such as ``0.6:more-light`` is the whole photo's confidence, and the advice.
    """
    if ":" in text:
        text, _, judgement = text.rpartition(" ")
        confidence, *advice = judgement.split(":")
        return reading(text, family, width).judged(
            float(confidence), map(Advice, filter(None, advice))
        )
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


def columns(*groups, family=Family.FRENCH):
    """Each text as a column of cards that overlap, 130 pixels from the last."""
    cards = [
        replace(found, outline=((x, y), (x + 100, y), (x + 100, y + 150), (x, y + 150)))
        for place, text in enumerate(groups)
        for step, found in enumerate(reading(text, family).cards)
        for x, y in [(20 + 130 * place, 50 + 40 * step)]
    ]
    return Reading(family, tuple(cards))

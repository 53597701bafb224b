"""Pixels in, a reading out: both readers and the decision between them."""

from collections.abc import Sequence
from dataclasses import replace

from handscan.datasets.decks import Deck
from handscan.scoring.cards import Family
from handscan.vision.decide.by_corners import read_corners
from handscan.vision.pixels import Pixels
from handscan.vision.reading import FoundCard, Reading, UnreadCard, centre_of


def recognise(
    pixels: Pixels,
    *,
    family: Family | None = None,
    decks: Sequence[Deck] = (),
    copies: int = 1,
    networks: bool = True,
) -> Reading:
    """Read the cards of an upright BGR image, left to right.

    ``decks`` are those that the user has taught, and ``copies`` is how often the pack holds each
    card. Without ``networks`` only the template reader runs.
    """
    reading = read_corners(pixels, family, copies) if networks else Reading(None)
    taught = [deck for deck in decks if family in (None, deck.family)]
    if taught or not networks or _in_doubt(reading):
        reading = _with_templates(pixels, reading, family, taught, copies, networks)
    return replace(
        reading,
        cards=tuple(sorted(reading.cards, key=_leftness)),
        unread=tuple(sorted(reading.unread, key=_leftness)),
    )


def _with_templates(
    pixels: Pixels,
    reading: Reading,
    family: Family | None,
    taught: list[Deck],
    copies: int,
    networks: bool,
) -> Reading:
    # Imported here: most photos are read without templates, and start-up time counts.
    from handscan.datasets.builtin import builtin_deck
    from handscan.vision.decide.merging import merge
    from handscan.vision.templates import match_cards

    known = family or reading.family
    built_in = [builtin_deck(each) for each in Family if known in (None, each)]
    if not networks:
        return match_cards(pixels, [*taught, *built_in])
    if taught:
        reading = merge(reading, match_cards(pixels, taught, features=not reading.sure), copies)
    if _in_doubt(reading):
        reading = merge(reading, match_cards(pixels, built_in, features=False), copies)
    return reading


def _in_doubt(reading: Reading) -> bool:
    return not reading.sure and bool(reading.cards or reading.unread)


def _leftness(found: FoundCard | UnreadCard) -> float:
    return centre_of(found.outline)[0]

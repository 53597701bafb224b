"""Pixels in, a reading out: the networks, the templates, and the decision between them."""

from collections.abc import Sequence
from typing import Protocol

import cv2

from handscan.datasets.decks import Deck
from handscan.scoring.cards import Family
from handscan.vision.decide.advice import advise
from handscan.vision.decide.by_networks import Enough, Hearing, hear
from handscan.vision.patience import Patience
from handscan.vision.pixels import Pixels
from handscan.vision.reading import Outline, Reading
from handscan.vision.weights import Weights, shipped


class Recogniser(Protocol):
    """`recognise`, with its options given."""

    def __call__(self, pixels: Pixels, /, *, enough: Enough | None = None) -> Reading: ...


def recognise(
    pixels: Pixels,
    *,
    family: Family | None = None,
    decks: Sequence[Deck] = (),
    copies: int = 1,
    networks: bool = True,
    weights: Weights | None = None,
    patience: Patience | None = None,
    enough: Enough | None = None,
) -> Reading:
    """Read the cards of an upright BGR image, left to right.

    ``decks`` are those that the user has taught, and ``copies`` is how often the pack holds each
    card. Without ``networks`` only the template reader runs. Pictures of one deck may share a
    ``patience``, which spares them the built-in decks' templates if those never match. A first
    look that is ``enough`` gets neither a second one nor, unless decks are taught, the templates.
    """
    hearing = hear(weights or shipped(), pixels, family, copies, enough) if networks else None
    reading = hearing.reading if hearing else Reading(None)
    flipped = hearing is not None and hearing.flipped
    taught = [deck for deck in decks if family in (None, deck.family)]
    suffices = hearing is not None and hearing.suffices
    if taught or not networks or (_in_doubt(reading) and not suffices):
        seen = cv2.flip(pixels, 1) if flipped else pixels
        reading = _with_templates(seen, hearing, family, taught, copies, networks, patience)
        reading = hearing.judged(reading) if hearing else reading
    if networks and not reading.sure:
        advice = advise(pixels, hearing.decision if hearing else None, copies)
        reading = reading.judged(reading.confidence, advice)

    def back(outline: Outline) -> Outline:
        return tuple((pixels.shape[1] - 1 - x, y) for x, y in reversed(outline))

    return (reading.redrawn(back) if flipped else reading).left_to_right()


def _with_templates(
    pixels: Pixels,
    hearing: Hearing | None,
    family: Family | None,
    taught: list[Deck],
    copies: int,
    networks: bool,
    patience: Patience | None,
) -> Reading:
    # Imported here: most photos are read without templates, and start-up time counts.
    from handscan.datasets.builtin import builtin_deck
    from handscan.vision.decide.merging import merge
    from handscan.vision.templates import match_cards

    reading = hearing.decision.reading if hearing else Reading(None)
    known = family or reading.family
    built_in = [builtin_deck(each) for each in Family if known in (None, each)]
    if not networks:
        return match_cards(pixels, [*taught, *built_in])
    if taught:
        by_face = hearing.decision.by_face_alone() if hearing else []
        settled = hearing is not None and hearing.reading.sure and not by_face
        reading = merge(reading, match_cards(pixels, taught, features=not settled), copies, by_face)
    patience = patience or Patience()
    if _in_doubt(reading) and patience.take_a_chance():
        matches = match_cards(pixels, built_in, features=False)
        if matches.cards:
            patience.succeeded()
        reading = merge(reading, matches, copies)
    return reading


def _in_doubt(reading: Reading) -> bool:
    return bool(reading.unread) or not all(found.sure for found in reading.cards)

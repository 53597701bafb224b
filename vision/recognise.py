"""A photo in, a reading out, in one pass: find, read, assemble, calibrate."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from handscan.scoring.cards import Family
from handscan.scoring.messages import Messages
from handscan.vision.assemble.naming import assemble
from handscan.vision.calibrate.confidence import calibrate
from handscan.vision.find.scales import find
from handscan.vision.load.photo import Photo, PhotoCause, PhotoError
from handscan.vision.pixels import Pixels
from handscan.vision.read.candidates import read
from handscan.vision.reading import Reading
from handscan.vision.weights import Weights, shipped

if TYPE_CHECKING:
    from handscan.datasets.decks import Deck

N_ = Messages("scan")

MAX_CARDS = 120

Recogniser = Callable[[Pixels | Photo], Reading]
"""`recognise`, with its options given."""


def recognise(
    picture: Pixels | Photo,
    *,
    family: Family | None = None,
    decks: Sequence[Deck] = (),
    copies: int = 1,
    networks: bool = True,
    weights: Weights | None = None,
) -> Reading:
    """Read the cards of a photo or an upright BGR image, left to right, in its full size's pixels.

    ``decks`` are those whose pictures are known, and ``copies`` is how often the pack holds each
    card. Without ``networks`` only the template reader runs, by default on the built-in decks.
    """
    photo = picture if isinstance(picture, Photo) else Photo(picture, 1, picture.shape[1::-1])
    known = [deck for deck in decks if family in (None, deck.family)]
    if not networks:
        return _by_templates(photo, known, family)
    weights = weights or shipped()
    photo, detections = find(weights.finder, photo)
    _refuse_over_the_limit(detections.whole_cards)
    assembly = assemble(weights, read(weights, detections, family), copies)
    if known:
        # Imported here: most photos are read without templates, and start-up time counts.
        from handscan.vision.assemble.merging import with_templates

        assembly = with_templates(assembly, known, copies)
    _refuse_over_the_limit(len(assembly.named) + len(assembly.matched) + len(assembly.unread))
    return calibrate(weights, assembly).scaled(photo.scale).left_to_right()


def _by_templates(photo: Photo, decks: list[Deck], family: Family | None) -> Reading:
    from handscan.datasets.builtin import builtin_deck
    from handscan.vision.templates import match_cards

    decks = decks or [builtin_deck(each) for each in Family if family in (None, each)]
    return match_cards(photo.pixels, decks).scaled(photo.scale).left_to_right()


def _refuse_over_the_limit(cards: int) -> None:
    if cards > MAX_CARDS:
        message = N_("the photo shows more than the limit of {most} cards", most=MAX_CARDS)
        raise PhotoError(PhotoCause.TOO_LARGE, message)

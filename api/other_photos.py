"""The further photos of a scan: those of a game's inputs, and main cards that span several."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from handscan.api.piles import Pile, Shot, chosen, joined, layout_of, pile_of, shot_of
from handscan.api.scanned import OtherPhoto, Scan
from handscan.datasets.files import IMAGE_SUFFIXES
from handscan.scoring.cards import Card, Family
from handscan.scoring.errors import Cause, Refusal, quoted
from handscan.scoring.fields import Fields
from handscan.scoring.messages import Messages
from handscan.scoring.notation import parse_cards
from handscan.scoring.options import InputKind
from handscan.scoring.registry import INPUTS
from handscan.scoring.rule_sets import RuleSet
from handscan.scoring.valuation import check_input_names

N_ = Messages("scan")

Read = Callable[[str, int, Any], OtherPhoto]
"""Reads a photo, given the name of its input and which of that input's values it belongs to."""


class _Mixed(NamedTuple):
    """An input's cards, some of them read from photos."""

    photographed: Pile
    typed: tuple[str | Card, ...]


class Inputs:
    """A game's inputs, with their `photos` read."""

    def __init__(self, values: Mapping[str, Any], read: Read) -> None:
        check_input_names(values)
        self.photos: list[OtherPhoto] = []
        self._read = read
        self._typed: list[str] = []
        self._values = {name: self._with_photos_read(name, value) for name, value in values.items()}
        self.given = [name for name, value in self._values.items() if value]
        self.need_no_hand = any(INPUTS[name].repeated for name in self.given)

    def check_typed(self, rule_set: RuleSet, family: Family | None) -> None:
        """A slip in typed cards is the caller's, and not a problem of the photo's cards."""
        if family in rule_set.families:
            pack = Fields({}, rule_set, family)
            for text in self._typed:
                pack.take(text)

    def as_cards(self, family: Family | None, adding: bool, language: str | None) -> dict[str, Any]:
        """The inputs as `score` takes them."""
        for photo in self.photos:
            if not photo.reading.cards:  # which must not pass for an empty table or pile
                message = N_("no card could be read in {photo}", photo=photo.name or photo.input)
                raise Refusal(Cause.CARD_COUNT, message)

        def settled(value: object) -> object:
            if isinstance(value, list):
                return [settled(item) for item in value]
            if not isinstance(value, _Mixed):
                return value
            deck, text = joined(value.photographed).family, " ".join(map(str, value.typed))
            typed = chosen(parse_cards(text, deck or family, language=language))
            whole = joined((*value.photographed, Shot(None, typed)), adding=adding)
            return tuple(found.card for found in whole.cards)

        return {name: settled(value) for name, value in self._values.items()}

    def _with_photos_read(self, name: str, value: Any) -> object:
        wanted = INPUTS[name]
        if value is None or not wanted.holds_cards:
            return value
        if not wanted.repeated:
            return self._cards_of(name, 0, value)
        values = value if isinstance(value, list | tuple) else [value]
        if values and all(isinstance(each, Card) for each in values):
            values = [values]
        return [self._cards_of(name, index, each) for index, each in enumerate(values)]

    def _cards_of(self, name: str, index: int, value: Any) -> object:
        pieces = value if isinstance(value, list | tuple | set | frozenset) else [value]
        typed = tuple(piece for piece in pieces if isinstance(piece, str | Card))
        for text in map(str, typed):
            if re.sub(r".*\.", ".", text).lower() in IMAGE_SUFFIXES:
                message = N_("{text} is not a card; give a photo as a Path", text=quoted(text))
                raise Refusal(Cause.UNKNOWN_CARD, message)
        self._typed += [piece for piece in typed if isinstance(piece, str)]
        if len(typed) == len(pieces):
            return value
        sources = (piece for piece in pieces if not isinstance(piece, str | Card))
        photos = [self._read(name, index, _unwrapped(source)) for source in sources]
        if INPUTS[name].kind == InputKind.CARD:
            photos = [
                _counted(photo) if len(photo.reading.cards) == 1 else photo for photo in photos
            ]
        self.photos += photos
        return _Mixed(pile_of(photo.reading for photo in photos), typed)


def over_photos(scan: Scan, sources: Sequence[Any], read: Read, adding: bool) -> Scan:
    """The scan with the cards of these photos as its main ones."""
    photos = [read("cards", 0, _unwrapped(source)) for source in sources]
    pile = tuple(
        source if isinstance(source, Shot) else shot_of(photo.reading)
        for source, photo in zip(sources, photos, strict=True)
    )
    return replace(
        scan,
        reading=joined(pile, adding=adding),
        other_photos=(*photos, *scan.other_photos),
        layout=layout_of(pile, adding=adding) if pile else None,
    )


def with_no_card_missing(scan: Scan) -> Scan:
    """For a hand over several photos that has as many cards as its game allows."""
    photos = [_counted(photo) if photo.input == "cards" else photo for photo in scan.other_photos]
    main = [photo.reading for photo in photos if photo.input == "cards"]
    return replace(scan, reading=joined(pile_of(main)), other_photos=tuple(photos))


def _counted(photo: OtherPhoto) -> OtherPhoto:
    """A reading that nobody has corrected keeps its fitted confidence."""
    return replace(photo, reading=photo.reading.confirmed()) if photo.reading.corrected else photo


def _unwrapped(source: Any) -> Any:
    return source.reading if isinstance(source, Shot) else source

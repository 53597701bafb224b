"""Pictures on the command line: photos in place of typed cards, and the deck's options."""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, TypeVar

import click

from handscan.datasets.files import IMAGE_SUFFIXES, find_images
from handscan.present.language import Catalogue
from handscan.scoring.cards import Family
from handscan.scoring.errors import Refusal
from handscan.scoring.notation import spell
from handscan.scoring.registry import INPUTS
from handscan.terminal.errors import Failure
from handscan.vision.load.video_kinds import VIDEO_SUFFIXES

_ = Catalogue("terminal")

F = TypeVar("F", bound=Callable[..., Any])

deck_option = click.option(
    "--deck",
    metavar="NAME",
    help=_("A learnt deck, a folder of card images, or a family's built-in deck."),
)
weights_option = click.option(
    "--weights", metavar="DIR", help=_("Read with the weights that training wrote to this folder.")
)
family_option = click.option(
    "--family",
    type=click.Choice([family.value for family in Family], case_sensitive=False),
    callback=lambda _context, _option, name: name and Family(name),
    help=_("The kind of deck."),
)


def reading_options(command: F) -> F:
    """What decides how photos are read, for the commands that score nothing."""
    help_of_game = _("Allow as many copies of a card as this game has; none allows any number.")
    options = [
        family_option,
        deck_option,
        weights_option,
        click.option("--game", metavar="NAME", help=help_of_game),
        click.option(
            "--rules", metavar="NAME", help=_("A two-deck rule set lets a card show twice.")
        ),
    ]
    for option in reversed(options):
        command = option(command)
    return command


def with_photos(inputs: Mapping[str, Any]) -> dict[str, Any]:
    """A game's flags, each that names photos turned into a list of paths and typed cards."""

    def convert(value: Any) -> Any:
        return _pieces(value) if isinstance(value, str) else [_pieces(text) for text in value]

    return {
        name: convert(value) if INPUTS[name].holds_cards else value
        for name, value in inputs.items()
    }


def paths_in(value: object) -> list[Path]:
    """Every photo among the values that `with_photos` returns."""
    if isinstance(value, list):
        return [path for item in value for path in paths_in(item)]
    return [value] if isinstance(value, Path) else []


def images_in(folder: Path) -> list[Path]:
    if images := find_images(folder):
        return images
    raise Failure(_("{path}: no images in this folder", path=folder))


def deck_files(deck: str | None) -> list[Path]:
    return find_images(Path(deck)) if deck and _exists(deck) and Path(deck).is_dir() else []


def _pieces(text: str) -> str | list[Path | str]:
    """Split at commas, plus signs and spaces, wherever that leaves files' names whole."""
    pieces: list[Path | str] = []
    for part in [text] if _is_photo(text) else map(str.strip, re.split(r"[,;+]", text)):
        words = part.split()
        whole = _exists(part) or not any(_is_photo(word) for word in words)
        for piece in [part] if whole else words:
            if _is_photo(piece) and Path(piece).is_dir():
                pieces += images_in(Path(piece))
            elif _is_photo(piece) or _looks_like_a_path(piece):
                pieces.append(Path(piece))
            elif piece:
                pieces.append(piece)
    return pieces if paths_in(pieces) else text


def _looks_like_a_path(text: str) -> bool:
    """A slash may also stand between cards: ``7e/6e``."""
    if os.sep not in text or text.startswith((os.sep, f".{os.sep}")):
        return os.sep in text or Path(text).suffix.lower() in IMAGE_SUFFIXES | VIDEO_SUFFIXES
    try:
        return not spell(text)
    except Refusal:
        return True


def _is_photo(text: str) -> bool:
    """A file named like a card, such as ``7e``, has to be written ``./7e``."""
    return _exists(text) and not re.fullmatch(r"\d{1,2}[a-z]|[a-z]\d{1,2}|[a-z]{2}", text.lower())


def _exists(text: str) -> bool:
    return os.path.exists(text)  # noqa: PTH110 (Path would take "" for ".", and raise on long text)

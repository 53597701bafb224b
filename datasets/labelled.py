"""What every kind of label file shares: the labelled photo, the error, text and class names."""

from __future__ import annotations

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from handscan.scoring.cards import Family
from handscan.scoring.errors import Refusal, quoted
from handscan.scoring.messages import Message, Messages
from handscan.scoring.notation import parse_cards

N_ = Messages("decks")


@dataclass(frozen=True, slots=True)
class LabelledPhoto:
    """A photo and its face-up cards in canonical notation. `name` is relative to the folder.

    Some sets also say which cards lie together, and how many backs show.
    """

    name: str
    path: Path
    cards: tuple[str, ...]
    groups: tuple[tuple[str, ...], ...] | None = None
    backs: int | None = None


class LabelError(ValueError):
    """Labels that cannot be read. ``str`` gives the English; `message` can be translated."""

    def __init__(self, message: Message) -> None:
        super().__init__(message)
        self.message = message

    @classmethod
    def at(cls, path: Path, line: int, cause: Message) -> LabelError:
        return cls(N_("{path}, line {line}: {cause}", path=path, line=line, cause=cause))


def decode_text(data: bytes) -> str:
    """Text as editors and spreadsheets save it: UTF-8, UTF-16, or the Windows code page."""
    from bs4 import UnicodeDammit

    return UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""


def read_text(path: Path) -> str:
    return decode_text(path.read_bytes())


def class_cards(names: Mapping[str, str], family: Family | None) -> dict[str, str]:
    """The canonical card of each class that is one: of `family`, or of that which most fit."""
    return max((_class_cards(names, deck) for deck in ([family] if family else Family)), key=len)


def not_a_card(name: str) -> Message:
    return N_("the class {name} is not a card", name=quoted(name))


def _class_cards(names: Mapping[str, str], family: Family) -> dict[str, str]:
    codes = {}
    for number, name in names.items():
        spelled = "JK" if name.upper() == "J" else re.sub(r"[_-]", " ", name)
        prefix, _dash, code = name.partition("-")
        named = [(code, Family(prefix))] if prefix in tuple(Family) else []  # as in french-7c
        for text, deck in named or [(name, family), (spelled, family)]:
            with suppress(Refusal):
                if len(cards := parse_cards(text, deck)) == 1:
                    codes[number] = str(cards[0])
    return codes

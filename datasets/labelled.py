"""What every kind of label file shares: the labelled photo, the error, and reading text."""

from __future__ import annotations

import codecs
from dataclasses import dataclass
from pathlib import Path

from handscan.scoring.messages import Message, Messages

N_ = Messages("decks")


@dataclass(frozen=True, slots=True)
class LabelledPhoto:
    """A photo and its face-up cards in canonical notation. `name` is relative to the folder."""

    name: str
    path: Path
    cards: tuple[str, ...]


class LabelError(ValueError):
    """Labels that cannot be read. ``str`` gives the English; `message` can be translated."""

    def __init__(self, message: Message) -> None:
        super().__init__(message)
        self.message = message

    @classmethod
    def at(cls, path: Path, line: int, cause: Message) -> LabelError:
        return cls(N_("{path}, line {line}: {cause}", path=path, line=line, cause=cause))


def read_text(path: Path) -> str:
    """Text as editors and spreadsheets save it: UTF-8, UTF-16, or the Windows code page."""
    data = path.read_bytes()
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16", errors="replace")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        return data.decode("cp1252", errors="replace")

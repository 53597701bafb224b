"""Labelled folders: reading ``labels.csv`` as spreadsheets save it, and adding to it."""

from __future__ import annotations

import csv
import io
import itertools
import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from handscan.datasets.files import write_atomically
from handscan.datasets.labelled import LabelError, LabelledPhoto, read_text
from handscan.datasets.yolo import read_yolo
from handscan.scoring.cards import Card, Family
from handscan.scoring.errors import Refusal
from handscan.scoring.messages import Messages
from handscan.scoring.notation import parse_cards

__all__ = ["LabelError", "LabelledPhoto", "add_photo", "read_labels", "write_labels"]

N_ = Messages("decks")

LABELS_FILE = "labels.csv"
_FILE_HEADINGS = ("file", "filename", "image", "archivo", "arquivo")
_CARDS_HEADINGS = ("cards", "cartas")
_FORMULA_STARTS = tuple("=+-@#' \t\r\n")


@dataclass
class _Sheet:
    """A ``labels.csv`` cell by cell, so that a user's own columns and title survive an edit."""

    rows: list[list[str]] = field(default_factory=lambda: [["file", "cards"]])
    delimiter: str = ","
    heading: int = 0
    file_column: int = 0
    cards_column: int = 1

    def body(self) -> list[tuple[int, list[str]]]:
        """The rows that name photos, each with its number from 1."""
        heading = _plain_cells(self.rows[self.heading])
        return [
            (number, row)
            for number, row in enumerate(self.rows[self.heading + 1 :], self.heading + 2)
            if "".join(row).strip() and _plain_cells(row) != heading
        ]

    def name_in(self, row: list[str]) -> str:
        name = "".join(row[self.file_column : self.file_column + 1])
        return name.strip().replace("\\", "/").removeprefix("./")

    def cards_in(self, row: list[str]) -> str:
        """Cards typed with commas spill into cells that have no heading."""
        headings = [*_plain_cells(self.rows[self.heading]), *[""] * len(row)]
        unheaded = itertools.takewhile(
            lambda column: not headings[column], range(self.cards_column + 1, len(row))
        )
        return " ".join(row[self.cards_column : self.cards_column + 1 + len(list(unheaded))])

    def set_cards(self, row: list[str], name: str, cards: Iterable[Card | str]) -> None:
        width = len(_plain_cells(self.rows[self.heading]))
        row[:] = (row + [""] * width)[:width]
        # "./" names the same file, and stops a spreadsheet from taking the name for a formula.
        row[self.file_column] = f"./{name}" if name.startswith(_FORMULA_STARTS) else name
        row[self.cards_column] = " ".join(map(str, cards))

    def save(self, path: Path) -> None:
        buffer = io.StringIO()
        csv.writer(buffer, delimiter=self.delimiter, lineterminator="\n").writerows(self.rows)
        text = buffer.getvalue()
        # Without the byte order mark, Excel would garble accents.
        write_atomically(path, text.encode("ascii" if text.isascii() else "utf-8-sig"))


def read_labels(folder: Path, family: Family | None = None) -> list[LabelledPhoto]:
    """The photos of a folder with ``labels.csv`` or YOLO labels. Raises `LabelError`.

    `family` is needed only where the labels fit two decks, as ``7 de copas`` does.
    """
    if not folder.is_dir():
        raise LabelError(N_("{path}: no such folder", path=folder))
    path = _find(folder, LABELS_FILE)
    photos = _read_csv(path, family) if path.exists() else read_yolo(folder, family)
    if not photos:
        raise LabelError(N_("{path}: no photo is labelled", path=path))
    return photos


def write_labels(folder: Path, photos: Iterable[tuple[str, Sequence[Card | str]]]) -> None:
    """Write a new ``labels.csv`` from pairs of a file's name and its cards."""
    sheet = _Sheet()
    for name, cards in photos:
        sheet.rows.append([])
        sheet.set_cards(sheet.rows[-1], name, cards)
    sheet.save(folder / LABELS_FILE)


def add_photo(folder: Path, name: str, data: bytes, cards: Sequence[Card | str]) -> Path:
    """Save an image file's bytes in a labelled folder, which may be new, and return its path.

    The same picture saved again has its labels replaced. Another picture never replaces a file:
    it gets a numbered name.
    """
    labels = _find(folder, LABELS_FILE)
    sheet = _load_sheet(labels) if labels.exists() and labels.stat().st_size else _Sheet()
    wanted = Path(re.sub(r'[\x00-\x1f\ud800-\udfff<>:"\\|?*]', "_", Path(name).name.strip(" .")))
    for number in itertools.count(1):
        stem = (wanted.stem or "photo") + (f"-{number}" if number > 1 else "")
        path = folder / f"{stem}{wanted.suffix}"
        if not path.exists():
            write_atomically(path, data)
            break
        if path.is_file() and path.read_bytes() == data:
            break
    rows = [row for _number, row in sheet.body() if _find(folder, sheet.name_in(row)) == path]
    if not rows:
        rows.append([])
        sheet.rows += rows
    for row in rows:
        sheet.set_cards(row, path.name, cards)
    sheet.save(labels)
    return path


def _read_csv(path: Path, family: Family | None) -> list[LabelledPhoto]:
    sheet = _load_sheet(path)
    photos: dict[Path, LabelledPhoto] = {}
    for line, row in sheet.body():
        name = sheet.name_in(row)
        image = _find(path.parent, name)
        if row[0].lstrip().startswith(("#", "```")) and not image.is_file():
            continue
        if not name:
            raise LabelError.at(path, line, N_("cards are given, but no file"))
        try:
            cards = _codes(sheet.cards_in(row).strip(), family)
        except Refusal as refusal:
            raise LabelError.at(path, line, refusal.message) from None
        if image.is_relative_to(path.parent):
            name = image.relative_to(path.parent).as_posix()
        photo = photos.setdefault(image, LabelledPhoto(name, image, cards))
        if sorted(photo.cards) != sorted(cards):
            cause = N_("{name} is listed before, with other cards", name=name)
            raise LabelError.at(path, line, cause)
    return list(photos.values())


def _load_sheet(path: Path) -> _Sheet:
    text = read_text(path)
    for delimiter in ",;\t|":
        try:
            rows = list(
                csv.reader(
                    io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True
                )
            )
        except csv.Error:
            continue
        for number, row in enumerate(rows):
            cells = _plain_cells(row)
            file = next((cells.index(word) for word in _FILE_HEADINGS if word in cells), None)
            cards = next((cells.index(word) for word in _CARDS_HEADINGS if word in cells), None)
            if file is not None and cards is not None:
                return _Sheet(rows, delimiter, number, file, cards)
    raise LabelError(N_("{path}: no row has the headings file and cards", path=path))


def _plain_cells(row: list[str]) -> list[str]:
    """The cells in lower-case letters alone, without the empty ones at the end."""
    cells = [re.sub(r"[\W_]", "", cell).casefold() for cell in row]
    while cells and not cells[-1]:
        cells.pop()
    return cells


def _codes(text: str, family: Family | None) -> tuple[str, ...]:
    """Typed cards in canonical notation, in which ``7c`` is the same text for two decks."""
    if not text:
        return ()
    readings = set()
    for candidate in Family:
        try:
            codes = tuple(map(str, parse_cards(text, candidate)))
        except Refusal:
            continue
        if [code.lower() for code in codes] == re.split(r"[\s,;]+", text.lower()):
            return codes
        readings.add(codes)
    return readings.pop() if len(readings) == 1 else tuple(map(str, parse_cards(text, family)))


def _find(folder: Path, name: str) -> Path:
    """The file that a name means, where only its letter case or its accents' encoding differs."""

    def folded(text: str) -> str:
        return unicodedata.normalize("NFKC", text).casefold()

    path = folder
    try:
        for part in Path(name).parts:
            alike = [] if (path / part).exists() else list(path.iterdir())
            alike = [entry for entry in alike if folded(entry.name) == folded(part).lstrip("'")]
            path = alike[0] if len(alike) == 1 else path / part
    except (OSError, ValueError):
        return folder / name
    return path

"""``labels.csv``: reading it as spreadsheets save it, and changing it."""

from __future__ import annotations

import csv
import io
import itertools
import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from handscan.datasets.files import find_file, write_atomically
from handscan.datasets.labelled import LabelError, LabelledPhoto, read_text
from handscan.scoring.cards import Card, Family
from handscan.scoring.errors import Refusal
from handscan.scoring.messages import Messages
from handscan.scoring.notation import parse_cards

N_ = Messages("decks")

LABELS_FILE = "labels.csv"
_FILE_HEADINGS = ("file", "filename", "image", "archivo", "arquivo")
_CARDS_HEADINGS = ("cards", "cartas")
_FORMULA_STARTS = tuple("=+-@#' \t\r\n")


@dataclass
class Sheet:
    """A ``labels.csv`` cell by cell, so that a user's own columns and title survive an edit."""

    rows: list[list[str]] = field(default_factory=lambda: [["file", "cards"]])
    delimiter: str = ","
    heading: int = 0
    file_column: int = 0
    cards_column: int = 1

    @classmethod
    def of(cls, photos: Iterable[tuple[str, Sequence[Card | str]]]) -> Sheet:
        sheet = cls()
        for name, cards in photos:
            sheet.rows.append([])
            sheet.set_cards(sheet.rows[-1], name, cards)
        return sheet

    @classmethod
    def load(cls, path: Path) -> Sheet:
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
                    return cls(rows, delimiter, number, file, cards)
        raise LabelError(N_("{path}: no row has the headings file and cards", path=path))

    def headings(self) -> list[str]:
        return _plain_cells(self.rows[self.heading])

    def body(self) -> list[tuple[int, list[str]]]:
        """The rows that name photos, each with its number from 1."""
        heading = self.headings()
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
        headings = [*self.headings(), *[""] * len(row)]
        unheaded = itertools.takewhile(
            lambda column: not headings[column], range(self.cards_column + 1, len(row))
        )
        return " ".join(row[self.cards_column : self.cards_column + 1 + len(list(unheaded))])

    def set_cards(self, row: list[str], name: str, cards: Iterable[Card | str]) -> None:
        width = len(self.headings())
        row[:] = (row + [""] * width)[:width]
        row[self.file_column] = name_cell(name)
        row[self.cards_column] = " ".join(map(str, cards))

    def save(self, path: Path) -> None:
        buffer = io.StringIO()
        csv.writer(buffer, delimiter=self.delimiter, lineterminator="\n").writerows(self.rows)
        text = buffer.getvalue()
        # Without the byte order mark, Excel would garble accents.
        write_atomically(path, text.encode("ascii" if text.isascii() else "utf-8-sig"))


def name_cell(name: str) -> str:
    """``./`` names the same file, and stops a spreadsheet from taking the name for a formula."""
    return f"./{name}" if name.startswith(_FORMULA_STARTS) else name


def write_labels(folder: Path, photos: Iterable[tuple[str, Sequence[Card | str]]]) -> None:
    """Write a new ``labels.csv`` from pairs of a file's name and its cards."""
    Sheet.of(photos).save(folder / LABELS_FILE)


def update_labels(folder: Path, photos: Mapping[str, Sequence[Card | str] | None]) -> None:
    """Set these photos' cards in ``labels.csv``, which may be new. None removes a photo.

    A user's other rows and columns stay.
    """
    path = find_file(folder, LABELS_FILE)
    sheet = Sheet.load(path) if path.exists() and path.stat().st_size else Sheet()
    rows = defaultdict(list)
    for _number, row in sheet.body():
        rows[find_file(folder, sheet.name_in(row))].append(row)
    for name, cards in photos.items():
        if cards is not None and not rows[folder / name]:
            sheet.rows.append([])
            rows[folder / name].append(sheet.rows[-1])
        for row in rows[folder / name]:
            if cards is None:
                sheet.rows.remove(row)
            else:
                sheet.set_cards(row, name, cards)
    sheet.save(path)


def read_sheet(path: Path, family: Family | None = None) -> list[LabelledPhoto]:
    sheet = Sheet.load(path)
    photos: dict[Path, LabelledPhoto] = {}
    for line, row in sheet.body():
        name = sheet.name_in(row)
        image = find_file(path.parent, name)
        if row[0].lstrip().startswith(("#", "```")) and not image.is_file():
            continue
        if not name:
            raise LabelError.at(path, line, N_("cards are given, but no file"))
        try:
            cards = typed_codes(sheet.cards_in(row).strip(), family)
        except Refusal as refusal:
            raise LabelError.at(path, line, refusal.message) from None
        if image.is_relative_to(path.parent):
            name = image.relative_to(path.parent).as_posix()
        photo = photos.setdefault(image, LabelledPhoto(name, image, cards))
        if sorted(photo.cards) != sorted(cards):
            cause = N_("{name} is listed before, with other cards", name=name)
            raise LabelError.at(path, line, cause)
    return list(photos.values())


def _plain_cells(row: list[str]) -> list[str]:
    """The cells in lower-case letters alone, without the empty ones at the end."""
    cells = [re.sub(r"[\W_]", "", cell).casefold() for cell in row]
    while cells and not cells[-1]:
        cells.pop()
    return cells


def typed_codes(text: str, family: Family | None) -> tuple[str, ...]:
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

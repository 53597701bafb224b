"""The three pages of the dialog that teaches a deck."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from PIL.Image import Image
from PyQt5.QtWidgets import (
    QHBoxLayout,
    QLineEdit,
    QRadioButton,
    QScrollArea,
    QVBoxLayout,
    QWidget,
)

from handscan.api.piles import Mark
from handscan.present.language import Catalogue
from handscan.scoring.cards import Card, Family
from handscan.scoring.messages import Message
from handscan.ui import theme
from handscan.ui.images import CardArt
from handscan.ui.photo_view import PhotoView
from handscan.ui.tableau import Spot
from handscan.ui.tiles import CardTile, tile_grid
from handscan.ui.wording import family_name
from handscan.vision.learn import DECK_SIZES, Cutout, cut_cards
from handscan.vision.learn.naming import name_cards
from handscan.vision.load.photo import load_photo
from handscan.vision.pixels import Pixels
from handscan.vision.reading import FoundCard, UnreadCard

_ = Catalogue("viewer")


@dataclass(frozen=True, eq=False)
class SuitPhoto:
    """A suit's photo: the cards cut out of it, the name that each was given, and any doubts."""

    pixels: Pixels
    cutouts: Sequence[Cutout]
    marks: Sequence[Mark]
    problems: Sequence[Message]

    @classmethod
    def load(cls, path: Path, suit: Sequence[Card], number: int) -> SuitPhoto:
        pixels = load_photo(path).pixels
        cutouts = cut_cards(pixels)
        if not cutouts:
            return cls(pixels, (), (), ())
        named = name_cards(cutouts, suit, number)
        cards = {id(image): card for card, image in named.faces.items()}
        marks = [
            FoundCard(cards[id(cut.image)], 0.0 if named.doubts else 1.0, cut.outline)
            if id(cut.image) in cards
            else UnreadCard(cut.outline)
            for cut in cutouts
        ]
        return cls(pixels, cutouts, marks, named.doubts + named.notes)


class _Page(QWidget):
    def __init__(self, advice: str) -> None:
        super().__init__()
        self.column = QVBoxLayout(self)
        self.column.setContentsMargins(0, 0, 0, 0)
        self.column.setSpacing(8)
        self.column.addWidget(theme.label(advice, wrap=True))


class StartPage(_Page):
    def __init__(self, family: Family) -> None:
        super().__init__(
            _(
                "Most decks need no teaching. Teach one that has no numbers in its corners, "
                "or that is often misread."
            )
        )
        self.name = QLineEdit()
        self.name.setPlaceholderText(_("Kitchen deck"))
        self._kinds = [(each, size) for each in Family for size in DECK_SIZES[each]]
        self.kind = theme.DropDown()
        self.kind.addItems(f"{family_name(each)} ({size})" for each, size in self._kinds)
        self.kind.setCurrentIndex(self._kinds.index((family, DECK_SIZES[family][0])))
        self.from_photos = QRadioButton(_("I will photograph the cards, one suit at a time"))
        self.from_folder = QRadioButton(
            _("I have a folder with an image of each card, named like 7e.jpg or Qd.png")
        )
        self.from_photos.setChecked(True)
        for heading, *fields in (
            (_("Name"), self.name),
            (_("Kind of deck"), self.kind),
            (_("Pictures"), self.from_photos, self.from_folder),
        ):
            self.column.addSpacing(10)
            self.column.addWidget(theme.label(heading, "heading"))
            for field in fields:
                self.column.addWidget(field)
        self.name.setAccessibleName(_("Name"))
        self.kind.setAccessibleName(_("Kind of deck"))
        self.column.addStretch(1)

    def deck_kind(self) -> tuple[Family, int]:
        return self._kinds[self.kind.currentIndex()]


class SuitPage(_Page):
    def __init__(self, art: CardArt) -> None:
        super().__init__(
            _(
                "Lay these cards upright on a plain dark table, in this order, in rows from left "
                "to right, with gaps between them. Photograph them from above."
            )
        )
        self._art = art
        self._order = QWidget()
        self.view = PhotoView()
        self.view.show_notes(hint=_("No photo yet."))
        self.choose_button = theme.button(_("Choose the photo…"), picture="open")
        row = QHBoxLayout()
        row.addWidget(self.choose_button)
        row.addStretch(1)
        self.column.addWidget(self._order)
        self.column.addWidget(self.view, 1)
        self.column.addLayout(row)

    def show_suit(self, cards: Sequence[Card], photo: SuitPhoto | None) -> None:
        tiles = [CardTile(self._art, card, 52) for card in cards]
        for tile in tiles:
            tile.setEnabled(False)
        old, self._order = self._order, QWidget()
        grid = tile_grid(tiles, len(tiles))
        grid.setContentsMargins(0, 0, 0, 0)
        self._order.setLayout(grid)
        self.column.replaceWidget(old, self._order)
        old.hide()
        old.deleteLater()

        marks = photo.marks if photo else ()
        self.view.show_pixels(photo.pixels if photo else None)
        self.view.show_spots([Spot(0, number, mark) for number, mark in enumerate(marks)])


class CheckPage(_Page):
    def __init__(self) -> None:
        super().__init__(_("This is what handscan understood. Go back if a card is wrong."))
        self.view = PhotoView()
        self.problems = theme.label("", "warning", wrap=True)
        self._scroll = QScrollArea()
        self._scroll.setWidgetResizable(True)
        self._scroll.setMaximumHeight(72)
        self._scroll.setWidget(self.problems)
        self.column.addWidget(self.view, 1)
        self.column.addWidget(self._scroll)

    def show_sheet(self, sheet: Image, problems: Sequence[str]) -> None:
        self.view.show_pixels(np.asarray(sheet.convert("RGB"))[:, :, ::-1])
        self.problems.setText("\n".join(problems))
        self._scroll.setVisible(bool(problems))

"""The dialog in which a card is chosen: the best guesses first, then the whole deck."""

from __future__ import annotations

from collections.abc import Callable, Collection, Sequence
from functools import partial

from PyQt5.QtCore import Qt, pyqtSignal
from PyQt5.QtWidgets import (
    QDialog,
    QHBoxLayout,
    QLineEdit,
    QStackedWidget,
    QTabBar,
    QVBoxLayout,
    QWidget,
)

from handscan.present.cards import card_name
from handscan.present.language import Catalogue, current_language, translate
from handscan.scoring.cards import RANKS, SUITS, Card, Family, full_deck, jokers
from handscan.scoring.errors import Refusal
from handscan.scoring.notation import parse_cards
from handscan.ui import theme
from handscan.ui.images import CardArt
from handscan.ui.tiles import CardTile, tile_grid
from handscan.ui.wording import family_name

_ = Catalogue("viewer")

MOST_GUESSES = 5


class CardPicker(QDialog):
    """Emits `picked` with the chosen cards, or with none when the card is to be removed.

    Cards in `unlikely` are dimmed, but can be chosen: a photo shows what it shows.
    """

    picked = pyqtSignal(tuple)

    def __init__(
        self,
        parent: QWidget,
        art: CardArt,
        families: Sequence[Family],
        *,
        guesses: Sequence[Card] = (),
        unlikely: Collection[Card] = (),
        correcting: bool = False,
        several: bool = False,
    ) -> None:
        super().__init__(parent)
        self._art = art
        self._families = families
        self._several = several
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(_("Which card is it?") if correcting else _("Add a card"))
        column = QVBoxLayout(self)
        column.setSizeConstraint(QVBoxLayout.SizeConstraint.SetFixedSize)
        column.setContentsMargins(16, 14, 16, 14)

        self.guess_tiles = [self._tile(card, 58) for card in guesses[:MOST_GUESSES]]
        if guesses:
            column.addWidget(theme.label(_("Best guesses"), "heading"))
            column.addLayout(tile_grid(self.guess_tiles, MOST_GUESSES))
        column.addWidget(theme.label(_("All cards"), "heading"))
        self.deck_tiles: dict[Card, CardTile] = {}
        self._tabs, pages = QTabBar(), QStackedWidget()
        self._tabs.setDrawBase(False)
        for family in families:
            self._tabs.addTab(family_name(family))
            pages.addWidget(self._deck_page(family, unlikely))
        self._tabs.currentChanged.connect(pages.setCurrentIndex)
        column.addWidget(self._tabs)
        self._tabs.setVisible(len(families) > 1)
        column.addWidget(pages)

        self.entry = QLineEdit()
        example = card_name(full_deck(families[0])[6])
        self.entry.setPlaceholderText(_("Or type {example} and press Enter", example=example))
        self.entry.returnPressed.connect(self._take_typed)
        self.complaint = theme.label("", "warning", wrap=True)
        self.remove_button = theme.button(_("Remove this card"), picture="close")
        self.remove_button.clicked.connect(partial(self._finish, ()))
        cancel = theme.button(_("Cancel"))
        cancel.clicked.connect(self.reject)
        row = self._buttons = QHBoxLayout()
        row.addWidget(self.entry, 1)
        row.addWidget(self.remove_button)
        row.addWidget(cancel)
        column.addLayout(row)
        column.addWidget(self.complaint)
        self.complaint.hide()
        self.remove_button.setVisible(correcting)
        self.entry.setFocus()

    def offer(self, text: str, do: Callable[[], None]) -> None:
        """Add a button that does something else with the card, and closes the dialog."""
        button = theme.button(text)
        button.setObjectName("offer")
        button.clicked.connect(self.reject)
        button.clicked.connect(lambda _checked: do())
        self._buttons.insertWidget(1, button)

    def _deck_page(self, family: Family, unlikely: Collection[Card]) -> QWidget:
        """A row per suit; Red7's seven suits lie two to a row, to fit a laptop's screen."""
        cards = full_deck(family)
        columns = len(RANKS[family]) * (1 if len(SUITS[family]) <= 4 else 2)
        tiles = [self._tile(card, 48, dimmed=card in unlikely) for card in cards]
        grid = tile_grid(tiles, columns)
        for joker in jokers(family):
            tiles.append(self._tile(joker, 48, dimmed=joker in unlikely))
            grid.addWidget(tiles[-1], len(SUITS[family]) - 1, columns, Qt.AlignmentFlag.AlignLeft)
        self.deck_tiles.update({tile.card: tile for tile in tiles if tile.card})
        grid.setContentsMargins(0, 0, 0, 0)
        page = QWidget()
        page.setLayout(grid)
        return page

    def _tile(self, card: Card, width: int, *, dimmed: bool = False) -> CardTile:
        tile = CardTile(self._art, card, width, dimmed=dimmed)
        tile.clicked.connect(partial(self._finish, (card,)))
        return tile

    def _take_typed(self) -> None:
        family = self._families[self._tabs.currentIndex()]
        try:
            cards = parse_cards(self.entry.text(), family, language=current_language())
        except Refusal as refusal:
            self._complain(translate(refusal.message))
            return
        if len(cards) > 1 and not self._several:
            self._complain(_("Type just one card."))
        elif cards:
            self._finish(cards)

    def _complain(self, text: str) -> None:
        self.complaint.setText(text)
        self.complaint.show()

    def _finish(self, cards: tuple[Card, ...], *unused: object) -> None:
        self.picked.emit(cards)
        self.accept()

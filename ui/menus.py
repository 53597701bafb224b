"""The menus, and with them the keyboard shortcuts."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import partial
from typing import Protocol

from PyQt5.QtGui import QKeySequence
from PyQt5.QtWidgets import QAction, QActionGroup, QMenu, QMenuBar, QWidget

from handscan.datasets.learnt import list_decks
from handscan.present.language import Catalogue, current_language
from handscan.scoring.cards import Family
from handscan.scoring.registry import GAMES
from handscan.ui.files import save_annotated, save_labelled
from handscan.ui.panel import Panel
from handscan.ui.session import Session
from handscan.ui.wording import family_name, game_name

_ = Catalogue("viewer")

_LANGUAGE_NAMES = {"en": "English", "es": "Español", "pt": "Português"}
_CAMERAS = 4

_Choice = tuple[str, bool, Callable[[], object]]
"""A menu entry's text, whether it is the current choice, and how to make it so."""


class Commands(Protocol):
    """What the menus ask of their window."""

    session: Session
    panel: Panel

    def ask_file(self) -> None: ...
    def paste(self) -> None: ...
    def toggle_camera(self) -> None: ...
    def use_camera(self, number: int) -> None: ...
    def press_enter(self) -> None: ...
    def teach(self) -> None: ...
    def speak(self, language: str) -> None: ...


class Menus(QMenuBar):
    def __init__(self, parent: QWidget, window: Commands) -> None:
        super().__init__()
        self._window = window
        self.named: dict[str, QAction] = {}
        session, add = window.session, self._add

        menu = self._menu(_("&Picture"))
        add(menu, "deal", _("New hand"), session.deal, "Ctrl+N")
        add(menu, "open", _("Open a photo or video…"), window.ask_file, "Ctrl+O")
        add(menu, "paste", _("Paste"), window.paste, "Ctrl+V")
        add(menu, "camera", _("Start or stop the camera"), window.toggle_camera, "Ctrl+K")
        add(menu, "count", _("Count a pile as it is dealt"), session.toggle_counting, "Ctrl+P")
        self.named["count"].setCheckable(True)
        self.cameras = self._choices(QMenu(_("Camera"), menu), self._cameras)
        menu.addMenu(self.cameras)
        menu.addSeparator()
        annotated, labelled = (
            partial(it, parent, session) for it in (save_annotated, save_labelled)
        )
        add(menu, "annotated", _("Save the annotated picture…"), annotated, "Ctrl+S")
        add(menu, "labelled", _("Save the photo with its labels…"), labelled, "Ctrl+L")
        menu.addSeparator()
        add(menu, "quit", _("Quit"), parent.close, "Ctrl+Q")

        menu = self._menu(_("&Cards"))
        add(menu, "read", _("Read the picture"), window.press_enter, "Return", "Enter")
        again = partial(session.read_again, keep_corrections=False)
        add(menu, "again", _("Read again, without my corrections"), again, "F5")
        add(menu, "add", _("Add a card…"), window.panel.ask_cards, "Ctrl+I")
        add(menu, "undo", _("Undo"), session.undo, "Ctrl+Z")

        menu = self._menu(_("&Game"))
        for number, game in enumerate(GAMES.values(), 1):
            keys = [f"Ctrl+{number % 10}"] if number <= 10 else []
            add(menu, game.name, game_name(game), partial(self._play, game.name), *keys)

        menu = self._menu(_("&Deck"))
        self.decks = self._choices(QMenu(_("Read and deal with"), menu), self._decks)
        menu.addMenu(self.decks)
        add(menu, "teach", _("Teach a deck…"), window.teach, "Ctrl+T")

        self.languages = self._choices(self._menu(_("&Language")), self._languages)

    def refresh(self) -> None:
        session = self._window.session
        found = session.tableau.find(session.shown)
        is_read = found is not None and found[2].marks is not None
        is_one_photo = is_read and not session.shows_a_count
        self.named["annotated"].setEnabled(is_read)
        self.named["labelled"].setEnabled(is_one_photo)
        self.named["again"].setEnabled(is_one_photo and session.feed is None)
        self.named["count"].setChecked(session.counting)
        self.named["add"].setEnabled(not session.tableau.unread_pictures())
        self.named["undo"].setEnabled(session.can_undo)

    def _menu(self, title: str) -> QMenu:
        menu = QMenu(title, self)
        self.addMenu(menu)
        return menu

    def _add(self, menu: QMenu, name: str, text: str, do: Callable[[], object], *keys: str) -> None:
        action = self.named[name] = QAction(text, menu)
        action.setShortcuts([QKeySequence(key) for key in keys])
        action.setAutoRepeat(name == "undo")
        action.triggered.connect(partial(_trigger, do))
        menu.addAction(action)

    def _choices(self, menu: QMenu, choices: Callable[[], Iterable[_Choice]]) -> QMenu:
        """Fill `menu` anew whenever it opens."""
        group = QActionGroup(menu)

        def fill() -> None:
            menu.clear()
            for text, current, choose in choices():
                action = QAction(text.replace("&", "&&"), menu)
                action.setActionGroup(group)
                action.setCheckable(True)
                action.setChecked(current)
                action.triggered.connect(partial(_trigger, choose))
                menu.addAction(action)

        fill()
        menu.aboutToShow.connect(fill)
        return menu

    def _play(self, game: str) -> None:
        if game != self._window.session.tableau.game.name:
            self._window.session.choose_rules(game)

    def _cameras(self) -> Iterable[_Choice]:
        for number in range(_CAMERAS):
            current = number == self._window.session.settings.camera
            name = _("Camera {number}", number=number + 1)
            yield name, current, partial(self._window.use_camera, number)

    def _decks(self) -> Iterable[_Choice]:
        session = self._window.session
        choices: list[tuple[str, Family | None, str]] = [(_("Any deck"), None, "")]
        choices += [(family_name(family), family, "") for family in Family]
        choices += [(deck.name, deck.family, deck.name) for deck in list_decks() if deck.family]
        for text, family, deck in choices:
            current = (family or "", deck) == (session.settings.family, session.settings.deck)
            yield text, current, partial(session.choose_deck, family, deck)

    def _languages(self) -> Iterable[_Choice]:
        for code, name in _LANGUAGE_NAMES.items():
            yield name, code == current_language(), partial(self._window.speak, code)


def _trigger(do: Callable[[], object], checked: bool) -> None:
    do()

"""The guided dialog that teaches handscan a deck."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TypeVar

from PIL.Image import Image
from PyQt5.QtCore import Qt
from PyQt5.QtWidgets import QDialog, QHBoxLayout, QStackedWidget, QVBoxLayout, QWidget

from handscan.datasets.learnt import check_name, is_taken, save_deck
from handscan.present.deck_sheet import deck_sheet
from handscan.present.language import Catalogue, translate
from handscan.scoring.cards import Card
from handscan.ui import theme
from handscan.ui.appraisal import sentence
from handscan.ui.files import ask_folder, ask_photo
from handscan.ui.images import CardArt
from handscan.ui.session import Session
from handscan.ui.teach_pages import CheckPage, StartPage, SuitPage, SuitPhoto
from handscan.ui.worker import describe_error
from handscan.vision.learn import (
    Lesson,
    learn_from_cutouts,
    learn_from_folder,
    suits_to_learn,
)

_ = Catalogue("viewer")
T = TypeVar("T")


class TeachDialog(QDialog):
    """Name the deck; give a photo of each suit, or a folder; check the result; save it."""

    def __init__(self, parent: QWidget, session: Session, art: CardArt) -> None:
        super().__init__(parent)
        self._session = session
        self._suits: Sequence[Sequence[Card]] = ()
        self._photos: dict[int, SuitPhoto] = {}
        self._suit = 0
        self._name = ""
        self._lesson: Lesson | None = None
        self._from_folder = False
        self._closed = False
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(_("Teach a deck"))
        self.resize(860, 640)

        self.title = theme.label("", "title")
        self.start = StartPage(session.tableau.rule_set.families[0])
        self.suit = SuitPage(art)
        self.check = CheckPage()
        self.suit.choose_button.clicked.connect(self._ask_photo)
        self.pages = QStackedWidget()
        for page in (self.start, self.suit, self.check):
            self.pages.addWidget(page)
        self.status = theme.label(wrap=True)
        cancel = theme.button(_("Cancel"))
        cancel.clicked.connect(self.reject)
        self.back_button = theme.button(_("Back"))
        self.back_button.clicked.connect(self._back)
        self.next_button = theme.button("", "primary")
        self.next_button.setDefault(True)
        self.next_button.setMinimumWidth(120)
        self.next_button.clicked.connect(self._next)

        row = QHBoxLayout()
        row.addWidget(cancel)
        row.addStretch(1)
        row.addWidget(self.back_button)
        row.addWidget(self.next_button)
        column = QVBoxLayout(self)
        column.setContentsMargins(22, 18, 22, 18)
        column.setSpacing(10)
        column.addWidget(self.title)
        column.addWidget(self.pages, 1)
        column.addWidget(self.status)
        column.addLayout(row)
        self._show_start()

    def done(self, result: int) -> None:
        self._closed = True
        super().done(result)

    def _next(self) -> None:
        page = self.pages.currentWidget()
        if page is self.start:
            self._begin()
        elif page is self.check:
            self._save()
        elif self._suit + 1 < len(self._suits):
            self._show_suit(self._suit + 1)
        else:
            photos = [self._photos.get(number) for number in range(len(self._suits))]
            cutouts = [photo.cutouts if photo else () for photo in photos]
            family, size = self.start.deck_kind()
            self._learn(partial(learn_from_cutouts, self._name, family, cutouts, size))

    def _back(self) -> None:
        if self.pages.currentWidget() is self.check and not self._from_folder:
            self._show_suit(self._suit)
        elif self.pages.currentWidget() is self.suit and self._suit > 0:
            self._show_suit(self._suit - 1)
        else:
            self._show_start()

    def _begin(self) -> None:
        try:
            self._name = check_name(self.start.name.text())
        except ValueError as error:
            self._say(sentence(describe_error(error)), "warning")
            return
        family, size = self.start.deck_kind()
        self._from_folder = self.start.from_folder.isChecked()
        if self._from_folder:
            learn = partial(learn_from_folder, self._name, family=family)
            ask_folder(
                self,
                _("Folder of card images"),
                self._session.settings.photo_folder,
                lambda folder: self._learn(partial(learn, folder)),
            )
            return
        if (suits := suits_to_learn(family, size)) != self._suits:
            self._suits, self._photos = suits, {}
        self._show_suit(0)

    def _ask_photo(self) -> None:
        cut = partial(SuitPhoto.load, suit=self._suits[self._suit], number=self._suit + 1)

        def keep(photo: SuitPhoto) -> None:
            self._photos[self._suit] = photo
            self._show_suit(self._suit)

        ask_photo(self, self._session.settings, lambda path: self._work(partial(cut, path), keep))

    def _learn(self, learn: Callable[[], Lesson]) -> None:
        def show(lesson: Lesson, sheet: Image) -> None:
            self._lesson = lesson
            self.check.show_sheet(sheet, [translate(each) for each in lesson.problems])
            taken = is_taken(self._name)
            action = _("Replace the deck") if taken else _("Save the deck")
            self._turn_to(self.check, _("Is every card in its place?"), action)
            self.next_button.setEnabled(bool(lesson.deck.faces))
            if taken:
                self._say(_("You already have a deck called {name}.", name=self._name), "warning")

        def job() -> tuple[Lesson, Image]:
            lesson = learn()
            return lesson, deck_sheet(lesson)

        self._work(job, lambda result: show(*result))

    def _save(self) -> None:
        def saved(path: Path) -> None:
            self.accept()
            self._session.deck_learnt(self._name)

        if self._lesson is not None:
            self._work(partial(save_deck, self._lesson.deck, replace=True), saved)

    def _show_start(self) -> None:
        self._turn_to(self.start, _("Teach a deck"), _("Next"))
        self.start.name.setFocus()

    def _show_suit(self, number: int) -> None:
        self._suit = number
        cards, photo = self._suits[number], self._photos.get(number)
        self.suit.show_suit(cards, photo)
        title = _("Photo {number} of {count}", number=number + 1, count=len(self._suits))
        self._turn_to(self.suit, title, _("Next") if photo else _("Skip this suit"))
        if photo and photo.problems:
            self._say(" ".join(map(translate, photo.problems)), "warning")
        elif photo and len(photo.cutouts) == len(cards):
            self._say(_("All {count} cards were found.", count=len(cards)), "good")
        elif photo:
            text = _(
                "Cards found: {found}, not {count}. Leave gaps between them, on a plain dark "
                "table, and take the photo again.",
                found=len(photo.cutouts),
                count=len(cards),
            )
            self._say(text, "warning")

    def _turn_to(self, page: QWidget, title: str, action: str) -> None:
        self.pages.setCurrentWidget(page)
        self.title.setText(title)
        self.next_button.setText(action)
        self.next_button.setEnabled(True)
        self.next_button.setAccessibleName(action)
        self.back_button.setVisible(page is not self.start)
        self._say("", "")

    def _say(self, text: str, role: str) -> None:
        self.status.setText(text)
        theme.set_role(self.status, role)

    def _work(self, job: Callable[[], T], then: Callable[[T], None]) -> None:
        """Do `job` off the window's thread, with the pages held still meanwhile."""

        def hold(held: bool) -> None:
            for widget in (self.pages, self.back_button, self.next_button):
                widget.setEnabled(not held)

        def done(result: T) -> None:
            if not self._closed:
                hold(False)
                then(result)

        def failed(reason: str) -> None:
            if not self._closed:
                hold(False)
                self._say(sentence(reason), "warning")

        hold(True)
        self._say(_("One moment…"), "muted")
        self._session.worker.run(job, done, failed)

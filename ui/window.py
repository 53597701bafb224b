"""The viewer's window."""

from __future__ import annotations

import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path

from PyQt5.QtCore import QByteArray, QLibraryInfo, QMimeData, QSize, Qt, QTranslator
from PyQt5.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QImage
from PyQt5.QtWidgets import (
    QAbstractButton,
    QApplication,
    QFrame,
    QGridLayout,
    QHBoxLayout,
    QMainWindow,
    QMessageBox,
    QPushButton,
    QWidget,
)

from handscan.present.language import Catalogue, current_language, set_language
from handscan.ui import theme
from handscan.ui.appraisal import Appraisal, appraise
from handscan.ui.files import ask_photo
from handscan.ui.images import CardArt, to_pillow
from handscan.ui.menus import Menus
from handscan.ui.panel import Panel
from handscan.ui.session import Session
from handscan.ui.settings import Settings, save_settings
from handscan.ui.stage import Stage
from handscan.ui.tableau import Tableau
from handscan.ui.teach import TeachDialog
from handscan.ui.worker import describe_error
from handscan.vision.pixels import Pixels

_ = Catalogue("viewer")

_FIRST_SIZE = QSize(1200, 760)
_QT_CATALOGUES = {"es": "qtbase_es", "pt": "qtbase_pt_BR"}


class Window(QMainWindow):
    """Shows a `Session`. Its widgets hold no state, and are made anew for a new language."""

    def __init__(self, settings: Settings) -> None:
        super().__init__()
        theme.apply_theme()
        self.session = Session(settings, self)
        self.art = CardArt(self)
        self.appraisal = Appraisal()
        self._appraised: Tableau | None = None
        self._qt_words = QTranslator(self)
        self.setWindowTitle("handscan")
        self.setWindowIcon(theme.icon("cards", theme.GOLD))
        self.setAcceptDrops(True)
        self._build()
        if not self.restoreGeometry(
            QByteArray.fromBase64(settings.geometry.encode("ascii", "ignore"))
        ):
            screen = self.screen()
            room = screen.availableSize() * 0.94 if screen else _FIRST_SIZE
            self.resize(_FIRST_SIZE.boundedTo(room))
        self.session.changed.connect(self._refresh)
        self.session.worker.busy_changed.connect(self._refresh)
        self.session.noticed.connect(self._tell)
        self.session.frame_shown.connect(self._show_frame)

    def ask_file(self) -> None:
        ask_photo(self, self.session.settings, self._open, videos=True)

    def paste(self) -> None:
        clipboard = QApplication.clipboard()
        self._take(clipboard.mimeData() if clipboard else None)

    def toggle_camera(self) -> None:
        if self.session.feed:
            self.session.stop_feed()
        else:
            self.use_camera(self.session.settings.camera)

    def use_camera(self, number: int) -> None:
        self.session.settings.camera = number
        self._keeping_a_pile(partial(self.session.watch, number))

    def press_enter(self) -> None:
        """Enter presses the button that Tab has reached, or else the main one."""
        focused = self.focusWidget()
        (focused if isinstance(focused, QAbstractButton) else self.panel.main_button).click()

    def teach(self) -> None:
        self.session.stop_feed()
        TeachDialog(self, self.session, self.art).open()

    def speak(self, language: str) -> None:
        self.session.settings.language = language
        set_language(language)
        self._build()

    def dragEnterEvent(self, event: QDragEnterEvent | None) -> None:
        data = event.mimeData() if event else None
        if event and data and (data.hasUrls() or data.hasImage()):
            event.setDropAction(Qt.DropAction.CopyAction)  # a move would delete the player's file
            event.accept()

    def dropEvent(self, event: QDropEvent | None) -> None:
        if event:
            self._take(event.mimeData())
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()

    def closeEvent(self, event: QCloseEvent | None) -> None:
        self.hide()
        self.session.close()
        self.art.worker.close()
        self.session.settings.geometry = self.saveGeometry().toBase64().data().decode()
        try:
            save_settings(self.session.settings)
        except OSError as error:
            text = _("The settings were not saved: {reason}", reason=describe_error(error))
            print(f"handscan: {text}", file=sys.stderr)
        super().closeEvent(event)

    def _build(self) -> None:
        QApplication.removeTranslator(self._qt_words)
        folder = QLibraryInfo.location(QLibraryInfo.LibraryLocation.TranslationsPath)
        if (name := _QT_CATALOGUES.get(current_language())) and self._qt_words.load(name, folder):
            QApplication.installTranslator(self._qt_words)

        self.stage = Stage(self.session)
        self.panel = Panel(self.session, self.art)
        self.menus = Menus(self, self)
        self.stage.view.spot_clicked.connect(self.panel.ask_correction)
        self.stage.view.blank_clicked.connect(self._add_card_at)
        centre = QWidget()
        grid = QGridLayout(centre)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setSpacing(0)
        grid.addWidget(self._button_bar(), 0, 0)
        grid.addWidget(self.stage, 1, 0)
        grid.addWidget(self.panel, 0, 1, 2, 1)
        grid.setRowStretch(1, 1)
        self.setMenuBar(self.menus)
        self.setCentralWidget(centre)
        self.stage.view.setFocus()
        self._appraised = None
        self._refresh()

    def _button_bar(self) -> QFrame:
        bar = QFrame()
        bar.setObjectName("bar")
        row = QHBoxLayout(bar)
        row.setContentsMargins(14, 8, 14, 8)
        self.buttons: dict[str, QPushButton] = {}
        for name, text, picture in (
            ("deal", _("New hand"), "cards"),
            ("open", _("Open"), "open"),
            ("paste", _("Paste"), "paste"),
            ("camera", _("Camera"), "camera"),
            ("count", _("Count"), "pile"),
            ("undo", _("Undo"), "undo"),
            ("annotated", _("Save"), "save"),
        ):
            action = self.menus.named[name]
            keys = action.shortcut()
            tip = f"{action.text().rstrip('…')} ({keys.toString(keys.SequenceFormat.NativeText)})"
            self.buttons[name] = theme.button(text, picture=picture, tip=tip)
            self.buttons[name].clicked.connect(action.trigger)
            row.addWidget(self.buttons[name])
        self.buttons["count"].setCheckable(True)
        row.insertStretch(5, 1)
        return bar

    def _refresh(self) -> None:
        if self._appraised is not self.session.tableau:
            self._appraised, self.appraisal = self.session.tableau, appraise(self.session.tableau)
        self.stage.refresh(self.appraisal)
        self.panel.refresh(self.appraisal)
        self.menus.refresh()
        for name, button in self.buttons.items():
            button.setEnabled(self.menus.named[name].isEnabled())
        self.buttons["camera"].setText(" " + (_("Stop") if self.session.feed else _("Camera")))
        self.buttons["count"].setChecked(self.session.counting)
        busy = self.session.worker.busy
        self.setCursor(Qt.CursorShape.BusyCursor if busy else Qt.CursorShape.ArrowCursor)

    def _tell(self, text: str, is_error: bool) -> None:
        self.stage.notice.tell(text, is_error)

    def _show_frame(self, frame: Pixels) -> None:
        self.stage.view.show_pixels(frame)

    def _add_card_at(self, x: float, y: float) -> None:
        found = self.session.tableau.find(self.session.shown)
        if found and found[2].marks is not None:
            self.panel.ask_cards(found[0], (x, y))

    def _open(self, path: Path) -> None:
        self._keeping_a_pile(partial(self.session.open, path))

    def _keeping_a_pile(self, take: Callable[..., None]) -> None:
        """Take a new picture. Only the player knows whether it shows more of the same pile."""
        self.session.stop_feed()
        if not self.session.holds_a_pile:
            take()
            return
        question = _("Is this more of the same pile? So far: {count}.", count=self.session.count())
        box = QMessageBox(QMessageBox.Icon.Question, "handscan", question, parent=self)
        box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        for text, adding in ((_("Add to them"), True), (_("Start anew"), False)):
            button = theme.button(text)
            button.clicked.connect(lambda _checked, adding=adding: take(adding=adding))
            box.addButton(button, QMessageBox.ButtonRole.AcceptRole)
        box.addButton(_("Cancel"), QMessageBox.ButtonRole.RejectRole)
        box.open()

    def _take(self, data: QMimeData | None) -> None:
        """Open what was dropped or pasted: a file, or a picture. An address is never fetched."""
        urls = data.urls() if data else []
        paths = [Path(url.toLocalFile()) for url in urls if url.isLocalFile()]
        image = QImage(data.imageData()) if data and not paths and data.hasImage() else QImage()
        if paths:
            self._open(paths[0])
            if len(paths) > 1:
                text = _(
                    "Only {name} was opened. For a pile in several photos, use Add a photo.",
                    name=paths[0].name,
                )
                self._tell(text, False)
        elif not image.isNull():
            self._keeping_a_pile(partial(self.session.take, to_pillow(image), "pasted.png"))
        else:
            self._tell(_("That is neither a picture nor a file on this computer."), True)

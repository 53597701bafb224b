"""Uses the window as a player does: with the mouse, the keyboard and the real dialogs."""

import cv2
import numpy as np
from PIL import Image
from PyQt5.QtCore import QEvent, Qt
from PyQt5.QtWidgets import QApplication, QDialog, QFileDialog, QLineEdit, QMessageBox, QWidget

from handscan.datasets.builtin import builtin_deck
from handscan.scoring.cards import Family
from handscan.scoring.notation import parse_cards
from handscan.ui.picker import CardPicker

PATIENCE = 60_000


def picture_of(cards, family=Family.SPANISH):
    """Up to three cards, easy to read: the recogniser has tests of its own."""
    table = Image.new("RGB", (960, 720), (30, 82, 54))
    for number, card in enumerate(parse_cards(cards, family)):
        face = builtin_deck(family).faces[card].convert("RGBA")
        face = face.resize((230, face.height * 230 // face.width), Image.LANCZOS)
        face = face.rotate(5 - 4 * number, Image.BICUBIC, expand=True)
        table.paste(face, (55 + 295 * number, 170), face)
    return cv2.cvtColor(np.asarray(table), cv2.COLOR_RGB2BGR)


def save_picture(path, cards, family=Family.SPANISH):
    path.write_bytes(cv2.imencode(".jpg", picture_of(cards, family))[1].tobytes())
    return path


class Driver:
    def __init__(self, qtbot, window):
        self.qtbot = qtbot
        self.window = window
        self.session = window.session

    def settle(self):
        self.qtbot.waitUntil(lambda: not self.session.worker.busy, timeout=PATIENCE)
        QApplication.sendPostedEvents(None, QEvent.DeferredDelete)
        QApplication.processEvents()

    def click(self, target):
        """Click a widget, a button of the bar, or a named part of the panel."""
        if isinstance(target, str):
            target = self.window.buttons.get(target) or self.named(target)[0]
        assert target.isVisible() and target.isEnabled()
        self.qtbot.mouseClick(target, Qt.LeftButton)
        self.settle()

    def press_main_button(self):
        self.click(self.window.panel.main_button)

    def press(self, key, modifier=Qt.NoModifier):
        self.window.activateWindow()
        self.qtbot.waitUntil(self.window.isActiveWindow)
        self.qtbot.keyClick(self.window.focusWidget() or self.window, key, modifier)
        self.settle()

    def select(self, box, text):
        self.qtbot.keyClick(box, Qt.Key_Space)
        view = box.view()
        view.setCurrentIndex(view.model().index(box.findText(text), 0))
        self.qtbot.keyClick(view, Qt.Key_Return)
        assert box.currentText() == text
        self.settle()

    def play(self, game, rules=None):
        self.select(self.window.panel.game_box, game)
        if rules:
            self.select(self.window.panel.rules_box, rules)

    def choose_in_menu(self, menu, text):
        menu.aboutToShow.emit()
        next(action for action in menu.actions() if action.text() == text).trigger()
        self.settle()

    def named(self, name):
        return self.window.panel.slots.findChildren(QWidget, name)

    def dialog(self, kind):
        (shown,) = [each for each in self.window.findChildren(kind) if each.isVisible()]
        return shown

    def has_dialog(self):
        return any(each.isVisible() for each in self.window.findChildren(QDialog))

    def answer_file_dialog(self, path):
        dialog = self.dialog(QFileDialog)
        dialog.findChild(QLineEdit, "fileNameEdit").setText(str(path))
        dialog.accept()
        self.settle()

    def answer(self, text):
        self.click(next(each for each in self.dialog(QMessageBox).buttons() if each.text() == text))

    def open(self, path):
        self.click("open")
        self.answer_file_dialog(path)

    def pick(self, code):
        tiles = self.dialog(CardPicker).deck_tiles
        self.click(next(t for card, t in tiles.items() if str(card) == code and t.isVisible()))

    def type_cards(self, text):
        entry = self.dialog(CardPicker).entry
        entry.setText(text)
        self.qtbot.keyClick(entry, Qt.Key_Return)
        self.settle()

    def add(self, zone, text):
        self.click(f"add:{zone}")
        self.type_cards(text)

    def tile(self, code, zone="cards:0"):
        return next(tile for tile in self.named(f"card:{zone}") if str(tile.card) == code)

    def cards(self, zone="cards:0"):
        return sorted(str(tile.card) for tile in self.named(f"card:{zone}"))

    @property
    def headline(self):
        label = self.window.panel.score.headline
        return label.text() if label.isVisible() else None

    @property
    def advice(self):
        label = self.window.panel.score.advice
        return label.text() if label.isVisible() else None

    @property
    def explanation(self):
        return self.window.panel.score.explanation.toPlainText()

    @property
    def notice(self):
        notice = self.window.stage.notice
        return notice.label.text() if notice.isVisible() else None

"""Run as a program: starts ``handscan view``, presses the main button, and prints what it saw."""

import json
import sys

import cv2  # first, as its own Qt plugins would then be the ones that are found
from PyQt5.QtCore import Qt, QTimer
from PyQt5.QtTest import QTest
from PyQt5.QtWidgets import QApplication

from handscan.cli import run
from handscan.ui.window import Window


class WatchedWindow(Window):
    def show(self):
        super().show()
        self.timer = QTimer(self, interval=100, timeout=self.play)
        self.timer.start()

    def play(self):
        if self.session.worker.busy or not self.windowHandle().isExposed():
            return
        if self.session.tableau.unread_pictures():
            QTest.mouseClick(self.panel.main_button, Qt.LeftButton)
            return
        self.timer.stop()
        seen = {
            "platform": QApplication.platformName(),
            "opencv": cv2.__version__,
            "title": self.windowTitle(),
            "pixel_ratio": self.grab().width() / self.width(),
            "button": self.buttons["deal"].text().strip(),
            "cards": len(self.stage.view.spots),
            "headline": self.stage.view.banner[0],
        }
        print(json.dumps(seen))
        self.close()


if __name__ == "__main__":
    sys.modules[Window.__module__].Window = WatchedWindow
    sys.exit(run(["view", *sys.argv[1:]]))

"""Pictures in Qt's form, and the cards' small pictures."""

from __future__ import annotations

from functools import partial

import numpy as np
from PIL import Image
from PyQt5.QtCore import QObject, QSize, Qt, pyqtSignal
from PyQt5.QtGui import QImage, QPixmap

from handscan.datasets.builtin import builtin_deck
from handscan.scoring.cards import Card
from handscan.ui.worker import Worker
from handscan.vision.pixels import Pixels


def from_pixels(pixels: Pixels) -> QImage:
    height, width = pixels.shape[:2]
    data = pixels.tobytes()
    image = QImage(data, width, height, 3 * width, QImage.Format.Format_BGR888)
    return image.convertToFormat(QImage.Format.Format_RGB32)


def from_pillow(image: Image.Image) -> QImage:
    return from_pixels(np.asarray(image.convert("RGB"))[:, :, ::-1])


def to_pillow(image: QImage) -> Image.Image:
    rgba = image.convertToFormat(QImage.Format.Format_RGBA8888)
    bits = rgba.constBits()
    assert bits is not None
    return Image.frombytes("RGBA", (rgba.width(), rgba.height()), bits.asstring(rgba.sizeInBytes()))


def smoothly_scaled(image: QImage, size: QSize) -> QPixmap:
    ratio, smooth = Qt.AspectRatioMode.IgnoreAspectRatio, Qt.TransformationMode.SmoothTransformation
    return QPixmap.fromImage(image.scaled(size, ratio, smooth))


class CardArt(QObject):
    """The built-in decks' faces, drawn in the background as they are first wanted."""

    arrived = pyqtSignal()

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.worker = Worker(self)
        self._faces: dict[Card, QImage | None] = {}
        self._scaled: dict[tuple[Card, int, int], QPixmap] = {}

    def face(self, card: Card, size: QSize) -> QPixmap | None:
        """The face in device pixels, or None until `arrived` tells of it."""
        if card not in self._faces:
            self._faces[card] = None
            self.worker.run(
                lambda: from_pillow(builtin_deck(card.family).faces[card]),
                partial(self._keep, card),
                lambda reason: None,  # the tile goes on showing the card's name
            )
        if (image := self._faces[card]) is None:
            return None
        key = card, size.width(), size.height()
        if key not in self._scaled:
            self._scaled[key] = smoothly_scaled(image, size)
        return self._scaled[key]

    def _keep(self, card: Card, image: QImage) -> None:
        self._faces[card] = image
        self.arrived.emit()

"""Cards as small pictures that can be clicked."""

from __future__ import annotations

from collections.abc import Sequence

from PyQt5.QtCore import QRectF, QSize, Qt, pyqtSignal
from PyQt5.QtGui import QColor, QKeyEvent, QPainter, QPainterPath, QPaintEvent, QPen
from PyQt5.QtWidgets import QAbstractButton, QGridLayout, QPushButton

from handscan.present.cards import card_name
from handscan.present.language import Catalogue
from handscan.scoring.card_names import index_of
from handscan.scoring.cards import Card
from handscan.ui import theme
from handscan.ui.images import CardArt

_ = Catalogue("viewer")

_MARGIN = 3
_CAPTION = 17
_HEIGHT_PER_WIDTH = 1.5


class CardTile(QAbstractButton):
    """A card with its index below. With no card it shows `sign`: an unread card, or a plus."""

    removed = pyqtSignal()

    def __init__(
        self,
        art: CardArt,
        card: Card | None,
        width: int,
        *,
        sign: str = "?",
        doubt: bool = False,
        dimmed: bool = False,
    ) -> None:
        super().__init__()
        self.card = card
        self.doubt = doubt
        self.remove_button: QPushButton | None = None
        self._art = art
        self._sign = sign
        self._dimmed = dimmed
        self._face = QRectF(_MARGIN, _MARGIN, width, round(width * _HEIGHT_PER_WIDTH))
        self.setFixedSize(width + 2 * _MARGIN, int(self._face.height()) + 2 * _MARGIN + _CAPTION)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.describe(card_name(card) if card else _("Unread card"))
        art.arrived.connect(self.update)

    def describe(self, text: str) -> None:
        self.setToolTip(text)
        self.setAccessibleName(text)

    def make_removable(self) -> None:
        """Add a cross in the corner; the Delete key does the same."""
        cross = self.remove_button = theme.button("", picture="close", tip=_("Remove this card"))
        cross.setParent(self)
        cross.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        cross.setStyleSheet("QPushButton { padding: 0; border-radius: 9px; }")
        cross.setIconSize(QSize(10, 10))
        cross.setGeometry(self.width() - 18, 0, 18, 18)
        cross.clicked.connect(self.removed)

    def keyPressEvent(self, event: QKeyEvent | None) -> None:
        key = event.key() if event else None
        if key in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace):
            self.removed.emit()
        elif key in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.click()
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent | None) -> None:
        lit = self.underMouse() or self.hasFocus()
        alarm = (theme.UNSURE if self.card else theme.UNREAD) if self.doubt else None
        shape = QPainterPath()
        shape.addRoundedRect(self._face, self._face.width() / 14, self._face.width() / 14)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setOpacity(0.4 if self._dimmed and not lit else 1.0)
            if self.card is None:
                colour = QColor(theme.FOCUS if lit else alarm or theme.MUTED)
                painter.strokePath(shape, QPen(colour, 2 if alarm else 1.2, Qt.PenStyle.DashLine))
                self._write(painter, self._face, self._sign, colour, int(self._face.width() / 2))
                return
            self._paint_face(painter, self.card, shape)
            if lit or alarm:
                painter.strokePath(shape, QPen(QColor(theme.FOCUS if lit else alarm), 4))
            below = QRectF(0, self.height() - _CAPTION, self.width(), _CAPTION)
            name = index_of(self.card) + (" ?" if self.doubt else "")
            self._write(painter, below, name, QColor(alarm or theme.TEXT), 13)

    def _paint_face(self, painter: QPainter, card: Card, shape: QPainterPath) -> None:
        painter.fillPath(shape, QColor(theme.TEXT))
        face = self._art.face(card, (self._face.size() * self.devicePixelRatioF()).toSize())
        if face is None:
            self._write(painter, self._face, index_of(card), QColor(theme.NIGHT), self.width() // 3)
            return
        painter.save()
        painter.setClipPath(shape)
        painter.drawPixmap(self._face, face, QRectF(face.rect()))
        painter.restore()

    @staticmethod
    def _write(painter: QPainter, box: QRectF, text: str, colour: QColor, size: int) -> None:
        painter.setPen(colour)
        painter.setFont(theme.font(size, bold=True))
        painter.drawText(box, Qt.AlignmentFlag.AlignCenter, text)


def tile_grid(tiles: Sequence[CardTile], columns: int) -> QGridLayout:
    """Tiles in rows, packed to the left."""
    grid = QGridLayout()
    grid.setSpacing(2)
    for number, tile in enumerate(tiles):
        grid.addWidget(tile, *divmod(number, columns))
    grid.setColumnStretch(columns, 1)
    return grid

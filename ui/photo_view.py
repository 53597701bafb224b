"""The picture, with the cards' outlines and names and the score drawn over it."""

from __future__ import annotations

from collections.abc import Sequence

from PyQt5.QtCore import QLineF, QPointF, QRectF, QSize, QSizeF, Qt, pyqtSignal
from PyQt5.QtGui import (
    QColor,
    QFontMetricsF,
    QImage,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPen,
    QPixmap,
    QPolygonF,
    QRadialGradient,
)
from PyQt5.QtWidgets import QWidget

from handscan.present.cards import card_tag
from handscan.present.overlaps import Visible, place_tags, visible_parts
from handscan.present.overlays import Overlay, overlays_of
from handscan.scoring.results import Doubt, Part
from handscan.ui import theme
from handscan.ui.images import from_pixels, smoothly_scaled
from handscan.ui.tableau import Spot
from handscan.vision.pixels import Pixels
from handscan.vision.reading import Outline, Reading

_MARGIN = 14
_BANNER_ROOM = 64
_SHADOW = QColor(0, 0, 0, 110)
_CENTRED = Qt.AlignmentFlag.AlignCenter


class PhotoView(QWidget):
    """Outlines and clicks are in pixels of the full image, which may exceed those shown."""

    spot_clicked = pyqtSignal(object)
    blank_clicked = pyqtSignal(float, float)

    def __init__(self, *, with_banner: bool = False) -> None:
        super().__init__()
        self._below = _BANNER_ROOM if with_banner else 0
        self.spots: Sequence[Spot] = ()
        self.banner = ("", "", theme.TEXT)
        self._pixels: Pixels | None = None
        self._image = QImage()
        self._fitted = QPixmap()
        self._full_size = QSizeF(1, 1)
        self._hint = ""
        self._badge = ""
        self._visible: list[Visible] | None = None
        self._groups: tuple[Reading, Sequence[Part], Sequence[Doubt]] = (Reading(None), (), ())
        self._overlays: list[Overlay] | None = None
        self._hovered: Spot | None = None
        self.setMouseTracking(True)
        self.setMinimumSize(320, 240)

    def show_pixels(self, pixels: Pixels | None, size: tuple[int, int] | None = None) -> None:
        if pixels is not self._pixels:
            self._pixels = pixels
            self._image = QImage() if pixels is None else from_pixels(pixels)
            self._full_size = QSizeF(*size) if size else QSizeF(self._image.size())
            self._fitted = QPixmap()
            self.update()

    def show_spots(self, spots: Sequence[Spot]) -> None:
        self.spots = [spot for spot in spots if spot.mark.outline]
        self._hovered = self._visible = None
        self.update()

    def show_groups(
        self, reading: Reading, parts: Sequence[Part] = (), doubts: Sequence[Doubt] = ()
    ) -> None:
        """The groups and backs of the picture's reading, and what the game made of them."""
        self._groups, self._overlays = (reading, parts, doubts), None
        self.update()

    def show_banner(self, headline: str, detail: str = "", colour: str = theme.TEXT) -> None:
        self.banner = headline, detail, colour
        self.update()

    def show_notes(self, *, hint: str = "", badge: str = "") -> None:
        """`hint` stands in for a missing picture; `badge` sits in the corner."""
        self._hint, self._badge = hint, badge
        self.update()

    def polygon(self, outline: Outline) -> QPolygonF:
        """An outline in the widget's coordinates."""
        frame = self._frame()
        zoom = frame.width() / self._full_size.width()
        return QPolygonF([frame.topLeft() + QPointF(x, y) * zoom for x, y in outline])

    def visible(self) -> list[Visible]:
        """What shows of each spot's outline, in the widget's coordinates."""
        if self._pixels is None:
            return []
        if self._visible is None:
            scale = self._full_size.width() / self._pixels.shape[1]
            outlines = [spot.mark.outline for spot in self.spots]
            backs = [back.outline for back in self._groups[0].backs if back.outline]
            self._visible = visible_parts(self._pixels, outlines + backs, scale)[: len(outlines)]
        frame = self._frame()
        zoom = frame.width() / self._full_size.width()
        return [part.moved(zoom, (frame.left(), frame.top())) for part in self._visible]

    def overlays(self) -> list[Overlay]:
        """The groups, melds and backs, in the widget's coordinates."""
        if self._pixels is None:
            return []
        if self._overlays is None:
            scale = self._full_size.width() / self._pixels.shape[1]
            self._overlays = overlays_of(self._pixels, *self._groups, scale)
        frame = self._frame()
        zoom = frame.width() / self._full_size.width()
        return [overlay.moved(zoom, (frame.left(), frame.top())) for overlay in self._overlays]

    def tags(self) -> list[tuple[Spot, QRectF]]:
        """Where each name goes: by what shows of its card, and clear of the others."""
        return list(zip(self.spots, self._boxes(()), strict=False))

    def _boxes(self, labelled: Sequence[Overlay]) -> list[QRectF]:
        """Those of the cards' names, and after them those of these overlays' labels."""
        metrics, parts = QFontMetricsF(theme.font(self._tag_size(), bold=True)), self.visible()
        texts = [*map(_name, self.spots[: len(parts)]), *(overlay.label for overlay in labelled)]
        sizes = [(metrics.horizontalAdvance(text) + 14, metrics.height() + 4) for text in texts]
        parts += [overlay.place for overlay in labelled]
        centres = place_tags(parts, sizes, (self.width(), self.height() - self._below))
        return [
            QRectF(x - width / 2, y - height / 2, width, height)
            for (x, y), (width, height) in zip(centres, sizes, strict=True)
        ]

    def mouseMoveEvent(self, event: QMouseEvent | None) -> None:
        hovered = self._spot_at(event.localPos()) if event else None
        if hovered != self._hovered:
            self._hovered = hovered
            shape = Qt.CursorShape.PointingHandCursor if hovered else Qt.CursorShape.ArrowCursor
            self.setCursor(shape)
            self.update()

    def mouseReleaseEvent(self, event: QMouseEvent | None) -> None:
        if event is None or event.button() != Qt.MouseButton.LeftButton or self._image.isNull():
            return
        frame = self._frame()
        if spot := self._spot_at(event.localPos()):
            self.spot_clicked.emit(spot)
        elif frame.contains(event.localPos()):
            point = (event.localPos() - frame.topLeft()) * self._full_size.width() / frame.width()
            self.blank_clicked.emit(point.x(), point.y())

    def paintEvent(self, event: QPaintEvent | None) -> None:
        whole = QRectF(self.rect())
        felt = QRadialGradient(whole.center(), max(whole.width(), whole.height()) * 0.75)
        felt.setColorAt(0, QColor(theme.FELT))
        felt.setColorAt(1, QColor(theme.NIGHT))
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.fillRect(whole, felt)
            if self._image.isNull():
                painter.setPen(QColor(theme.MUTED))
                painter.setFont(theme.font(18))
                flags = int(_CENTRED) | Qt.TextFlag.TextWordWrap
                painter.drawText(whole.adjusted(60, 0, -60, 0), flags, self._hint)
            else:
                self._paint_picture(painter)
                self._paint_overlays(painter)
                self._paint_outlines(painter)
                self._paint_banner(painter)
                self._paint_tags(painter)
            if self._badge:
                painter.setFont(theme.font(14, bold=True))
                width = painter.fontMetrics().horizontalAdvance(self._badge) + 24
                box = QRectF(2 * _MARGIN, 2 * _MARGIN, width, 28)
                _pill(painter, box, self._badge, QColor(theme.NIGHT), QColor(theme.GOLD))

    def _frame(self) -> QRectF:
        room = QRectF(self.rect()).adjusted(_MARGIN, _MARGIN, -_MARGIN, -_MARGIN - self._below)
        frame = QRectF(
            QPointF(), self._full_size.scaled(room.size(), Qt.AspectRatioMode.KeepAspectRatio)
        )
        frame.moveCenter(room.center())
        return frame

    def _tag_size(self) -> int:
        return 15 if len(self.spots) <= 12 else 12

    def _spot_at(self, point: QPointF) -> Spot | None:
        """The card whose name is there; else, of the cards there, the one centred nearest."""
        for spot, box in self.tags():
            if box.contains(point):
                return spot
        shapes = [(spot, self.polygon(spot.mark.outline)) for spot in self.spots]
        distances = {
            spot: (shape.boundingRect().center() - point).manhattanLength()
            for spot, shape in shapes
            if shape.containsPoint(point, Qt.FillRule.OddEvenFill)
        }
        return min(distances, key=distances.__getitem__, default=None)

    def _paint_picture(self, painter: QPainter) -> None:
        frame = self._frame()
        size = (frame.size() * self.devicePixelRatioF()).toSize().expandedTo(QSize(1, 1))
        if self._fitted.size() != size:
            self._fitted = smoothly_scaled(self._image, size)
        painter.drawPixmap(frame, self._fitted, QRectF(self._fitted.rect()))

    def _paint_overlays(self, painter: QPainter) -> None:
        for overlay in self.overlays():
            colour = QColor(*overlay.colour[::-1])
            painter.setPen(QPen(Qt.PenStyle.NoPen) if overlay.filled else QPen(colour, 2))
            colour.setAlpha(80 if overlay.filled else 0)
            painter.setBrush(colour)
            for polygon in overlay.polygons:
                painter.drawPolygon(QPolygonF([QPointF(x, y) for x, y in polygon.tolist()]))

    def _paint_outlines(self, painter: QPainter) -> None:
        marks = zip(self.tags(), self.visible(), strict=True)
        for (spot, tag), part in sorted(marks, key=lambda mark: not mark[0][0].sure):
            colour, fill = _colour(spot), _colour(spot)
            fill.setAlpha(70 if spot == self._hovered else 0 if spot.sure else 45)
            painter.setBrush(fill)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.drawPolygon(self.polygon(spot.mark.outline))
            lines = [QLineF(*line.flat) for line in part.lines]
            lines.append(QLineF(QPointF(*part.anchor), tag.center()))
            style = Qt.PenStyle.SolidLine if spot.sure else Qt.PenStyle.DashLine
            for pen in (QPen(_SHADOW, 5), QPen(colour, 2.5 if spot.sure else 3.5, style)):
                painter.setPen(pen)
                for line in lines:
                    painter.drawLine(line)

    def _paint_tags(self, painter: QPainter) -> None:
        painter.setFont(theme.font(self._tag_size(), bold=True))
        labelled = [overlay for overlay in self.overlays() if overlay.label]
        tags = [(_name(spot), _colour(spot)) for spot in self.spots]
        tags += [(overlay.label, QColor(*overlay.colour[::-1])) for overlay in labelled]
        for (text, colour), box in zip(tags, self._boxes(labelled), strict=True):
            _pill(painter, box, text, colour, QColor(theme.NIGHT))

    def _paint_banner(self, painter: QPainter) -> None:
        headline, detail, colour = self.banner
        if not headline:
            return
        rows = []
        for text, font, pen in (
            (headline, theme.font(30 if detail and len(headline) < 24 else 18, bold=True), colour),
            (detail, theme.font(16), theme.TEXT),
        ):
            if text:
                room = self.width() - 100
                while QFontMetricsF(font).horizontalAdvance(text) > room and font.pixelSize() > 11:
                    font.setPixelSize(font.pixelSize() - 1)
                metrics = QFontMetricsF(font)
                fitted = metrics.elidedText(text, Qt.TextElideMode.ElideRight, room)
                rows.append((fitted, font, pen, metrics.size(0, fitted)))
        box = QRectF(
            0,
            0,
            max(size.width() for *_, size in rows) + 48,
            sum(size.height() for *_, size in rows) + 20,
        )
        box.moveCenter(QPointF(self.width() / 2, self._frame().bottom() + _BANNER_ROOM / 2))
        painter.setPen(QPen(QColor(colour), 1.5))
        painter.setBrush(QColor(10, 22, 18, 242))
        painter.drawRoundedRect(box, 14, 14)
        top = box.top() + 10
        for text, font, pen, size in rows:
            painter.setFont(font)
            painter.setPen(QColor(pen))
            painter.drawText(QRectF(box.left(), top, box.width(), size.height()), _CENTRED, text)
            top += size.height()


def _name(spot: Spot) -> str:
    name = card_tag(spot.card) if spot.card else ""
    return name if spot.sure else f"{name} ?".strip()


def _colour(spot: Spot) -> QColor:
    return QColor(theme.SURE if spot.sure else theme.UNSURE if spot.card else theme.UNREAD)


def _pill(painter: QPainter, box: QRectF, text: str, fill: QColor, ink: QColor) -> None:
    painter.setPen(QPen(_SHADOW, 1))
    painter.setBrush(fill)
    painter.drawRoundedRect(box, box.height() / 2.5, box.height() / 2.5)
    painter.setPen(ink)
    painter.drawText(box, _CENTRED, text)

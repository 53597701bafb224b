"""The viewer's look: a card table in green and gold."""

from __future__ import annotations

from PyQt5.QtCore import QByteArray, Qt
from PyQt5.QtGui import QColor, QFont, QIcon, QPainter, QPalette, QPixmap, QWheelEvent
from PyQt5.QtSvg import QSvgRenderer
from PyQt5.QtWidgets import QApplication, QComboBox, QFrame, QLabel, QPushButton, QWidget

NIGHT = "#0d1a16"
PANEL = "#14261f"
RAISED = "#1f382e"
LINE = "#335546"
FELT = "#17503a"
TEXT = "#f3efe2"
MUTED = "#a3b8ac"
GOLD = "#f0c75e"
FOCUS = "#7cc4ff"
"""Of what the keyboard or the mouse is on: unlike any colour that says how sure a card is."""
SURE = "#5fdc98"
UNSURE = "#ff9f43"
UNREAD = "#ff6b6b"

_STYLE = f"""
QToolTip {{ background: {NIGHT}; color: {TEXT}; border: 1px solid {LINE}; padding: 4px; }}
QMenuBar, #bar {{ background: {NIGHT}; }}
QMenuBar::item:selected {{ background: {RAISED}; }}
QPushButton {{
    background: {RAISED}; border: 1px solid {LINE}; border-radius: 7px; padding: 7px 13px;
}}
QPushButton:hover, QPushButton:focus {{ border-color: {FOCUS}; outline: none; }}
QPushButton:pressed, QPushButton:checked {{ background: {FELT}; border-color: {GOLD}; }}
QPushButton:disabled {{ color: #64796d; border-color: {RAISED}; }}
QPushButton[role="quiet"] {{
    background: transparent; border-color: transparent; color: {MUTED}; padding: 3px 6px;
}}
QPushButton[role="quiet"]:hover, QPushButton[role="quiet"]:focus {{ border-color: {FOCUS}; }}
QPushButton[role="primary"], QPushButton[role="main"] {{
    background: {GOLD}; color: #241a02; border: 2px solid {GOLD}; font-weight: bold;
}}
QPushButton[role="main"] {{ font-size: 22px; padding: 12px; border-radius: 12px; }}
QPushButton[role="primary"]:hover, QPushButton[role="main"]:hover {{ background: #ffdc82; }}
QPushButton[role="primary"]:focus, QPushButton[role="main"]:focus {{ border-color: {FOCUS}; }}
QPushButton[role="primary"]:disabled, QPushButton[role="main"]:disabled {{
    background: {RAISED}; color: #64796d; border-color: {RAISED};
}}
QLineEdit {{ background: {NIGHT}; border: 1px solid {LINE}; border-radius: 6px; padding: 6px; }}
QLineEdit:focus {{ border-color: {FOCUS}; }}
QComboBox {{ min-height: 28px; padding-left: 8px; }}
QCheckBox::indicator, QRadioButton::indicator {{
    width: 12px; height: 12px; border: 2px solid {MUTED}; border-radius: 4px; background: {NIGHT};
}}
QRadioButton::indicator {{ border-radius: 8px; }}
QCheckBox::indicator:checked, QRadioButton::indicator:checked {{
    background: {GOLD}; border-color: {TEXT};
}}
QLabel[role="title"] {{ font-size: 20px; font-weight: bold; }}
QLabel[role="heading"] {{ color: {MUTED}; font-weight: bold; }}
QLabel[role="muted"] {{ color: {MUTED}; }}
QLabel[role="warning"] {{ color: {UNSURE}; }}
QLabel[role="good"] {{ color: {SURE}; }}
#box {{ background: {NIGHT}; border-radius: 10px; }}
#tabs {{ background: {NIGHT}; }}
QTabBar::tab {{ background: {NIGHT}; color: {MUTED}; padding: 7px 16px; }}
QTabBar::tab:selected {{ color: {TEXT}; border-bottom: 2px solid {GOLD}; }}
QScrollArea, QTextBrowser {{ border: none; background: transparent; }}
QScrollBar:vertical {{ background: transparent; width: 8px; }}
QScrollBar::handle:vertical {{ background: {LINE}; border-radius: 4px; min-height: 30px; }}
QScrollBar::add-line, QScrollBar::sub-line {{ height: 0; }}
QScrollBar::add-page, QScrollBar::sub-page {{ background: none; }}
"""

_ICONS = {
    "cards": "M10 4h10v15h-10z M10 6l-7 2 4 13 7-2",
    "open": "M3 19v-14h6l2 3h10v11z",
    "paste": "M8 5h-3v16h14v-16h-3 M8 3h8v4h-8z",
    "camera": "M3 7h12v11h-12z M15 11l6-3v9l-6-3",
    "pile": "M3 8l9-4 9 4-9 4z M3 12l9 4 9-4 M3 16l9 4 9-4",
    "photo": "M3 5h18v14h-18z M3 16l5-5 5 5 3-3 5 5 M16 9h.1",
    "undo": "M9 5l-5 5 5 5 M4 10h11a5 5 0 0 1 0 10h-3",
    "save": "M12 4v11 M7 10l5 5 5-5 M4 20h16",
    "plus": "M12 5v14 M5 12h14",
    "close": "M6 6l12 12 M18 6l-12 12",
}


def apply_theme() -> None:
    application = QApplication.instance()
    assert isinstance(application, QApplication)
    if application.styleSheet() == _STYLE:
        return
    application.setStyle("Fusion")
    palette = QPalette(QColor(RAISED), QColor(PANEL))
    role = QPalette.ColorRole
    for roles, colour in (
        ((role.WindowText, role.Text, role.ButtonText), TEXT),
        ((role.Base,), NIGHT),
        ((role.AlternateBase,), PANEL),
        ((role.Highlight,), FOCUS),
        ((role.HighlightedText,), NIGHT),
        ((role.PlaceholderText,), "#7b9185"),
    ):
        for each in roles:
            palette.setColor(each, QColor(colour))
            palette.setColor(QPalette.ColorGroup.Disabled, each, QColor(colour).darker(190))
    application.setPalette(palette)
    application.setStyleSheet(_STYLE)


class DropDown(QComboBox):
    """Leaves the mouse wheel to the panel behind it, so that scrolling changes no choice."""

    def __init__(self) -> None:
        super().__init__()
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    def wheelEvent(self, event: QWheelEvent | None) -> None:
        if event:
            event.ignore()


def icon(name: str, colour: str = TEXT) -> QIcon:
    drawing = (
        f'<svg viewBox="0 0 24 24"><path d="{_ICONS[name]}" fill="none" stroke="{colour}" '
        'stroke-width="2" stroke-linecap="round" stroke-linejoin="round"/></svg>'
    )
    pixmap = QPixmap(64, 64)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        QSvgRenderer(QByteArray(drawing.encode())).render(painter)
    return QIcon(pixmap)


def font(pixels: int, *, bold: bool = False) -> QFont:
    chosen = QApplication.font()
    chosen.setPixelSize(pixels)
    chosen.setBold(bold)
    return chosen


def label(text: str = "", role: str = "", *, wrap: bool = False) -> QLabel:
    """A label that never takes its text for markup."""
    made = QLabel()
    made.setTextFormat(Qt.TextFormat.PlainText)
    made.setText(text)
    made.setWordWrap(wrap)
    made.setProperty("role", role)
    return made


def button(text: str, role: str = "", *, picture: str = "", tip: str = "") -> QPushButton:
    made = QPushButton(f" {text}" if text and picture else text)
    made.setProperty("role", role)
    made.setAutoDefault(False)
    made.setCursor(Qt.CursorShape.PointingHandCursor)
    made.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    made.setToolTip(tip)
    made.setAccessibleName(text or tip)
    if picture:
        made.setIcon(icon(picture, MUTED if role == "quiet" else TEXT))
    return made


def set_role(widget: QWidget, role: str) -> None:
    widget.setProperty("role", role)
    widget.setStyleSheet("")  # makes Qt match the rules again


def box() -> QFrame:
    """A dark panel with round corners."""
    made = QFrame()
    made.setObjectName("box")
    return made

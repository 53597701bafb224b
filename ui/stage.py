"""The picture's side of the window: messages, a tab per photo, and the picture itself."""

from __future__ import annotations

from collections import Counter

from PyQt5.QtCore import Qt, QTimer
from PyQt5.QtWidgets import QFrame, QHBoxLayout, QTabBar, QVBoxLayout, QWidget

from handscan.api.piles import Picture
from handscan.present.language import Catalogue, translate
from handscan.ui import theme
from handscan.ui.appraisal import Appraisal, scan_of
from handscan.ui.photo_view import PhotoView
from handscan.ui.score_box import colour_of
from handscan.ui.session import Session
from handscan.ui.tableau import Slot
from handscan.ui.wording import slot_name
from handscan.vision.reading import Reading

_ = Catalogue("viewer")

_NOTICE_MILLISECONDS = 8000


class Notice(QFrame):
    """A line of news, which goes away by itself, or an error, which stays until it is closed."""

    def __init__(self) -> None:
        super().__init__()
        self.label = theme.label(wrap=True)
        self.label.setMinimumWidth(100)  # a long path must not widen the window
        close = theme.button("", "quiet", picture="close", tip=_("Close"))
        close.clicked.connect(self.hide)
        self._timer = QTimer(self)
        self._timer.setSingleShot(True)
        self._timer.timeout.connect(self.hide)
        row = QHBoxLayout(self)
        row.setContentsMargins(14, 8, 8, 8)
        row.addWidget(self.label, 1)
        row.addWidget(close)
        self.hide()

    def tell(self, text: str, is_error: bool) -> None:
        self.label.setText(text)
        self.setStyleSheet(f"Notice {{ background: {'#6e2626' if is_error else theme.RAISED}; }}")
        self.setVisible(bool(text))
        self._timer.stop()
        if not is_error:
            self._timer.start(_NOTICE_MILLISECONDS)


class Stage(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._pictures: list[Picture] = []
        self.notice = Notice()
        self.tabs = QTabBar()
        self.tabs.setObjectName("tabs")
        self.tabs.setDrawBase(False)
        self.tabs.setExpanding(False)
        self.tabs.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.tabs.currentChanged.connect(lambda tab: session.show(self._pictures[tab]))
        self.view = PhotoView(with_banner=True)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(0)
        column.addWidget(self.notice)
        column.addWidget(self.tabs)
        column.addWidget(self.view, 1)

    def refresh(self, appraisal: Appraisal) -> None:
        session, tableau, view = self._session, self._session.tableau, self.view
        picture, found = session.shown, tableau.find(session.shown)
        self._refresh_tabs()
        view.show_spots(
            [spot for spot in tableau.spots() if found and (spot.slot, spot.shot) == found[:2]]
        )
        if scan := scan_of(picture, tableau, appraisal):
            view.show_groups(scan.reading, scan.parts, scan.doubts)
        else:
            view.show_groups(found[2].reading if found else Reading(None))
        if session.feed is not None:
            state = session.count() if session.feed.counting else _("Live")
            view.show_notes(hint=_("Starting…"), badge=f"●  {state}")
        elif picture is not None:
            view.show_pixels(picture.photo.pixels, picture.photo.size)
            view.show_notes()
        else:
            view.show_pixels(None)
            hint = _("Drop a photo of your cards here, paste one, or deal a new hand.")
            view.show_notes(hint=_("One moment…") if session.worker.busy else hint)

        if session.is_reading:
            view.show_banner(_("Reading…"))
        elif tableau.unread_pictures():
            button = translate(tableau.rule_set.value_name or tableau.game.value_name)
            view.show_banner(_("Press {button} to read the cards", button=button))
        else:
            lines = (*appraisal.advice[:1], *appraisal.lines)
            reasons = (line for line in lines if line != appraisal.headline)
            detail = appraisal.warning or next(reasons, " ")
            view.show_banner(appraisal.headline, detail, colour_of(appraisal))

    def _refresh_tabs(self) -> None:
        tableau = self._session.tableau
        counts: Counter[Slot] = Counter()
        titles, self._pictures = [], []
        for slot, _number, shot in tableau.shots():
            if shot.picture:
                counts[slot] += 1
                more = f" ({counts[slot]})" if counts[slot] > 1 else ""
                titles.append(slot_name(tableau, slot) + more)
                self._pictures.append(shot.picture)
        self.tabs.blockSignals(True)
        if titles != [self.tabs.tabText(tab) for tab in range(self.tabs.count())]:
            while self.tabs.count():
                self.tabs.removeTab(0)
            for title in titles:
                self.tabs.addTab(title)
        if self._session.shown is not None:
            self.tabs.setCurrentIndex(self._pictures.index(self._session.shown))
        self.tabs.blockSignals(False)
        self.tabs.setVisible(len(titles) > 1)

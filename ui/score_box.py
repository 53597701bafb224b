"""The score, with its sum spelled out."""

from __future__ import annotations

import html
from collections.abc import Mapping

from PyQt5.QtCore import Qt, pyqtSignal
from PyQt5.QtWidgets import QFrame, QHBoxLayout, QPushButton, QTextBrowser, QVBoxLayout

from handscan.present.language import Catalogue, translate
from handscan.scoring.rule_sets import Prompt
from handscan.ui import theme
from handscan.ui.appraisal import Appraisal

_ = Catalogue("viewer")

_LEAST_ROOM = 150
_FEW_LINES = 9  # as many as a flor takes
_MOST_LINES = 500


class ScoreBox(QFrame):
    """Stays in view however many cards there are; a long explanation scrolls inside it."""

    vouched = pyqtSignal()
    prompted = pyqtSignal(object)

    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("box")
        self._shown: Appraisal | None = None
        self._room = _LEAST_ROOM
        self.headline = theme.label(wrap=True)
        self.warning = theme.label("", "warning", wrap=True)
        self.tips = theme.label(wrap=True)
        self.advice = theme.label(wrap=True)
        self.advice.setStyleSheet("font: bold 17px")
        self.prompt_buttons: dict[Prompt, QPushButton] = {}
        self._prompts = QHBoxLayout()
        self.vouch_button = QPushButton(_("These are all the cards"))
        self.vouch_button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.vouch_button.clicked.connect(self.vouched)
        self.explanation = QTextBrowser()
        self.explanation.setFont(theme.font(14))
        self.explanation.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.explanation.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        document = self.explanation.document()
        assert document is not None
        document.setDocumentMargin(0)
        document.setDefaultStyleSheet("p { margin: 0 0 5px 0; }")
        layout = document.documentLayout()
        assert layout is not None
        layout.documentSizeChanged.connect(self._fit)
        column = QVBoxLayout(self)
        column.setContentsMargins(14, 10, 10, 10)
        for each in (self.headline, self.warning, self.tips, self.vouch_button):
            column.addWidget(each)
        column.addLayout(self._prompts)
        column.addWidget(self.advice)
        column.addWidget(self.explanation)

    def show_appraisal(self, appraisal: Appraisal) -> None:
        shown, self._shown = self._shown, appraisal
        self.setVisible(bool(appraisal.headline))
        self.headline.setText(appraisal.headline)
        size = 26 if len(appraisal.headline) < 20 else 18
        self.headline.setStyleSheet(f"color: {colour_of(appraisal)}; font: bold {size}px")
        self.warning.setText(appraisal.warning)
        self.warning.setVisible(bool(appraisal.warning))
        self.tips.setText(" ".join(appraisal.tips))
        self.tips.setVisible(bool(appraisal.tips))
        self.advice.setText("".join(appraisal.advice[:1]))
        self.advice.setVisible(bool(appraisal.advice))
        self.vouch_button.setVisible(appraisal.may_lack_a_card)
        if shown is None or (shown.lines, shown.advice) != (appraisal.lines, appraisal.advice):
            lines = (*appraisal.advice[1:], *appraisal.lines)
            if len(lines) > _MOST_LINES:
                lines = (*lines[:_MOST_LINES], "…")
            self.explanation.setHtml("".join(f"<p>{html.escape(line)}</p>" for line in lines))

    def show_prompts(self, prompts: Mapping[Prompt, bool]) -> None:
        """A button for each question that the game can advise on, pressed if it is being asked."""
        for prompt in prompts:
            if prompt not in self.prompt_buttons:
                button = self.prompt_buttons[prompt] = theme.button(translate(prompt.label))
                button.setCheckable(True)
                button.setStyleSheet("font: 14px; padding: 8px 2px")
                button.clicked.connect(lambda _checked, prompt=prompt: self.prompted.emit(prompt))
                self._prompts.addWidget(button)
        for prompt, button in self.prompt_buttons.items():
            button.setVisible(prompt in prompts)
            button.setChecked(prompts.get(prompt, False))

    def allow(self, room: int) -> None:
        """Say how tall an explanation may grow. A long list, such as of moves, scrolls instead."""
        self._room = max(room, _LEAST_ROOM)
        self._fit()

    def _fit(self, *unused: object) -> None:
        document = self.explanation.document()
        assert document is not None
        room = self._room if document.blockCount() <= _FEW_LINES else _LEAST_ROOM
        if self._shown and self._shown.melds:  # the panel lists them, and needs the room
            room = _LEAST_ROOM // 2
        elif self._shown and self._shown.advice:  # and here it asks what was called
            room = _LEAST_ROOM * 2 // 3
        self.explanation.setFixedHeight(min(int(document.size().height()) + 2, room))


def colour_of(appraisal: Appraisal) -> str:
    """Gold is kept for a score that is sure."""
    return theme.GOLD if appraisal.sure else theme.UNSURE if appraisal.warning else theme.TEXT

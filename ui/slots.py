"""The hand and the game's other inputs, laid out from what the rule set asks for."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from PyQt5.QtCore import Qt, pyqtSignal
from PyQt5.QtWidgets import QCheckBox, QHBoxLayout, QLineEdit, QMenu, QVBoxLayout, QWidget

from handscan.present.cards import card_name, card_tag
from handscan.present.language import Catalogue, translate
from handscan.scoring.options import Input, InputKind
from handscan.ui import theme
from handscan.ui.appraisal import Meld
from handscan.ui.images import CardArt
from handscan.ui.session import Session
from handscan.ui.tableau import HAND, Slot, Spot, Tableau
from handscan.ui.tiles import CardTile, tile_grid
from handscan.ui.wording import slot_name

_ = Catalogue("viewer")

_LARGE, _SMALL = (74, 4), (46, 6)
"""A tile's width, and how many make a row."""
_QUESTIONS_AT_ONCE = 2
_QUICK_GUESSES = 4


class Slots(QWidget):
    """Built for one state of the cards, and replaced once it `is_stale`."""

    correction_wanted = pyqtSignal(object)
    card_wanted = pyqtSignal(object)
    photo_wanted = pyqtSignal(object)
    meld_card_wanted = pyqtSignal(int)
    join_wanted = pyqtSignal(int, int)

    def __init__(self, session: Session, art: CardArt, melds: tuple[Meld, ...]) -> None:
        super().__init__()
        self._session = session
        self._art = art
        self._melds = melds
        self._options = session.tableau.options
        self._built_for = self._contents(melds)
        self._column = QVBoxLayout(self)
        self._column.setContentsMargins(0, 0, 0, 0)
        self._column.setSpacing(6)
        self._add_zone(HAND, None)
        for wanted in session.tableau.asked():
            if wanted.holds_cards:
                self._add_zones(wanted)
            else:
                self._add_option(wanted)

    def is_stale(self, melds: tuple[Meld, ...]) -> bool:
        now = self._contents(melds), self._session.tableau.options
        return (self._built_for, self._options) != now

    def _contents(self, melds: tuple[Meld, ...]) -> object:
        """What the widgets show; outlines that move from frame to frame are no part of it."""
        tableau, live = self._session.tableau, self._session.feed is not None
        cards = [
            (spot.slot, spot.shot, spot.position, spot.card, spot.sure, live or spot.guesses)
            for spot in tableau.spots()
        ]
        shots = [(slot, shot.marks is None) for slot, _number, shot in tableau.shots()]
        laid = [[(spot.shot, spot.position) for spot in meld.spots] for meld in melds]
        return tableau.rule_set.name, tableau.asked(), tableau.slots(), shots, cards, laid

    def _add_zones(self, wanted: Input) -> None:
        slots = self._session.tableau.slots(wanted.name)
        for slot in slots:
            self._add_zone(slot, wanted)
        if wanted.repeated or not slots:
            more = theme.button(translate(wanted.label), picture="plus", tip=translate(wanted.help))
            more.setObjectName(f"more:{wanted.name}")
            slot = Slot(wanted.name, len(slots))
            more.clicked.connect(
                lambda: self._session.change(self._session.tableau.with_zone(slot, ()))
            )
            self._column.addWidget(more)

    def _add_zone(self, slot: Slot, wanted: Input | None) -> None:
        tableau = self._session.tableau
        spots = listed_spots(tableau, slot)
        key = f"{slot.name}:{slot.number}"
        title = slot_name(tableau, slot) + (f"  ·  {len(spots)}" if len(spots) > 1 else "")
        heading = theme.label(title, "heading")
        heading.setToolTip(translate(wanted.help) if wanted else "")
        photo = theme.button(_("Add a photo"), "quiet", picture="photo")
        photo.setObjectName(f"photo:{key}")
        photo.clicked.connect(lambda: self.photo_wanted.emit(slot))
        header = QHBoxLayout()
        header.addWidget(heading, 1)
        header.addWidget(photo)
        if tableau.zone(slot) or (wanted and not wanted.required):
            drop = theme.button("", "quiet", picture="close", tip=_("Take these cards away"))
            drop.setObjectName(f"drop:{key}")
            drop.clicked.connect(lambda: self._session.remove_zone(slot))
            header.addWidget(drop)
        self._column.addSpacing(6)
        self._column.addLayout(header)

        if any(shot.marks is None for shot in tableau.zone(slot)) and not spots:
            width, columns = _LARGE if slot == HAND else _SMALL
            blanks = [CardTile(self._art, None, width) for _blank in range(_LARGE[1] - 1)]
            for blank in blanks:
                blank.describe(_("Not read yet"))
                blank.setEnabled(False)
            self._column.addLayout(tile_grid(blanks, columns))
            return
        melds = self._melds if slot == HAND else ()
        for number, meld in enumerate(melds):
            self._add_meld(number, meld)
        loose = [spot for spot in spots if not (melds and spot.card)]
        width, columns = _LARGE if slot == HAND and len(spots) < _LARGE[1] else _SMALL
        tiles = [self._tile(spot, width) for spot in loose]
        if not (spots and tableau.holds_one_card(slot)):
            tiles.append(self._plus(f"add:{key}", width, partial(self.card_wanted.emit, slot)))
        if melds:
            self._column.addWidget(theme.label(_("Another meld"), "heading"))
        self._column.addLayout(tile_grid(tiles, columns))
        if self._session.feed is None:
            in_order = [*(spot for meld in melds for spot in meld.spots), *loose]
            doubts = [spot for spot in in_order if not spot.sure and spot.guesses]
            for spot in doubts[:_QUESTIONS_AT_ONCE]:
                self._add_question(spot, in_order.index(spot) + 1)

    def _add_meld(self, number: int, meld: Meld) -> None:
        title = "  ·  ".join(filter(None, (_("Meld {number}", number=number + 1), meld.label)))
        header = QHBoxLayout()
        header.addWidget(theme.label(title, "heading" if meld.sound else "warning"), 1)
        if len(self._melds) > 1:
            join = theme.button(_("Join with"), "quiet")
            join.setObjectName(f"join:{number}")
            join.setMenu(menu := QMenu(join))
            for other, laid in enumerate(self._melds):
                if other != number:
                    cards = " ".join(card_tag(spot.card) for spot in laid.spots if spot.card)
                    menu.addAction(cards, partial(self.join_wanted.emit, number, other))
            header.addWidget(join)
        width, columns = _SMALL
        tiles = [self._tile(spot, width) for spot in meld.spots]
        tiles.append(
            self._plus(f"meld:{number}", width, partial(self.meld_card_wanted.emit, number))
        )
        self._column.addLayout(header)
        self._column.addLayout(tile_grid(tiles, columns))

    def _plus(self, name: str, width: int, ask: Callable[[], None]) -> CardTile:
        tile = CardTile(self._art, None, width, sign="+")
        tile.describe(_("Add a card"))
        tile.setObjectName(name)
        tile.clicked.connect(lambda _checked: ask())
        return tile

    def _tile(self, spot: Spot, width: int) -> CardTile:
        tile = CardTile(self._art, spot.card, width, doubt=not spot.sure)
        tile.setObjectName(f"card:{spot.slot.name}:{spot.slot.number}")
        if spot.card and not spot.sure:
            tile.describe(_("Perhaps {card}", card=card_name(spot.card)))
        tile.make_removable()
        tile.clicked.connect(lambda: self.correction_wanted.emit(spot))
        tile.removed.connect(partial(self._session.correct, spot, ()))
        return tile

    def _add_question(self, spot: Spot, number: int) -> None:
        """A doubtful card's best guesses, so that one click settles it."""
        tiles = [CardTile(self._art, card, _SMALL[0]) for card in spot.guesses[:_QUICK_GUESSES]]
        for tile, card in zip(tiles, spot.guesses, strict=False):
            tile.setObjectName("guess")
            tile.clicked.connect(lambda _checked, card=card: self._session.correct(spot, [card]))
        tiles.append(CardTile(self._art, None, _SMALL[0], sign="…"))
        tiles[-1].describe(_("Another card"))
        tiles[-1].clicked.connect(lambda: self.correction_wanted.emit(spot))
        box = theme.box()
        column = QVBoxLayout(box)
        column.addWidget(theme.label(_("Which is card {number}?", number=number), "warning"))
        column.addLayout(tile_grid(tiles, len(tiles)))
        self._column.addWidget(box)

    def _add_option(self, wanted: Input) -> None:
        value = self._session.tableau.option(wanted)

        def choose(value: object) -> None:
            tableau = self._session.tableau.with_option(wanted.name, value)
            self._options = tableau.options  # the control shows it already, and keeps the cursor
            self._session.change(tableau)

        row = QHBoxLayout()
        control: QWidget
        if wanted.kind == InputKind.FLAG:
            control = QCheckBox(translate(wanted.label))
            control.setChecked(bool(value))
            control.toggled.connect(choose)
        elif wanted.kind == InputKind.CHOICE:
            control = combo = theme.DropDown()
            combo.setSizeAdjustPolicy(combo.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
            combo.addItem("—", None)
            for choice, name in wanted.choices:
                combo.addItem(translate(name), choice)
            combo.setCurrentIndex(max(0, combo.findData(value)))
            combo.currentIndexChanged.connect(lambda: choose(combo.currentData()))
        else:
            control = QLineEdit(str(value or ""))
            control.setPlaceholderText("0 0")
            control.textEdited.connect(lambda text: choose(text.strip() or None))
        if wanted.kind != InputKind.FLAG:
            row.addWidget(theme.label(translate(wanted.label), "heading"))
        control.setObjectName(f"option:{wanted.name}")
        control.setToolTip(translate(wanted.help))
        control.setAccessibleName(translate(wanted.label))
        row.addWidget(control, 1)
        if wanted.kind == InputKind.FLAG:
            row.setAlignment(control, Qt.AlignmentFlag.AlignLeft)
        self._column.addSpacing(4)
        self._column.addLayout(row)


def listed_spots(tableau: Tableau, slot: Slot) -> list[Spot]:
    spots = tableau.spots(slot, listed=True)
    if len(spots) >= _LARGE[1]:  # too many to match with the picture by their order
        spots.sort(key=lambda spot: (spot.card.suit, spot.card.rank) if spot.card else ("~", 0))
    return spots

"""The column beside the picture: the game, the cards, the score and the main button."""

from __future__ import annotations

from functools import partial

from PyQt5.QtCore import Qt
from PyQt5.QtGui import QResizeEvent
from PyQt5.QtWidgets import QGridLayout, QScrollArea, QVBoxLayout, QWidget

from handscan.present.language import Catalogue, current_language, translate
from handscan.scoring.cards import Family, full_deck, jokers
from handscan.scoring.registry import GAMES
from handscan.ui import theme
from handscan.ui.appraisal import Appraisal, Meld
from handscan.ui.files import ask_photo
from handscan.ui.images import CardArt
from handscan.ui.picker import CardPicker
from handscan.ui.score_box import ScoreBox
from handscan.ui.session import Session
from handscan.ui.slots import Slots
from handscan.ui.tableau import HAND, Slot, Spot
from handscan.ui.wording import game_name

_ = Catalogue("viewer")

WIDTH = 372
_BESIDE_EXPLANATION = 420  # the menus, one row of cards, the headline and the buttons


class Panel(QWidget):
    def __init__(self, session: Session, art: CardArt) -> None:
        super().__init__()
        self._session = session
        self._art = art
        self._melds: tuple[Meld, ...] = ()
        self.setFixedWidth(WIDTH)

        self.game_box, self.rules_box = theme.DropDown(), theme.DropDown()
        for game in GAMES.values():
            self.game_box.addItem(game_name(game), game.name)
        self.game_box.activated.connect(self._choose_game)
        self.rules_box.activated.connect(self._choose_rules)
        choices = QGridLayout()
        choices.setVerticalSpacing(2)
        for number, (name, box) in enumerate(
            [(_("Game"), self.game_box), (_("Rules"), self.rules_box)]
        ):
            box.setAccessibleName(name)
            box.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            choices.addWidget(theme.label(name, "heading"), 0, number)
            choices.addWidget(box, 1, number)
            choices.setColumnStretch(number, 2 + number)

        self.score = ScoreBox()
        self.score.vouched.connect(session.vouch)
        self.score.prompted.connect(session.prompt)

        contents = QWidget()
        self._column = QVBoxLayout(contents)
        self._column.setContentsMargins(0, 0, 2, 0)
        self.slots = self._new_slots()
        self._column.addWidget(self.slots)
        self._column.addStretch(1)
        scroll = QScrollArea()
        scroll.setWidgetResizable(True)
        scroll.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        scroll.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        scroll.setWidget(contents)

        self.main_button = theme.button("", "main", tip=_("Read the picture (Enter)"))
        self.main_button.clicked.connect(self._read)
        column = QVBoxLayout(self)
        column.setContentsMargins(14, 10, 14, 14)
        column.addLayout(choices)
        column.addWidget(scroll, 1)
        column.addWidget(self.score)
        column.addWidget(self.main_button)

    def refresh(self, appraisal: Appraisal) -> None:
        session, tableau = self._session, self._session.tableau
        self.game_box.setCurrentIndex(self.game_box.findData(tableau.game.name))
        rule_sets = tableau.game.rule_sets_in(current_language())
        if self.rules_box.itemData(0) != rule_sets[0].name:
            self.rules_box.clear()
            for rule_set in rule_sets:
                self.rules_box.addItem(translate(rule_set.label), rule_set.name)
        self.rules_box.setCurrentIndex(self.rules_box.findData(tableau.rule_set.name))
        self._melds = appraisal.melds
        if self.slots.is_stale(self._melds):
            self._replace_slots()
        self.score.show_appraisal(appraisal)
        scored = appraisal.scan is not None and appraisal.scan.value is not None
        prompts = tableau.rule_set.prompts if scored else ()
        self.score.show_prompts({prompt: tableau.is_prompted(prompt) for prompt in prompts})
        self.main_button.setText(translate(tableau.rule_set.value_name or tableau.game.value_name))
        self.main_button.setAccessibleName(self.main_button.text())
        self.main_button.setEnabled(session.shown is not None and not session.is_reading)

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        self.score.allow(self.height() - _BESIDE_EXPLANATION)

    def ask_correction(self, spot: Spot) -> None:
        self._session.stop_feed()
        picker = self._picker(spot, several=False)
        picker.picked.connect(partial(self._session.correct, spot))
        for number, meld in enumerate(self._melds):
            if spot in meld.spots[1:]:
                picker.offer(_("Start a new meld here"), partial(self._split, number, spot))
        picker.open()

    def ask_cards(self, slot: Slot = HAND, at: tuple[float, float] | None = None) -> None:
        if slot == HAND and at is None and self._session.tableau.rule_set.lays_melds:
            self._ask_meld(len(self._melds))
            return
        self._session.stop_feed()
        several = at is None and not self._session.tableau.holds_one_card(slot)
        picker = self._picker(None, several=several)
        picker.picked.connect(lambda cards: self._session.add_cards(slot, cards, at))
        picker.open()

    def _ask_meld(self, number: int) -> None:
        """Add cards to a meld; past the last one, they make a new meld."""
        self._session.stop_feed()
        melds = [*(meld.spots for meld in self._melds), ()]
        melds.append(melds.pop(number))
        picker = self._picker(None, several=True)
        picker.picked.connect(partial(self._session.regroup, melds))
        picker.open()

    def _split(self, number: int, spot: Spot) -> None:
        melds = [meld.spots for meld in self._melds]
        whole = melds.pop(number)
        self._session.regroup([*melds, whole[: whole.index(spot)], whole[whole.index(spot) :]])

    def _join(self, first: int, second: int) -> None:
        melds = dict(enumerate(meld.spots for meld in self._melds))
        melds[first] += melds.pop(second)
        self._session.regroup(melds.values())

    def _picker(self, spot: Spot | None, *, several: bool) -> CardPicker:
        tableau = self._session.tableau
        others = [each.card for each in tableau.spots(listed=True) if each.card and each != spot]
        families: tuple[Family, ...] = tableau.rule_set.families
        guessed = (card.family for card in [*others, *(spot.guesses if spot else ())])
        if (family := next(guessed, None)) in families:
            families = (family,) if others else (family, *(f for f in families if f != family))
        rules = tableau.rule_set
        every = {card for family in families for card in (*full_deck(family), *jokers(family))}
        return CardPicker(
            self,
            self._art,
            families,
            guesses=spot.guesses if spot else (),
            unlikely={card for card in every if others.count(card) >= rules.copies_of(card)},
            correcting=spot is not None,
            several=several,
        )

    def _ask_photo(self, slot: Slot) -> None:
        ask_photo(self, self._session.settings, partial(self._session.add_photo, slot))

    def _read(self) -> None:
        if self._session.feed:
            self._session.stop_feed()
        elif self._session.tableau.unread_pictures():
            self._session.read()
        else:
            self._session.read_again(keep_corrections=True)

    def _choose_game(self) -> None:
        if self.game_box.currentData() != self._session.tableau.game.name:
            self._session.choose_rules(self.game_box.currentData())

    def _choose_rules(self) -> None:
        if self.rules_box.currentData() != self._session.tableau.rule_set.name:
            self._session.choose_rules(self.game_box.currentData(), self.rules_box.currentData())

    def _new_slots(self) -> Slots:
        slots = Slots(self._session, self._art, self._melds)
        slots.correction_wanted.connect(self.ask_correction)
        slots.card_wanted.connect(self.ask_cards)
        slots.meld_card_wanted.connect(self._ask_meld)
        slots.join_wanted.connect(self._join)
        slots.photo_wanted.connect(self._ask_photo)
        return slots

    def _replace_slots(self) -> None:
        old, self.slots = self.slots, self._new_slots()
        focused = self.focusWidget()
        name = focused.objectName() if focused and old.isAncestorOf(focused) else None
        self._column.replaceWidget(old, self.slots)
        self.slots.show()
        if name is not None:
            (
                self.slots.findChild(QWidget, name or f"add:{HAND.name}:0") or self.main_button
            ).setFocus()
        old.hide()
        old.deleteLater()

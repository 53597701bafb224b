"""Names that several parts of the window share."""

from __future__ import annotations

from handscan.present.language import Catalogue, current_language, translate
from handscan.scoring.cards import FAMILIES, Family
from handscan.scoring.game import Game
from handscan.ui.tableau import Slot, Tableau

_ = Catalogue("viewer")


def family_name(family: Family) -> str:
    return translate(FAMILIES[family].title)


def game_name(game: Game) -> str:
    return translate(game.called(game.rule_sets_in(current_language())[0]))


def slot_name(tableau: Tableau, slot: Slot) -> str:
    for wanted in tableau.rule_set.inputs:
        if wanted.name == slot.name:
            return translate(wanted.label) + (f" {slot.number + 1}" if wanted.repeated else "")
    return _("Your cards")

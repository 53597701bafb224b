"""Names that several parts of the window share."""

from __future__ import annotations

from handscan.present.language import Catalogue, translate
from handscan.scoring.cards import Family
from handscan.scoring.families import FAMILIES
from handscan.ui.tableau import Slot, Tableau

_ = Catalogue("viewer")


def family_name(family: Family) -> str:
    return translate(FAMILIES[family].title)


def slot_name(tableau: Tableau, slot: Slot) -> str:
    for wanted in tableau.rule_set.inputs:
        if wanted.name == slot.name:
            return translate(wanted.label) + (f" {slot.number + 1}" if wanted.repeated else "")
    return _("Your cards")

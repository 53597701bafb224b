"""Names that several parts of the window share."""

from __future__ import annotations

from handscan.present.language import Catalogue, translate
from handscan.scoring.cards import Family
from handscan.ui.tableau import Place, Tableau

_ = Catalogue("viewer")


def family_name(family: Family) -> str:
    return {
        Family.SPANISH: _("Spanish cards"),
        Family.FRENCH: _("French cards"),
        Family.RED7: _("Red7 cards"),
    }[family]


def place_name(tableau: Tableau, place: Place) -> str:
    for wanted in tableau.rule_set.inputs:
        if wanted.name == place.name:
            return translate(wanted.label) + (f" {place.number + 1}" if wanted.repeated else "")
    return _("Your cards")

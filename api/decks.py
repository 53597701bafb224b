"""The ``family`` and ``deck`` options, which reading and dealing share."""

from __future__ import annotations

import os
from typing import TYPE_CHECKING, TypeAlias

from handscan.datasets.home import data_home
from handscan.scoring.cards import Family
from handscan.scoring.errors import Cause, Refusal, quoted
from handscan.scoring.game import Game
from handscan.scoring.messages import Messages
from handscan.scoring.notation import DECK_NAMES, family_named
from handscan.scoring.registry import check_family, find_rules
from handscan.scoring.rule_sets import RuleSet

if TYPE_CHECKING:
    from handscan.datasets.decks import Deck

N_ = Messages("scan")

DeckChoice: TypeAlias = "Deck | str | os.PathLike[str] | None"
"""A deck, a learnt deck's name, a folder of card images, or a family for its built-in deck."""


def choose_deck(deck: DeckChoice, family: str | None) -> tuple[Deck | None, Family | None]:
    """The deck and the family asked for, if any. A deck settles the family."""
    family = None if family is None else family_named(family)
    if deck is None:
        return None, family
    from handscan.datasets.learnt import find_deck

    chosen = find_deck(os.fspath(deck)) if isinstance(deck, str | os.PathLike) else deck
    if family not in (None, chosen.family):
        message = N_(
            "the deck {name} has the cards of {actual}, not of {wanted}",
            name=quoted(chosen.name),
            actual=DECK_NAMES[chosen.family],
            wanted=DECK_NAMES[family],
        )
        raise Refusal(Cause.WRONG_DECK, message)
    return chosen, chosen.family


def learnt_decks() -> list[Deck]:
    """Most users have taught none, and so need not import what reads them."""
    if not any(data_home().glob("decks/*.zip")):
        return []
    from handscan.datasets.learnt import load_decks

    return load_decks()


def choose_rules(
    game: str | None, rules: str | None, family: Family | None
) -> tuple[Game, RuleSet]:
    """The game and rule set asked for, which must be played with the family asked for."""
    found, rule_set = find_rules(game, rules, family)
    if family is not None:
        check_family(found, rule_set, family)
    return found, rule_set

"""Buraco's rule sets, and what its cards count."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass

from handscan.scoring.cards import Card, Family
from handscan.scoring.messages import Messages
from handscan.scoring.options import Input, InputKind, target
from handscan.scoring.rule_sets import RuleSet

N_ = Messages("rules")

GOING_OUT = 100
MISSED_MORTO = -100
BONUSES = {"plain": 0, "suja": 100, "limpa": 200, "quinhentos": 500, "real": 1000}
_POINTS = {0: 20, 1: 15, 2: 10} | dict.fromkeys(range(3, 8), 5) | dict.fromkeys(range(8, 14), 10)

_INPUTS = (
    Input(
        "melds",
        "--meld",
        InputKind.CARDS,
        N_("Meld"),
        N_("One meld on the side's table."),
        repeated=True,
    ),
    Input(
        "hand",
        "--hand",
        InputKind.CARDS,
        N_("Left in hand"),
        N_("The cards left in the side's hands, which count against it."),
    ),
    Input("out", "--out", InputKind.FLAG, N_("Went out"), N_("This side went out.")),
    Input(
        "no_morto",
        "--no-morto",
        InputKind.FLAG,
        N_("No morto"),
        N_("This side never took its morto."),
    ),
)


@dataclass(frozen=True, kw_only=True)
class Rules(RuleSet):
    families: tuple[Family, ...] = (Family.FRENCH,)
    players: tuple[int, ...] = (2, 4)
    hand_size: int = 7
    lays_melds: bool = True
    copies: int = 2
    jokers: int = 4
    inputs: tuple[Input, ...] = _INPUTS
    options: tuple[Input, ...] = (target(3000, 2000, 5000, most=99_999),)
    has_sets: bool = False


RULE_SETS = (
    Rules(name="aberto", title=N_("Aberto, runs only")),
    Rules(name="fechado", title=N_("Fechado, with sets"), has_sets=True),
)


def points(cards: Iterable[Card]) -> int:
    return sum(_POINTS[card.rank] for card in cards)

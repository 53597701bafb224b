"""What is dealt: the strengths of a deck, and how often each envido and each flor."""

from __future__ import annotations

from functools import cache
from itertools import combinations

import numpy as np

from handscan.scoring.cards import Card, Family
from handscan.scoring.games.truco import brazil
from handscan.scoring.games.truco.rules import MUESTRA, RULE_SETS, Rules, worths
from handscan.scoring.games.truco.values import hand_value
from training.truco.tricks import Array

SOLVED = "flor-cap-33"
"""The rule set whose envidos are solved."""

_VALUES = 48
_USUAL_MUESTRA = Card(Family.SPANISH, 3, "o")


def deck_of(rules: Rules) -> list[int]:
    """With no card turned up: a vira would leave a deck of much the same shape."""
    return [worth.strength for worth in brazil.worths_under(rules).values()]


@cache
def counts(name: str) -> dict[str, Array]:
    """By value: the hands without a flor, the flores, and all hands at a table without flor."""
    rules = RULE_SETS[name]
    muestra = _USUAL_MUESTRA if MUESTRA in rules.inputs else None
    found = {counted: np.zeros(_VALUES) for counted in ("envido", "flor", "no-flor")}
    for hand in combinations(worths(muestra), 3):
        worth = hand_value(hand, rules, muestra)
        found["envido" if worth.flor is None else "flor"][worth.value] += 1
        found["no-flor"][hand_value(hand, rules, muestra, with_flor=False).value] += 1
    return found


def below(hands: Array) -> Array:
    """For each value, the share of the hands that have less."""
    shares: Array = np.concatenate([[0], hands.cumsum() / hands.sum()])
    return shares

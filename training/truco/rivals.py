"""Kinds of rival that the envido's strategy also answers, as a restricted Nash response.

An equilibrium gains little from the commonest mistakes. So some rivals are taken to play in a fixed
way, and the rest are free to exploit whatever the strategy does about those.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from handscan.scoring.games.truco import bets
from handscan.scoring.games.truco.tantos import KINDS, Chain
from training.truco.tricks import Array


class Rival(NamedTuple):
    share: float
    edge: float
    """The log odds of beating it in a whole match, which makes a gamble worth less."""
    shares: Callable[[Chain], Array]
    """Its choices by kinds of hand, at any score."""


def _reckless(chain: Chain) -> Array:
    """It makes any call that it may, whatever it holds, and otherwise accepts."""
    wanted = [choice in bets.CALLS for choice in chain.choices]
    if not any(wanted):
        wanted = [choice == "quiero" for choice in chain.choices]
    weights = np.array(wanted) + 1e-3  # so that every chain has an answer
    return np.outer(weights / weights.sum(), np.ones(len(KINDS)))


def _candid(chain: Chain) -> Array:
    """The more is at stake, the more it needs to go on; it seldom bluffs."""
    envidos, weights = np.array(KINDS), np.zeros((len(chain.choices), len(KINDS)))

    def needed(calls: tuple[str, ...]) -> float:
        points = bets.settle(calls, calls != ("flor",), (0, 0), 30).points
        return min(31, 22 + 1.4 * points)

    def has(envido: float) -> Array:
        share: Array = 1 / (1 + np.exp(envido - envidos))
        return share

    left = np.ones(len(KINDS))
    for index, choice in reversed(list(enumerate(chain.choices))):
        if choice in bets.CALLS:
            margin = 1.5 if chain.calls or choice != "envido" else 0.5
            bluffs = 0.1 * (choice == "envido" and not chain.calls)
            wants = bluffs + (1 - bluffs) * has(needed((*chain.calls, choice)) + margin)
            weights[index] = left * wants * (1 if choice == "envido" else 0.6)
        else:
            weights[index] = left * (has(needed(chain.calls)) if choice == "quiero" else 1)
        left = left - weights[index]
    return weights


RECKLESS = Rival(0.05, 1.8, _reckless)
CANDID = Rival(0.12, 0.7, _candid)

"""Kinds of rival that the envido's strategy also answers, as a restricted Nash response.

An equilibrium gains little from the commonest mistakes. So some rivals are taken to play in a fixed
way, and the rest are free to exploit whatever the strategy does about those.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from handscan.scoring.games.truco import bets
from handscan.scoring.games.truco.rules import RULE_SETS
from handscan.scoring.games.truco.tantos import KINDS, QUIET, Chain
from training.truco import hands, scores
from training.truco.tricks import Array

SIZE = scores.size(RULE_SETS[hands.SOLVED])
_SHARPNESS = 2.0  # of a threshold, in log odds for each point of envido
_BLUFFS = 0.12


class Rival(NamedTuple):
    share: float
    edge: float
    """The log odds of beating it in a whole match, which makes a gamble worth less."""
    shares: Callable[[Chain], Array]
    """Its choices by kinds of hand by scores, of which one may stand for all."""


def _reckless(chain: Chain) -> Array:
    """It makes any call that it may, whatever it holds, and otherwise accepts."""
    wanted = [choice in bets.CALLS for choice in chain.choices]
    if not any(wanted):
        wanted = [choice == "quiero" for choice in chain.choices]
    weights = np.array(wanted) + 1e-3  # so that every chain has an answer
    return np.outer(weights / weights.sum(), np.ones(len(KINDS)))[..., None]


def _aimless(chain: Chain) -> Array:
    """Any choice. Before a call, each of its cards and a truco are ways to keep quiet."""
    weights = np.array([4 if choice == QUIET else 1 for choice in chain.choices])
    return np.outer(weights / weights.sum(), np.ones(len(KINDS)))[..., None]


def _candid(chain: Chain) -> Array:
    """The more is at stake, the more it needs to go on. It seldom bluffs, and minds the score."""
    needs = np.indices((SIZE, SIZE)).reshape(2, -1)
    envidos, falta = np.array(KINDS)[:, None], needs.min(0)
    weights = np.zeros((len(chain.choices), len(KINDS), SIZE**2))

    def points(calls: tuple[str, ...], *, accepted: bool) -> int:
        return bets.settle(calls, accepted, (0, 0), SIZE).points

    def has_enough(calls: tuple[str, ...], margin: float) -> Array:
        stake = falta if calls[-1] in bets.FALTAS else points(calls, accepted=True)
        needed = np.minimum(30.5, 20.5 + 1.5 * np.maximum(stake, 2)) + margin
        share: Array = 1 / (1 + np.exp(_SHARPNESS * (needed - envidos)))
        return share

    left = np.ones(weights.shape[1:])
    for index, choice in reversed(list(enumerate(chain.choices))):
        wants: Array | float = 1
        if choice in bets.CALLS and chain.calls:
            wants = has_enough((*chain.calls, choice), 1.5) * (0.3 if choice == "envido" else 0.8)
        elif choice in bets.CALLS:
            plain = has_enough((choice,), 0.5) * (1 - _BLUFFS) + _BLUFFS
            wants = plain if choice == "envido" else 0.2 * has_enough((choice,), 3)
        elif choice == "quiero":
            doomed = needs[1 - chain.side] <= points(chain.calls, accepted=False)
            wants = np.maximum(has_enough(chain.calls, 0), doomed)
        weights[index] = left * wants
        left = left - weights[index]
    return weights


RECKLESS = Rival(0.02, 1.8, _reckless)
AIMLESS = Rival(0.1, 2.2, _aimless)
CANDID = Rival(0.45, 0.5, _candid)

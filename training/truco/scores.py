"""What a score is worth, and which scores are played alike.

Arrays are indexed by the points that the mano's side and the pie's still need; 0 is a match won.
"""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from handscan.scoring.games.truco.rules import BrazilianRules, Rules
from training.truco.tricks import Array

Award = tuple[Array, Array | int, Array | int]
"""An end of the envido or flor: its chance, the mano's points and the pie's, at each score."""

_SWEEPS = 80  # more than a match has hands
_LLOYD_STEPS = 50
_RARE_ENDING = 0.02
_HAND_CHANCES = np.linspace(0.025, 0.975, 20)[:, None, None]


def size(rules: Rules) -> int:
    return max(rules.options_for("play")["target"].allowed) + 1


def point_payoffs(rules: Rules) -> Array:
    """The mano's points less the pie's, by winner (2 for three pardas) and number of raises."""
    stakes = np.array(rules.stakes) / rules.stakes[0]
    return np.array([stakes, -stakes, stakes * (not isinstance(rules, BrazilianRules))])


def shifted(worth: Array, mano: Array | int, pie: Array | int) -> Array:
    """At each score, the `worth` of the one that follows these points."""
    rows, columns = np.indices(worth.shape)
    moved: Array = worth[np.maximum(rows - mano, 0), np.maximum(columns - pie, 0)]
    return moved


def match_payoffs(rules: Rules, chances: Array) -> Array:
    """`point_payoffs` at each score, as the mano's chance of the match. The deal moves on."""
    after = 1 - chances.T
    points = np.rint(point_payoffs(rules) * rules.stakes[0]).astype(int)
    each = [shifted(after, max(n, 0), max(-n, 0)) for n in points.flat]
    return np.stack(each, -1).reshape(*chances.shape, *points.shape)


def match_chances(rules: Rules, endings: Array, awards: Sequence[Award]) -> tuple[Array, Array]:
    """The mano's chance of the match before a hand, and once its envido or flor is settled."""
    chances = _ended(np.full((size(rules),) * 2, 0.5))
    for _sweep in range(_SWEEPS):
        payoffs = match_payoffs(rules, chances)
        settled = (payoffs * endings).sum((2, 3))
        if isinstance(rules, BrazilianRules):
            _last_hands(settled, payoffs, rules.stakes[0])
        chances = settled = _ended(settled)
        if awards:
            chances = _ended(np.sum([p * shifted(settled, a, b) for p, a, b in awards], 0))
    return chances, settled


def _ended(chances: Array) -> Array:
    chances[0, :], chances[:, 0] = 1, 0
    return chances


def _last_hands(settled: Array, payoffs: Array, plain: int) -> None:
    """A side at the last hand plays it or gives it up, knowing its chance, which may be any."""
    played = _HAND_CHANCES * payoffs[..., 0, 1] + (1 - _HAND_CHANCES) * payoffs[..., 1, 1]
    last = slice(plain + 1)
    settled[last] = np.maximum(played, payoffs[..., 1, 0]).mean(0)[last]
    settled[:, last] = np.minimum(played, payoffs[..., 0, 0]).mean(0)[:, last]
    settled[last, last] = 0.5


def classes(rules: Rules, chances: Array, endings: Array, count: int) -> tuple[Array, Array]:
    """Each score's class and each class's payoffs: k-means over the shape of the payoffs.

    A score weighs as much as its hand can change the match.
    """
    usual = (endings + _RARE_ENDING * (np.arange(3) < 2)[:, None]).ravel()
    usual /= usual.sum()
    payoffs = match_payoffs(rules, chances).reshape(-1, len(usual))
    payoffs = payoffs - (payoffs @ usual)[:, None]
    spread = np.sqrt(payoffs**2 @ usual) + 1e-12
    shapes = payoffs / spread[:, None]
    unraised = rules.stakes[0] if isinstance(rules, BrazilianRules) else 0
    weights = spread * (np.indices(chances.shape).min(0) > unraised).ravel()

    def distances(centres: Array) -> Array:
        squares: Array = (shapes[:, None] - centres) ** 2 @ usual
        return squares

    centres = (weights @ shapes / weights.sum())[None]
    while len(centres) < count:
        centres = np.vstack([centres, shapes[(distances(centres).min(1) * weights).argmax()]])
        for _step in range(_LLOYD_STEPS):
            members = (distances(centres).argmin(1) == np.arange(len(centres))[:, None]) * weights
            centres = members @ shapes / (members.sum(1, keepdims=True) + 1e-12)
    scale = np.sqrt(point_payoffs(rules).ravel() ** 2 @ usual)
    labels = distances(centres).argmin(1).reshape(chances.shape)
    return labels, scale * centres.reshape(count, *endings.shape)

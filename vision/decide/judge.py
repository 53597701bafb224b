"""The fitted models that turn facts into chances. Their parameters are in the weights' manifest."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np

from handscan.vision.decide.evidence import Facts
from handscan.vision.pixels import Array
from handscan.vision.weights import Weights


class Model:
    """Named ``facts`` through dense ``layers``, with ReLU between them, to chances."""

    def __init__(self, stated: Mapping[str, Any]) -> None:
        self._facts = stated["facts"]
        self._layers = [(np.array(it["weights"]), np.array(it["bias"])) for it in stated["layers"]]

    def __call__(self, cases: Sequence[Facts]) -> Array:
        rows = [[facts[name] for name in self._facts] for facts in cases]
        values = np.array(rows, np.float64).reshape(-1, len(self._facts))
        for number, (weights, bias) in enumerate(self._layers):
            values = (np.maximum(values, 0) if number else values) @ weights + bias
        return np.asarray(0.5 + 0.5 * np.tanh(values / 2))


@dataclass(frozen=True)
class Weighing:
    """Shares a court's chance among the suits, by what was judged of them and by its frame."""

    temper: float
    """The power to which the judged chances are raised: they too rest partly on the frame."""
    misread: float
    """The least weight that a frame leaves to any suit: a wrong outline moves its breaks."""
    unbroken: float
    """The odds that a deck has no breaks, and so shows the frame of coins on every card."""

    def __call__(self, judged: Array, frame: Array) -> Array:
        """The last axis of all three is the suits, by their number of breaks."""
        odds = judged**self.temper * (frame + self.unbroken * frame[..., :1] + self.misread)
        return np.asarray(odds / odds.sum(-1, keepdims=True))


@dataclass(frozen=True)
class Judge:
    """``card`` gives two chances: that a candidate is a card not yet counted, and that a name is
    then right. ``photo`` gives the chance that a whole reading is exact."""

    card: Model
    photo: Model
    pinta: Weighing


@cache
def judge_of(weights: Weights) -> Judge:
    stated = weights.manifest["judge"]
    return Judge(Model(stated["card"]), Model(stated["photo"]), Weighing(**stated["pinta"]))

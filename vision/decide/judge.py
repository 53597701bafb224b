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
class Judge:
    """``card`` gives two chances: that a candidate is a card not yet counted, and that a name is
    then right. ``photo`` gives the chance that a whole reading is exact."""

    card: Model
    photo: Model


@cache
def judge_of(weights: Weights) -> Judge:
    stated = weights.manifest["judge"]
    return Judge(Model(stated["card"]), Model(stated["photo"]))

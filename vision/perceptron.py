"""A small fitted model, whose parameters are in the weights' manifest."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from handscan.vision.pixels import Array

Features = Mapping[str, ArrayLike]
"""Columns of equal length, by name."""


def sigmoid(logits: Array) -> Array:
    return np.asarray(0.5 + 0.5 * np.tanh(logits / 2))


def logit(chances: ArrayLike) -> Array:
    """Kept within bounds, since a network's last nines say nothing."""
    bounded = np.clip(np.asarray(chances, np.float64), 1e-4, 1 - 1e-4)
    return np.asarray(np.log(bounded / (1 - bounded)))


class Perceptron:
    """Named features through dense layers, with ReLU between them, to a row of logits each."""

    def __init__(self, stated: Mapping[str, Any]) -> None:
        self._names = stated["features"]
        self._layers = [
            (np.array(layer["weights"]), np.array(layer["bias"])) for layer in stated["layers"]
        ]

    def __call__(self, features: Features) -> Array:
        values = np.array([features[name] for name in self._names], np.float64).T
        for number, (weights, bias) in enumerate(self._layers):
            values = (np.maximum(values, 0) if number else values) @ weights + bias
        return values

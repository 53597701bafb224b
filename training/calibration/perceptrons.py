"""Fits a small model to a table of features, and states it as the manifest does."""

from typing import Any, NamedTuple

import numpy as np
import torch
from torch import nn
from torch.nn import functional

from handscan.synth.arrays import Array
from handscan.vision.perceptron import Features, sigmoid

_MEMBERS, _BATCH = 3, 512
_PRIOR = np.diag([25.0, 2.0])
"""How firmly a scale is held to the scenes' own: its slope within 0.2, its shift within 0.7."""


class Recipe(NamedTuple):
    hidden: int
    steps: int
    jitter: float
    """Noise on each feature, in its standard deviations, which keeps the model smooth."""


def fitted(features: Features, answers: Array, recipe: Recipe) -> dict[str, Any]:
    """The mean of a few networks of one hidden layer, as one wider one. NaN is no answer."""
    table = np.array(list(features.values()), np.float32).T
    mean, spread = table.mean(0), table.std(0) + 1e-3
    given, wanted = torch.from_numpy((table - mean) / spread), torch.from_numpy(answers)
    members = (_trained(seed, given, wanted, recipe) for seed in range(_MEMBERS))
    firsts, biases, lasts, ends = zip(*members, strict=True)
    weights = np.hstack(firsts) / spread[:, None]
    layers = [(weights, np.hstack(biases) - mean @ weights)]
    layers.append((np.vstack(lasts) / _MEMBERS, np.mean(ends, axis=0)))
    short = np.vectorize(lambda value: float(f"{value:.4g}"))
    stated = [{"weights": short(w).tolist(), "bias": short(b).tolist()} for w, b in layers]
    return {"features": list(features), "layers": stated}


def fitted_scale(logits: Array, answers: Array) -> list[float]:
    """Platt's slope and shift, by Newton's method. A few photos move them but little."""
    given, same = np.column_stack([logits, np.ones_like(logits)]), np.array([1.0, 0.0])
    scale = same.copy()
    for _ in range(60):
        chances = sigmoid(given @ scale)
        slope = given.T @ (chances - answers) + _PRIOR @ (scale - same)
        curve = given.T * (chances * (1 - chances)) @ given + _PRIOR
        scale -= 0.5 * np.linalg.solve(curve, slope)
    return [round(float(value), 3) for value in scale]


def _trained(seed: int, given: torch.Tensor, wanted: torch.Tensor, recipe: Recipe) -> list[Array]:
    """Each layer's weights, inputs by outputs, then its bias."""
    torch.manual_seed(seed)
    network = nn.Sequential(
        nn.Linear(given.shape[1], recipe.hidden),
        nn.ReLU(),
        nn.Linear(recipe.hidden, wanted.shape[1]),
    )
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.3, fused=True)
    steps = min(recipe.steps, len(given))
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 0.02, total_steps=steps + 10)
    for _ in range(steps):
        rows = torch.randint(len(given), (_BATCH,))
        known = ~wanted[rows].isnan()
        some = given[rows]
        answer = network(some + recipe.jitter * torch.randn_like(some))[known]
        optimiser.zero_grad()
        functional.binary_cross_entropy_with_logits(answer, wanted[rows][known]).backward()
        optimiser.step()
        schedule.step()
    return [parameter.detach().numpy().T for parameter in network.parameters()]

"""Averages a trained network with the one that it began as.

Training on for one kind of card costs a little on the others. The average keeps most of the gain,
and reads new designs better than either.
"""

from itertools import islice

import numpy as np
import torch
from torch import nn

from training.fit import tensors
from training.inherit import inherit
from training.supplies import Supplies
from training.tasks import Task

_BATCHES = 24
"""These measure the average's batch statistics, which are neither network's."""


def blend(network: nn.Module, task: Task, supplies: Supplies, start: bytes, share: float) -> None:
    """Move ``network`` by a ``share`` of the way to the weights of the ONNX file ``start``."""
    batches = islice(task.batches(np.random.default_rng(0), supplies), _BATCHES)
    inputs = [tensors(task, batch)[0] for batch in batches]
    first = task.network()
    inherit(first, start, [torch.cat(it) for it in zip(*inputs[:4], strict=True)])
    with torch.no_grad():
        for ours, theirs in zip(network.parameters(), first.parameters(), strict=True):
            ours.lerp_(theirs, share)
        for layer in network.modules():
            if isinstance(layer, nn.BatchNorm1d | nn.BatchNorm2d):
                layer.reset_running_stats()
                layer.momentum = None
        for each in inputs:
            network.train()(*each)

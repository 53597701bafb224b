"""Trains one network for one round. It validates as it goes, and keeps its best weights."""

import time
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import torch
from torch import Tensor, nn

from training.networks.batches.common import Batch
from training.networks.inherit import inherit
from training.networks.muon import Muon, has_fast_bfloat
from training.networks.tasks import Task
from training.scenes.shards import CHECK, Shards

DEVICE = "cuda" if torch.cuda.is_available() else "cpu"

_SAVE_EVERY = 400
_WARM_UP = 100
_CHECK_BATCHES = 24


class Validation(NamedTuple):
    """The loss, by which weights are chosen, and the share of the answers that are right."""

    loss: float
    right: float

    def __str__(self) -> str:
        return f"loss {self.loss:.4f}, {self.right:.2%} right"


def checkpoint(task: Task, models: Path, which: str) -> Path:
    """Float weights: the ``last`` ones to resume from, or the ``best``."""
    return models.with_name(f"{models.name}-{task.name}-{which}.pt")


def check_batches(task: Task, shards: Shards) -> list[Batch]:
    return list(islice(task.batches(np.random.default_rng(0), shards, [CHECK]), _CHECK_BATCHES))


def validate(
    task: Task, network: Callable[..., Sequence[Tensor]], batches: list[Batch]
) -> Validation:
    rows = []
    with torch.no_grad():
        for images, wanted in (tensors(task, batch) for batch in batches):
            answers = network(*images)
            loss = sum(task.loss(*answers, *wanted).values())
            rows.append((float(loss), float(task.right(*answers, *wanted))))
    return Validation(*np.mean(rows, axis=0).tolist())


def fit(task: Task, shards: Shards, models: Path, steps: int, rate: float, start: Path) -> None:
    """The learning rate falls linearly from ``rate`` over ``steps``.

    The network begins as the ONNX file ``start``, or at random if there is no such file.
    """
    torch.manual_seed(0)
    network, last = task.network().to(DEVICE), checkpoint(task, models, "last")
    saved: dict[str, Any] = {"step": 0, "best": np.inf}
    if last.exists():
        saved = torch.load(last, map_location=DEVICE)
        network.load_state_dict(saved["weights"])
    if (first := saved["step"]) >= steps:
        return
    source = task.batches(np.random.default_rng([1, first]), shards, shards.names)
    checks = check_batches(task, shards)
    if start.exists() and not first:
        sample = [np.concatenate(column) for column in zip(*islice(source, 4), strict=True)]
        inherit(network, start.read_bytes(), tensors(task, sample)[0])
    settled = [network.get_submodule(name) for name in task.settled if start.exists()]
    network.to(memory_format=torch.channels_last)

    def check(step: int, report: str) -> None:
        result = validate(task, network.eval(), checks)
        # New weights must be kept at least once, even if the start validates better.
        if step and result.loss < saved["best"]:
            saved["best"] = result.loss
            _save(network.state_dict(), checkpoint(task, models, "best"))
        _save(saved | {"step": step, "weights": network.state_dict()}, last)
        print(f"{task.name} step {step}/{steps}: {report}validation {result}", flush=True)
        network.train()
        for layer in settled:
            layer.requires_grad_(False).eval()

    check(first, "")
    learning = {name: each for name, each in network.named_parameters() if each.requires_grad}
    hidden = {name: each for name, each in learning.items() if each.ndim > 1 and "head" not in name}
    muon = Muon(list(hidden.values()))
    rest = [each for name, each in learning.items() if name not in hidden]
    adam = torch.optim.AdamW(rest, weight_decay=0.0, fused=True)
    totals: Counter[str] = Counter()
    started = time.monotonic()
    for step in range(first + 1, steps + 1):
        images, wanted = tensors(task, next(source))
        with torch.autocast(DEVICE, torch.bfloat16, enabled=has_fast_bfloat(DEVICE)):
            answers = network(*images)
        parts = task.loss(*(answer.float() for answer in answers), *wanted)
        network.zero_grad()
        torch.autograd.backward(torch.stack(list(parts.values())).sum())
        nn.utils.clip_grad_norm_(network.parameters(), 5.0)
        now = rate * min((step - first) / _WARM_UP, 1 - 0.99 * step / steps)
        adam.param_groups[0]["lr"] = now
        adam.step()
        muon.step(now)
        totals.update({name: part.item() for name, part in parts.items()}, steps=1)
        if step % _SAVE_EVERY == 0 or step == steps:
            means = " ".join(f"{name} {totals[name] / totals['steps']:.3f}" for name in parts)
            check(step, f"{means}; {time.monotonic() - started:.0f} s; ")
            totals.clear()


def tensors(task: Task, batch: Batch) -> tuple[list[Tensor], list[Tensor]]:
    """The network's inputs, and what is wanted of it."""
    arrays, count = [torch.from_numpy(array).to(DEVICE) for array in batch], len(task.inputs)
    return [image.permute(0, 3, 1, 2) for image in arrays[:count]], arrays[count:]


def _save(contents: object, path: Path) -> None:
    torch.save(contents, draft := path.with_suffix(".draft"))
    draft.replace(path)

"""Trains one network for one round, from and to its checkpoint."""

import time
from collections import Counter
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn

from training.batches.common import Batch
from training.inherit import inherit
from training.muon import Muon
from training.supplies import Supplies
from training.tasks import Task

_SAVE_EVERY = 200
_WARM_UP = 100


def restored(task: Task, run: Path) -> tuple[nn.Module, tuple[int, int]]:
    """The network as last saved, with the round and the step that it had reached."""
    torch.manual_seed(0)
    network = task.network()
    path = run / f"{task.name}.pt"
    if not path.exists():
        return network, (0, 0)
    saved = torch.load(path)
    network.load_state_dict(saved["weights"])
    return network, saved["reached"]


def fit(
    task: Task,
    run: Path,
    supplies: Supplies,
    number: int,
    steps: int,
    rate: float,
    start: bytes | None,
) -> None:
    """Round ``number``: the learning rate falls linearly from ``rate`` over ``steps``.

    A network without a checkpoint begins as ``start``, an ONNX file.
    """
    network, reached = restored(task, run)
    if reached >= (number, steps):
        return
    first = reached[1] if reached[0] == number else 0
    source = task.batches(np.random.default_rng([number, first]), supplies)
    if start and reached == (0, 0):
        sample = [np.concatenate(it) for it in zip(*(next(source) for _ in range(4)), strict=True)]
        inherit(network, start, _tensors(task, sample)[0])
    for name in task.settled if start else ():
        network.get_submodule(name).requires_grad_(False).eval()
    network.to(memory_format=torch.channels_last)
    learning = {name: it for name, it in network.named_parameters() if it.requires_grad}
    hidden = {name: it for name, it in learning.items() if it.ndim > 1 and "head" not in name}
    muon = Muon(list(hidden.values()))
    rest = [it for name, it in learning.items() if name not in hidden]
    adam = torch.optim.AdamW(rest, weight_decay=0.0, fused=True)
    fast_bfloat = torch.cpu._is_avx512_bf16_supported()
    totals: Counter[str] = Counter()
    started = time.monotonic()
    for step in range(first + 1, steps + 1):
        images, wanted = _tensors(task, next(source))
        with torch.autocast("cpu", enabled=fast_bfloat):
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
            draft = run / f"{task.name}.draft"
            torch.save({"weights": network.state_dict(), "reached": (number, step)}, draft)
            draft.replace(run / f"{task.name}.pt")
            means = " ".join(f"{name} {totals[name] / totals['steps']:.3f}" for name in parts)
            place = f"{task.name} round {number} step {step}/{steps}"
            print(f"{place} {means} {time.monotonic() - started:.0f} s", flush=True)
            totals.clear()


def _tensors(task: Task, batch: Batch) -> tuple[list[Tensor], list[Tensor]]:
    """The network's inputs, and what is wanted of it."""
    tensors, count = [torch.from_numpy(array) for array in batch], len(task.inputs)
    return [image.permute(0, 3, 1, 2) for image in tensors[:count]], tensors[count:]

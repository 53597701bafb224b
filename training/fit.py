"""Trains one network for one round, from and to its checkpoint."""

import time
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn

from handscan.synth.arrays import Rng
from handscan.vision.corners import inputs
from training import batches, losses, networks
from training.scenes import TrainingScene

_SAVE_EVERY = 200
_WARM_UP = 100


@dataclass(frozen=True)
class Task:
    """A network with its data and loss. ``inputs`` maps each input's name to a height and width."""

    name: str
    network: Callable[[], nn.Module]
    batches: Callable[[Rng, list[TrainingScene]], Iterator[batches.Batch]]
    loss: Callable[..., dict[str, Tensor]]
    inputs: dict[str, tuple[int, int]]


FINDER = Task(
    "finder", networks.Finder, batches.finder_batches, losses.finder_loss, {"image": (256, 256)}
)
READER = Task(
    "reader", networks.Reader, batches.reader_batches, losses.reader_loss,
    {"index": inputs.INDEX_SHAPE, "top": inputs.TOP_SHAPE},
)  # fmt: skip
TASKS = {task.name: task for task in (FINDER, READER)}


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
    task: Task, run: Path, scenes: list[TrainingScene], number: int, steps: int, rate: float
) -> None:
    """Round ``number``: the learning rate falls linearly from ``rate`` over ``steps``."""
    network, reached = restored(task, run)
    if reached >= (number, steps):
        return
    first = reached[1] if reached[0] == number else 0
    for parameter in network.parameters():
        if parameter.ndim == 4:
            parameter.data = parameter.data.contiguous(memory_format=torch.channels_last)
    # Muon takes matrices, so it is given flat views of the hidden layers' weights.
    hidden = [p for name, p in network.named_parameters() if p.ndim > 1 and "head" not in name]
    views = [_matrix(parameter.detach()) for parameter in hidden]
    rest = [p for p in network.parameters() if not any(p is weight for weight in hidden)]
    optimisers = [
        torch.optim.Muon(views, weight_decay=0.1, momentum=0.9, adjust_lr_fn="match_rms_adamw"),
        torch.optim.AdamW(rest, weight_decay=0.0, fused=True),
    ]
    fast_bfloat = torch.cpu._is_avx512_bf16_supported()
    source = task.batches(np.random.default_rng([number, first]), scenes)
    totals: Counter[str] = Counter()
    started = time.monotonic()
    for step in range(first + 1, steps + 1):
        batch = [torch.from_numpy(array) for array in next(source)]
        with torch.autocast("cpu", enabled=fast_bfloat):
            answer = network(*(image.permute(0, 3, 1, 2) for image in batch[: len(task.inputs)]))
        parts = task.loss(answer.float(), *batch[len(task.inputs) :])
        network.zero_grad()
        torch.autograd.backward(torch.stack(list(parts.values())).sum())
        nn.utils.clip_grad_norm_(network.parameters(), 5.0)
        for view, parameter in zip(views, hidden, strict=True):
            view.grad = None if parameter.grad is None else _matrix(parameter.grad)
        for optimiser in optimisers:
            optimiser.param_groups[0]["lr"] = rate * min(
                (step - first) / _WARM_UP, 1 - 0.99 * step / steps
            )
            optimiser.step()
        totals.update({name: part.item() for name, part in parts.items()})
        if step % _SAVE_EVERY == 0 or step == steps:
            draft = run / f"{task.name}.draft"
            torch.save({"weights": network.state_dict(), "reached": (number, step)}, draft)
            draft.replace(run / f"{task.name}.pt")
            means = " ".join(f"{name} {total / _SAVE_EVERY:.3f}" for name, total in totals.items())
            place = f"{task.name} round {number} step {step}/{steps}"
            print(f"{place} {means} {time.monotonic() - started:.0f} s", flush=True)
            totals.clear()


def _matrix(weight: Tensor) -> Tensor:
    return weight.permute(0, 2, 3, 1).flatten(1) if weight.ndim == 4 else weight

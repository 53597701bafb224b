"""Runs the rounds of the plan on two cores: scenes, mining, fitting and export."""

import os
from collections.abc import Callable, Iterable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from pathlib import Path
from typing import TypeVar

import cv2

from training import mining, shards
from training.plan import ROUNDS

T = TypeVar("T")

_WORKERS = 2
_WORKER_SETTINGS = {
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
    # glibc would otherwise hand every large tensor back to the system, and fault it in again.
    "MALLOC_MMAP_THRESHOLD_": str(2**30),
    "MALLOC_TRIM_THRESHOLD_": str(2**31),
}


def models_of(run: Path, number: int) -> Path:
    return run / f"round-{number}"


def train(run: Path, number: int, name: str) -> None:
    """Take the network ``name`` through round ``number``."""
    from training import export, fit

    task, plan = fit.TASKS[name], ROUNDS[number - 1]
    if not (models_of(run, number) / f"{name}.onnx").exists():
        fit.fit(task, run, shards.read(run, plan.shards), number, plan.steps[name], plan.rate)
        export.export(task, run, models_of(run, number))


def in_parallel(work: Callable[[T], None], parts: Iterable[T]) -> None:
    with ProcessPoolExecutor(_WORKERS, get_context("spawn"), cv2.setNumThreads, (1,)) as pool:
        list(pool.map(work, parts))


def run_rounds(run: Path, shared: Path) -> Path:
    """Do what is still to be done, and return the folder of the last round's networks."""
    os.environ.update(_WORKER_SETTINGS)
    for number, plan in enumerate(ROUNDS, 1):
        if all((models_of(run, number) / f"{name}.onnx").exists() for name in plan.steps):
            continue
        halves = [plan.shards[first::_WORKERS] for first in range(_WORKERS)]
        in_parallel(partial(shards.make_missing, run, shared), halves)
        if number > 1:
            finder = models_of(run, number - 1) / "finder.onnx"
            in_parallel(partial(mining.mine, run, finder), halves)
        in_parallel(partial(train, run, number), plan.steps)
    return models_of(run, len(ROUNDS))

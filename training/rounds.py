"""Runs a plan on two cores: each round's scenes, mining, fitting and export, then the judge."""

import os
from collections.abc import Callable, Iterable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from pathlib import Path
from typing import TypeVar

import cv2

from handscan.vision.weights import MANIFEST
from training import manifest, mining, shards
from training.judging import records
from training.plan import Plan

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


def train(plan: Plan, run: Path, number: int, name: str) -> None:
    """Take the network ``name`` through round ``number``."""
    from training import export, fit, tasks

    task, target = tasks.TASKS[name], models_of(run, number) / f"{name}.onnx"
    if not target.exists():
        start = _earlier(plan.start, name, task.borrows) if plan.start else None
        scenes = shards.read(run, plan.rounds[number - 1].shards)
        fit.fit(task, run, scenes, number, *plan.rounds[number - 1].networks[name], start)
        export.export(task, run, scenes, target)


def in_parallel(work: Callable[[T], None], parts: Iterable[T]) -> None:
    with ProcessPoolExecutor(_WORKERS, get_context("spawn"), cv2.setNumThreads, (1,)) as pool:
        list(pool.map(work, parts))


def run_plan(plan: Plan, run: Path, shared: Path | None) -> Path:
    """Do what is still to be done, and return the folder of the finished weights."""
    os.environ.update(_WORKER_SETTINGS)
    for number, each in enumerate(plan.rounds, 1):
        if all((models_of(run, number) / f"{name}.onnx").exists() for name in each.networks):
            continue
        halves = _halves(each.shards)
        in_parallel(partial(shards.make_missing, run, shared, plan.scenes_per_shard), halves)
        if number > 1:
            in_parallel(partial(mining.mine, run, models_of(run, number - 1)), halves)
        in_parallel(partial(train, plan, run, number), each.networks)
    models = models_of(run, len(plan.rounds))
    if not (models / MANIFEST).exists():
        from training.judging.fit import fit_judge

        record = partial(records.make_missing, models, shared, plan)
        in_parallel(record, _halves(plan.judge_shards))
        judge = fit_judge(records.read(models, plan.judge_shards))
        manifest.write_manifest(models, plan, shared, judge)
    return models


def _halves(numbers: range) -> list[range]:
    return [numbers[first::_WORKERS] for first in range(_WORKERS)]


def _earlier(commit: str, name: str, borrowed: tuple[str, str] | None) -> tuple[bytes, str]:
    for network, part in filter(None, [(name, ""), borrowed]):
        if model := manifest.git("show", f"{commit}:vision/models/{network}.onnx"):
            return model, part
    raise SystemExit(f"training starts from the weights of commit {commit}, which git lacks")

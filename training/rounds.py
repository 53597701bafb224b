"""Runs a plan on two cores: each round's scenes, mining, fitting and export, then the judge."""

import os
from collections.abc import Callable, Iterable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from pathlib import Path
from typing import Any, TypeVar

import cv2

from handscan.datasets.files import write_atomically
from handscan.vision.weights import MANIFEST, Weights, shipped
from training import manifest, mining, shards
from training.judging import records
from training.material import Material
from training.plan import AS_SHIPPED, Plan
from training.supplies import Supplies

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


def train(plan: Plan, run: Path, material: Material, number: int, name: str) -> None:
    """Take the network ``name`` through round ``number``."""
    from training import export, fit, tasks

    task, target = tasks.TASKS[name], models_of(run, number) / f"{name}.onnx"
    if not target.exists():
        each, earlier = plan.rounds[number - 1], models_of(run, 0) / target.name
        start = earlier.read_bytes() if earlier.exists() else None
        supplies = Supplies(run, each.shards, material)
        fit.fit(task, run, supplies, number, *each.networks[name], start)
        export.export(task, run, supplies, target)


def in_parallel(work: Callable[[T], None], parts: Iterable[T]) -> None:
    with ProcessPoolExecutor(_WORKERS, get_context("spawn"), cv2.setNumThreads, (1,)) as pool:
        list(pool.map(work, parts))


def run_plan(plan: Plan, run: Path, material: Material) -> Path:
    """Do what is still to be done, and return the folder of the finished weights."""
    os.environ.update(_WORKER_SETTINGS)
    _claim(run, material)
    if plan.start:
        _fetch(plan.start, models_of(run, 0))
    for number, each in enumerate(plan.rounds, 1):
        before, models = models_of(run, number - 1), models_of(run, number)
        if not all((models / f"{name}.onnx").exists() for name in each.networks):
            halves = _halves(each.shards)
            in_parallel(partial(shards.make_missing, run, material, plan.scenes_per_shard), halves)
            if before.exists():
                in_parallel(partial(mining.mine, run, before), halves)
            in_parallel(partial(train, plan, run, material, number), each.networks)
        for kept in before.glob("*.onnx"):
            if not (models / kept.name).exists():
                write_atomically(models / kept.name, kept.read_bytes())
    if not (models / MANIFEST).exists():
        manifest.write_manifest(models, plan, material, _judge(plan, run, material))
    return models


def _judge(plan: Plan, run: Path, material: Material) -> dict[str, Any]:
    from training.judging.fit import fit_judge

    if not plan.judge_shards:
        return dict(Weights(models_of(run, 0)).manifest["judge"])
    models = models_of(run, len(plan.rounds))
    record = partial(records.make_missing, models, material.shared, plan)
    in_parallel(record, _halves(plan.judge_shards))
    return fit_judge(records.read(models, plan.judge_shards))


def _halves(numbers: range) -> list[range]:
    return [numbers[first::_WORKERS] for first in range(_WORKERS)]


def _claim(run: Path, material: Material) -> None:
    """A run resumes only on the images that it began with."""
    note, images = run / "images.sha256", material.fingerprint().encode()
    if not note.exists():
        write_atomically(note, images)
    elif note.read_bytes() != images:
        raise SystemExit(f"{run} holds a run on other images; name another folder with --run")


def _fetch(start: str, folder: Path) -> None:
    """The weights to go on from. A copy without that commit goes on from those that it ships.

    A network that the commit did not have yet begins at random.
    """
    in_git = start != AS_SHIPPED and manifest.git("show", f"{start}:vision/models/{MANIFEST}")
    if not in_git and start != AS_SHIPPED:
        print(f"git lacks commit {start}: going on from the shipped weights")
    for path in shipped().folder.iterdir():
        if not (folder / path.name).exists():
            place = f"{start}:vision/models/{path.name}"
            if earlier := manifest.git("show", place) if in_git else path.read_bytes():
                write_atomically(folder / path.name, earlier)

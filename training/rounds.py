"""Runs a plan: the scenes, each round's mining, fitting and export, then the calibration."""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import partial
from multiprocessing import get_context
from pathlib import Path
from typing import TypeVar

import cv2

from handscan.datasets.files import write_atomically
from handscan.vision.weights import MANIFEST, shipped
from training import manifest
from training.calibration import records
from training.material import Material
from training.plan import AS_SHIPPED, Plan
from training.scenes import mining
from training.scenes.shards import CHECK, Shards

T = TypeVar("T")

_WORKER_SETTINGS = {
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
    # glibc would otherwise hand every large tensor back to the system, and fault it in again.
    "MALLOC_MMAP_THRESHOLD_": str(2**30),
    "MALLOC_TRIM_THRESHOLD_": str(2**31),
}


def models_of(run: Path, number: int) -> Path:
    return run / f"round-{number}"


def run_plan(plan: Plan, run: Path, material: Material, jobs: int = 2) -> Path:
    """Do what is still to be done on ``jobs`` cores, and return the folder of the weights."""
    os.environ.update(_WORKER_SETTINGS)
    _claim(run, material)
    if plan.start:
        _fetch(plan.start, models_of(run, 0))
    shards = Shards(run, plan, material)
    print(f"{len(shards.photos)} real photos are outlined", flush=True)
    for number, networks in enumerate(plan.rounds, 1):
        before, models = models_of(run, number - 1), models_of(run, number)
        if missing := [name for name in networks if not (models / f"{name}.onnx").exists()]:
            _share_out(Shards.make_missing, shards, [*shards.names, CHECK], jobs)
            if (before / "finder.onnx").exists() and {"reader", "face"} & set(missing):
                _share_out(partial(mining.mine, models=before), shards, shards.names, jobs)
            threads = max(1, jobs // len(missing))
            _share_out(partial(_train, number=number, threads=threads), shards, missing, jobs)
        for kept in before.glob("*.onnx"):
            if not (models / kept.name).exists():
                write_atomically(models / kept.name, kept.read_bytes())
    if not (models / MANIFEST).exists():
        from training.calibration.fit import fit_calibration

        _share_out(
            partial(records.make_missing, models=models), shards, records.names(shards), jobs
        )
        manifest.write_manifest(models, shards, fit_calibration(shards, models))
    return models


def _train(shards: Shards, names: Sequence[str], number: int, threads: int) -> None:
    """Take some networks through round ``number``."""
    import torch

    from training.networks import export, fit, tasks

    torch.set_num_threads(threads)
    before, models = models_of(shards.run, number - 1), models_of(shards.run, number)
    for name in names:
        task, (steps, rate) = tasks.TASKS[name], shards.plan.rounds[number - 1][name]
        manifest.note_commit(shards.run, name)
        fit.fit(task, shards, models, steps, rate, before / f"{name}.onnx")
        export.export(task, shards, models)


def _share_out(
    work: Callable[[Shards, Sequence[T]], None], shards: Shards, parts: Sequence[T], jobs: int
) -> None:
    if jobs == 1:
        cv2.setNumThreads(1)
        return work(shards, parts)
    shares = [parts[first::jobs] for first in range(min(jobs, len(parts)))]
    with ProcessPoolExecutor(jobs, get_context("spawn"), cv2.setNumThreads, (1,)) as pool:
        list(pool.map(partial(work, replace(shards)), shares))  # without what it has loaded


def _claim(run: Path, material: Material) -> None:
    """A run resumes only on the images that it began with."""
    note, images = run / "images.sha256", material.fingerprint().encode()
    if not note.exists():
        write_atomically(note, images)
    elif note.read_bytes() != images:
        raise SystemExit(f"{run} holds a run on other images; name another folder with --run")


def _fetch(start: str, folder: Path) -> None:
    """The weights to go on from. A copy without that commit goes on from those that it ships."""
    in_git = start != AS_SHIPPED and manifest.git("show", f"{start}:vision/models/{MANIFEST}")
    if not in_git and start != AS_SHIPPED:
        print(f"git lacks commit {start}: going on from the shipped weights")
    for path in shipped().folder.iterdir():
        if not (folder / path.name).exists():
            place = f"{start}:vision/models/{path.name}"
            if earlier := manifest.git("show", place) if in_git else path.read_bytes():
                write_atomically(folder / path.name, earlier)

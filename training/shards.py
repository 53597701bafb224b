"""Scenes on disk, in shards that are each made from their own seed."""

import pickle
from collections.abc import Iterable
from pathlib import Path

import numpy as np

from training.scenes import TrainingScene, make_scene
from training.stock import Stock

SCENES_PER_SHARD = 250


def shard_path(run: Path, number: int) -> Path:
    return run / "scenes" / f"{number:04}.pickle"


def make_missing(run: Path, shared: Path, numbers: Iterable[int]) -> None:
    missing = [number for number in numbers if not shard_path(run, number).exists()]
    if not missing:
        return
    stock = Stock(shared)
    for number in missing:
        stock.restart()
        rng = np.random.default_rng(number)
        write(run, number, [make_scene(rng, stock) for _ in range(SCENES_PER_SHARD)])
        print(f"shard {number} made", flush=True)


def write(run: Path, number: int, scenes: list[TrainingScene]) -> None:
    path = shard_path(run, number)
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_suffix(".draft")
    draft.write_bytes(pickle.dumps(scenes))
    draft.replace(path)


def read(run: Path, numbers: Iterable[int]) -> list[TrainingScene]:
    return [
        scene for number in numbers for scene in pickle.loads(shard_path(run, number).read_bytes())
    ]

"""Scenes on disk, in shards that are each made from their own seed."""

import pickle
from collections.abc import Iterable
from pathlib import Path

import numpy as np

from handscan.datasets.files import write_atomically
from training.scenes import TrainingScene, make_scene
from training.stock import Stock


def shard_path(run: Path, number: int) -> Path:
    return run / "scenes" / f"{number:04}.pickle"


def make_missing(run: Path, shared: Path | None, count: int, numbers: Iterable[int]) -> None:
    """Make shards of ``count`` scenes each."""
    missing = [number for number in numbers if not shard_path(run, number).exists()]
    if not missing:
        return
    stock = Stock(shared)
    for number in missing:
        stock.restart()
        rng = np.random.default_rng(number)
        store(shard_path(run, number), [make_scene(rng, stock) for _ in range(count)])
        print(f"shard {number} made", flush=True)


def store(path: Path, contents: object) -> None:
    write_atomically(path, pickle.dumps(contents))


def read(run: Path, numbers: Iterable[int]) -> list[TrainingScene]:
    return [
        scene for number in numbers for scene in pickle.loads(shard_path(run, number).read_bytes())
    ]

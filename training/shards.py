"""Scenes on disk, in shards that are each made from their own seed."""

import pickle
from collections.abc import Iterable
from pathlib import Path

import numpy as np

from handscan.datasets.files import write_atomically
from training.material import Material
from training.own import OwnStock
from training.scenes import TrainingScene


def shard_path(run: Path, number: int) -> Path:
    return run / "scenes" / f"{number:04}.pickle"


def make_missing(run: Path, material: Material, count: int, numbers: Iterable[int]) -> None:
    """Make shards of ``count`` scenes each."""
    missing = [number for number in numbers if not shard_path(run, number).exists()]
    if not missing:
        return
    stock = OwnStock(material)
    for number in missing:
        stock.restart()
        rng = np.random.default_rng(number)
        store(shard_path(run, number), [stock.scene(rng) for _ in range(count)])
        print(f"shard {number} made", flush=True)


def store(path: Path, contents: object) -> None:
    write_atomically(path, pickle.dumps(contents))


def read(run: Path, numbers: Iterable[int]) -> list[TrainingScene]:
    return [
        scene for number in numbers for scene in pickle.loads(shard_path(run, number).read_bytes())
    ]

"""Scenes on disk, in shards that are each made from their own seed."""

import pickle
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from handscan.datasets.files import write_atomically
from handscan.synth.arrays import Rng
from handscan.synth.clutter import lay_table
from handscan.vision.weights import Weights, shipped
from training.designs.own import own_deck
from training.designs.stock import Deal, Stock
from training.designs.unseen import UnseenStock
from training.material import Material
from training.plan import Plan
from training.scenes import photos, restaging
from training.scenes.photos import RealPhoto
from training.scenes.truth import TrainingScene, labelled

CHECK = "check-0000"
"""The shard to validate on: designs and photos that the networks never learn from."""

_CUT_OUT = 0.4
"""The share of the real scenes that deal cut-out cards."""


def store(path: Path, contents: object) -> None:
    write_atomically(path, pickle.dumps(contents))


def load(path: Path) -> Any:
    return pickle.loads(path.read_bytes())


@dataclass(frozen=True)
class Shards:
    """A run's scenes, and what they are made from. Each part is loaded only when it is needed."""

    run: Path
    plan: Plan
    material: Material

    @property
    def names(self) -> list[str]:
        """Those that the networks learn from."""
        real = self.plan.real if self.material.photo_folders else ()
        return [f"drawn-{n:04}" for n in self.plan.drawn] + [f"real-{n:04}" for n in real]

    def path(self, name: str) -> Path:
        return self.run / "scenes" / f"{name}.pickle"

    def read(self, names: Iterable[str]) -> list[TrainingScene]:
        return [scene for name in names for scene in load(self.path(name))]

    def make_missing(self, names: Iterable[str]) -> None:
        for name in (name for name in names if not self.path(name).exists()):
            kind, number = name.split("-")
            stock = self.unseen if name == CHECK else self.stock
            make = {"drawn": self._drawn, "real": self._real, "check": self._check}[kind]
            rng = np.random.default_rng(int(number) if kind == "drawn" else [int(number), 2])
            stock.restart()
            store(self.path(name), [make(rng) for _ in range(self.plan.scenes_per_shard)])
            print(f"shard {name} made", flush=True)

    @cached_property
    def stock(self) -> Stock:
        return Stock(self.material.shared)

    @cached_property
    def unseen(self) -> UnseenStock:
        return UnseenStock(self.stock, self.material.shared, self.material.own)

    @cached_property
    def photos(self) -> list[RealPhoto]:
        """They are outlined once, by the weights that the run starts with."""
        if not (path := self.run / "photos.pickle").exists():
            start = self.run / "round-0"
            teacher = Weights(start) if start.exists() else shipped()
            outlined = (
                photos.outlined(teacher, folder, folder not in self.material.photos)
                for folder in self.material.photo_folders
            )
            store(path, [photo for some in outlined for photo in some])
        return list(load(path))

    @cached_property
    def _own_decks(self) -> list[Deal]:
        return [own_deck(folder) for folder in self.material.own]

    @cached_property
    def _cut_out(self) -> list[Deal]:
        return restaging.cut_out([photo for photo in self.photos if not photo.held_out])

    def _drawn(self, rng: Rng) -> TrainingScene:
        own = self._own_decks and rng.random() < self.material.own_share
        return (
            self._dealt(rng, self._own_decks) if own else labelled(rng, lay_table(rng, self.stock))
        )

    def _real(self, rng: Rng) -> TrainingScene:
        if self._cut_out and rng.random() < _CUT_OUT:
            return self._dealt(rng, self._cut_out)
        return self._restaged(rng, held_out=False) or self._drawn(rng)

    def _check(self, rng: Rng) -> TrainingScene:
        if rng.random() < 0.4 and (scene := self._restaged(rng, held_out=True)):
            return scene
        if self._own_decks and rng.random() < self.material.own_share:
            return self._dealt(rng, self._own_decks)
        return labelled(rng, lay_table(rng, self.unseen.shuffled(rng)))

    def _dealt(self, rng: Rng, decks: list[Deal]) -> TrainingScene:
        kind, faces = decks[rng.integers(len(decks))]
        return labelled(rng, lay_table(rng, self.stock.dealing({kind: faces}), kind))

    def _restaged(self, rng: Rng, held_out: bool) -> TrainingScene | None:
        if not (some := [photo for photo in self.photos if photo.held_out == held_out]):
            return None
        photo = some[rng.choice(len(some), p=restaging.shares_of(some))]
        return labelled(rng, restaging.restaged(rng, photo, self.stock), real=True)

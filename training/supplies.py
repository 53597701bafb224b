"""What a round's batches are cut or drawn from."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from training import shards
from training.material import Material
from training.scenes import TrainingScene
from training.stock import Stock


@dataclass(frozen=True)
class Supplies:
    """Each is loaded only if a network asks for it."""

    run: Path
    numbers: range
    material: Material

    @cached_property
    def scenes(self) -> list[TrainingScene]:
        return shards.read(self.run, self.numbers)

    @cached_property
    def stock(self) -> Stock:
        return Stock(self.material.shared)

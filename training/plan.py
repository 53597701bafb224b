"""The rounds of training that make the shipped weights."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Round:
    """Both networks learn from the scene ``shards``, the learning rate falling from ``rate``."""

    shards: range
    steps: dict[str, int]
    rate: float


ROUNDS = (
    Round(range(32), {"finder": 4000, "reader": 3000}, 0.004),
    Round(range(56), {"finder": 7000, "reader": 5500}, 0.003),
    Round(range(32, 112), {"finder": 11000, "reader": 10500}, 0.0025),
)

"""The training that makes the shipped weights."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Round:
    """The networks learn from the scene ``shards``: for each, its steps and its first rate.

    They are started in the order given, each as soon as a core is free.
    """

    shards: range
    networks: dict[str, tuple[int, float]]


@dataclass(frozen=True)
class Plan:
    """``start`` is the commit whose networks are trained on; without one they begin at random."""

    start: str | None
    rounds: tuple[Round, ...]
    scenes_per_shard: int
    judge_shards: range
    """Scenes of the designs kept for the judge, on which it is fitted last."""
    plain_shards: range
    """Those of them that are in good light."""


SHIPPED = Plan(
    start="ab90549",
    rounds=(
        Round(
            range(70, 114),
            {"face": (4400, 0.002), "finder": (3600, 0.0014), "reader": (2800, 0.0012)},
        ),
    ),
    scenes_per_shard=250,
    judge_shards=range(14),
    plain_shards=range(10, 14),
)

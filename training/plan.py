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
    start="22644fc",
    rounds=(
        Round(
            range(44), {"face": (3200, 0.004), "finder": (2600, 0.002), "reader": (1000, 0.0016)}
        ),
        Round(
            range(14, 70),
            {"face": (4800, 0.003), "finder": (2800, 0.0018), "reader": (1800, 0.0015)},
        ),
    ),
    scenes_per_shard=250,
    judge_shards=range(14),
    plain_shards=range(10, 14),
)

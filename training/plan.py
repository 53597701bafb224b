"""The training that makes the shipped weights."""

from dataclasses import dataclass

AS_SHIPPED = "shipped"


@dataclass(frozen=True)
class Round:
    """The networks learn from the scene ``shards``: for each, its steps and its first rate.

    They are started in the order given, each as soon as a core is free. One not named stays.
    """

    shards: range
    networks: dict[str, tuple[int, float]]


@dataclass(frozen=True)
class Plan:
    """``start`` is the commit whose weights are trained on, or `AS_SHIPPED`. Without one the
    networks begin at random. A plan without ``judge_shards`` keeps the judge that it starts with.
    """

    start: str | None
    rounds: tuple[Round, ...]
    scenes_per_shard: int
    judge_shards: range
    """Scenes of the designs kept for the judge, on which it is fitted last."""
    plain_shards: range
    """Those of them that are in good light."""


SHIPPED = Plan(
    start="94fa924",
    rounds=(
        Round(
            range(114, 174),
            {
                "face": (13000, 0.002),
                "reader": (4400, 0.001),
                "finder": (3600, 0.001),
                "pinta": (4600, 0.004),
            },
        ),
    ),
    scenes_per_shard=250,
    judge_shards=range(20),
    plain_shards=range(9, 20),
)

TUNING = Plan(
    start=AS_SHIPPED,
    rounds=(Round(range(6), {"face": (450, 0.0005)}),),
    scenes_per_shard=200,
    judge_shards=range(0),
    plain_shards=range(0),
)
"""For a user's own deck. The other networks stay, so indexed cards read as before."""

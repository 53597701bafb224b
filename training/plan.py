"""The training that makes the shipped weights."""

from dataclasses import dataclass, replace

AS_SHIPPED = "shipped"


@dataclass(frozen=True)
class Plan:
    """``start`` is the commit whose weights are trained on, or `AS_SHIPPED`. Without one the
    networks begin at random.

    Each of the ``rounds`` gives the networks that it trains their steps and their first rate. The
    shards are numbered by their seeds: ``drawn`` ones are of deck art, ``real`` ones are made from
    photos, and the ``calibration`` ones are of the designs that the networks never see.
    """

    start: str | None
    rounds: tuple[dict[str, tuple[int, float]], ...]
    scenes_per_shard: int
    drawn: range
    real: range
    calibration: range
    spoilt_copies: int = 2
    """How often each held-out photo is spoilt in each way, to fit the calibration's scale."""


SHIPPED = Plan(
    start="6846387",
    rounds=({"face": (7200, 0.0013)},),
    scenes_per_shard=250,
    drawn=range(300, 344),
    real=range(20, 31),
    calibration=range(20),
)

WITH_MORE_IMAGES = replace(
    SHIPPED,
    start=AS_SHIPPED,
    rounds=({"finder": (2400, 0.0007)}, {"face": (3600, 0.0008), "reader": (2400, 0.0008)}),
)
"""For a user's decks or photos, from which the finder and the corner reader may learn too."""

TUNING = Plan(
    start=AS_SHIPPED,
    rounds=({"face": (450, 0.0005)},),
    scenes_per_shard=200,
    drawn=range(6),
    real=range(2),
    calibration=range(15),
    spoilt_copies=1,
)
"""For a user's own deck. The other networks stay, so indexed cards read as before."""

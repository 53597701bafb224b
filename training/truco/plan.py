"""What is solved, and for how long."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path

RUN = Path(__file__).resolve().parents[2] / "runs" / "truco"
STRATEGY, RESPONSE = "strategy.zip", "response.zip"


@dataclass(frozen=True)
class Tables:
    """The tables of tricks for one ladder of stakes and one number of players."""

    rules: str
    players: int
    deals: int
    """For the table of any score, from which the others start."""
    classes: int
    class_deals: int


@dataclass(frozen=True)
class Plan:
    tables: tuple[Tables, ...]
    """The first is the one that the best response is trained against."""
    tantos_passes: int
    """For the chances of the match; the strategy itself takes half as many."""
    response_deals: int
    """For each class of score."""
    trial_deals: int
    """Those played to see how a table's hands end."""


SHIPPED = Plan(
    tables=(
        Tables("flor-cap-33", 2, 8_000_000, 14, 1_500_000),
        Tables("flor-cap-33", 4, 2_400_000, 4, 600_000),
        Tables("paulista", 2, 1_600_000, 6, 500_000),
        Tables("paulista", 4, 1_600_000, 3, 500_000),
        Tables("mineiro", 2, 1_600_000, 6, 500_000),
        Tables("mineiro", 4, 1_600_000, 3, 500_000),
    ),
    tantos_passes=600,
    response_deals=1_200_000,
    trial_deals=50_000,
)

"""Brisca's rule set, and who wins a deal."""

from __future__ import annotations

from collections.abc import Sequence

from handscan.scoring.options import PILES, target
from handscan.scoring.tricks.rules import ALL_POINTS, TrickRules

RULES = TrickRules(
    name="brisca", aliases=("briscola",), inputs=(PILES,), options=(target(2, 1, 3),)
)

HELD = 3
HALF = ALL_POINTS // 2


def deal_winner(totals: Sequence[int]) -> int | None:
    """The side with more than half of the points, if there is one."""
    return next((side for side, total in enumerate(totals) if total > HALF), None)

"""The score keeper of Red7."""

from __future__ import annotations

from dataclasses import dataclass

from handscan.scoring.counting import PointsKeeper, WinsKeeper
from handscan.scoring.games.red7.rules import TARGETS, Rules
from handscan.scoring.keeper import Keeper


def keeper(rules: Rules) -> Keeper:
    return _AdvancedKeeper.of(rules) if rules.draws else WinsKeeper.of(rules)


@dataclass(frozen=True, kw_only=True)
class _AdvancedKeeper(PointsKeeper):
    def default_target(self, sides: int) -> int:
        return TARGETS[sides]

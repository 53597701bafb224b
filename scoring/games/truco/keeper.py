"""The score keeper of Truco."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from handscan.scoring.counting import PointsKeeper
from handscan.scoring.games.truco import bets
from handscan.scoring.games.truco.rules import Rules
from handscan.scoring.keeper import Keeper, Settings


def keeper(rules: Rules) -> Keeper:
    return _FaltaKeeper.of(rules, form="matchsticks", sides=(2,), taps=(1, 2, 3, 4))


@dataclass(frozen=True, kw_only=True)
class _FaltaKeeper(PointsKeeper):
    def stake(self, settings: Settings, scores: Sequence[int], entries: int) -> int:
        assert settings.target is not None
        return bets.settle(["falta-envido"], True, scores, settings.target).points

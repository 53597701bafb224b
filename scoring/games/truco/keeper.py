"""The score keeper of Truco."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from handscan.scoring.counting import PointsKeeper
from handscan.scoring.games.truco import bets, brazil
from handscan.scoring.games.truco.rules import BrazilianRules, Rules
from handscan.scoring.keeper import Keeper, Settings
from handscan.scoring.messages import Message


def keeper(rules: Rules) -> Keeper:
    shared = {"form": "matchsticks", "sides": (2,)}
    if isinstance(rules, BrazilianRules):
        return _BrazilianKeeper.of(rules, **shared, taps=rules.stakes, rules=rules)
    return _FaltaKeeper.of(rules, **shared, taps=(1, 2, 3, 4))


@dataclass(frozen=True, kw_only=True)
class _FaltaKeeper(PointsKeeper):
    def stake(self, settings: Settings, scores: Sequence[int], entries: int) -> int:
        assert settings.target is not None
        return bets.settle(["falta-envido"], True, scores, settings.target).points


@dataclass(frozen=True, kw_only=True)
class _BrazilianKeeper(PointsKeeper):
    rules: BrazilianRules

    def note(self, settings: Settings, scores: Sequence[int]) -> Message | None:
        stake = brazil.stake(scores, self.rules)
        return None if stake.may_raise else stake.explain(settings.names)[0]

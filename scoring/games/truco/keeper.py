"""The score keeper of Truco."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from handscan.scoring.counting import PointsKeeper, race, read_side
from handscan.scoring.fields import Fields
from handscan.scoring.games.truco import bets, brazil
from handscan.scoring.games.truco.rules import BrazilianRules, Rules
from handscan.scoring.keeper import Keeper, Settings, Step
from handscan.scoring.messages import Message, Messages
from handscan.scoring.results import Json

N_ = Messages("tally")


def keeper(rules: Rules) -> Keeper:
    shared = {"form": "matchsticks", "sides": (2,)}
    if isinstance(rules, BrazilianRules):
        return _BrazilianKeeper.of(rules, **shared, taps=rules.stakes, rules=rules)
    return _FaltaKeeper.of(rules, **shared, taps=(1, 2, 3, 4), extras=("falta",))


@dataclass(frozen=True, kw_only=True)
class _FaltaKeeper(PointsKeeper):
    """A falta is stored as such, and is worth what the entries before it make it."""

    def stake(self, settings: Settings, scores: Sequence[int], entries: int) -> int:
        assert settings.target is not None
        return bets.settle(["falta-envido"], True, scores, settings.target).points

    def read(self, settings: Settings, fields: Fields) -> Json:
        if fields.flag("falta", False):
            return {"side": read_side(settings, fields), "falta": True}
        return super().read(settings, fields)

    def step(self, settings: Settings, scores: Sequence[int], entries: Sequence[Json]) -> Step:
        if "falta" not in entries[-1]:
            return super().step(settings, scores, entries)
        side, points = entries[-1]["side"], self.stake(settings, scores, len(entries) - 1)
        line = N_("{name} +{points}: the falta", name=settings.names[side], points=points)
        return race(settings, scores, side, points)._replace(explanation=(line,))

    def describe(self, settings: Settings, entries: Sequence[Json]) -> tuple[Message, ...]:
        if "falta" not in entries[-1]:
            return super().describe(settings, entries)
        return (N_("{name}: the falta", name=settings.names[entries[-1]["side"]]),)


@dataclass(frozen=True, kw_only=True)
class _BrazilianKeeper(PointsKeeper):
    rules: BrazilianRules

    def note(self, settings: Settings, scores: Sequence[int]) -> Message | None:
        stake = brazil.stake(scores, self.rules)
        return None if stake.may_raise else stake.explain(settings.names)[0]

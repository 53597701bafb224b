"""The score keeper of Cinquillo."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from handscan.scoring.counting import WinsKeeper, read_side
from handscan.scoring.fields import Fields
from handscan.scoring.games.cinquillo.rules import (
    GOING_OUT_POINTS,
    Round,
    Rules,
    ace_pot,
    after_round,
)
from handscan.scoring.keeper import Keeper, Settings, Step
from handscan.scoring.messages import Messages
from handscan.scoring.results import Json

N_ = Messages("tally")


def keeper(rules: Rules) -> Keeper:
    return _OroKeeper.of(rules, form="ace") if rules.has_points else WinsKeeper.of(rules)


@dataclass(frozen=True, kw_only=True)
class _OroKeeper(Keeper):
    def stake(self, settings: Settings, scores: Sequence[int], entries: int) -> int:
        return ace_pot(entries + 1)

    def read(self, settings: Settings, fields: Fields) -> Json:
        ace = read_side(settings, fields, "ace") if fields.has("ace") else None
        return {"side": read_side(settings, fields), "ace": ace}

    def step(self, settings: Settings, scores: Sequence[int], entries: Sequence[Json]) -> Step:
        out, ace, names = entries[-1]["side"], entries[-1]["ace"], settings.names
        standing = after_round(scores, len(entries), Round(out, ace))
        points = GOING_OUT_POINTS
        lines = [N_("{name} +{points}: went out", name=names[out], points=points)]
        if ace is not None:
            points = ace_pot(len(entries))
            lines.append(N_("{name} +{points}: the ace of coins", name=names[ace], points=points))
        return Step(standing.scores, standing.winners, tuple(lines))

"""The score keeper of Pife."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from handscan.scoring.counting import WinsKeeper, read_side
from handscan.scoring.errors import Cause, Refusal
from handscan.scoring.fields import Fields
from handscan.scoring.games.pife.rules import LIVES_LOST, STARTING_LIVES, Rules, lose_lives
from handscan.scoring.keeper import Keeper, Settings, Step
from handscan.scoring.messages import Messages
from handscan.scoring.results import Json

N_ = Messages("tally")


def keeper(rules: Rules) -> Keeper:
    if rules.has_lives:
        return _LivesKeeper.of(rules, form="lives", start=STARTING_LIVES)
    return WinsKeeper.of(rules)


@dataclass(frozen=True, kw_only=True)
class _LivesKeeper(Keeper):
    def out(self, settings: Settings, scores: Sequence[int]) -> tuple[int, ...]:
        return tuple(side for side, lives in enumerate(scores) if not lives)

    def read(self, settings: Settings, fields: Fields) -> Json:
        melded = fields.number("melded", tuple(LIVES_LOST))
        return {"side": read_side(settings, fields), "melded": melded}

    def step(self, settings: Settings, scores: Sequence[int], entries: Sequence[Json]) -> Step:
        side, melded = entries[-1]["side"], entries[-1]["melded"]
        name = settings.names[side]
        if not scores[side]:
            message = N_("{name} would go out with no lives left", name=name)
            raise Refusal(Cause.ILLEGAL_MOVE, message)
        lives, winner = lose_lives(scores, side, melded)
        line = N_(
            "{name} went out with {melded}: the others −{lives}",
            name=name,
            melded=melded,
            lives=LIVES_LOST[melded],
        )
        return Step(lives, () if winner is None else (winner,), (line,))

"""The score keeper of Buraco: a round is each side's table, or its points."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from handscan.scoring.counting import by_side, sole_winner
from handscan.scoring.errors import Cause, Refusal
from handscan.scoring.fields import Fields, Record, whole_number
from handscan.scoring.games.buraco.questions import side_points
from handscan.scoring.games.buraco.rules import Rules
from handscan.scoring.games.buraco.values import BuracoPoints
from handscan.scoring.keeper import Keeper, Settings, Step
from handscan.scoring.messages import Messages, listed
from handscan.scoring.results import Json, codes

N_ = Messages("tally")

_POINTS = range(-9_999, 10_000)


def keeper(rules: Rules) -> Keeper:
    return _MeldsKeeper.of(rules, form="melds", sides=(2,), rules=rules)


@dataclass(frozen=True, kw_only=True)
class _MeldsKeeper(Keeper):
    rules: Rules

    def read(self, settings: Settings, fields: Fields) -> Json:
        if fields.has("totals"):
            return {"totals": by_side(settings, fields.numbers("totals", _POINTS))}
        tables = self._tables(fields, by_side(settings, fields.items("tables")))
        if all(isinstance(table, BuracoPoints) and table.out for table in tables):
            raise Refusal(Cause.BAD_INPUT, N_("only one side can go out"))
        return {"tables": [table if isinstance(table, int) else _stored(table) for table in tables]}

    def step(self, settings: Settings, scores: Sequence[int], entries: Sequence[Json]) -> Step:
        given = entries[-1].get("totals") or entries[-1]["tables"]
        after, lines = [], []
        tables = self._tables(Fields({}, self.rules), given)
        for name, score, table in zip(settings.names, scores, tables, strict=True):
            points = table if isinstance(table, int) else table.points
            after.append(score + points)
            line = listed((name, f"{points:+}".replace("-", "−")), " ")
            lines.append(line if isinstance(table, int) else listed((line, table.spelled()), ": "))
        assert settings.target is not None
        winner = sole_winner(after, settings.target)
        return Step(tuple(after), () if winner is None else (winner,), tuple(lines))

    def _tables(self, pack: Fields, given: Sequence[object]) -> list[BuracoPoints | int]:
        tables: list[BuracoPoints | int] = []
        for one in given:
            if isinstance(one, int | float):
                tables.append(whole_number("points", one, _POINTS))
                continue
            side = Record("tables", one)
            tables.append(side_points(self.rules, pack, side, side.items("melds")))
            side.refuse_unread()
        return tables


def _stored(table: BuracoPoints) -> Json:
    melds = [codes(meld.cards) for meld in table.melds]
    return {"melds": melds, "hand": codes(table.hand), "out": table.out, "no_morto": table.no_morto}

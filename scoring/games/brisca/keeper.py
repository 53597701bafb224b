"""The score keeper of Brisca: a deal is its piles, its points, or just who won it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from handscan.scoring.counting import WinsKeeper, by_side, race, read_piles, whole_piles
from handscan.scoring.errors import Cause, Refusal
from handscan.scoring.fields import Fields
from handscan.scoring.games.brisca.rules import ALL_POINTS, RULES, deal_winner, points
from handscan.scoring.keeper import Keeper, Settings, Step
from handscan.scoring.messages import Messages, listed
from handscan.scoring.results import Json
from handscan.scoring.rule_sets import RuleSet

N_ = Messages("tally")


def keeper(rules: RuleSet) -> Keeper:
    return _DealsKeeper.of(rules, form="piles", sides=(2,), round_total=ALL_POINTS)


@dataclass(frozen=True, kw_only=True)
class _DealsKeeper(WinsKeeper):
    def read(self, settings: Settings, fields: Fields) -> Json:
        if fields.has("side"):
            return super().read(settings, fields)
        if not fields.has("totals"):
            return {"piles": read_piles(settings, fields, RULES)}
        totals = fields.numbers("totals", range(ALL_POINTS + 1))
        if sum(totals) != ALL_POINTS:
            message = N_("the sides' points must add up to {total}", total=ALL_POINTS)
            raise Refusal(Cause.BAD_INPUT, message)
        return {"totals": by_side(settings, totals)}

    def step(self, settings: Settings, scores: Sequence[int], entries: Sequence[Json]) -> Step:
        entry = entries[-1]
        if "side" in entry:
            return super().step(settings, scores, entries)
        totals = entry.get("totals") or [*map(points, whole_piles(settings, entry, RULES))]
        side, counted = deal_winner(totals), listed(sorted(totals, reverse=True), " – ")
        if side is None:
            return Step(tuple(scores), (), (N_("A tie: {points}", points=counted),))
        line = N_("{name} +1: {points}", name=settings.names[side], points=counted)
        return race(settings, scores, side, 1)._replace(explanation=(line,))

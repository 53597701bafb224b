"""The score keeper of Brisca."""

from __future__ import annotations

from collections.abc import Sequence

from handscan.scoring.counting import by_side, read_piles, whole_piles
from handscan.scoring.errors import Cause, Refusal
from handscan.scoring.fields import Fields
from handscan.scoring.games.brisca.rules import deal_winner
from handscan.scoring.keeper import Keeper, Settings
from handscan.scoring.messages import Messages
from handscan.scoring.results import Json
from handscan.scoring.tricks.keeper import DealsKeeper
from handscan.scoring.tricks.rules import ALL_POINTS, TrickRules

N_ = Messages("tally")


def keeper(rules: TrickRules) -> Keeper:
    return _BriscaKeeper.for_rules(rules, round_total=ALL_POINTS)


class _BriscaKeeper(DealsKeeper):
    def read_deal(self, settings: Settings, fields: Fields) -> Json:
        if not fields.has("totals"):
            return {"piles": read_piles(settings, fields, self.rules)}
        totals = fields.numbers("totals", range(ALL_POINTS + 1))
        if sum(totals) != ALL_POINTS:
            message = N_("the sides' points must add up to {total}", total=ALL_POINTS)
            raise Refusal(Cause.BAD_INPUT, message)
        return {"totals": by_side(settings, totals)}

    def outcome(self, settings: Settings, entry: Json) -> tuple[Sequence[int], int | None]:
        totals = entry.get("totals") or [
            self.rules.points(pile) for pile in whole_piles(settings, entry, self.rules)
        ]
        return totals, deal_winner(totals)

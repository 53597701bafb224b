"""The score keeper of Tute and Guiñote."""

from __future__ import annotations

from collections.abc import Sequence

from handscan.scoring.counting import by_side, read_piles, read_side, whole_piles
from handscan.scoring.errors import Cause, Refusal
from handscan.scoring.fields import Fields
from handscan.scoring.games.tute.rules import deal_winner
from handscan.scoring.games.tute.values import TutePoints
from handscan.scoring.keeper import Keeper, Settings
from handscan.scoring.messages import Messages
from handscan.scoring.results import Json
from handscan.scoring.tricks.keeper import DealsKeeper
from handscan.scoring.tricks.questions import read_cantes
from handscan.scoring.tricks.rules import TrickRules

N_ = Messages("tally")

_DEAL_POINTS = range(130, 231, 20)  # the cards and the last trick, and up to 100 in cantes


def keeper(rules: TrickRules) -> Keeper:
    return _TuteKeeper.for_rules(rules, extras=("last", "cantes"))


class _TuteKeeper(DealsKeeper):
    def read_deal(self, settings: Settings, fields: Fields) -> Json:
        if not fields.has("totals"):
            piles = read_piles(settings, fields, self.rules)
            cantes = read_cantes(fields.items("cantes") if fields.has("cantes") else ())
            return {"piles": piles, "last": _last(settings, fields), "cantes": [*map(list, cantes)]}
        totals = by_side(settings, fields.numbers("totals", range(_DEAL_POINTS[-1] + 1)))
        if sum(totals) not in _DEAL_POINTS:
            message = N_(
                "the sides' points add up to 130 and the cantes, which {total} does not",
                total=sum(totals),
            )
            raise Refusal(Cause.BAD_INPUT, message)
        if totals[0] != totals[1] and not fields.has("last"):
            return {"totals": totals}
        return {"totals": totals, "last": _last(settings, fields)}

    def check_new(self, settings: Settings, entry: Json) -> None:
        super().check_new(settings, entry)
        piles = whole_piles(settings, entry, self.rules) if "piles" in entry else ()
        for side, pile in enumerate(piles):
            if not pile and (entry["last"] == side or entry["cantes"][side]):
                message = N_(
                    "{name} took no trick, and so has neither the last one nor a cante",
                    name=settings.names[side],
                )
                raise Refusal(Cause.BAD_INPUT, message)

    def outcome(self, settings: Settings, entry: Json) -> tuple[Sequence[int], int]:
        if "totals" in entry:
            return entry["totals"], deal_winner(entry["totals"], entry.get("last", 0))
        piles = tuple(whole_piles(settings, entry, self.rules))
        deal = TutePoints(self.rules, piles, entry["last"], entry["cantes"])
        return deal.points, deal.winner


def _last(settings: Settings, fields: Fields) -> int:
    if not fields.has("last"):
        raise Refusal(Cause.BAD_INPUT, N_("say who took the last trick"))
    return read_side(settings, fields, "last")

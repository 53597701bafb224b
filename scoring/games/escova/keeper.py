"""The score keeper of Escova: a round is its captured piles, or just its points."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from handscan.scoring.counting import (
    by_side,
    read_piles,
    sole_winner,
    whole_piles,
)
from handscan.scoring.errors import Cause, Refusal
from handscan.scoring.fields import POINTS, Fields
from handscan.scoring.games.escova import questions
from handscan.scoring.games.escova.piles import PilePoints, score_piles
from handscan.scoring.games.escova.rules import Rules
from handscan.scoring.keeper import Keeper, Settings, Step
from handscan.scoring.messages import Message, Messages, listed
from handscan.scoring.results import Json

N_ = Messages("tally")


@dataclass(frozen=True, kw_only=True)
class PilesKeeper(Keeper):
    rules: Rules

    def read(self, settings: Settings, fields: Fields) -> Json:
        if fields.has("totals"):
            return {"totals": by_side(settings, fields.numbers("totals", range(100)))}
        piles = read_piles(settings, fields, self.rules)
        sweeps = fields.numbers("sweeps", POINTS) if fields.has("sweeps") else [0] * len(piles)
        return {"piles": piles, "sweeps": by_side(settings, sweeps)}

    def check_new(self, settings: Settings, entry: Json) -> None:
        if "piles" in entry:
            piles = whole_piles(settings, entry, self.rules)
            questions.check_sweeps(piles, entry["sweeps"], self.rules)
            for name, pile in zip(settings.names, piles, strict=True):
                if len(pile) == 1:  # a capture takes two cards at least
                    message = N_("no play leaves {name} with a pile of one card", name=name)
                    raise Refusal(Cause.CARD_COUNT, message)

    def step(self, settings: Settings, scores: Sequence[int], entries: Sequence[Json]) -> Step:
        entry = entries[-1]
        if "totals" in entry:
            points = entry["totals"]
            reasons: list[Message | None] = [None] * len(points)
        else:
            piles = whole_piles(settings, entry, self.rules)
            value = score_piles(piles, entry["sweeps"], self.rules, settings.sevens)
            points = value.points
            reasons = [_reasons(value, pile) for pile in range(len(piles))]
        after = tuple(map(sum, zip(scores, points, strict=True)))
        assert settings.target is not None
        winner = sole_winner(after, settings.target)
        lines = tuple(map(_line, settings.names, points, reasons))
        return Step(after, () if winner is None else (winner,), lines)


def _reasons(value: PilePoints, pile: int) -> Message | None:
    """What a pile scores for, with the counts that a player can check."""
    reasons = []
    for category in value.categories:
        if category.winner == pile:
            amount = category.amounts[pile]
            won = {
                "cards": N_("{count} cards", count=amount),
                "coins": N_("{count} coins", count=amount),
                "seven": N_("the seven of coins"),
                "setenta": N_("a setenta of {count}", count=amount),
                "sevens": N_("{count} sevens", count=amount),
            }
            reasons.append(won[category.name])
    if sweeps := value.sweeps[pile]:
        reasons.append(N_.plural("{n} sweep", "{n} sweeps", sweeps))
    return listed(reasons) if reasons else None


def _line(name: str, points: int, reasons: Message | None) -> Message:
    line = N_("{name} +{points}", name=name, points=points)
    return line if reasons is None else listed((line, reasons), ": ")


def keeper(rules: Rules) -> Keeper:
    return PilesKeeper.of(rules, form="piles", rules=rules)

"""The score keeper of Escova and Escoba: a round is its captured piles, or just its points."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from handscan.matches.tallies.keeper import Keeper, Settings, Step
from handscan.scoring.cards import Card
from handscan.scoring.errors import Cause, Refusal
from handscan.scoring.fields import POINTS, Fields
from handscan.scoring.game import Json, codes
from handscan.scoring.games.escova import questions
from handscan.scoring.games.escova.piles import PilePoints
from handscan.scoring.games.escova.rules import Rules, match_winner
from handscan.scoring.messages import Message, Messages, listed

N_ = Messages("service")


@dataclass(frozen=True, kw_only=True)
class PilesKeeper(Keeper):
    """A pile given as None holds the cards that no other does."""

    rules: Rules

    def read(self, settings: Settings, fields: Fields) -> Json:
        if fields.has("totals"):
            return {"totals": _by_side(settings, "totals", fields.numbers("totals", range(100)))}
        given = _by_side(settings, "piles", fields.items("piles"))
        piles = [None if pile is None else codes(fields.take(pile)) for pile in given]
        if piles.count(None) > 1:
            raise Refusal(Cause.BAD_INPUT, N_("only one pile can be left out"))
        # Every card ends in a pile, so one that is in none was missed, and could change the score.
        if None not in piles and (missing := self._rest(settings, piles)):
            message = N_("these cards are in no pile: {cards}", cards=missing)
            raise Refusal(Cause.CARD_COUNT, message)
        sweeps = fields.numbers("sweeps", POINTS) if fields.has("sweeps") else [0] * len(piles)
        return {"piles": piles, "sweeps": _by_side(settings, "sweeps", sweeps)}

    def step(self, settings: Settings, scores: Sequence[int], entries: Sequence[Json]) -> Step:
        entry = entries[-1]
        if "totals" in entry:
            points = entry["totals"]
            reasons: list[Message | None] = [None] * len(points)
        else:
            rest = self._rest(settings, entry["piles"])
            piles = [rest if pile is None else pile for pile in entry["piles"]]
            asked = {"piles": piles, "sweeps": entry["sweeps"], "sevens": settings.sevens}
            value = questions.score(self.rules, Fields(asked, self.rules, settings.family))
            points = value.points
            reasons = [_reasons(value, pile) for pile in range(len(piles))]
        after = tuple(map(sum, zip(scores, points, strict=True)))
        assert settings.target is not None
        winner = match_winner(after, settings.target)
        lines = tuple(map(_line, settings.names, points, reasons))
        return Step(after, () if winner is None else (winner,), lines)

    def _rest(self, settings: Settings, piles: Sequence[Sequence[str] | None]) -> tuple[Card, ...]:
        held = {code for pile in piles for code in pile or ()}
        return tuple(card for card in self.rules.deck(settings.family) if str(card) not in held)


def _by_side(settings: Settings, name: str, values: Sequence[object]) -> list[object]:
    if len(values) != len(settings.names):
        message = N_(
            "{field} needs one item for each of the {sides} sides",
            field=name,
            sides=len(settings.names),
        )
        raise Refusal(Cause.BAD_INPUT, message)
    return list(values)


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

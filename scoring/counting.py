"""The ways of counting that several games share: wins, points, and captured piles."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeVar

from handscan.scoring.cards import Card
from handscan.scoring.errors import Cause, Refusal
from handscan.scoring.fields import Fields
from handscan.scoring.keeper import Keeper, Settings, Step
from handscan.scoring.messages import Messages
from handscan.scoring.results import Json, codes
from handscan.scoring.rule_sets import RuleSet

N_ = Messages("tally")

T = TypeVar("T")

_POINTS = range(1, 100)


def read_side(settings: Settings, fields: Fields, name: str = "side") -> int:
    return fields.number(name, range(len(settings.names)))


def sole_best(amounts: Sequence[int]) -> int | None:
    """The index of the greatest amount, unless it is shared."""
    best = max(amounts)
    return amounts.index(best) if amounts.count(best) == 1 else None


def sole_winner(scores: Sequence[int], target: int) -> int | None:
    """The winner after a round in which all score, or None if another must be played."""
    return sole_best(scores) if max(scores) >= target else None


def race(settings: Settings, scores: Sequence[int], side: int, points: int) -> Step:
    """One side scores, and wins if that takes it to the target."""
    after = tuple(score + points * (each == side) for each, score in enumerate(scores))
    won = settings.target is not None and after[side] >= settings.target
    line = N_("{name} +{points}", name=settings.names[side], points=points)
    return Step(after, (side,) * won, (line,))


@dataclass(frozen=True, kw_only=True)
class WinsKeeper(Keeper):
    form: str = "wins"
    taps: tuple[int, ...] = (1,)

    def read(self, settings: Settings, fields: Fields) -> Json:
        return {"side": read_side(settings, fields)}

    def step(self, settings: Settings, scores: Sequence[int], entries: Sequence[Json]) -> Step:
        return race(settings, scores, entries[-1]["side"], 1)


@dataclass(frozen=True, kw_only=True)
class PointsKeeper(Keeper):
    form: str = "points"

    def read(self, settings: Settings, fields: Fields) -> Json:
        return {"side": read_side(settings, fields), "points": fields.number("points", _POINTS)}

    def step(self, settings: Settings, scores: Sequence[int], entries: Sequence[Json]) -> Step:
        return race(settings, scores, entries[-1]["side"], entries[-1]["points"])


def by_side(settings: Settings, values: Sequence[T]) -> list[T]:
    if len(values) != len(settings.names):
        message = N_(
            "give one for each of the {sides} players or teams, not {given}",
            sides=len(settings.names),
            given=len(values),
        )
        raise Refusal(Cause.BAD_INPUT, message)
    return list(values)


def read_piles(settings: Settings, fields: Fields, rules: RuleSet) -> list[list[str] | None]:
    """Each side's captured cards. One pile may be None, and holds the cards that no other does."""
    given = by_side(settings, fields.items("piles"))
    piles = [None if pile is None else codes(fields.take(pile)) for pile in given]
    if piles.count(None) > 1:
        raise Refusal(Cause.BAD_INPUT, N_("only one pile can be left out"))
    # Every card ends in a pile, so one that is in none was missed, and could change the score.
    if None not in piles and (missing := _rest(settings, piles, rules)):
        message = N_("these cards are in no pile: {cards}", cards=missing)
        raise Refusal(Cause.CARD_COUNT, message)
    return piles


def whole_piles(settings: Settings, entry: Json, rules: RuleSet) -> list[tuple[Card, ...]]:
    """The cards of an entry's piles, those of the one left out included."""
    return [
        _rest(settings, entry["piles"], rules)
        if pile is None
        else tuple(Card.from_code(code, settings.family) for code in pile)
        for pile in entry["piles"]
    ]


def _rest(
    settings: Settings, piles: Sequence[Sequence[str] | None], rules: RuleSet
) -> tuple[Card, ...]:
    held = {code for pile in piles for code in pile or ()}
    return tuple(card for card in rules.deck(settings.family) if str(card) not in held)

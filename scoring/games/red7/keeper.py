"""The score keeper of Red7."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass

from handscan.scoring.counting import PointsKeeper, WinsKeeper
from handscan.scoring.errors import Cause, Refusal
from handscan.scoring.fields import Fields
from handscan.scoring.games.red7.rules import TARGETS, Rules
from handscan.scoring.keeper import Keeper, Settings, Step
from handscan.scoring.messages import Message, Messages
from handscan.scoring.results import Json

N_ = Messages("tally")

_HIGHEST = 7
_RICHEST_GROUP = 84  # all the even cards
_GROUP_SIZES = range(1, 22)  # at most the 21 even cards, or the 21 below 4


def keeper(rules: Rules) -> Keeper:
    if not rules.draws:
        return WinsKeeper.of(rules)
    return _AdvancedKeeper.of(rules, extras=("cards",), rules=rules)


@dataclass(frozen=True, kw_only=True)
class _AdvancedKeeper(PointsKeeper):
    """Scored cards leave the game, which ends when too few are left for a deal.

    Points do not tell how many cards made them, so only an entry that gives its `cards` can end a
    match that way. Where earlier ones do not, they count as the fewest cards possible.
    """

    rules: Rules

    def default_target(self, sides: int) -> int:
        return TARGETS[sides]

    def note(self, settings: Settings, scores: Sequence[int]) -> Message | None:
        if self._can_deal(settings, sum(scores)):  # a card is worth a point at least
            return None
        return N_(
            "A deal needs {cards} cards. If fewer are left, end the match.",
            cards=self._deal(settings),
        )

    def read(self, settings: Settings, fields: Fields) -> Json:
        entry = super().read(settings, fields)
        if not fields.has("cards"):
            return entry
        cards, points = fields.number("cards", _GROUP_SIZES), entry["points"]
        if not cards <= points <= cards * _HIGHEST:
            message = N_.plural(
                "{n} card cannot be worth {points}",
                "{n} cards cannot be worth {points}",
                cards,
                points=points,
            )
            raise Refusal(Cause.BAD_INPUT, message)
        return entry | {"cards": cards}

    def check_new(self, settings: Settings, entry: Json) -> None:
        if entry["points"] > _RICHEST_GROUP:
            message = N_("no group of cards is worth more than {most}", most=_RICHEST_GROUP)
            raise Refusal(Cause.BAD_INPUT, message)

    def step(self, settings: Settings, scores: Sequence[int], entries: Sequence[Json]) -> Step:
        step = super().step(settings, scores, entries)
        gone = sum(entry.get("cards", math.ceil(entry["points"] / _HIGHEST)) for entry in entries)
        if step.winners or "cards" not in entries[-1] or self._can_deal(settings, gone):
            return step
        return step.ended(N_("Too few cards are left for another deal"))

    def describe(self, settings: Settings, entries: Sequence[Json]) -> tuple[Message, ...]:
        return super().describe(settings, entries[-1:])[:1]

    def _deal(self, settings: Settings) -> int:
        """Each player gets a hand, and one card for the palette."""
        return (self.rules.hand_size + 1) * len(settings.names)

    def _can_deal(self, settings: Settings, gone: int) -> bool:
        return len(self.rules.deck()) - gone >= self._deal(settings)

"""The score keeper of a game of tricks: a deal is its piles, its points, or just who won it."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Self

from handscan.scoring.counting import WinsKeeper, race
from handscan.scoring.errors import Cause, Refusal
from handscan.scoring.fields import Fields
from handscan.scoring.keeper import Settings, Step
from handscan.scoring.messages import Messages, listed
from handscan.scoring.results import Json
from handscan.scoring.tricks.rules import TrickRules

N_ = Messages("tally")


@dataclass(frozen=True, kw_only=True)
class DealsKeeper(WinsKeeper):
    rules: TrickRules

    @classmethod
    def for_rules(cls, rules: TrickRules, **own: Any) -> Self:
        return cls.of(rules, form="piles", sides=(2,), rules=rules, **own)

    @abstractmethod
    def read_deal(self, settings: Settings, fields: Fields) -> Json:
        """An entry that gives the piles or the totals."""

    @abstractmethod
    def outcome(self, settings: Settings, entry: Json) -> tuple[Sequence[int], int | None]:
        """Such an entry's points by side, and who wins the deal."""

    def read(self, settings: Settings, fields: Fields) -> Json:
        if fields.has("side"):
            return super().read(settings, fields)
        return self.read_deal(settings, fields)

    def check_new(self, settings: Settings, entry: Json) -> None:
        piles = entry.get("piles", [None])
        # One pile alone may list just the cards that count.
        if None not in piles and len(piles[0]) % 2:
            message = N_("tricks make piles of an even number, so a card is in the wrong pile")
            raise Refusal(Cause.CARD_COUNT, message)

    def step(self, settings: Settings, scores: Sequence[int], entries: Sequence[Json]) -> Step:
        if "side" in entries[-1]:
            return super().step(settings, scores, entries)
        totals, side = self.outcome(settings, entries[-1])
        counted = listed(sorted(totals, reverse=True), " – ")
        if side is None:
            return Step(tuple(scores), (), (N_("A tie: {points}", points=counted),))
        line = N_("{name} +1: {points}", name=settings.names[side], points=counted)
        return race(settings, scores, side, 1)._replace(explanation=(line,))

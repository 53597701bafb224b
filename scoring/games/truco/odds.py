"""The exact chance that an envido beats an unknown hand."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations

from handscan.scoring.cards import Card
from handscan.scoring.games.truco.rules import (
    Worth,
    envido_cards,
    is_flor,
    total,
    worths,
)
from handscan.scoring.messages import Message, Messages
from handscan.scoring.results import Json, Result

N_ = Messages("rules")


@dataclass(frozen=True, slots=True)
class Odds(Result):
    """How many of the hands that one opponent could hold have a lower, equal or higher envido."""

    lower: int
    equal: int
    higher: int

    @property
    def hands(self) -> int:
        return self.lower + self.equal + self.higher

    @property
    def as_mano(self) -> float:
        """The chance of winning for the mano, who takes ties."""
        return (self.lower + self.equal) / self.hands

    @property
    def as_pie(self) -> float:
        return self.lower / self.hands

    def to_json(self) -> Json:
        return {
            "mano": self.as_mano,
            "pie": self.as_pie,
            "hands": self.hands,
            "lower": self.lower,
            "equal": self.equal,
            "higher": self.higher,
        }

    def explain(self) -> tuple[Message, ...]:
        return (
            N_(
                "Chance to win the envido: {mano} as mano, {pie} as pie",
                mano=percent(self.as_mano),
                pie=percent(self.as_pie),
            ),
        )


@lru_cache(maxsize=256)
def envido_odds(
    envido: int, held: frozenset[Card], muestra: Card | None, *, with_flores: bool
) -> Odds:
    """Compare `envido` with every hand of the unseen cards; flores only if they have an envido."""
    rivals = [
        total(envido_cards(*hand))
        for hand in _hands(held, muestra)
        if with_flores or not is_flor(*hand)
    ]
    return _compared(envido, rivals)


def _hands(held: Collection[Card], muestra: Card | None) -> Iterator[tuple[Worth, Worth, Worth]]:
    unseen = (worth for worth in worths(muestra).values() if worth.card not in held)
    return combinations(sorted(unseen, reverse=True), 3)


def _compared(value: int, rivals: list[int]) -> Odds:
    lower, equal = sum(rival < value for rival in rivals), rivals.count(value)
    return Odds(lower, equal, len(rivals) - lower - equal)


def percent(share: float) -> Message:
    """To one decimal, never rounded to a certainty that it is not."""
    tenths = round(share * 1000)
    if 0 < share < 1:
        tenths = min(max(tenths, 1), 999)
    return N_("{whole}.{tenth}%", whole=tenths // 10, tenth=tenths % 10)

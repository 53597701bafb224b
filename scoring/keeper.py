"""What a score keeper is: one for each way in which a rule set counts a match."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Self

from handscan.scoring.cards import Family
from handscan.scoring.fields import Fields
from handscan.scoring.messages import Message
from handscan.scoring.options import TARGETS, OptionValue
from handscan.scoring.results import Json
from handscan.scoring.rule_sets import RuleSet


@dataclass(frozen=True, slots=True)
class Settings:
    """What is agreed before a match. A side is a player or a team; sides count from 0."""

    game: str
    rules: str
    names: tuple[str, ...]
    target: int | None
    family: Family
    sevens: bool = False
    others: tuple[tuple[str, OptionValue], ...] = ()
    """Any further options of the rule set."""

    @property
    def options(self) -> Json:
        named = {"target": self.target, "family": self.family, "sevens": self.sevens}
        return named | dict(self.others)

    @classmethod
    def of(cls, game: str, rules: str, names: Sequence[str], options: Mapping[str, Any]) -> Self:
        """Settings from values that are already checked."""
        others = dict(options)
        target, sevens = others.pop("target", None), others.pop("sevens", False)
        family = Family(others.pop("family"))
        return cls(game, rules, tuple(names), target, family, sevens, tuple(others.items()))


class Step(NamedTuple):
    """How a match stands after an entry, and why."""

    scores: tuple[int, ...]
    winners: tuple[int, ...] = ()
    explanation: tuple[Message, ...] = ()

    def ended(self, why: Message, lowest_wins: bool = False) -> Step:
        """The match cut short here. All who share the best score win."""
        best = min(self.scores) if lowest_wins else max(self.scores)
        leaders = (side for side, score in enumerate(self.scores) if score == best)
        return Step(self.scores, tuple(leaders), (*self.explanation, why))


@dataclass(frozen=True, kw_only=True)
class Keeper(ABC):
    """Turns entries into scores. Make one with `of`."""

    form: str
    """Which fields an entry has, and so which form a page shows."""
    sides: tuple[int, ...]
    targets: tuple[int | None, ...] = ()
    """Those to offer. None is a match without an end."""
    any_target: bool = False
    most_target: int = TARGETS[-1]
    target: int | None = None
    start: int = 0
    lowest_wins: bool = False
    taps: tuple[int, ...] = ()
    """The points that a side is given at one tap."""
    round_total: int | None = None
    """What the sides' points in a round add up to, if that is fixed."""
    extras: tuple[str, ...] = ()
    """The fields that an entry may have beyond those of its form: ``falta``, ``cards``."""

    @classmethod
    def of(cls, rules: RuleSet, /, **own: Any) -> Self:
        """The keeper for a rule set's players and target; `own` are its other fields."""
        if target := rules.options_for("tally").get("target"):
            own |= {"targets": target.offered, "target": target.default}
            own |= {"any_target": isinstance(target.allowed, range)}
            own |= {"most_target": target.allowed[-1]}
        return cls(**{"sides": rules.players, **own})

    def default_target(self, sides: int) -> int | None:
        return self.target

    def stake(self, settings: Settings, scores: Sequence[int], entries: int) -> int | None:
        """The points that depend on how the match stands: a falta, a pot."""
        return None

    def note(self, settings: Settings, scores: Sequence[int]) -> Message | None:
        """What the players must know before the next round."""
        return None

    def out(self, settings: Settings, scores: Sequence[int]) -> tuple[int, ...]:
        """The sides that have left the match."""
        return ()

    def may_rejoin(
        self, settings: Settings, scores: Sequence[int], entries: Sequence[Json]
    ) -> tuple[int, ...]:
        """Those of them that may come back now."""
        return ()

    def check_new(self, settings: Settings, entry: Json) -> None:
        """Refuse what `read` gave, if no play can lead to it. Stored entries are never asked."""
        return

    def describe(self, settings: Settings, entries: Sequence[Json]) -> tuple[Message, ...]:
        """What the last of `entries` says, in words that hold however the match stands."""
        return self.step(settings, (self.start,) * len(settings.names), entries).explanation

    @abstractmethod
    def read(self, settings: Settings, fields: Fields) -> Json:
        """An entry as it is stored, checked in all that does not depend on the standing."""

    @abstractmethod
    def step(self, settings: Settings, scores: Sequence[int], entries: Sequence[Json]) -> Step:
        """Apply the last of `entries` to `scores`, which the others led to. May refuse."""

"""What a score keeper is: one for each way in which a rule set counts a match."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from handscan.scoring.cards import Family
from handscan.scoring.fields import Fields
from handscan.scoring.game import Json
from handscan.scoring.messages import Message


@dataclass(frozen=True, slots=True)
class Settings:
    """What is agreed before a match. A side is a player or a team; sides count from 0."""

    game: str
    rules: str
    names: tuple[str, ...]
    target: int | None
    family: Family
    sevens: bool = False


class Step(NamedTuple):
    """How a match stands after an entry, and why."""

    scores: tuple[int, ...]
    winners: tuple[int, ...] = ()
    explanation: tuple[Message, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Keeper(ABC):
    """Turns entries into scores. The rules themselves are those of `handscan.scoring`."""

    form: str
    """Which fields an entry has, and so which form a page shows."""
    sides: tuple[int, ...]
    targets: tuple[int | None, ...] = ()
    """Those to offer. None is a match without an end."""
    any_target: bool = False
    target: int | None = None
    start: int = 0

    def default_target(self, sides: int) -> int | None:
        return self.target

    def stake(self, settings: Settings, scores: Sequence[int], entries: int) -> int | None:
        """The points that depend on how the match stands: a falta, a pot."""
        return None

    @abstractmethod
    def read(self, settings: Settings, fields: Fields) -> Json:
        """An entry as it is stored, checked in all that does not depend on the standing."""

    @abstractmethod
    def step(self, settings: Settings, scores: Sequence[int], entries: Sequence[Json]) -> Step:
        """Apply the last of `entries` to `scores`, which the others led to. May refuse."""

"""What a game that can be played provides: its referee, its computer player and its words."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Protocol

from handscan.scoring.messages import Message
from handscan.scoring.play.moves import Event, Move
from handscan.scoring.play.referee import State
from handscan.scoring.play.setup import Setup
from handscan.scoring.play.view import Fact, View, Zone
from handscan.scoring.registry import GAMES


class Words(Protocol):
    """What is said at a game's table. None leaves it to the words that all games share."""

    def zone(self, zone: Zone) -> Message | None: ...
    def fact(self, fact: Fact) -> Message | None: ...
    def move(self, move: Move, view: View) -> Message | None: ...
    def event(self, event: Event, names: Sequence[str], view: View) -> Message | None: ...
    def note(self, view: View) -> Message | None: ...


@dataclass(frozen=True)
class Play:
    """How a game is played. `choose` is the computer player, and `reason` says why it moves so."""

    referee: type[State]
    choose: Callable[[View], Move]
    words: Words
    reason: Callable[[View, Move], Message]
    easy: Callable[[View], Move] | None = None
    guide: Callable[[Setup], Iterable[Message]] | None = None
    """The rules of a table, in a few lines."""
    consult: Callable[[View, Move, Collection[int]], Move] | None = None
    """What the computer does in place of a move, given the seats that people play."""
    understand: Callable[[str], str] | None = None
    """The kind of move that a player's own words mean."""


@cache
def play_of(game: str) -> Play:
    load = GAMES[game].play
    assert load is not None
    parts: Play = load()
    return parts

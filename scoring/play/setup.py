"""What is agreed before the deal: the game, its rule set, the number of players, the options."""

from __future__ import annotations

import importlib
from dataclasses import dataclass
from functools import cache, cached_property
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

from handscan.scoring.cards import Card, Family
from handscan.scoring.errors import Cause, Refusal
from handscan.scoring.fields import Record, check_players
from handscan.scoring.messages import Message, Messages, listed
from handscan.scoring.play.records import COUNTS
from handscan.scoring.registry import GAMES, find_rules

if TYPE_CHECKING:
    from handscan.scoring.game import RuleSet
    from handscan.scoring.play.referee import State

N_ = Messages("play")

OptionValue = bool | int | str


@dataclass(frozen=True, slots=True)
class Option:
    """Something that the table may choose, as a front end offers it."""

    name: str
    kind: type[OptionValue]
    help: Message


@dataclass(frozen=True)
class Setup:
    """Make one with `of`, which checks it and fills in the defaults."""

    game: str
    rules: str
    players: int
    chosen: tuple[tuple[str, OptionValue], ...] = ()

    @classmethod
    def of(
        cls, game: str, rules: str | None = None, players: int | None = None, **options: object
    ) -> Setup:
        """By default the game's first rule set and its fewest players. None is "not given"."""
        return cls.from_json({"game": game, "rules": rules, "players": players, "options": options})

    @property
    def options(self) -> dict[str, OptionValue]:
        return dict(self.chosen)

    @cached_property
    def family(self) -> Family:
        return Family(str(self.options.get("family", self._rule_set.families[0])))

    @cached_property
    def pack(self) -> tuple[Card, ...]:
        """Every card in play, in the order that each shuffle starts from: part of the format."""
        cards = self._rule_set.deck(self.family) * self._rule_set.copies
        return tuple(sorted(cards, key=lambda card: (card.rank, card.suit)))

    @property
    def _rule_set(self) -> RuleSet:
        return find_rules(self.game, self.rules)[1]

    def to_json(self) -> dict[str, Any]:
        return {
            "game": self.game,
            "rules": self.rules,
            "players": self.players,
            "options": self.options,
        }

    @classmethod
    def from_json(cls, data: object) -> Setup:
        given = Record("setup", data)
        game, rules = find_rules(
            given.text("game"), given.text("rules") if given.has("rules") else None
        )
        if game.name not in playable_games():
            message = N_(
                "{game} can be scored but not played; choose from {games}.",
                game=game.title,
                games=listed(playable_games()),
            )
            raise Refusal(Cause.BAD_INPUT, message)
        players = given.number("players", COUNTS, default=min(rules.players))
        check_players(rules, players)
        asked = given.value("options") if given.has("options") else {}
        options = Record("options", asked)
        chosen = referee_of(game.name).read_options(options, rules.name, players)
        options.refuse_unread()
        return cls(game.name, rules.name, players, tuple(chosen.items()))


@cache
def playable_games() -> tuple[str, ...]:
    """The games whose subpackage has a referee."""
    return tuple(name for name in GAMES if find_spec(f"handscan.scoring.games.{name}.referee"))


def seat_counts(game: str, rules: str | None = None) -> range:
    """How many may play."""
    players = find_rules(game, rules)[1].players
    return range(min(players), max(players) + 1)


@cache
def part_of(game: str, module: str) -> Any:
    """A playable game's ``referee``, ``bot`` or ``words`` module."""
    return importlib.import_module(f"handscan.scoring.games.{game}.{module}")


def referee_of(game: str) -> type[State]:
    referee: type[State] = part_of(game, "referee").Referee
    return referee

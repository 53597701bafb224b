"""What is agreed before the deal: the game, its rule set, the number of players, the options."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from handscan.scoring.cards import Card, Family
from handscan.scoring.errors import Cause, Refusal
from handscan.scoring.fields import Record, agreed, check_players
from handscan.scoring.messages import Message, Messages, listed
from handscan.scoring.options import InputKind, OptionValue
from handscan.scoring.play.records import COUNTS
from handscan.scoring.registry import GAMES, find_rules, game_names
from handscan.scoring.rule_sets import RuleSet

N_ = Messages("play")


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
    def heading(self) -> Message:
        """What players call the game: ``Escoba``, ``Red7 (Duel)``."""
        return GAMES[self.game].heading(self._rule_set)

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
    def from_stored(cls, data: object) -> Setup:
        """A match goes on as it began, so pairs that were dealt without señas stay without."""
        setup, stored = cls.from_json(data), Record("setup", data)
        is_older = not Record("options", stored.value("options")).has("no_senas")
        if is_older and setup.players == 4 and "no_senas" in setup.options:
            return replace(setup, chosen=tuple((setup.options | {"no_senas": True}).items()))
        return setup

    @classmethod
    def from_json(cls, data: object) -> Setup:
        given = Record("setup", data)
        game, rules = find_rules(
            given.text("game"), given.text("rules") if given.has("rules") else None
        )
        if game.play is None:
            message = N_(
                "{game} can be scored but not played; choose from {games}.",
                game=game.title,
                games=listed(playable_names()),
            )
            raise Refusal(Cause.BAD_INPUT, message)
        players = given.number("players", COUNTS, default=min(rules.players))
        check_players(rules, players)
        asked = given.value("options") if given.has("options") else {}
        options = Record("options", asked)
        chosen = _read_options(options, rules.name, players)
        options.refuse_unread()
        given.refuse_unread()
        return cls(game.name, rules.name, players, tuple(chosen.items()))


def _read_options(given: Record, rules: str, players: int) -> dict[str, OptionValue]:
    """A setup has every option of its game: a flag that its own rule set lacks is off."""
    game, rule_set = find_rules(rules=rules)
    own, options = rule_set.options_for("play"), {}
    for name, one in game.options("play").items():
        if name not in own and given.option(one) is True:
            message = N_(
                "The rule set {rules} is played without {name}.",
                rules=rule_set.cited,
                name=one.flag,
            )
            raise Refusal(Cause.BAD_INPUT, message)
        if name in own or one.kind == InputKind.FLAG:
            options[name] = own.get(name, one)
    return agreed(given, options, rule_set, players)


def playable_games() -> tuple[str, ...]:
    return tuple(name for name, game in GAMES.items() if game.play)


def playable_names() -> list[str]:
    """What players call the games that can be played."""
    return game_names(map(GAMES.__getitem__, playable_games()))


def seat_counts(game: str, rules: str | None = None) -> range:
    """How many may play."""
    players = find_rules(game, rules)[1].players
    return range(players[0], players[-1] + 1, players[1] - players[0] if players[1:] else 1)

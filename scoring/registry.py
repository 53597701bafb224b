"""The games, by name. A new game is a folder in `games` and its name here."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from dataclasses import replace
from functools import cache
from importlib import import_module
from typing import TypeVar

from handscan.scoring.cards import Family
from handscan.scoring.errors import Cause, Refusal, quoted
from handscan.scoring.game import Game
from handscan.scoring.messages import Message, Messages, listed
from handscan.scoring.notation import DECK_NAMES, family_named
from handscan.scoring.options import Input, Use
from handscan.scoring.rule_sets import RuleSet
from handscan.scoring.spelling import fold

N_ = Messages("rules")

V = TypeVar("V")

_FOLDERS = (
    *("truco", "escova", "cinquillo", "pife", "red7", "brisca"),
    *("tute", "chinchon", "buraco", "none"),
)
"""In the order in which people are offered the games."""
_DEFAULTS = {Family.SPANISH: "truco", Family.FRENCH: "pife", Family.RED7: "red7"}


class _Lazy(Mapping[str, V]):
    """A table that is filled as it is read, so that a command imports only the game it uses."""

    def __init__(self, names: Callable[[], Collection[str]], find: Callable[[str], V]) -> None:
        self._names, self._find = cache(names), cache(find)

    @classmethod
    def whole(cls, build: Callable[[], Mapping[str, V]]) -> _Lazy[V]:
        table = cache(build)
        return cls(table, lambda name: table()[name])

    def __getitem__(self, name: str) -> V:
        if name not in self._names():
            raise KeyError(name)
        return self._find(name)

    def __iter__(self) -> Iterator[str]:
        return iter(self._names())

    def __len__(self) -> int:
        return len(self._names())


def _rule_sets() -> dict[str, tuple[Game, RuleSet]]:
    return {
        name: (game, rules)
        for game in GAMES.values()
        for rules in game.rule_sets
        for name in (rules.name, *rules.aliases)
    }


def _inputs() -> dict[str, Input]:
    found: dict[str, Input] = {}
    for one in (one for _game, rules in RULE_SETS.values() for one in rules.inputs):
        choices = dict(found.get(one.name, one).choices + one.choices)
        found[one.name] = replace(one, choices=tuple(choices.items()))
    return found


GAMES: Mapping[str, Game] = _Lazy(
    lambda: _FOLDERS, lambda name: import_module(f"{__package__}.games.{name}").GAME
)
RULE_SETS: Mapping[str, tuple[Game, RuleSet]] = _Lazy.whole(_rule_sets)
ALIASES: Mapping[str, str] = _Lazy.whole(
    lambda: {name: game.name for name, (game, _rules) in RULE_SETS.items() if name not in GAMES}
)
"""The names of rule sets, which are also accepted as their game's."""
INPUTS: Mapping[str, Input] = _Lazy.whole(_inputs)
"""What any game takes besides the main cards. A shared name has every game's choices."""


def default_game(family: Family) -> Game:
    """The game that cards of this deck are scored as when none is named."""
    return GAMES[_DEFAULTS[family]]


def game_names(games: Iterable[Game] = GAMES.values()) -> list[str]:
    """What players call these games, which includes rule sets such as ``escoba``."""
    names = (game.name if one.title else one.name for game in games for one in game.rule_sets)
    return list(dict.fromkeys(names))


def typed_name(rules: RuleSet) -> Message:
    """What to type for a rule set, with its title: ``duel “Duel”``."""
    return listed((rules.name, rules.cited) if rules.title else (rules.name,), " ")


def match_options(use: Use) -> dict[str, Input]:
    """What any game lets a table choose, by name."""
    games = (game for game in GAMES.values() if game.play or use != "play")
    return {name: one for game in games for name, one in game.options(use).items()}


def find_rules(
    game: str | None = None,
    rules: str | None = None,
    family: Family | str | None = None,
    *,
    given: Collection[str] = (),
    held: int = 0,
) -> tuple[Game, RuleSet]:
    """The game and rule set meant. A missing game is that of `rules`, or else of `family`.

    A missing rule set is the game's first that is played with the `family`, and that turns up the
    card among the inputs `given`. Where several games do, the number of cards `held` decides.

    Raises:
        Refusal: bad-input, for a name that is unknown or that contradicts another.
    """
    deck = None if family is None else family_named(family)
    if game is None and rules is None and deck is None:
        raise Refusal(Cause.BAD_INPUT, N_("Name a game: {choices}.", choices=listed(GAMES)))
    turned_up = [name for name in given if name in INPUTS and INPUTS[name].required]
    if game is None and rules is None and deck is not None and not turned_up:
        return default_game(deck), default_game(deck).rule_sets[0]
    choices = list(RULE_SETS.values()) if game is None else _game_named(game)
    if rules is not None:
        return _rules_named(rules, choices)
    fitting = [each for each in choices if any(map(each[1].takes, turned_up))]
    if game is None and deck is not None:
        usual = default_game(deck)
        fitting = [each for each in fitting if deck in each[1].families]
        return _nearest(fitting or [(usual, usual.rule_sets[0])], held)
    return (fitting or [each for each in choices if deck in each[1].families] or choices)[0]


def check_family(game: Game, rules: RuleSet, family: Family) -> None:
    """Refuse a deck that the rule set is not played with."""
    if family not in rules.families:
        in_others = any(family in other.families for other in game.rule_sets)
        name = game.heading(rules) if in_others else game.called(rules)
        message = N_("{game} is not played with {deck}.", game=name, deck=DECK_NAMES[family])
        raise Refusal(Cause.WRONG_DECK, message)


def rules_for_cards(game: Game, rules: RuleSet, family: Family, held: int) -> tuple[Game, RuleSet]:
    """What a screen turns to when it is shown cards: these rules, unless the deck is another."""
    if family in rules.families:
        return game, rules
    own = [(game, each) for each in game.rule_sets if family in each.families]
    return _nearest([*own, find_rules(family=family)], held)


def _nearest(choices: Iterable[tuple[Game, RuleSet]], held: int) -> tuple[Game, RuleSet]:
    return min(choices, key=lambda choice: abs(choice[1].hand_size - held))


def _name(given: object) -> str:
    return fold(given.strip()) if isinstance(given, str) else ""


def _game_named(given: str) -> list[tuple[Game, RuleSet]]:
    """The rule sets that a game's name stands for."""
    name = _name(given)
    if name in GAMES:
        return [(GAMES[name], rules) for rules in GAMES[name].rule_sets]
    if name not in ALIASES:
        message = N_(
            "There is no game {name}; choose from {choices}.",
            name=quoted(given),
            choices=listed(game_names()),
        )
        raise Refusal(Cause.BAD_INPUT, message)
    return [RULE_SETS[name]]


def _rules_named(given: str, choices: Collection[tuple[Game, RuleSet]]) -> tuple[Game, RuleSet]:
    name = _name(given)
    found = next((each for each in choices if name in (each[1].name, *each[1].aliases)), None)
    if found is None:
        message = N_(
            "There is no rule set {name} here; choose from {choices}.",
            name=quoted(given),
            choices=listed(dict.fromkeys(typed_name(rules) for _game, rules in choices)),
        )
        raise Refusal(Cause.BAD_INPUT, message)
    return found

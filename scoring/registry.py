"""The games, by name. A new game is a subpackage of `games` and one entry here."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from types import MappingProxyType

from handscan.scoring.cards import Family
from handscan.scoring.errors import Cause, Refusal, quoted
from handscan.scoring.game import Game, Input, RuleSet
from handscan.scoring.games.cinquillo.rules import GAME as CINQUILLO
from handscan.scoring.games.escova.rules import GAME as ESCOVA
from handscan.scoring.games.pife.rules import GAME as PIFE
from handscan.scoring.games.red7.rules import GAME as RED7
from handscan.scoring.games.truco.rules import GAME as TRUCO
from handscan.scoring.messages import Messages, listed
from handscan.scoring.notation import family_named, fold

N_ = Messages("rules")

GAMES: Mapping[str, Game] = MappingProxyType(
    {game.name: game for game in (TRUCO, ESCOVA, CINQUILLO, PIFE, RED7)}
)
ALIASES: Mapping[str, str] = MappingProxyType({"escoba": "escova"})
"""Rule sets whose name is also accepted as a game's."""

INPUTS: Mapping[str, Input] = MappingProxyType(
    {one.name: one for game in GAMES.values() for rules in game.rule_sets for one in rules.inputs}
)
"""What any game takes besides the hand. Games that share a name give it the same meaning."""

_DEFAULT_GAMES = {Family.SPANISH: TRUCO, Family.FRENCH: PIFE, Family.RED7: RED7}


def default_game(family: Family) -> Game:
    return _DEFAULT_GAMES[family]


def find_rules(
    game: str | None = None, rules: str | None = None, family: Family | str | None = None
) -> tuple[Game, RuleSet]:
    """The game and rule set meant. A missing game is that of `rules`, or else of `family`.

    Raises:
        Refusal: bad-input, for a name that is unknown or that contradicts another.
    """
    if game is not None:
        name = _name(game)
        games = [_game_named(name, game)]
        if name in ALIASES:
            choices = [(games[0], one) for one in games[0].rule_sets if one.name == name]
            return choices[0] if rules is None else _rules_named(rules, choices)
    elif rules is not None:
        games = list(GAMES.values())
    elif family is not None:
        games = [default_game(family_named(family))]
    else:
        raise Refusal(Cause.BAD_INPUT, N_("Name a game: {choices}.", choices=listed(GAMES)))
    if rules is None:
        return games[0], games[0].rule_sets[0]
    return _rules_named(rules, [(each, one) for each in games for one in each.rule_sets])


def _name(given: object) -> str:
    return fold(given.strip()) if isinstance(given, str) else ""


def _game_named(name: str, given: str) -> Game:
    name = ALIASES.get(name, name)
    if name not in GAMES:
        message = N_(
            "There is no game {name}; choose from {choices}.",
            name=quoted(given),
            choices=listed((*GAMES, *ALIASES)),
        )
        raise Refusal(Cause.BAD_INPUT, message)
    return GAMES[name]


def _rules_named(given: str, choices: Iterable[tuple[Game, RuleSet]]) -> tuple[Game, RuleSet]:
    by_name = {rules.name: (game, rules) for game, rules in choices}
    if _name(given) not in by_name:
        message = N_(
            "There is no rule set {name} here; choose from {choices}.",
            name=quoted(given),
            choices=listed(by_name),
        )
        raise Refusal(Cause.BAD_INPUT, message)
    return by_name[_name(given)]

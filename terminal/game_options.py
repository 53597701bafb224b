"""The options that choose a game and give its inputs, for every command that scores."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any, TypeVar

import click

from handscan.present.language import Catalogue, translate
from handscan.scoring.cards import Family
from handscan.scoring.game import Input, InputKind
from handscan.scoring.registry import ALIASES, GAMES, INPUTS

_ = Catalogue("rules")

F = TypeVar("F", bound=Callable[..., Any])

_METAVARS = {InputKind.CARD: "CARD", InputKind.CARDS: "CARDS", InputKind.NUMBERS: "N,N"}


def game_options(command: F) -> F:
    """Add --game, --rules, --family and every game's flags, which arrive by `Input.name`."""
    rule_sets = "; ".join(", ".join(r.name for r in game.rule_sets) for game in GAMES.values())
    options = [
        click.option(
            "--game",
            metavar="NAME",
            help=_(
                "{games}. By default truco for Spanish cards, pife for French, red7 for Red7.",
                games=", ".join([*GAMES, *ALIASES]),
            ),
        ),
        click.option(
            "--rules",
            metavar="NAME",
            help=_("The rule set, by default the game's first: {names}.", names=rule_sets),
        ),
        click.option(
            "--family",
            type=click.Choice([family.value for family in Family], case_sensitive=False),
            help=_("The kind of deck. By default it is found from the cards."),
        ),
        *map(_option, INPUTS.values()),
    ]
    for option in reversed(options):
        command = option(command)
    return command


def given_inputs(options: Mapping[str, Any]) -> dict[str, Any]:
    """The games' flags that were used. Those that hold cards are still text as typed."""
    given = {}
    for name, one in INPUTS.items():
        value = options.get(name)
        if not value:
            continue
        if one.kind == InputKind.FLAG or one.repeated:
            given[name] = value
        elif one.kind == InputKind.NUMBERS:
            given[name] = ",".join(value)
        elif len(value) == 1:
            given[name] = value[0]
        else:  # keeping only the last, as is usual, would silently drop cards
            raise click.UsageError(_("{flag} may be given only once.", flag=one.flag))
    return given


def _option(one: Input) -> Callable[[Any], Any]:
    games = [
        game.name for game in GAMES.values() if any(one in rules.inputs for rules in game.rule_sets)
    ]
    text = f"{translate(one.help)} [{', '.join(games)}]"
    if one.kind == InputKind.FLAG:
        return click.option(one.flag, one.name, is_flag=True, help=text)
    metavar = _METAVARS.get(one.kind) or "|".join(value for value, _label in one.choices)
    return click.option(one.flag, one.name, multiple=True, metavar=metavar, help=text)

"""The options that choose a game and give its inputs, for every command that scores."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any

import click

from handscan.present.language import Catalogue, current_language, translate
from handscan.scoring.cards import FAMILIES
from handscan.scoring.game import Game
from handscan.scoring.options import Input, InputKind
from handscan.scoring.registry import GAMES, INPUTS, RULE_SETS, default_game, game_names, typed_name

_ = Catalogue("terminal")

_OPTIONS = "handscan.game_options"
_LONGEST_METAVAR = 40
_METAVARS = {
    InputKind.CARD: "CARD",
    InputKind.CARDS: "CARDS",
    InputKind.NUMBER: "N",
    InputKind.NUMBERS: "N,N",
}


class GameCommand(click.Command):
    """Also takes --game, --rules and every game's flags, which arrive by `Input.name`.

    Those import every game, so a line that has only the command's own options does without them.
    """

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        own = {flag for option in self.params for flag in option.opts}
        if args and all(word in own for word in args if word.startswith("-") and word != "-"):
            ctx.meta[_OPTIONS] = []
        return super().parse_args(ctx, args)

    def get_params(self, ctx: click.Context) -> list[click.Parameter]:
        if _OPTIONS not in ctx.meta:
            ctx.meta[_OPTIONS] = _game_options()
        return [*super().get_params(ctx), *ctx.meta[_OPTIONS]]

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        options = self.get_params(ctx)
        own = len(options) - len(ctx.meta[_OPTIONS])
        for title, part in ((_("Options"), options[:own]), (_("Games"), options[own:])):
            with formatter.section(title):
                formatter.write_dl([row for one in part if (row := one.get_help_record(ctx))])


def _game_options() -> list[click.Parameter]:
    rule_sets = "; ".join(
        f"{_title(game)}: " + ", ".join(translate(typed_name(rules)) for rules in game.rule_sets)
        for game in GAMES.values()
    )
    options = [
        click.option(
            "--game",
            metavar="NAME",
            help=_(
                "{games}, or any rule set. By default the deck's: {defaults}.",
                games=", ".join(game_names()),
                defaults=", ".join(
                    f"{_title(default_game(deck))} ({translate(kind.title)})"
                    for deck, kind in FAMILIES.items()
                ),
            ),
        ),
        click.option(
            "--rules",
            metavar="NAME",
            help=_(
                "The rule set, by default the first that fits the cards: {names}.", names=rule_sets
            ),
        ),
        *(option_for(one, multiple=True) for one in INPUTS.values()),
    ]
    holder = click.Command(None)
    for option in options:
        option(holder)
    return holder.params


def given_inputs(options: Mapping[str, Any]) -> dict[str, Any]:
    """Of the games' flags, those that were used. Any that hold cards are still text as typed."""
    given = {}
    for name, value in options.items():
        if not value:
            continue
        one = INPUTS[name]
        if one.kind == InputKind.FLAG or one.repeated:
            given[name] = value
        elif one.kind == InputKind.NUMBERS:
            given[name] = ",".join(value)
        elif len(value) == 1:
            given[name] = value[0]
        else:  # keeping only the last, as is usual, would silently drop cards
            raise click.UsageError(_("{flag} may be given only once.", flag=one.flag))
    return given


def option_for(one: Input, **settings: Any) -> Callable[[Any], Any]:
    """The flag of an option, with what it means in each game that has it."""
    meanings: dict[str, dict[str, None]] = {}
    for game, rules in RULE_SETS.values():
        for each in (*rules.inputs, *(game.options("play").values() if game.play else ())):
            if each.name == one.name:
                meanings.setdefault(translate(each.help), {})[_title(game)] = None
    text = " ".join(f"{meaning} [{', '.join(games)}]" for meaning, games in meanings.items())
    if one.kind == InputKind.FLAG:
        return click.option(one.flag, one.name, is_flag=True, default=None, help=text)
    metavar = _METAVARS.get(one.kind) or "|".join(value for value, _label in one.choices)
    if len(metavar) > _LONGEST_METAVAR:
        metavar = "N" if one.choices[0][0].isdigit() else one.name.upper()
    kind = int if one.kind == InputKind.NUMBER else str
    return click.option(one.flag, one.name, type=kind, metavar=metavar, help=text, **settings)


def _title(game: Game) -> str:
    return translate(game.called(game.rule_sets_in(current_language())[0]))

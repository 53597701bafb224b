"""``handscan play``: reads the options, and seats people and computers."""

from __future__ import annotations

import json
from collections.abc import Callable
from typing import Any

import click

from handscan.present.language import Catalogue
from handscan.present.play import default_names
from handscan.scoring.play import Match, Setup, computer_move, new_seed
from handscan.scoring.play.setup import playable_names
from handscan.scoring.registry import ALIASES, GAMES, find_rules, match_options
from handscan.terminal.errors import Failure
from handscan.terminal.inputs.game_options import option_for

_ = Catalogue("play")

_LONGEST_NAME = 30
_SEEDS = 10**9  # short enough to type again; at one keyboard nobody needs to be kept from guessing


def _table_options(function: Callable[..., None]) -> Callable[..., None]:
    """One option for each thing that some game lets the table choose."""
    for one in reversed(match_options("play").values()):
        function = option_for(one)(function)
    return function


@click.command(
    "play",
    no_args_is_help=True,
    help=_(
        "Play against the computer or other people.\n\n"
        "GAME is one of {games}. People take the first seats and computers the rest. "
        "Every move is saved as it is made.",
        games=", ".join(playable_names()),
    ),
)
@click.argument("game", required=False)
@click.option("--rules", metavar="NAME", help=_("The game's rule set."))
@click.option("--players", type=int, metavar="N", help=_("Seats in all; by default the fewest."))
@click.option(
    "--bots",
    type=click.IntRange(0),
    metavar="N",
    help=_("Seats that the computer plays; by default all but yours."),
)
@click.option(
    "--name", "names", metavar="NAME", multiple=True, help=_("A person's name; once for each.")
)
@click.option("--seed", type=int, help=_("The same seed gives the same deals."))
@_table_options
@click.option(
    "--json", "as_json", is_flag=True, help=_("With only computers: print the moves and winners.")
)
@click.option(
    "--resume",
    metavar="[ID]",
    is_flag=False,
    flag_value="",
    default=None,
    help=_("Go on with an unfinished match; by default the last one."),
)
@click.option("--list", "listing", is_flag=True, help=_("List the unfinished matches."))
@click.option("--join", "url", metavar="URL", help=_("Sit at a table that someone has opened."))
def command(
    game: str | None,
    names: tuple[str, ...],
    resume: str | None,
    listing: bool,
    url: str | None,
    **new_match: Any,
) -> None:
    for name in names:
        if not name.strip() or len(name) > _LONGEST_NAME:
            raise Failure(_("a name takes 1 to {most} characters", most=_LONGEST_NAME))
    modes = {"--join": url is not None, "--resume": resume is not None, "--list": listing}
    chosen = [flag for flag, given in modes.items() if given]
    if not chosen:
        if game is None:
            raise Failure(_("name a game: {games}", games=", ".join(playable_names())))
        _start(game, names, **new_match)
        return

    flags = {each.name: each.opts[0] for each in click.get_current_context().command.params}
    others = [flags[key] for key, v in new_match.items() if v is not None and v is not False]
    if len(names) > (url is not None):
        others.append("--name")
    if clashing := chosen[1:] + others:
        raise Failure(_("{one} does not go with {other}", one=chosen[0], other=clashing[0]))
    if url is not None:
        from handscan.terminal.table.join import join_table

        raise click.exceptions.Exit(join_table(url, name=names[0] if names else None) or 0)

    from handscan.terminal.table import local

    if listing:
        local.list_unfinished(game)
    elif game is None and resume in (*GAMES, *ALIASES):
        local.resume(resume, "")
    else:
        local.resume(game, resume or "")


def _start(
    game: str,
    names: tuple[str, ...],
    rules: str | None,
    players: int | None,
    bots: int | None,
    seed: int | None,
    as_json: bool,
    **options: object,
) -> None:
    people = len(names) or (0 if as_json else 1)
    if players is None:
        Setup.of(game, rules)
        rule_set = find_rules(game, rules)[1]
        limits = (one.players for one in rule_set.options if one.players and options.get(one.name))
        counts = next(limits, rule_set.players)
        players = next((count for count in counts if count >= people + (bots or 0)), counts[-1])
    setup = Setup.of(game, rules, players, **options)
    bots = max(players - people, 0) if bots is None else bots
    if bots + len(names) > players:
        raise Failure(
            _(
                "there are {players} seats, but --bots and --name fill {filled}",
                players=players,
                filled=bots + len(names),
            )
        )
    if as_json and bots < players:
        raise Failure(_("--json needs a computer in every seat: --bots {seats}", seats=players))
    seed = new_seed() % _SEEDS if seed is None else seed
    if as_json:
        click.echo(json.dumps(_played_through(setup, seed)))
        return

    bot_seats = range(players - bots, players)
    names = (*names, *default_names(players, bot_seats)[len(names) :])
    if len(set(names)) < players:
        raise Failure(_("two players have the same name"))

    from handscan.terminal.table import local

    if bots == players:
        local.watch(setup, seed, names)
    else:
        local.start(setup, seed, names, bot_seats)


def _played_through(setup: Setup, seed: int) -> dict[str, object]:
    match, moves = Match.deal(setup, seed), []
    while match.turn is not None:
        move = computer_move(match.view(match.turn))
        moves.append({"seat": match.turn, **move.to_json()})
        match = match.play(move)
    return {"moves": moves, "winners": list(match.winners), **setup.to_json(), "seed": seed}

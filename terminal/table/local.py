"""Runs a match at one keyboard, saving each move, and finds the matches left unfinished."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager, suppress

import click

from handscan.matches.errors import StaleLogError, StoreError
from handscan.matches.played import (
    LOCAL,
    StoredGame,
    UnreadableGameError,
    load_game,
    record_move,
    start_game,
)
from handscan.matches.store import Store
from handscan.present.language import Catalogue, translate
from handscan.present.play import narrate
from handscan.scoring.play import Match, Setup, computer_move
from handscan.terminal.errors import Failure, complain, printable
from handscan.terminal.signals import unwinding_on_signals
from handscan.terminal.table.screen import Screen

_ = Catalogue("play")

_SHORT_ID = 8


def watch(setup: Setup, seed: int, names: Sequence[str]) -> None:
    """Let computers play a whole match. It is not saved, since its seed plays it again."""
    screen, match = Screen(), Match.deal(setup, seed)
    while match.turn is not None:
        screen.tell(match.view(None), names)
        match = match.play(computer_move(match.view(match.turn)))
    screen.show(match.view(None), names)
    _give_seed(match)


def start(setup: Setup, seed: int, names: Sequence[str], bots: Collection[int]) -> None:
    with _opened_store() as store:
        _play(store, start_game(store, setup, seed, names, bots))


def resume(game: str | None, id_start: str) -> None:
    """Go on with the latest unfinished match that is of `game` and whose id starts so."""
    with _opened_store() as store:
        found = next(_unfinished(store, game, id_start), None)
        if found is None and id_start:
            raise Failure(_("no unfinished match has the id {id}; try --list", id=id_start))
        if found is None:
            raise Failure(_("there is no unfinished match to resume"))
        _play(store, found)


def list_unfinished(game: str | None) -> None:
    with _opened_store() as store:
        games = list(_unfinished(store, game, ""))
        for found in games:
            begun = store.match(found.id).created.astimezone()
            title = narrate(found.match.view(None), found.names).title
            line = f"{found.id[:_SHORT_ID]}  {begun:%Y-%m-%d %H:%M}  {title}"
            click.echo(printable(f"{line}: {', '.join(found.names)}"))
    if not games:
        click.echo(_("There are no unfinished matches."), err=True)


def _play(store: Store, game: StoredGame) -> None:
    screen, names = Screen(), game.names
    people = [seat for seat in range(len(names)) if seat not in game.bots]
    shared = len(people) > 1
    audience = None if shared else people[0]
    at_keyboard, seating = audience, _seating(game, people)
    with suppress(KeyboardInterrupt):
        while (seat := game.match.turn) is not None:
            view = game.match.view(seat)
            if seat in game.bots:
                if not shared:
                    screen.tell(game.match.view(audience), names)
                game = record_move(store, game, computer_move(view, people))
                continue
            if seat != at_keyboard and not screen.hand_over(game.match.view(None), names, seating):
                break
            at_keyboard, seating = seat, ""
            screen.show(view, names)
            if (move := screen.ask(view, names)) is None:
                break
            game = record_move(store, game, move)
    if shared:
        screen.erase()
    if game.match.turn is None:
        screen.show(game.match.view(audience), names)
        _give_seed(game.match)
    else:
        resuming = f"handscan play --resume {game.id[:_SHORT_ID]}"
        click.echo(_("The match is saved. To go on: {command}", command=resuming))


def _seating(game: StoredGame, people: Sequence[int]) -> str:
    """Said where several people share the keyboard, which whoever began may not have meant."""
    return _(
        "Of the {seats} seats, people take {count} at this keyboard: {names}. "
        "To play alone, start with --bots {bots}.",
        seats=len(game.names),
        count=len(people),
        names=", ".join(game.names[seat] for seat in people),
        bots=len(game.names) - 1,
    )


def _give_seed(match: Match) -> None:
    click.echo(_("For the same deals again: --seed {seed}", seed=match.state.seed), err=True)


def _unfinished(store: Store, game: str | None, id_start: str) -> Iterator[StoredGame]:
    wanted = None if game is None else Setup.of(game)
    whole_game = wanted and game and game.strip().lower() == wanted.game
    for stored in store.matches(LOCAL):
        if not stored.id.startswith(id_start):
            continue
        try:
            found = load_game(store, stored.id)
        except UnreadableGameError as error:
            if id_start:
                raise
            complain(f"{stored.id[:_SHORT_ID]}: {error}")
            continue
        setup = found.match.setup
        if found.match.turn is not None and (
            wanted is None
            or (setup.game == wanted.game and (whole_game or setup.rules == wanted.rules))
        ):
            yield found


@contextmanager
def _opened_store() -> Iterator[Store]:
    try:
        with unwinding_on_signals(), Store() as store:
            yield store
    except StaleLogError as error:
        raise Failure(_("this match went on in another window; resume it again")) from error
    except StoreError as error:
        raise Failure(translate(error.message)) from error

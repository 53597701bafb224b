"""``handscan play --join``: a seat at a table that a server referees."""

from __future__ import annotations

import secrets
import shlex
from contextlib import closing, suppress

import click

from handscan.present.language import Catalogue
from handscan.terminal.errors import Failure, complain, printable
from handscan.terminal.table.link import Line, Link, Refused, State
from handscan.terminal.table.screen import Screen
from handscan.terminal.table.seats import Keyring

_ = Catalogue("tables")


def join_table(url: str, name: str | None = None) -> int:
    """Take a seat, or come back to one, and play until the match ends or the player leaves.

    Returns the exit status.
    """
    link = Link.parse(url)
    keyring = Keyring(link.table_id)
    secret = link.seat_secret or _earlier_secret(link, keyring, name) or secrets.token_urlsafe(24)
    line = Line(link, secret, on_lost=lambda: complain(_("the connection is lost; trying again")))
    state = line.request()
    if state.seat is None and link.seat_secret:
        raise Failure(_("the seat in this link is not at this table"))
    if state.seat is None and not state.open_seats:
        raise Failure(_("every seat at this table is taken"))
    with keyring.holding(secret):
        state = line.insist("/seats", {"name": name})
        if state.seat is None:
            raise Failure(_("you have no seat at this table"))
        click.echo(printable(_("You are seated as {name}.", name=state.names[state.seat])))
        with suppress(KeyboardInterrupt):
            if _play(line):
                return 0
    command = f"handscan play --join {shlex.quote(link.to_seat(secret))}"
    click.echo(_("Your seat is kept. Come back with the same command, or from anywhere with:"))
    click.echo(f"  {command}")
    return 0


def _earlier_secret(link: Link, keyring: Keyring, name: str | None) -> str | None:
    """The secret of the seat that this player left, if there is one."""
    seats = {}
    for secret in keyring.idle_secrets():
        state = Line(link, secret, on_lost=lambda: None).request()
        if state.seat is not None:
            seats[secret] = state.names[state.seat]
    named = [key for key in seats if not name or seats[key].casefold() == name.strip().casefold()]
    if len(named) > 1:
        message = _(
            "this computer has several seats here; choose with --name: {names}",
            names=", ".join(seats.values()),
        )
        raise Failure(message)
    return named[0] if named else None


def _play(line: Line) -> bool:
    """True once the match is over; False if the player leaves."""
    screen, answered, awaited = Screen(), -1, None
    with closing(line.states()) as batches:
        for batch in batches:
            for state in batch:
                if state.view and state.view.step > answered:
                    screen.tell(state.view, state.names)
            view, names = state.view, state.names
            if view is None:
                if awaited != (awaited := _who_is_here(state)):
                    click.echo(printable(awaited))
            elif view.turn is None:
                screen.show(view, names)
                return True
            elif view.step <= answered:
                continue
            elif not view.moves or view.seat in state.computers:
                if view.turn not in state.computers and awaited != (awaited := names[view.turn]):
                    click.echo(printable(_("Waiting for {name}…", name=awaited)))
            else:
                screen.show(view, names)
                if (move := screen.ask(view, names)) is None:
                    return False
                try:
                    line.insist(
                        "/moves", {"seat": view.seat, "step": view.step, "move": move.to_json()}
                    )
                except Refused as refusal:
                    if refusal.cause != "stale-move":
                        raise
                    complain(refusal.message)  # another device, or the computer, moved for the seat
                    line.insist("/seats", {})
                answered, awaited = view.step, None
    return False


def _who_is_here(state: State) -> str:
    here = [name for seat, name in enumerate(state.names) if seat not in state.open_seats]
    return _.plural(
        "At the table: {names}. Waiting for {n} more player…",
        "At the table: {names}. Waiting for {n} more players…",
        len(state.open_seats),
        names=", ".join(here),
    )

"""What the requests of the table's page do.

A request about a table has its `id` and a seat's `secret`. Its reply has the `states` that follow
the sequence number `after`, or else only the present one. Computers move when the page asks to
`look`, and the page follows only a `shared` room live, so nothing need be pushed.
"""

from __future__ import annotations

import re
from contextlib import suppress

from handscan.api.requests import table_states
from handscan.api.requests.declined import DeclinedError
from handscan.api.requests.request import Request, number_if_any, text_if_any
from handscan.matches.errors import UnknownMatchError
from handscan.matches.table import Table
from handscan.present.language import translate
from handscan.scoring.errors import Cause, Refusal
from handscan.scoring.fields import Record
from handscan.scoring.messages import Messages
from handscan.scoring.play import Setup
from handscan.scoring.play.records import COUNTS
from handscan.scoring.results import Json

N_ = Messages("tables")

SECRET_PATTERN = r"^[A-Za-z0-9_-]{22,200}$"

_MOVES_AT_ONCE = 16
_MOST_LISTED = 20


def open_table(request: Request) -> Json:
    setup, bots = request.body.value("setup"), request.body.number("bots", COUNTS, 0)
    return {"id": request.room.open(Setup.from_json(setup), bots).game.id}


def about(request: Request) -> Json:
    table = request.room.find(request.body.text("id"))
    return {"shared": request.room.shared} | table_states.about(table, request.language)


def look(request: Request) -> Json:
    """The first look changes nothing, so that the page can show the cards as they were dealt."""
    room, (table_id, secret) = request.room, _seat(request.body)
    table = room.find(table_id)
    own = table.seat_of(secret)
    if own is not None and table.away[own]:
        table = room.mark_here(table_id, secret)
    for _ in range(_MOVES_AT_ONCE if request.body.has("after") else 0):
        if (moved := room.move_computer(table)) is None:
            break
        table = moved
    return _reply(request, table)


def sit(request: Request) -> Json:
    name, wanted = text_if_any(request.body, "name"), number_if_any(request.body, "seat")
    return _reply(request, request.room.sit(*_seat(request.body), name, wanted))


def rename(request: Request) -> Json:
    name = text_if_any(request.body, "name")
    return _reply(request, request.room.rename(*_seat(request.body), name))


def leave(request: Request) -> Json:
    return _reply(request, request.room.leave(*_seat(request.body)))


def seat_computer(request: Request) -> Json:
    seat = request.body.number("seat", COUNTS)
    return _reply(request, request.room.seat_computer(*_seat(request.body), seat, watched=True))


def move(request: Request) -> Json:
    body = request.body
    seat, step = body.number("seat", COUNTS), body.number("step", COUNTS)
    return _reply(request, request.room.move(*_seat(body), seat, step, body.value("move")))


def rematch(request: Request) -> Json:
    return _reply(request, request.room.join_rematch(*_seat(request.body)))


def list_tables(request: Request) -> Json:
    """How each of `seats` stands: null for one that is gone."""

    def summary(seat: object) -> Json | None:
        table_id, secret = _seat(Record("seat", seat))
        with suppress(UnknownMatchError, DeclinedError):
            table = request.room.find(table_id)
            if (own := table.seat_of(secret)) is not None:
                return _summary(table, own, request.language)
        return None

    seats = request.body.items("seats")[:_MOST_LISTED]
    return {"shared": request.room.shared, "tables": list(map(summary, seats))}


def _seat(given: Record) -> tuple[str, str]:
    """A table's id, and the secret of a seat."""
    secret = given.text("secret")
    if not re.fullmatch(SECRET_PATTERN, secret):
        raise Refusal(Cause.BAD_INPUT, N_("this link to a seat is not whole; ask for it again"))
    return given.text("id"), secret


def _reply(request: Request, table: Table) -> Json:
    room, (table_id, secret) = request.room, _seat(request.body)
    tables, after = [table], number_if_any(request.body, "after")
    if after is not None and table.game.id == table_id:
        tables = [state for state in room.history(table_id) if state.game.seq > after]
    language, now = request.language, room.now()
    return {
        "states": [table_states.state_in_words(state, secret, language, now) for state in tables]
    }


def _summary(table: Table, own: int, language: str) -> Json:
    match, names = table.game.match, table_states.names_at(table, language)
    if not table.has_begun:
        status = N_("Waiting for players")
    elif match.turn is None and own in match.winners:
        status = N_("You won")
    elif match.turn is None:
        status = N_("Won by {names}", names=" + ".join(names[seat] for seat in match.winners))
    elif match.turn == own:
        status = N_("Round {number}: your turn", number=match.state.round)
    else:
        status = N_("Round {number}: in play", number=match.state.round)
    return {
        "title": translate(match.setup.heading, language),
        "names": [name for name, seat in zip(names, table.seats, strict=True) if not seat.is_open],
        "status": translate(status, language),
        "over": table.is_over,
        "at": table.changed_at.isoformat(),
    }

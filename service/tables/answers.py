"""All that the table's page asks, but its `WORDS`. Needs no web framework, database or thread.

A back end keeps one ``room = Room(store)`` over any `LogStore`, and answers:

- ``POST /page/tables/ACTION?lang=L`` with ``answer(room, ACTION, body, L)``;
- ``GET /page/table-words`` with `words.WORDS`, translated;
- ``/table`` and ``/table/ID`` with ``static/table/index.html``.

A `DeclinedError` has its own status and cause; a `Refusal` is a 422. Computers move when the page
asks to ``look``, and the page follows only a `shared` room live, so nothing need be pushed.
"""

from __future__ import annotations

import re
from collections.abc import Callable
from contextlib import suppress

from handscan.matches.errors import UnknownMatchError
from handscan.present.language import translate
from handscan.scoring.errors import Cause, Refusal, quoted
from handscan.scoring.fields import Record
from handscan.scoring.messages import Messages
from handscan.scoring.play import Setup
from handscan.scoring.play.records import COUNTS
from handscan.scoring.results import Json
from handscan.service.declined import DeclinedError
from handscan.service.tables.room import Room
from handscan.service.tables.states import about, names_at, state_in_words
from handscan.service.tables.table import Table

N_ = Messages("tables")

SECRET_PATTERN = r"^[A-Za-z0-9_-]{22,200}$"
NAME_PATTERN = r"^[^\x00-\x1f\x7f-\x9f]*$"
LONGEST_NAME = 30

_MOVES_AT_ONCE = 16
_MOST_LISTED = 20


def answer(room: Room, action: str, body: object, language: str) -> Json:
    """The reply to one question. Raises `Refusal`, `DeclinedError` or a `StoreError`.

    A question about a table has its `id` and a seat's `secret`. Its reply has the `states` that
    follow the sequence number `after`, or else only the present one.
    """
    given = Record("body", body)
    if action == "list":
        return _list(room, given, language)
    secret = _secret(given)
    if action == "open":
        table = room.open(Setup.from_json(given.value("setup")), given.number("bots", COUNTS, 0))
        return {"id": table.game.id}
    if action == "about":
        return {"shared": room.shared} | about(room.find(given.text("id")), language)
    if action not in _ACTIONS:
        raise DeclinedError(404, "not-found", N_("a table has no {action}", action=quoted(action)))
    table = _ACTIONS[action](room, given.text("id"), secret, given)
    tables = [table]
    if given.has("after") and table.game.id == given.text("id"):
        after = given.number("after", COUNTS)
        tables = [each for each in room.history(table.game.id) if each.game.seq > after]
    return {"states": [state_in_words(each, secret, language, room.now()) for each in tables]}


def _look(room: Room, table_id: str, secret: str, given: Record) -> Table:
    """The first look changes nothing, so that the page can show the cards as they were dealt."""
    table = room.find(table_id)
    own = table.seat_of(secret)
    if own is not None and table.away[own]:
        table = room.mark_here(table_id, secret)
    for _ in range(_MOVES_AT_ONCE if given.has("after") else 0):
        if (moved := room.move_computer(table)) is None:
            break
        table = moved
    return table


def _sit(room: Room, table_id: str, secret: str, given: Record) -> Table:
    name = given.text("name").strip() if given.has("name") else ""
    if len(name) > LONGEST_NAME or not re.fullmatch(NAME_PATTERN, name):
        message = N_("a name is one line of up to {most} characters", most=LONGEST_NAME)
        raise Refusal(Cause.BAD_INPUT, message)
    wanted = given.number("seat", COUNTS) if given.has("seat") else None
    return room.sit(table_id, secret, name or None, wanted)


def _leave(room: Room, table_id: str, secret: str, _given: Record) -> Table:
    return room.leave(table_id, secret)


def _computer(room: Room, table_id: str, secret: str, given: Record) -> Table:
    return room.seat_computer(table_id, secret, given.number("seat", COUNTS), watched=True)


def _move(room: Room, table_id: str, secret: str, given: Record) -> Table:
    seat, step = given.number("seat", COUNTS), given.number("step", COUNTS)
    return room.move(table_id, secret, seat, step, given.value("move"))


def _rematch(room: Room, table_id: str, secret: str, _given: Record) -> Table:
    """The next table, with the asker in the same seat."""
    following, table = room.rematch(table_id, secret), room.find(table_id)
    own = table.seat_of(secret)
    assert own is not None
    return room.sit(following.game.id, secret, table.seats[own].name)


_ACTIONS: dict[str, Callable[[Room, str, str, Record], Table]] = {
    "look": _look,
    "sit": _sit,
    "leave": _leave,
    "computer": _computer,
    "move": _move,
    "rematch": _rematch,
}


def _secret(given: Record) -> str:
    secret = given.text("secret")
    if not re.fullmatch(SECRET_PATTERN, secret):
        raise Refusal(Cause.BAD_INPUT, N_("that is no seat's secret"))
    return secret


def _list(room: Room, given: Record, language: str) -> Json:
    """How each of `seats` stands: null for one that is gone."""

    def summary(seat: Record) -> Json | None:
        with suppress(UnknownMatchError, DeclinedError):
            table = room.find(seat.text("id"))
            if (own := table.seat_of(_secret(seat))) is not None:
                return _summary(table, own, language)
        return None

    seats = given.items("seats")[:_MOST_LISTED]
    return {"shared": room.shared, "tables": [summary(Record("seat", seat)) for seat in seats]}


def _summary(table: Table, own: int, language: str) -> Json:
    match, names = table.game.match, names_at(table, language)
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

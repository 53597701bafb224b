"""``/v1/tables``: opening a table, sitting down, moving, and watching."""

from __future__ import annotations

import asyncio
import json
from collections.abc import AsyncGenerator, Callable
from contextlib import aclosing
from typing import Annotated, Any

from fastapi import APIRouter, BackgroundTasks, Depends, Header, Query, WebSocket
from starlette.requests import HTTPConnection

from handscan.api.requests.table_states import state_in_words
from handscan.api.requests.tables import SECRET_PATTERN
from handscan.matches.table import Table
from handscan.scoring.play import Setup
from handscan.service.live import push
from handscan.service.problems import documented
from handscan.service.requests import NO_BODY, Language, MatchId, takes_only
from handscan.service.tables.schemas import (
    ComputerSeat,
    Moving,
    Naming,
    NewTable,
    Sitting,
    TableState,
)
from handscan.service.tables.served import ServedRoom

router = APIRouter(prefix="/v1/tables", tags=["Tables"], dependencies=[takes_only()])
live_router = APIRouter(dependencies=[takes_only("secret")])


async def _room(connection: HTTPConnection) -> ServedRoom:
    room: ServedRoom = connection.app.state.room
    return room


_SECRET_HEADER = Header(
    alias="Seat-Secret",
    pattern=SECRET_PATTERN,
    description="A random text of the player's own making, which takes a seat and then proves it.",
)
RoomOf = Annotated[ServedRoom, Depends(_room)]
Secret = Annotated[str, _SECRET_HEADER]
SecretIfAny = Annotated[str | None, _SECRET_HEADER]
SecretInQuery = Annotated[str | None, Query(alias="secret", pattern=SECRET_PATTERN)]


def _problems(conflict: str = "") -> dict[int | str, dict[str, Any]]:
    problems = documented(404, 408, 409, 413, 422, 503)
    problems[403]["description"] += " Or the seat is not that of the secret."
    problems[409]["description"] = f"{conflict} The log may also be past replaying.".strip()
    return problems


class _Reply:
    """Answers with what a seat may see, and lets the computers move once that is sent."""

    def __init__(self, room: RoomOf, afterwards: BackgroundTasks) -> None:
        self._room, self._afterwards = room, afterwards

    def __call__(self, table: Table, secret: str | None) -> TableState:
        self._afterwards.add_task(self._room.play_computers, table)
        return TableState.of(table, secret)


Reply = Annotated[_Reply, Depends()]


@router.post("", status_code=201, responses=documented(408, 413, 422, 503))
def open_table(wanted: NewTable, room: RoomOf) -> TableState:
    """Open a table. Nobody sits at it yet."""
    setup = Setup.from_json(wanted.model_dump(exclude={"bots"}))
    return TableState.of(room.open(setup, wanted.bots), None)


@router.get("/{table_id}", responses=_problems())
def look_at_table(
    table_id: MatchId, room: RoomOf, reply: Reply, secret: SecretIfAny = None
) -> TableState:
    """The table as the secret's seat sees it, or else as a spectator does.

    A WebSocket at `/v1/tables/{table_id}/live` sends the same at once and after every change. It
    takes the secret in the same header, or as `?secret=`.
    """
    return reply(room.find(table_id), secret)


@router.post("/{table_id}/seats", responses=_problems("The table, seat or name is taken."))
def sit_down(
    table_id: MatchId, sitting: Sitting, secret: Secret, room: RoomOf, reply: Reply
) -> TableState:
    """Take an open seat, or change seats before play begins. A secret that has a seat keeps it,
    or takes it back from the computer.
    """
    return reply(room.sit(table_id, secret, sitting.name, sitting.seat), secret)


@router.put("/{table_id}/name", responses=_problems("The name is taken."))
def rename_player(table_id: MatchId, naming: Naming, secret: Secret, room: RoomOf) -> TableState:
    """Change your own name, before or during play."""
    return TableState.of(room.rename(table_id, secret, naming.name), secret)


@router.post("/{table_id}/leave", responses=_problems("Play has begun."), dependencies=[NO_BODY])
def stand_up(table_id: MatchId, secret: Secret, room: RoomOf) -> TableState:
    """Give up your seat before play begins."""
    return TableState.of(room.leave(table_id, secret), secret)


@router.post("/{table_id}/computers", responses=_problems())
def seat_computer(
    table_id: MatchId, wanted: ComputerSeat, secret: Secret, room: RoomOf, reply: Reply
) -> TableState:
    """As a seated player, give an open seat or your own to the computer.

    It may also stand in for a person whose WebSocket has been closed for 30 seconds, or who has
    not moved for two minutes, until they connect or sit down again.
    """
    return reply(room.seat_computer(table_id, secret, wanted.seat), secret)


@router.post(
    "/{table_id}/moves", responses=_problems("Seats are open, or `step` is not the current one.")
)
def make_move(
    table_id: MatchId, moving: Moving, secret: Secret, room: RoomOf, reply: Reply
) -> TableState:
    """Make one of the view's `moves`. Sent again with the same `step`, it counts once."""
    table = room.move(table_id, secret, moving.seat, moving.step, moving.move.model_dump())
    return reply(table, secret)


@router.post(
    "/{table_id}/rematch", responses=_problems("The match is not over."), dependencies=[NO_BODY]
)
def ask_for_rematch(table_id: MatchId, secret: Secret, room: RoomOf) -> TableState:
    """A new table with the same setup; every player who asks gets the same one.

    Whoever sits down there with the same secret or name gets the same seat.
    """
    return TableState.of(room.rematch(table_id, secret), secret)


@live_router.websocket("/v1/tables/{table_id}/live")
async def watch_table(
    websocket: WebSocket,
    table_id: str,
    room: RoomOf,
    secret: SecretIfAny = None,
    in_query: SecretInQuery = None,
) -> None:
    def as_json(table: Table) -> str:
        return TableState.of(table, secret or in_query).model_dump_json()

    await _stream(websocket, room, table_id, secret or in_query, as_json)


@live_router.websocket("/page/tables/{table_id}/live")
async def watch_in_words(
    websocket: WebSocket,
    table_id: str,
    room: RoomOf,
    language: Language,
    secret: SecretInQuery = None,
) -> None:
    def in_words(table: Table) -> str:
        return json.dumps(state_in_words(table, secret, language, room.now()))

    await _stream(websocket, room, table_id, secret, in_words)


async def _stream(
    websocket: WebSocket,
    room: ServedRoom,
    table_id: str,
    secret: str | None,
    write: Callable[[Table], str],
) -> None:
    """Send what `write` makes of each state of a table, until the client leaves."""
    first = await asyncio.to_thread(room.find, table_id)

    async def messages() -> AsyncGenerator[str, None]:
        async with aclosing(room.watch(first, secret)) as tables:
            async for table in tables:
                yield await asyncio.to_thread(write, table)

    await websocket.accept()
    await push(websocket, messages())

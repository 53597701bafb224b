"""The table's page, and what its scripts ask for. None of this is part of the API."""

from __future__ import annotations

import json
from typing import Annotated, Any

from fastapi import APIRouter, Body, Request, WebSocket
from fastapi.responses import FileResponse, JSONResponse

from handscan.service.common import Language
from handscan.service.pages import page_file, translated
from handscan.service.tables.answers import answer
from handscan.service.tables.routes import RoomOf, SecretInQuery, stream_table
from handscan.service.tables.states import state_in_words
from handscan.service.tables.table import Table
from handscan.service.tables.words import WORDS

router = APIRouter(include_in_schema=False)


@router.api_route("/table", methods=["GET", "HEAD"])
@router.api_route("/table/{table_id}", methods=["GET", "HEAD"])
async def table_page() -> FileResponse:
    return page_file("table")


@router.get("/page/table-words")
def table_words(request: Request) -> JSONResponse:
    return translated(WORDS, request)


@router.post("/page/tables/{action}")
def table_answer(
    action: str, body: Annotated[dict[str, Any], Body()], room: RoomOf, language: Language
) -> JSONResponse:
    return JSONResponse(answer(room, action, body, language))


@router.websocket("/page/tables/{table_id}/live")
async def watch_in_words(
    websocket: WebSocket,
    table_id: str,
    room: RoomOf,
    language: Language,
    secret: SecretInQuery = None,
) -> None:
    def in_words(table: Table) -> str:
        return json.dumps(state_in_words(table, secret, language, room.now()))

    await stream_table(websocket, room, table_id, secret, in_words)

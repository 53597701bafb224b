"""The table's page, and what its scripts ask for. None of this is part of the API."""

from __future__ import annotations

import json
from typing import Any

from fastapi import APIRouter, Request, WebSocket
from fastapi.responses import FileResponse, JSONResponse

from handscan.present.language import translate
from handscan.present.play import default_names, narrate
from handscan.scoring.cards import Card
from handscan.scoring.play import hint, hint_reason
from handscan.service.common import Language
from handscan.service.pages import page_file, translated
from handscan.service.tables.routes import RoomOf, SecretInQuery, stream_table
from handscan.service.tables.schemas import TableState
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


@router.websocket("/page/tables/{table_id}/live")
async def watch_in_words(
    websocket: WebSocket,
    table_id: str,
    room: RoomOf,
    language: Language,
    secret: SecretInQuery = None,
) -> None:
    await stream_table(
        websocket, room, table_id, lambda table: json.dumps(_in_words(table, secret, language))
    )


def _in_words(table: Table, secret: str | None, language: str) -> dict[str, Any]:
    """The API's state, with names, sentences and a hint, all made from the seat's view alone."""
    state = TableState.of(table, secret)
    computers = [n for n, seat in enumerate(table.seats) if seat.computer and not seat.digest]
    usual = default_names(len(table.seats), computers, language)
    names = [seat.name or name for seat, name in zip(table.seats, usual, strict=True)]
    message = state.model_dump() | {"names": names}
    if view := table.view(state.seat):
        message["words"] = narrate(view, names, language, show_card=_marked).to_json()
        message["hint"] = message["hint_reason"] = None
        if view.moves:
            move = hint(view)
            message["hint"] = view.moves.index(move)
            message["hint_reason"] = translate(hint_reason(view, move), language, show_card=_marked)
        message["ranks"] = sorted({card.rank for card in view.setup.pack})
    return message


def _marked(card: Card) -> str:
    """A card within a sentence, between control characters, which no name can hold."""
    return f"\x1f{card}\x1f"

"""``/v1/tallies``: the shared routes with their description, and the live WebSocket."""

from __future__ import annotations

import asyncio
from collections.abc import AsyncGenerator
from contextlib import aclosing
from typing import Any

from fastapi import APIRouter, Request, Response, WebSocket

from handscan.api.requests import tallies
from handscan.api.requests.request import Route
from handscan.api.requests.routes import ROUTES
from handscan.matches.store import Store
from handscan.matches.tallies import load_tally, replay
from handscan.scoring.log import LogEntry
from handscan.service.live import push
from handscan.service.problems import documented
from handscan.service.requests import Language, MatchId, answer, takes_only
from handscan.service.tallies.schemas import LogLine, TallyState, operation_of

_PATH = "/v1/tallies"

router = APIRouter(tags=["Score keeping"], responses=documented(404, 408, 409, 413, 422, 503))


def _add(route: Route) -> None:
    begins = route.answer in (tallies.begin, tallies.rematch)

    async def endpoint(request: Request, response: Response) -> Any:
        reply = await answer(route, request)
        if begins:
            response.headers["Location"] = f"{_PATH}/{reply['id']}"
        return reply

    router.add_api_route(
        route.path,
        endpoint,
        methods=[route.method],
        name=route.answer.__name__,
        description=route.answer.__doc__,
        status_code=201 if begins else 200,
        response_model=LogLine if route.answer is tallies.preview else TallyState,
        openapi_extra=operation_of(route),
    )


for _route in ROUTES:
    if _route.path.startswith(_PATH):
        _add(_route)


@router.websocket(_PATH + "/{match_id}/live", dependencies=[takes_only()])
async def live(websocket: WebSocket, match_id: MatchId, language: Language) -> None:
    """Send the tally at once, and again after every change that any process makes."""
    store: Store = websocket.app.state.room.store
    match = (await asyncio.to_thread(load_tally, store, match_id)).match

    async def states() -> AsyncGenerator[str, None]:
        events: list[LogEntry] | None = None
        async with aclosing(store.follow(match_id, idle=0)) as feed:
            async for news in feed:
                if news or events is None:
                    events = [*(events or ()), *news]
                    tally = await asyncio.to_thread(replay, match, events)
                    yield TallyState(**tallies.tally_json(tally, language)).model_dump_json()

    await websocket.accept()
    await push(websocket, states())

"""The shared table of routes over HTTP, and the parameters that several routes take."""

from __future__ import annotations

import json
from typing import Annotated, Any

from fastapi import Depends, Path, Query, Request
from starlette.concurrency import run_in_threadpool
from starlette.requests import HTTPConnection

from handscan.api.requests.request import Route, not_taken
from handscan.present.language import best_dialect
from handscan.scoring.errors import Cause
from handscan.scoring.messages import Messages
from handscan.service.problems import ProblemError

N_ = Messages("service")

LANGUAGE_ABOUT = "The language of sentences: en, es, es-AR or pt."


async def _language(lang: Annotated[str, Query(description=LANGUAGE_ABOUT)] = "en") -> str:
    return best_dialect([lang])


Language = Annotated[str, Depends(_language)]
MatchId = Annotated[str, Path(description="The match's unguessable id.")]


async def answer(route: Route, request: Request) -> Any:
    """The reply to a request that brings no picture."""
    asked = route.request(
        query_of(request),
        await json_body(request) if await request.body() else None,
        key=request.headers.get("idempotency-key"),
        caller=request.client.host if request.client else "",
        matches=request.app.state.room,
    )
    return await run_in_threadpool(route.answer, asked)


def query_of(connection: HTTPConnection) -> list[tuple[str, str]]:
    """The fields of the path and the query, but for the server's secret."""
    query = [field for field in connection.query_params.multi_items() if field[0] != "key"]
    return [*connection.path_params.items(), *query]


def takes_only(*names: str) -> Any:
    """A dependency that refuses any other field of the query. FastAPI would pass over it."""

    async def check(connection: HTTPConnection) -> None:
        for name in connection.query_params.keys() - {"key", "lang", *names}:
            raise not_taken(name)

    return Depends(check)


async def json_body(request: Request) -> Any:
    try:
        return json.loads(await request.body())
    except (ValueError, RecursionError):
        raise ProblemError(400, Cause.BAD_INPUT, N_("the body is not JSON")) from None


async def _no_body(request: Request) -> None:
    if await request.body():
        body = await json_body(request)
        for name in body if isinstance(body, dict) else filter(None, [body]):
            raise not_taken(name)


NO_BODY = Depends(_no_body)

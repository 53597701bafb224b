"""The pages for phones, and what their scripts ask for. None of this is part of the API."""

from __future__ import annotations

from typing import Annotated, Any

import segno
from fastapi import APIRouter, HTTPException, Request, Response
from fastapi.responses import FileResponse, JSONResponse
from pydantic import BaseModel, Field

from handscan.api.requests.card_pictures import picture_of
from handscan.api.requests.request import Route
from handscan.api.requests.routes import ROUTES
from handscan.present.language import translate
from handscan.scoring.cards import Card, Family
from handscan.service.requests import Language, answer, takes_only
from handscan.service.safety.access import LOOPBACK_HOSTS, Access
from handscan.service.safety.guard import host_of
from handscan.service.scans.routes import answer_picture
from handscan.web import STATIC
from handscan.web.words import TABLE_WORDS, WORDS

router = APIRouter(include_in_schema=False)


class _Shared(BaseModel, extra="forbid"):
    path: Annotated[str, Field(pattern=r"^/[!-~]*$", max_length=300)]


def _add_screen(name: str, *paths: str) -> None:
    async def screen() -> FileResponse:
        return FileResponse(STATIC / name / "index.html", headers={"Cache-Control": "no-cache"})

    for path in paths:
        router.add_api_route(path, screen, methods=["GET", "HEAD"])


def _add_request(route: Route) -> None:
    reply = answer_picture if route.takes_a_picture else answer

    async def endpoint(request: Request) -> JSONResponse:
        return JSONResponse(await reply(route, request))

    router.add_api_route(route.path, endpoint, methods=[route.method])


_add_screen("hand", "/")
_add_screen("tally", "/tally", "/tally/{match_id}")
_add_screen("table", "/table", "/table/{table_id}")
for _route in ROUTES:
    if _route.path.startswith("/page/"):
        _add_request(_route)


@router.get("/page/words", dependencies=[takes_only()])
def words(language: Language) -> dict[str, str]:
    return {key: translate(message, language) for key, message in WORDS.items()}


@router.get("/page/table-words", dependencies=[takes_only()])
def table_words(language: Language) -> dict[str, str]:
    return {key: translate(message, language) for key, message in TABLE_WORDS.items()}


@router.post("/page/share", dependencies=[takes_only()])
def share(shared: _Shared, request: Request) -> dict[str, Any]:
    """The link to a path that works on another phone, and its QR code."""
    access: Access = request.app.state.access
    host, port = host_of(request)
    link = access.link(host, port, shared.path, request.url.scheme)
    code = segno.make_qr(link).svg_data_uri(border=3, light="#fff", omitsize=True)
    return {"link": link, "qr": code, "local": host in LOOPBACK_HOSTS and not access.addresses}


@router.get("/cards/{family}/{code}.webp")
def card_picture(family: str, code: str) -> Response:
    """`code` is a card's canonical notation, or ``back``."""
    try:
        deck = Family(family)
        card = None if code == "back" else Card.from_code(code, deck)
    except ValueError:
        raise HTTPException(404) from None
    headers = {"Cache-Control": "private, max-age=86400"}
    return Response(picture_of(deck, card), headers=headers, media_type="image/webp")

"""The pages for phones, and what their scripts ask for. None of this is part of the API."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Annotated, Any

import segno
from fastapi import APIRouter, Body, Request
from fastapi.responses import FileResponse, JSONResponse
from pydantic import Field
from starlette.requests import HTTPConnection

from handscan.present.language import translate
from handscan.scoring.cards import Family
from handscan.scoring.messages import Message
from handscan.service.access import LOOPBACK_HOSTS, Access
from handscan.service.common import Language
from handscan.service.guard import host_of
from handscan.service.hand_answers import list_pile, score_in_words
from handscan.service.page_games import describe_games
from handscan.service.problems import language_of
from handscan.web import STATIC
from handscan.web.words import WORDS

router = APIRouter(include_in_schema=False)


def page_file(name: str) -> FileResponse:
    return FileResponse(STATIC / name / "index.html", headers={"Cache-Control": "no-cache"})


def translated(words: Mapping[str, Message], connection: HTTPConnection) -> JSONResponse:
    """A page's sentences by key, in the language of `?lang=`."""
    language = language_of(connection)
    return JSONResponse({key: translate(message, language) for key, message in words.items()})


@router.api_route("/", methods=["GET", "HEAD"])
async def hand_page() -> FileResponse:
    return page_file("hand")


@router.api_route("/tally", methods=["GET", "HEAD"])
@router.api_route("/tally/{match_id}", methods=["GET", "HEAD"])
async def tally_page() -> FileResponse:
    return page_file("tally")


@router.get("/page/words")
def page_words(request: Request) -> JSONResponse:
    return translated(WORDS, request)


@router.get("/page/games")
def page_games(language: Language) -> JSONResponse:
    return JSONResponse(describe_games(language))


@router.post("/page/score")
def page_score(
    game: Annotated[str, Body()],
    rules: Annotated[str, Body()],
    family: Annotated[Family, Body()],
    inputs: Annotated[dict[str, Any], Body()],
    language: Language,
    cards: Annotated[list[str] | None, Body()] = None,
) -> dict[str, Any]:
    return score_in_words(game, rules, family, cards, inputs, language)


@router.post("/page/pile")
def page_pile(
    family: Annotated[Family, Body()],
    shots: Annotated[
        list[Annotated[list[tuple[str | None, bool]], Field(max_length=120)]], Body(max_length=20)
    ],
) -> list[dict[str, Any]]:
    return list_pile(family, shots)


@router.post("/page/share")
def page_share(
    path: Annotated[str, Body(embed=True, pattern=r"^/[!-~]*$", max_length=300)], request: Request
) -> dict[str, Any]:
    """The link to `path` that works on another phone, and its QR code."""
    access: Access = request.app.state.access
    host, port = host_of(request)
    link = access.link(host, port, path, request.url.scheme)
    code = segno.make_qr(link).svg_data_uri(border=3, light="#fff", omitsize=True)
    return {"link": link, "qr": code, "local": host in LOOPBACK_HOSTS and not access.addresses}

"""The pages for phones, and what their scripts ask for. None of this is part of the API."""

from __future__ import annotations

from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any

import segno
from fastapi import APIRouter, Body, Request
from fastapi.responses import FileResponse, JSONResponse
from pydantic import Field
from starlette.requests import HTTPConnection

from handscan.api import piles
from handscan.api.score import score
from handscan.present.language import translate
from handscan.scoring.cards import Card, Family
from handscan.scoring.errors import Cause, Refusal
from handscan.scoring.messages import Message, Messages
from handscan.scoring.registry import INPUTS
from handscan.service.access import LOOPBACK_HOSTS, Access
from handscan.service.common import Language
from handscan.service.guard import host_of
from handscan.service.page_games import describe_games
from handscan.service.problems import language_of
from handscan.service.words import WORDS
from handscan.vision.reading import FoundCard, UnreadCard

N_ = Messages("service")

STATIC = Path(__file__).with_name("static")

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
    cards: Annotated[list[str], Body()],
    inputs: Annotated[dict[str, Any], Body()],
    language: Language,
) -> dict[str, Any]:
    """The value of the cards as the player has left them, in words."""
    if not inputs.keys() <= INPUTS.keys():
        raise Refusal(Cause.BAD_INPUT, N_("the page is out of date; reload it"))
    scored = score(cards, game=game, rules=rules, family=family, **inputs)
    headline, *explanation = scored.describe(language)
    return {"headline": headline, "explanation": explanation, "waits_for": scored.value.waits_for}


@router.post("/page/pile")
def page_pile(
    family: Annotated[Family, Body()],
    shots: Annotated[
        list[Annotated[list[tuple[str | None, bool]], Field(max_length=120)]], Body(max_length=20)
    ],
) -> list[dict[str, Any]]:
    """The cards to list for photos of one pile, each given as its cards and whether they are sure.

    For each: the sighting to show, and those that go if it is removed, as shot and position.
    """

    def mark(code: str | None, sure: bool) -> piles.Mark:
        return FoundCard(Card.from_code(code, family), sure, ()) if code else UnreadCard(())

    try:
        pile = tuple(piles.Shot(None, tuple(mark(*each) for each in shot)) for shot in shots)
    except ValueError:
        raise Refusal(Cause.BAD_INPUT, N_("the page is out of date; reload it")) from None
    return [
        {
            "shown": (shown.shot, shown.position),
            "removes": [(each.shot, each.position) for each in piles.removed_with(pile, shown)],
        }
        for shown in piles.listed(pile)
    ]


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

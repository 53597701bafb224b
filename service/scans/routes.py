"""The routes that take a photo."""

from __future__ import annotations

from functools import partial
from typing import Any

from fastapi import APIRouter, Request
from fastapi.responses import JSONResponse
from pydantic import BaseModel, ConfigDict, Field

from handscan.api.requests.request import Needs, Route
from handscan.scoring.cards import Family
from handscan.service.problems import documented
from handscan.service.requests import query_of
from handscan.service.scans import worker
from handscan.service.scans.form import form_schema, only_image, scan_arguments
from handscan.service.scans.queue import ScanQueue
from handscan.service.scans.uploads import read_form
from handscan.vision.reading import Advice

router = APIRouter(tags=["Scanning"])


class Back(BaseModel):
    outline: list[tuple[int, int]] = Field(description="Corners, in pixels of the upright image.")


class UnreadCard(Back):
    guesses: list[str] = Field(description="The best first.")


class FoundCard(UnreadCard):
    card: str = Field(examples=["7e"])
    confidence: float = Field(ge=0, le=1)


class Scan(BaseModel):
    """The line that `handscan --json` writes for a photo."""

    model_config = ConfigDict(extra="allow")

    image: str = Field(description="The uploaded file's name.")
    family: Family | None
    sure: bool = Field(description="Whether every card is sure, and none is likely to be missing.")
    confidence: float = Field(ge=0, le=1, description="The chance that the cards are exact.")
    advice: list[Advice] = Field(description="What would help an unsure reading, the best first.")
    cards: list[FoundCard]
    unread: list[UnreadCard]
    groups: list[list[int]] = Field(description="Indices of the `cards` that touch, as they lie.")
    backs: list[Back] = Field(description="Face-down cards. A squared stack is one.")
    game: str | None
    rules: str | None
    value: dict[str, Any] | None = Field(description="Rely on it only if `sure` is true.")
    problem: str | None = Field(description="Why the cards have no `value`.")


@router.post(
    "/v1/scan",
    response_model=Scan,
    responses=documented(408, 413, 415, 422, 503),
    openapi_extra={
        "requestBody": {
            "required": True,
            "content": {"multipart/form-data": {"schema": form_schema()}},
        }
    },
)
async def scan(request: Request) -> JSONResponse:
    """Name the cards in a photo and score them. Text fields may also be query parameters."""
    queue: ScanQueue = request.app.state.scans
    with queue.place() as reserve:
        name, arguments = scan_arguments(await read_form(request, reserve), query_of(request))
        found = await queue.run(partial(worker.scan, **arguments), request.is_disconnected)
    return JSONResponse({"image": name, **found})


async def answer_picture(route: Route, request: Request) -> Any:
    """The reply to a request of the page whose form has an image, or for a camera perhaps none."""
    asked, state = route.request(query_of(request), None), request.app.state
    queue: ScanQueue = state.cameras if route.needs == Needs.FRAME else state.scans
    with queue.place() as reserve:
        image = only_image(await read_form(request, reserve), needed=route.needs == Needs.PHOTO)
        return await queue.run(partial(worker.answer, route, asked, image), request.is_disconnected)

"""The routes that take a photo."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Annotated, Any

from fastapi import APIRouter, Query, Request
from fastapi.responses import JSONResponse
from pydantic import BaseModel, ConfigDict, Field

from handscan.scoring.cards import Family
from handscan.service import scan_worker
from handscan.service.problems import documented
from handscan.service.scan_form import form_schema, scan_arguments
from handscan.service.scan_queue import ScanQueue
from handscan.service.uploads import read_form
from handscan.vision.reading import Advice

router = APIRouter(tags=["Scanning"])


class UnreadCard(BaseModel):
    outline: list[tuple[int, int]] = Field(description="Corners, in pixels of the upright image.")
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
    return await _queued(request, scan_worker.scan_json)


@router.post("/page/read", include_in_schema=False)
async def read(request: Request) -> JSONResponse:
    """The cards alone: the page scores them once they are corrected."""
    return await _queued(request, scan_worker.read_json)


@router.post("/page/watch", include_in_schema=False)
async def watch(
    request: Request,
    camera: Annotated[str, Query(max_length=64)],
    number: Annotated[int, Query(ge=0)],
    time: Annotated[float, Query(ge=0, le=1e9)],
    pile: bool = False,
    game: str | None = None,
    rules: str | None = None,
) -> JSONResponse:
    """A frame of a live camera; with an empty form, its end."""
    queue: ScanQueue = request.app.state.cameras
    about = {"camera": camera, "number": number, "time": time, "pile": pile}
    with queue.place() as reserve:
        parts = await read_form(request, reserve)
        image = next((bytes(part.data) for part in parts if part.is_file), None)
        job = partial(scan_worker.watch_json, image, **about, game=game, rules=rules)
        return JSONResponse(await queue.run(job, request.is_disconnected))


async def _queued(request: Request, job: Callable[..., dict[str, Any]]) -> JSONResponse:
    queue: ScanQueue = request.app.state.scans
    with queue.place() as reserve:
        parts = await read_form(request, reserve)
        name, arguments = scan_arguments(parts, request.query_params.multi_items())
        found = await queue.run(partial(job, **arguments), request.is_disconnected)
    return JSONResponse({"image": name, **found})

"""Every error of the service, as RFC 9457 problem details."""

from __future__ import annotations

import html
from collections.abc import Mapping
from http import HTTPStatus
from typing import Any

from fastapi import FastAPI
from fastapi.exceptions import RequestValidationError
from pydantic import BaseModel, Field
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, HTTPConnection
from starlette.responses import HTMLResponse, JSONResponse, Response

from handscan.api.requests.declined import DeclinedError, as_declined, not_found
from handscan.api.requests.request import not_taken
from handscan.matches.errors import StoreError
from handscan.present.language import best_dialect, translate
from handscan.scoring.errors import Cause, Refusal, quoted
from handscan.scoring.messages import Message, Messages
from handscan.vision.load.formats import PhotoCause, PhotoError

N_ = Messages("service")

MEDIA_TYPE = "application/problem+json"
RETRY_SOON = {"Retry-After": "2"}

_PHOTO_STATUS = {PhotoCause.TOO_LARGE: 413, PhotoCause.NOT_AN_IMAGE: 415}
_MEANINGS = {
    400: "The request is malformed, or its Host header is not this server's.",
    401: "The server runs with `--lan`, and its secret is missing or wrong.",
    403: "The request comes from another site's page.",
    404: "No such match.",
    408: "The body stopped arriving.",
    409: "The log has moved on, is damaged or is full, or the idempotency key was used before.",
    413: "The body or the image is past the limits.",
    415: "The body is not a multipart form, or the file is not an image.",
    422: "The input is refused; `error` names the cause.",
    503: "The scan queue, the memory or the database fails; `error` says which.",
}
_PAGE = """<!doctype html><html lang="{language}"><meta charset="utf-8"><title>handscan</title>
<meta name="viewport" content="width=device-width, initial-scale=1">
<h1>handscan</h1><p>{detail}</p></html>"""


class Problem(BaseModel):
    """RFC 9457 problem details, with the two fields of a refused `--batch` line."""

    type: str
    title: str
    status: int
    detail: str = Field(description="In English, or in the language of `?lang=`.")
    error: str = Field(description="The cause, for programs.", examples=["unknown-card"])
    message: str = Field(description="`detail`, always in English.")


class ProblemError(HTTPException):
    """Raise it in any route to answer with problem details."""

    def __init__(
        self, status: int, cause: str, message: Message, headers: Mapping[str, str] | None = None
    ) -> None:
        super().__init__(status, str(message), headers)
        self.cause = cause
        self.message = message


def documented(*statuses: int) -> dict[int | str, dict[str, Any]]:
    """The `responses` of a route: these problems, and those that any request can meet."""
    content = {MEDIA_TYPE: {"schema": {"$ref": "#/components/schemas/Problem"}}}
    retry = {"headers": {"Retry-After": {"required": True, "schema": {"type": "integer"}}}}
    return {
        status: {"description": _MEANINGS[status], "content": content}
        | (retry if status == 503 else {})
        for status in sorted({400, 401, 403, *statuses})
    }


def answer_errors(app: FastAPI) -> None:
    """Make the app answer every kind of error with problem details."""

    async def handle(connection: HTTPConnection, error: Exception) -> Response:
        return problem_response(connection, as_problem(error))

    kinds = (HTTPException, RequestValidationError, Refusal, PhotoError, StoreError, MemoryError)
    for kind in (*kinds, DeclinedError, ClientDisconnect, Exception):
        app.add_exception_handler(kind, handle)


def as_problem(error: Exception) -> ProblemError:
    match error:
        case ProblemError():
            return error
        case DeclinedError():
            retry = RETRY_SOON if error.status == 503 else None
            return ProblemError(error.status, error.cause, error.message, retry)
        case MemoryError() | PhotoError(cause=PhotoCause.OUT_OF_MEMORY):
            message = N_("the server has too little memory for this; try again, or a smaller photo")
            return ProblemError(503, PhotoCause.OUT_OF_MEMORY, message, RETRY_SOON)
        case PhotoError():
            return ProblemError(_PHOTO_STATUS.get(error.cause, 422), error.cause, error.message)
        case RequestValidationError():
            return _invalid(error)
        case Refusal() | StoreError():
            return as_problem(as_declined(error))
        case ClientDisconnect():
            return ProblemError(400, "bad-request", N_("the request was cut off"))
        case HTTPException(status_code=404):
            return as_problem(not_found())
        case HTTPException():
            cause = HTTPStatus(error.status_code).phrase.lower().replace(" ", "-")
            message = N_("the request was refused: {reason}", reason=error.detail)
            return ProblemError(error.status_code, cause, message, error.headers)
    return ProblemError(500, "internal-error", N_("the server failed; its log says why"))


def problem_response(connection: HTTPConnection, error: ProblemError) -> Response:
    """Problem details; or one sentence, for a person who opened a link in a browser."""
    status = error.status_code
    if connection.headers.get("accept", "").startswith("text/html"):
        language = best_dialect(connection.headers.get("accept-language", "").split(","))
        detail = translate(error.message, language)
        page = _PAGE.format(
            language=language.replace("_", "-"), detail=html.escape(detail[0].upper() + detail[1:])
        )
        return HTMLResponse(page, status, error.headers)
    problem = Problem(
        type="about:blank",
        title=HTTPStatus(status).phrase,
        status=status,
        detail=translate(error.message, best_dialect([connection.query_params.get("lang", "en")])),
        error=error.cause,
        message=str(error.message),
    )
    return JSONResponse(problem.model_dump(), status, error.headers, MEDIA_TYPE)


def _invalid(error: RequestValidationError) -> ProblemError:
    """A field that is unknown comes first: it may be a misspelling of one that is missing."""
    first = min(error.errors(), key=lambda fault: fault["type"] != "extra_forbidden")
    if first["type"] == "json_invalid":
        return ProblemError(400, Cause.BAD_INPUT, N_("the body is not JSON"))
    place = ".".join(map(str, first["loc"][1:] or first["loc"]))
    if first["type"] == "extra_forbidden":
        return as_problem(not_taken(place))
    message = N_("{field} is not valid: {reason}", field=quoted(place), reason=first["msg"])
    return ProblemError(422, Cause.BAD_INPUT, message)

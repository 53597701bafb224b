"""Bounds on a request's body: how large, how slow, and what becomes of one left unread."""

from __future__ import annotations

import asyncio
from contextlib import suppress

from starlette.datastructures import Headers
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from handscan.api.requests.routes import ROUTES
from handscan.scoring.messages import Messages
from handscan.service.problems import ProblemError
from handscan.vision.load.formats import MAX_FILE_BYTES

N_ = Messages("service")

MAX_JSON_BYTES = 256_000
MAX_UPLOAD_BYTES = MAX_FILE_BYTES + MAX_JSON_BYTES
"""A file at the limit, with the form around it."""

UPLOAD_PATHS = {"/v1/scan", *(route.path for route in ROUTES if route.takes_a_picture)}
BODY_SECONDS = 20.0
"""A body gets this long, and one more second for each `_BYTES_PER_SECOND` that arrive."""

_BYTES_PER_SECOND = 50_000
_LINGER_SECONDS = 30


def too_large(limit: int) -> ProblemError:
    size = f"{limit // 10**6} MB" if limit >= 10**6 else f"{limit // 1000} kB"
    message = N_("the request is larger than the limit of {size}", size=size)
    return ProblemError(413, "too-large", message)


def declared_length(headers: Headers) -> int | None:
    """The body's length, or None if it comes in chunks."""
    return None if "transfer-encoding" in headers else int(headers.get("content-length", 0))


class BodyLimits:
    """ASGI middleware. Reading a body that is too large or too slow raises `ProblemError`."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        length = declared_length(Headers(scope=scope)) if scope["type"] == "http" else 0
        if length == 0:
            return await self._app(scope, receive, send)
        limit = MAX_UPLOAD_BYTES if scope["path"] in UPLOAD_PATHS else MAX_JSON_BYTES
        body = _Body(receive, send, length or 0, limit)
        await self._app(scope, body.receive, body.send)


class _Body:
    def __init__(self, receive: Receive, send: Send, length: int, limit: int) -> None:
        self._receive, self._send = receive, send
        self._length, self._limit = length, limit
        self._received = 0
        self._complete = False
        self._clock = asyncio.get_running_loop().time
        self._started = self._clock()

    async def receive(self) -> Message:
        if self._complete:
            return await self._receive()
        if self._length > self._limit:
            raise too_large(self._limit)
        earned = self._started + self._received / _BYTES_PER_SECOND
        try:
            async with asyncio.timeout_at(min(earned, self._clock()) + BODY_SECONDS):
                message = await self._next()
        except TimeoutError:
            raise ProblemError(408, "too-slow", N_("the request was cut off")) from None
        if self._received > self._limit:
            raise too_large(self._limit)
        return message

    async def send(self, message: Message) -> None:
        """Answer at once, but hang up only when the client has stopped sending.

        Closing on unread data resets the connection, and the client would lose the answer.
        """
        if self._complete or message.get("more_body"):
            await self._send(message)
        elif message["type"] == "http.response.start":
            closing = [*message.get("headers", ()), (b"connection", b"close")]
            await self._send({**message, "headers": closing})
        else:
            await self._send({**message, "more_body": True})
            with suppress(TimeoutError):
                async with asyncio.timeout(_LINGER_SECONDS):
                    while not self._complete:
                        await self._next()
            await self._send({"type": "http.response.body"})

    async def _next(self) -> Message:
        message = await self._receive()
        self._received += len(message.get("body", b""))
        self._complete = not message.get("more_body")
        return message

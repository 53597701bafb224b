"""The checks that every request and WebSocket passes first: Host, Origin and the secret."""

from __future__ import annotations

import re

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from handscan.scoring.errors import quoted
from handscan.scoring.messages import Messages
from handscan.service.problems import ProblemError, problem_response
from handscan.service.safety.access import Access

N_ = Messages("service")

COOKIE = "handscan_key"

_HOST = re.compile(r"(\[[0-9a-f:]+\]|[a-z0-9._-]+)(?::([0-9]{1,5}))?")
_COOKIE_SECONDS = 365 * 24 * 3600
_POLICY = b"default-src 'self'; img-src 'self' blob: data:; base-uri 'none'; frame-ancestors 'none'"
_DOCS_POLICY = _POLICY + b"; script-src 'self' 'unsafe-inline'; style-src 'self' 'unsafe-inline'"
_HEADERS = [(b"x-content-type-options", b"nosniff"), (b"referrer-policy", b"same-origin")]


def host_of(connection: HTTPConnection) -> tuple[str, int | None]:
    """The name and port of the Host header; the name is empty if the header is malformed."""
    found = _HOST.fullmatch(",".join(connection.headers.getlist("host")).lower())
    return (found[1], int(found[2]) if found[2] else None) if found else ("", None)


class Guard:
    """ASGI middleware. A secret that came in a link is kept in a cookie for the page's requests."""

    def __init__(self, app: ASGIApp, access: Access) -> None:
        self._app = app
        self._access = access

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self._app(scope, receive, send)
        connection = HTTPConnection(scope)
        problem = self._objection(connection)
        policy = _DOCS_POLICY if scope["path"] == "/docs" else _POLICY
        if not problem and "[" not in (host := connection.headers["host"]):
            # Before version 16, Safari does not take 'self' to cover the page's own WebSockets.
            # A policy has no way to name an IPv6 address.
            policy += f"; connect-src 'self' ws://{host} wss://{host}".encode()
        added = [*_HEADERS, (b"content-security-policy", policy)]
        secret = self._access.secret
        if secret and not problem and self._access.admits(connection.query_params.get("key")):
            cookie = f"{COOKIE}={secret}; Max-Age={_COOKIE_SECONDS}; Path=/; HttpOnly; SameSite=Lax"
            added.append((b"set-cookie", cookie.encode()))

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message.get("headers", ()), *added]
                # Or a browser's Back would show the score as it was.
                MutableHeaders(scope=message).setdefault("Cache-Control", "no-store")
            await send(message)

        app = problem_response(connection, problem) if problem else self._app
        await app(scope, receive, send_with_headers)

    def _objection(self, connection: HTTPConnection) -> ProblemError | None:
        host = connection.headers.get("host", "")
        if host_of(connection)[0] not in self._access.hosts:
            message = N_("{host} is not an address of this server", host=quoted(host))
            return ProblemError(400, "wrong-host", message)
        origin = connection.headers.get("origin")
        if origin is not None and origin.partition("://")[2].lower() != host.lower():
            message = N_("pages of other sites may not use this server")
            return ProblemError(403, "wrong-origin", message)
        if self._access.secret is None or connection.scope["path"] == "/healthz":
            return None
        scheme, _space, token = connection.headers.get("authorization", "").partition(" ")
        bearer = token.strip() if scheme.lower() == "bearer" else None
        offers = (bearer, connection.cookies.get(COOKIE), connection.query_params.get("key"))
        if any(map(self._access.admits, offers)):
            return None
        message = N_("open the whole link that the server printed, or scan its QR code")
        return ProblemError(401, "secret-needed", message, {"WWW-Authenticate": "Bearer"})

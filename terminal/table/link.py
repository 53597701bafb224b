"""The line to a table on a server: its address, its requests, and its stream of states."""

from __future__ import annotations

import http.client
import json
import re
import time
from collections.abc import Callable, Generator
from contextlib import closing, suppress
from dataclasses import dataclass
from urllib.parse import parse_qs, urlsplit

from websockets.exceptions import InvalidStatus, WebSocketException
from websockets.sync.client import connect

from handscan.present.language import Catalogue, current_language
from handscan.present.play import default_names
from handscan.scoring.fields import Record
from handscan.scoring.play import View
from handscan.terminal.errors import Failure

_ = Catalogue("tables")

_PATIENCE_SECONDS = 20
_LONGEST_PAUSE_SECONDS = 3
_LARGEST_REPLY = 2**20
_TOKEN = "[A-Za-z0-9_-]{16,200}"
_TRY_AGAIN = {408, 502, 503, 504}


class Refused(Failure):
    """The server said no; `cause` is the `error` of its problem details."""

    def __init__(self, cause: str, detail: str) -> None:
        super().__init__(detail)
        self.cause = cause


class Unreachable(Failure):
    """The server did not answer, this time."""


@dataclass(frozen=True)
class Link:
    """A table's link. `key` is the server's secret, and `seat_secret` a seat's, if it has them."""

    secure: bool
    host: str
    table_id: str
    key: str | None
    seat_secret: str | None

    @classmethod
    def parse(cls, url: str) -> Link:
        url = url.strip()
        with suppress(ValueError):
            parts = urlsplit(url if "://" in url else f"http://{url}")
            table = re.fullmatch("/table/([A-Za-z0-9]+)/?", parts.path)
            key, seat = (parse_qs(parts.query).get(name, [""])[0] for name in ("key", "seat"))
            if (
                table
                and parts.scheme in ("http", "https")
                and re.fullmatch(r"[][A-Za-z0-9._:-]+", parts.netloc)
                and parts.hostname
                and parts.port != 0
                and all(re.fullmatch(_TOKEN, token) for token in (key, seat) if token)
            ):
                secure = parts.scheme == "https"
                return cls(secure, parts.netloc, table[1], key or None, seat or None)
        raise Failure(
            _(
                "this is not a table's link, which looks like {example}; "
                "open a table on the server's page, and copy its whole link",
                example="http://HOST:PORT/table/ID",
            )
        )

    def to_seat(self, secret: str) -> str:
        """The link that opens one seat, in a terminal or a browser."""
        query = f"?seat={secret}" + (f"&key={self.key}" if self.key else "")
        return f"http{'s' * self.secure}://{self.host}/table/{self.table_id}{query}"


@dataclass(frozen=True)
class State:
    """A table as one secret sees it. `view` is None while `open_seats` remain."""

    seat: int | None
    names: tuple[str, ...]
    open_seats: tuple[int, ...]
    computers: tuple[int, ...]
    view: View | None

    @classmethod
    def parse(cls, reply: str | bytes) -> State:
        try:
            given = Record("table", json.loads(reply))
            seats = [Record("seat", seat) for seat in given.items("seats")]
            players = [seat.text("player") if seat.has("player") else None for seat in seats]
            computers = tuple(n for n, player in enumerate(players) if player == "computer")
            usual = default_names(len(seats), computers)
            view = View.from_json(given.value("view")) if given.has("view") else None
            if view and view.setup.players != len(seats):
                raise ValueError
            return cls(
                given.number("seat", range(len(seats))) if given.has("seat") else None,
                tuple(s.text("name") if s.has("name") else usual[n] for n, s in enumerate(seats)),
                tuple(n for n, player in enumerate(players) if player is None),
                computers,
                view,
            )
        except (ValueError, IndexError, RecursionError):
            raise _not_understood() from None


class Line:
    """Speaks for one seat. It goes straight to the server: no proxy, and no redirect."""

    def __init__(self, link: Link, secret: str, on_lost: Callable[[], None]) -> None:
        self._link, self._on_lost = link, on_lost
        self._path = f"/v1/tables/{link.table_id}"
        self._query = f"?lang={current_language()}"
        self._headers = {"Seat-Secret": secret}
        if link.key:
            self._headers["Authorization"] = f"Bearer {link.key}"
        self._failures = 0

    def request(self, action: str = "", body: object = None) -> State:
        """Look at the table, or post `body` to one of its actions, trying once."""
        kind = http.client.HTTPSConnection if self._link.secure else http.client.HTTPConnection
        try:
            with closing(kind(self._link.host, timeout=_PATIENCE_SECONDS)) as connection:
                connection.request(
                    "POST" if action else "GET",
                    f"{self._path}{action}{self._query}",
                    json.dumps(body) if action else None,
                    self._headers | {"Content-Type": "application/json"},
                )
                response = connection.getresponse()
                reply = response.read(_LARGEST_REPLY)
                if response.length and len(reply) < _LARGEST_REPLY:
                    raise http.client.IncompleteRead(reply)
        except (OSError, UnicodeError, http.client.HTTPException) as error:
            raise self._unreachable(getattr(error, "strerror", None) or error) from error
        if response.status != 200:
            raise self._problem(response.status, reply)
        self._failures = 0
        return State.parse(reply)

    def insist(self, action: str, body: object) -> State:
        """As `request`, until the server answers. Every action is safe to send twice."""
        while True:
            with suppress(Unreachable):
                return self.request(action, body)
            self._pause()

    def states(self) -> Generator[list[State], None, None]:
        """Yield the states that have come since the last time, across any number of drops."""
        address = f"ws{'s' * self._link.secure}://{self._link.host}{self._path}/live{self._query}"
        while True:
            try:
                with connect(
                    address,
                    additional_headers=self._headers,
                    proxy=None,
                    open_timeout=_PATIENCE_SECONDS,
                    close_timeout=1,
                ) as socket:
                    while True:
                        messages = [socket.recv()]
                        with suppress(TimeoutError, WebSocketException):
                            while True:
                                messages.append(socket.recv(timeout=0))
                        self._failures = 0
                        yield [State.parse(message) for message in messages]
            except InvalidStatus as denial:
                problem = self._problem(denial.response.status_code, bytes(denial.response.body))
                if not isinstance(problem, Unreachable):
                    raise problem from denial
            except (OSError, WebSocketException):
                pass
            self._pause()

    def _pause(self) -> None:
        if not self._failures:
            self._on_lost()
        self._failures += 1
        time.sleep(min(_LONGEST_PAUSE_SECONDS, self._failures / 4))

    def _problem(self, status: int, reply: bytes) -> Failure:
        if status in _TRY_AGAIN:
            return self._unreachable(f"HTTP {status}")
        try:
            given = Record("problem", json.loads(reply))
            return Refused(given.text("error"), given.text("detail"))
        except (ValueError, RecursionError):
            return _not_understood()

    def _unreachable(self, reason: object) -> Unreachable:
        return Unreachable(_("cannot reach {host}: {reason}", host=self._link.host, reason=reason))


def _not_understood() -> Failure:
    return Failure(_("the server's answer is not a table that this handscan understands"))

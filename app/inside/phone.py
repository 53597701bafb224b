"""The page's requests, answered on the phone from the table of routes that the server has too."""

from __future__ import annotations

import json
import re
from typing import Any

from handscan.api.requests.declined import DeclinedError, as_declined, not_found
from handscan.api.requests.request import Needs, Route
from handscan.api.requests.room import Room
from handscan.api.requests.routes import ROUTES
from handscan.app.inside import backup
from handscan.app.inside.store import UNWRITABLE, PhoneStore
from handscan.matches.errors import StoreError
from handscan.present.language import best_dialect, translate
from handscan.scoring.errors import Refusal
from handscan.scoring.results import Json

SECRET = "the-person-who-holds-the-phone"
"""Every table has one person, so an imported game needs no secret from the phone it came from."""

_ROUTES = (
    *ROUTES,
    Route("GET", "/app/matches", backup.list_matches, Needs.MATCHES, query={"skip": int}),
    Route("GET", "/app/export", backup.export_file, Needs.MATCHES),
    Route("POST", "/app/import", backup.import_file, Needs.MATCHES, ("text",)),
)


class Phone:
    """Texts go in and out as JSON, which is the quickest way between JavaScript and Python."""

    def __init__(self) -> None:
        self.load("[]")

    def load(self, records: str) -> None:
        """Take the stored matches, as pairs of id and record, in place of those in memory."""
        self._store = PhoneStore(json.loads(records))
        self._room = Room(self._store)

    def needs(self, method: str, path: str) -> str:
        """What the worker must have ready for a request: one of `Needs`."""
        route, _fields = _find_route(method, path)
        return (route.needs if route else Needs.NOTHING).value

    def answer(self, question: str, picture: Any = None) -> str:
        """`question` has the `method`, `path`, `query`, `body` and idempotency `key`.

        The answer has the `status`, the `reply`, and the `changes` to save before it is passed on.
        """
        asked = json.loads(question)
        try:
            answer = {"status": 200, "reply": self._reply(asked, picture)}
        except (Refusal, StoreError, DeclinedError) as error:
            answer = _refusal(as_declined(error), asked["query"].get("lang"))
        return json.dumps(answer | {"changes": self._store.take_changes()})

    def unwritable(self, language: str | None) -> str:
        """The answer to give when the browser's storage fails."""
        return json.dumps(_refusal(DeclinedError(503, "database-unwritable", UNWRITABLE), language))

    def _reply(self, asked: Json, picture: Any) -> object:
        route, fields = _find_route(asked["method"], asked["path"])
        if route is None:
            raise not_found()
        query = [field for field in (asked["query"] | fields).items() if field[1] is not None]
        body = asked.get("body")
        if route.path.startswith("/page/tables/"):
            for seat in (asked["body"], *asked["body"].get("seats", ())):
                seat["secret"] = SECRET
        request = route.request(query, body, key=asked.get("key"), matches=self._room)
        if not route.takes_a_picture:
            return route.answer(request)
        from handscan.app.inside import reading  # which needs the runtimes

        return reading.answer(route, request, picture)


def _find_route(method: str, path: str) -> tuple[Route | None, dict[str, str]]:
    """The route, and the fields of its path."""
    for route in _ROUTES:
        pattern = route.path.replace("{", "(?P<").replace("}", ">[^/]+)")
        if route.method == method and (found := re.fullmatch(pattern, path)):
            return route, found.groupdict()
    return None, {}


def _refusal(error: DeclinedError, language: str | None) -> Json:
    detail = translate(error.message, best_dialect([language or "en"]))
    return {"status": error.status, "reply": {"error": error.cause, "detail": detail}}

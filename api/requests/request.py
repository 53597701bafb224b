"""A request, and the route that it takes."""

from __future__ import annotations

import json
from collections.abc import Callable, Collection, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from enum import StrEnum
from typing import TYPE_CHECKING, Any

from handscan.present.language import best_dialect
from handscan.scoring.errors import Cause, Refusal, quoted
from handscan.scoring.fields import Record
from handscan.scoring.messages import Messages

if TYPE_CHECKING:
    from handscan.api.requests.room import Room
    from handscan.matches.log_store import LogStore
    from handscan.vision.load.photo import Photo

N_ = Messages("service")


class Needs(StrEnum):
    """What a front end must put into a `Request` besides its fields."""

    NOTHING = "nothing"
    MATCHES = "matches"
    PHOTO = "photo"
    FRAME = "frame"
    """A live camera's frame, or none at its end. All of a camera's must come to one process."""


@dataclass(frozen=True)
class Request:
    """`query` also has the fields of the path, and `key` is the idempotency key.

    `caller` tells those who ask apart, as far as the front end can.
    """

    query: Record
    json: Any
    language: str
    key: str | None = None
    caller: str = ""
    photo: Photo | None = None
    matches: Room | None = None

    @property
    def body(self) -> Record:
        return Record("body", self.json)

    @property
    def room(self) -> Room:
        assert self.matches is not None, "the route must say that it needs the matches"
        return self.matches

    @property
    def store(self) -> LogStore:
        return self.room.store


@dataclass(frozen=True)
class Route:
    """`query` has the type of each field of the query and the path, and `body` names the body's.

    Any other field is refused. Where `body` is None, `answer` does that itself.
    """

    method: str
    path: str
    answer: Callable[[Request], object]
    needs: Needs = Needs.NOTHING
    body: Collection[str] | None = ()
    query: Mapping[str, type] = field(default_factory=dict)

    @property
    def takes_a_picture(self) -> bool:
        return self.needs in (Needs.PHOTO, Needs.FRAME)

    def request(self, query: Iterable[tuple[str, object]], body: object, **more: Any) -> Request:
        """Numbers and flags of `query` may be text, as in an address. `more` go in as they are."""
        fields = {}
        for name, value in query:
            if name in fields:
                raise given_twice(name)
            fields[name] = _as_type(value, self.query.get(name, str))
        language = best_dialect([str(fields.pop("lang", "en"))])
        self._refuse_others(fields, self.query)
        if self.body is not None and body is not None:
            Record("body", body)  # which refuses all but an object
            self._refuse_others(body, self.body)  # type: ignore[arg-type]
        return Request(Record("query", fields), body, language, **more)

    def _refuse_others(self, given: Iterable[str], known: Collection[str]) -> None:
        for name in given:
            if name not in known and self.path.startswith("/v1/"):
                raise not_taken(name)
            if name not in known:
                message = N_("the page is out of date ({name}); reload it", name=quoted(name))
                raise Refusal(Cause.BAD_INPUT, message)


def text_if_any(given: Record, name: str) -> str | None:
    return given.text(name) if given.has(name) else None


def number_if_any(given: Record, name: str, allowed: range = range(10**9)) -> int | None:
    return given.number(name, allowed) if given.has(name) else None


def given_twice(name: str) -> Refusal:
    return Refusal(Cause.BAD_INPUT, N_("the field {name} is given twice", name=quoted(name)))


def not_taken(name: str) -> Refusal:
    message = N_("this request takes no such field as {name}", name=quoted(name))
    return Refusal(Cause.BAD_INPUT, message)


def _as_type(value: object, kind: type) -> object:
    """What is not of the type stays text, for whoever reads it to refuse."""
    if kind is not str and isinstance(value, str):
        with suppress(ValueError, RecursionError):
            if isinstance(parsed := json.loads(value), int | float):
                return parsed
    return value

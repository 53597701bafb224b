"""The append-only log of each match: what is the same wherever it is kept."""

from __future__ import annotations

import json
import secrets
import string
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager
from datetime import UTC, datetime
from typing import Any, Protocol

from handscan.matches.errors import KeyReusedError, StaleLogError
from handscan.scoring.log import LogEntry, LogHead

ID_PATTERN = "[A-Za-z0-9]{22}"
"""A match's id: 130 random bits, safe in an address and on a command line."""


def new_id() -> str:
    return "".join(secrets.choice(string.ascii_letters + string.digits) for _ in range(22))


class LockedLog(Protocol):
    """One match's log, while no other writer can have it."""

    def last_seq(self) -> int: ...

    def read(self) -> list[LogEntry]: ...

    def with_key(self, key: str) -> LogEntry | None: ...

    def add(self, event: LogEntry, key: str | None) -> None: ...


class LogStore(ABC):
    """`Store` keeps the logs in a database, and the app in the browser.

    A method that takes a match's id raises `UnknownMatchError` if none has it.
    """

    def create(self, kind: str, settings: Mapping[str, Any], *, key: str | None = None) -> LogHead:
        """Begin a match. A retry with the same ``key`` returns the match made the first time."""
        new = LogHead(new_id(), kind, _as_stored(settings), datetime.now(UTC))
        first = self._insert(new, key)
        if (first.kind, first.settings) != (new.kind, new.settings):
            raise KeyReusedError
        return first

    def append(
        self,
        match_id: str,
        kind: str,
        data: Mapping[str, Any],
        *,
        key: str | None = None,
        expect: int | None = None,
        check: Callable[[Sequence[LogEntry]], object] | None = None,
    ) -> LogEntry:
        """Add an event.

        A retry with the same ``key`` returns the first event and writes nothing. With ``expect``,
        the log must end at that sequence number. ``check`` gets the whole log, the new event last,
        while other writers wait; if it raises, nothing is written.
        """
        data = _as_stored(data)
        with self._locked(match_id) as log:
            if key is not None and (first := log.with_key(key)):
                if (first.kind, first.data) != (kind, data):
                    raise KeyReusedError
                return first
            last = log.last_seq()
            if expect is not None and expect != last:
                raise StaleLogError(expect, last)
            event = LogEntry(last + 1, str(kind), data, datetime.now(UTC))
            if check is not None:
                check([*log.read(), event])
            log.add(event, key)
        return event

    @abstractmethod
    def match(self, match_id: str) -> LogHead: ...

    @abstractmethod
    def events(self, match_id: str, after: int = 0) -> list[LogEntry]:
        """The events that follow sequence number ``after``, in order."""

    @abstractmethod
    def _insert(self, match: LogHead, key: str | None) -> LogHead:
        """Keep a new match, unless one has this key. Returns the one that is kept."""

    @abstractmethod
    def _locked(self, match_id: str) -> AbstractContextManager[LockedLog]: ...


def _as_stored(data: Mapping[str, Any]) -> dict[str, Any]:
    """The data as it will read back: tuples become lists, and keys strings."""
    return dict(json.loads(json.dumps(dict(data), allow_nan=False)))

"""What a tally or a played match asks of a store. `Store` is one; a browser can have its own."""

from __future__ import annotations

import json
import secrets
import string
from collections.abc import Callable, Mapping, Sequence
from typing import Any, Protocol

from handscan.scoring.log import LogEntry, LogHead

ID_PATTERN = "[A-Za-z0-9]{22}"
"""A match's id: 130 random bits, safe in an address and on a command line."""


def new_id() -> str:
    return "".join(secrets.choice(string.ascii_letters + string.digits) for _ in range(22))


def as_stored(data: Mapping[str, Any]) -> dict[str, Any]:
    """The data as it will read back: tuples become lists, and keys strings."""
    return dict(json.loads(json.dumps(dict(data), allow_nan=False)))


class LogStore(Protocol):
    """Each method promises what `handscan.matches.store.Store` says of it."""

    def create(
        self, kind: str, settings: Mapping[str, Any], *, key: str | None = None
    ) -> LogHead: ...

    def match(self, match_id: str) -> LogHead: ...

    def events(self, match_id: str) -> list[LogEntry]: ...

    def append(
        self,
        match_id: str,
        kind: str,
        data: Mapping[str, Any],
        *,
        key: str | None = None,
        expect: int | None = None,
        check: Callable[[Sequence[LogEntry]], object] | None = None,
    ) -> LogEntry: ...

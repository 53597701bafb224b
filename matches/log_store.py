"""What a tally or a played match asks of a store. `Store` is one; a browser can have its own."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Protocol

from handscan.scoring.log import LogEntry, LogHead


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

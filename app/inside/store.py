"""The phone's matches, in memory. The worker loads and saves each as one JSON record."""

from __future__ import annotations

import json
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Any

from handscan.matches.errors import KeyReusedError, StaleLogError, UnknownMatchError
from handscan.matches.log_store import ID_PATTERN, as_stored, new_id
from handscan.scoring.log import LogEntry, LogHead
from handscan.scoring.messages import Messages
from handscan.scoring.results import Json
from handscan.service.declined import DeclinedError

N_ = Messages("app")

VERSION = 1
"""Of a record, and of an exported file."""

UNWRITABLE = N_("this browser cannot store matches; free some space, or leave private browsing")


def check_version(version: object) -> None:
    if type(version) is not int or version < 1:
        raise ValueError("no format version")
    if version > VERSION:
        message = N_("this was saved by a later version of the app; update it")
        raise DeclinedError(409, "later-version", message)


@dataclass
class Log:
    """A match with its idempotency `keys`, by the event's `seq`; the match's own is at 0."""

    head: LogHead
    events: list[LogEntry] = field(default_factory=list)
    keys: dict[int, str] = field(default_factory=dict)

    @property
    def written(self) -> datetime:
        return self.events[-1].at if self.events else self.head.created

    def to_json(self) -> Json:
        head = self.head
        return {
            "version": VERSION,
            "id": head.id,
            "kind": head.kind,
            "settings": head.settings,
            "created": head.created.isoformat(),
            "key": self.keys.get(0),
            "events": [
                {"kind": it.kind, "data": it.data, "at": it.at.isoformat()}
                | {"key": self.keys.get(it.seq)}
                for it in self.events
            ],
        }

    @classmethod
    def from_json(cls, record: Any) -> Log:
        """Raises `DeclinedError` for a later version, and `ValueError` for anything damaged."""
        try:
            check_version(record["version"])
            if not re.fullmatch(ID_PATTERN, record["id"]):
                raise ValueError("no match's id")
            settings, created = dict(record["settings"]), _time(record["created"])
            events = [
                LogEntry(seq, str(it["kind"]), dict(it["data"]), _time(it["at"]))
                for seq, it in enumerate(record["events"], 1)
            ]
            keyed = enumerate([record, *record["events"]])
            keys = {seq: str(it["key"]) for seq, it in keyed if it.get("key")}
            return cls(LogHead(record["id"], str(record["kind"]), settings, created), events, keys)
        except (LookupError, TypeError, OverflowError) as error:
            raise ValueError("a damaged record") from error


class PhoneStore:
    """A `LogStore`. A record that cannot be read is kept as it is, and refused when asked for."""

    def __init__(self, records: Iterable[tuple[str, str]] = ()) -> None:
        self.logs: dict[str, Log] = {}
        self.unreadable: dict[str, tuple[str, DeclinedError]] = {}
        self._changed: set[str] = set()
        for match_id, text in records:
            try:
                self.logs[match_id] = Log.from_json(json.loads(text))
            except DeclinedError as error:
                self.unreadable[match_id] = text, error
            except ValueError:
                damaged = DeclinedError(409, "unreadable-match", N_("this match is damaged"))
                self.unreadable[match_id] = text, damaged

    def take_changes(self) -> dict[str, str]:
        """The records to save since the last call, by id."""
        changed, self._changed = self._changed, set()
        return {each: json.dumps(self.logs[each].to_json()) for each in changed}

    def put(self, log: Log) -> None:
        self.logs[log.head.id] = log
        self._changed.add(log.head.id)

    def create(self, kind: str, settings: Mapping[str, Any], *, key: str | None = None) -> LogHead:
        head = LogHead(new_id(), kind, as_stored(settings), datetime.now(UTC))
        for log in self.logs.values() if key else ():
            if log.keys.get(0) == key:
                if (log.head.kind, log.head.settings) != (kind, head.settings):
                    raise KeyReusedError
                return log.head
        self.put(Log(head, [], {0: key} if key else {}))
        return head

    def match(self, match_id: str) -> LogHead:
        return self._log(match_id).head

    def events(self, match_id: str) -> list[LogEntry]:
        return list(self._log(match_id).events)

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
        log = self._log(match_id)
        event = LogEntry(len(log.events) + 1, str(kind), as_stored(data), datetime.now(UTC))
        for first in log.events if key else ():
            if log.keys.get(first.seq) == key:
                if (first.kind, first.data) != (event.kind, event.data):
                    raise KeyReusedError
                return first
        if expect not in (None, len(log.events)):
            raise StaleLogError(expect or 0, len(log.events))
        if check is not None:
            check([*log.events, event])
        log.events.append(event)
        log.keys |= {event.seq: key} if key else {}
        self._changed.add(match_id)
        return event

    def _log(self, match_id: str) -> Log:
        if match_id in self.logs:
            return self.logs[match_id]
        raise self.unreadable[match_id][1] if match_id in self.unreadable else UnknownMatchError()


def _time(text: str) -> datetime:
    return datetime.fromisoformat(text).astimezone(UTC)

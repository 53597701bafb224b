"""The phone's matches, in memory. The worker loads and saves each as one JSON record."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from typing import Any

from handscan.api.requests.declined import DeclinedError
from handscan.matches.errors import UnknownMatchError
from handscan.matches.log_store import ID_PATTERN, LogStore
from handscan.scoring.log import LogEntry, LogHead
from handscan.scoring.messages import Messages
from handscan.scoring.results import Json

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

    def last_seq(self) -> int:
        return len(self.events)

    def read(self) -> list[LogEntry]:
        return self.events

    def with_key(self, key: str) -> LogEntry | None:
        return next((event for event in self.events if self.keys.get(event.seq) == key), None)

    def add(self, event: LogEntry, key: str | None) -> None:
        self.events.append(event)
        self.keys |= {event.seq: key} if key else {}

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


class PhoneStore(LogStore):
    """A record that cannot be read is kept as it is, and refused when asked for."""

    def __init__(self, records: Iterable[tuple[str, str]] = ()) -> None:
        self.logs: dict[str, Log] = {}
        self.unreadable: dict[str, tuple[str, DeclinedError]] = {}
        self._changed: set[str] = set()
        for match_id, text in records:
            self._open(match_id, text)

    def take_changes(self) -> dict[str, str]:
        """The records to save since the last call, by id."""
        changed, self._changed = self._changed, set()
        return {match_id: self.record(match_id) for match_id in changed}

    def record(self, match_id: str) -> str:
        if match_id in self.unreadable:
            return self.unreadable[match_id][0]
        return json.dumps(self.logs[match_id].to_json())

    def put_record(self, match_id: str, text: str) -> None:
        self._open(match_id, text)
        self._changed.add(match_id)

    def put(self, log: Log) -> None:
        self.logs[log.head.id] = log
        self._changed.add(log.head.id)

    def match(self, match_id: str) -> LogHead:
        return self._log(match_id).head

    def events(self, match_id: str, after: int = 0) -> list[LogEntry]:
        return self._log(match_id).events[after:]

    def _insert(self, match: LogHead, key: str | None) -> LogHead:
        for log in self.logs.values() if key else ():
            if log.keys.get(0) == key:
                return log.head
        self.put(Log(match, [], {0: key} if key else {}))
        return match

    @contextmanager
    def _locked(self, match_id: str) -> Iterator[Log]:
        """The worker lets one tab ask at a time."""
        yield self._log(match_id)
        self._changed.add(match_id)

    def _open(self, match_id: str, text: str) -> None:
        try:
            log = Log.from_json(json.loads(text))
            log.head = replace(log.head, id=match_id)
            self.logs[match_id] = log
        except DeclinedError as error:
            self.unreadable[match_id] = text, error
        except (ValueError, TypeError, RecursionError):
            damaged = DeclinedError(409, "unreadable-match", N_("this match is damaged"))
            self.unreadable[match_id] = text, damaged

    def _log(self, match_id: str) -> Log:
        if match_id in self.logs:
            return self.logs[match_id]
        raise self.unreadable[match_id][1] if match_id in self.unreadable else UnknownMatchError()


def _time(text: str) -> datetime:
    return datetime.fromisoformat(text).astimezone(UTC)

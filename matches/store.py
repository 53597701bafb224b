"""The matches' logs in a database."""

from __future__ import annotations

import asyncio
import hashlib
import re
import threading
import time
from collections.abc import AsyncGenerator, Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any, Self

import sqlalchemy as sa

from handscan.matches import schema
from handscan.matches.database import cause_of, known_fault, open_database
from handscan.matches.errors import DamagedStoreError, StoreError, UnknownMatchError
from handscan.matches.log_store import ID_PATTERN, LockedLog, LogStore
from handscan.scoring.log import LogEntry, LogHead

POLL_SECONDS = 0.25
"""How often a follower looks for what other processes wrote."""


class Store(LogStore):
    """Any number of threads and processes may share it. A write is on disk when it returns."""

    def __init__(self, url: str | None = None) -> None:
        self._engine = open_database(url)
        self._followers: dict[Callable[[], object], str] = {}
        self._followers_lock = threading.Lock()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_exception: object) -> None:
        self.close()

    def close(self) -> None:
        self._engine.dispose()

    def match(self, match_id: str) -> LogHead:
        found = self._matches(schema.matches.c.id == _checked(match_id))
        if not found:
            raise UnknownMatchError
        return found[0]

    def matches(self, kind: str) -> list[LogHead]:
        """The matches of one kind, the one most recently written first."""
        return self._matches(schema.matches.c.kind == kind)

    def events(self, match_id: str, after: int = 0) -> list[LogEntry]:
        with self._transaction() as connection:
            found = _read(connection, _checked(match_id), schema.events.c.seq > after)
        if not found and not after:
            self.match(match_id)
        return found

    async def follow(
        self, match_id: str, after: int = 0, *, idle: float | None = None
    ) -> AsyncGenerator[list[LogEntry], None]:
        """Yield new events as any process writes them, and ``[]`` after ``idle`` quiet seconds."""
        loop, written = asyncio.get_running_loop(), asyncio.Event()

        def wake() -> None:
            with suppress(RuntimeError):  # the follower's loop has closed
                loop.call_soon_threadsafe(written.set)

        await asyncio.to_thread(self.match, match_id)
        with self._followers_lock:
            self._followers[wake] = match_id
        try:
            heard = time.monotonic()
            while True:
                written.clear()
                events = await asyncio.to_thread(self.events, match_id, after)
                if events or (idle is not None and time.monotonic() - heard >= idle):
                    after = events[-1].seq if events else after
                    yield events
                    heard = time.monotonic()
                with suppress(TimeoutError):
                    async with asyncio.timeout(POLL_SECONDS):
                        await written.wait()
        finally:
            with self._followers_lock:
                del self._followers[wake]

    def _insert(self, match: LogHead, key: str | None) -> LogHead:
        now = match.created.replace(tzinfo=None)
        row = {"id": match.id, "kind": match.kind, "settings": match.settings, "created": now}
        with self._transaction() as connection:
            try:
                connection.execute(
                    schema.matches.insert().values(**row, written=now, request_key=_digest(key))
                )
            except sa.exc.IntegrityError:
                connection.rollback()
            else:
                return match
        (first,) = self._matches(schema.matches.c.request_key == _digest(key))
        return first

    @contextmanager
    def _locked(self, match_id: str) -> Iterator[LockedLog]:
        """An update locks the row in PostgreSQL, and the file in SQLite."""
        touch = schema.matches.update().where(schema.matches.c.id == _checked(match_id))
        with self._transaction() as connection:
            now = datetime.now(UTC).replace(tzinfo=None)
            if not connection.execute(touch.values(written=now)).rowcount:
                raise UnknownMatchError
            yield _Rows(connection, match_id)
        with self._followers_lock:
            followers = self._followers.copy()
        for wake, followed in followers.items():
            if followed == match_id:
                wake()

    def _matches(self, condition: sa.ColumnElement[bool]) -> list[LogHead]:
        query = schema.matches.select().where(condition).order_by(schema.matches.c.written.desc())
        with self._transaction() as connection:
            return [
                LogHead(row.id, row.kind, _object(row.settings), row.created.replace(tzinfo=UTC))
                for row in _rows(connection, query)
            ]

    @contextmanager
    def _transaction(self) -> Iterator[sa.Connection]:
        try:
            with self._engine.connect() as connection:
                yield connection
                connection.commit()
        except sa.exc.SQLAlchemyError as error:
            raise known_fault(error) or StoreError(
                f"the database failed: {cause_of(error)}"
            ) from error


@dataclass
class _Rows:
    """A `LockedLog` within a transaction."""

    connection: sa.Connection
    match_id: str

    def last_seq(self) -> int:
        table = schema.events
        newest = sa.select(sa.func.max(table.c.seq)).where(table.c.match_id == self.match_id)
        return self.connection.scalar(newest) or 0

    def read(self) -> list[LogEntry]:
        return _read(self.connection, self.match_id, sa.true())

    def with_key(self, key: str) -> LogEntry | None:
        found = _read(self.connection, self.match_id, schema.events.c.request_key == _digest(key))
        return found[0] if found else None

    def add(self, event: LogEntry, key: str | None) -> None:
        row = {"match_id": self.match_id, "seq": event.seq, "kind": event.kind, "data": event.data}
        at = event.at.replace(tzinfo=None)
        self.connection.execute(
            schema.events.insert().values(**row, at=at, request_key=_digest(key))
        )


def _read(
    connection: sa.Connection, match_id: str, which: sa.ColumnElement[bool]
) -> list[LogEntry]:
    table = schema.events
    rows = _rows(
        connection, table.select().where(table.c.match_id == match_id, which).order_by(table.c.seq)
    )
    return [
        LogEntry(row.seq, row.kind, _object(row.data), row.at.replace(tzinfo=UTC)) for row in rows
    ]


def _rows(connection: sa.Connection, query: sa.Select[Any]) -> Sequence[Any]:
    try:
        return connection.execute(query).all()
    except (TypeError, ValueError) as error:  # a date that is none
        raise DamagedStoreError from error


def _object(stored: object) -> dict[str, Any]:
    return stored if isinstance(stored, dict) else {}


def _checked(match_id: str) -> str:
    if not re.fullmatch(ID_PATTERN, match_id):
        raise UnknownMatchError
    return match_id


def _digest(key: str | None) -> str | None:
    if key is None:
        return None
    return hashlib.sha256(key.encode(errors="surrogatepass")).hexdigest()

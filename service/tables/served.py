"""The room on a server: followed live, and aware of who is connected."""

from __future__ import annotations

import asyncio
from collections import Counter
from collections.abc import AsyncGenerator
from contextlib import aclosing
from datetime import datetime

from handscan.api.requests.declined import DeclinedError, log
from handscan.api.requests.room import Room
from handscan.matches.errors import StoreError
from handscan.matches.store import Store
from handscan.matches.table import Table

STALLED_SECONDS = 1.0
"""A computer that has not moved for this long lost its server, and a watcher moves for it."""

GRACE_SECONDS = 5.0
"""A person whose connection is back within this time, as after a reload, was never away."""


class ServedRoom(Room):
    """Methods that are not coroutines wait for the database."""

    shared = True
    store: Store

    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self._connections = Counter[tuple[str, str | None]]()

    async def play_computers(self, table: Table) -> None:
        """Move for the computers until a person is to move, or another server does it first."""
        moved: Table | None = table
        try:
            while moved and moved.computer_is_to_move:
                moved = await asyncio.to_thread(self.move_computer, moved)
        except StoreError as error:  # a watcher tries again
            log.error("%s", error)

    async def watch(self, table: Table, secret: str | None) -> AsyncGenerator[Table, None]:
        """Yield the table, and again after each event that any server adds to its log.

        Meanwhile the secret's person counts as here.
        """
        table_id = table.game.id
        self._connections[table_id, secret] += 1
        try:
            yield table
            if table.seat_of(secret) is not None:
                await asyncio.to_thread(self.mark_here, table_id, secret)
            news = self.store.follow(table_id, table.game.seq, idle=STALLED_SECONDS)
            async with aclosing(news):
                async for events in news:
                    for event in events:
                        table = await asyncio.to_thread(table.after, [event])
                        yield table
                    own = table.seat_of(secret)
                    if not events:
                        await self.play_computers(table)
                    elif own is not None and table.away[own]:  # said by another server
                        await asyncio.to_thread(self.mark_here, table_id, secret)
        finally:
            self._connections -= Counter([(table_id, secret)])
            if secret:
                loop, left = asyncio.get_running_loop(), (table_id, secret, self.now())
                loop.call_later(GRACE_SECONDS, loop.run_in_executor, None, self._miss, *left)

    def _miss(self, table_id: str, secret: str, since: datetime) -> None:
        try:
            if not self._connections[table_id, secret]:
                self.mark_away(table_id, secret, since)
        except (StoreError, DeclinedError) as error:
            log.error("%s", error)

"""The tables of one database, and what players may do at them.

The log is the only truth. Each change is checked against the table as it was read, and written only
if the log has not grown since; so any number of servers may share a table, and any may die.
"""

from __future__ import annotations

import asyncio
import threading
from collections.abc import AsyncGenerator, Callable
from contextlib import aclosing, suppress
from dataclasses import asdict, replace

from handscan.matches.errors import StaleLogError, StoreError
from handscan.matches.played import UnreadableGameError, load_game, record_move, start_game
from handscan.matches.store import Store
from handscan.present.play import default_names
from handscan.scoring.errors import Cause, Refusal, quoted
from handscan.scoring.messages import Messages
from handscan.scoring.play import Move, Setup, computer_move, new_seed
from handscan.service.problems import ProblemError, log
from handscan.service.tables.table import KIND, REMATCH, SEAT, Seat, Table, digest_of

N_ = Messages("tables")

REMEMBERED_TABLES = 200
"""So many tables are kept in memory, to spare replaying a whole match for each request."""

STALLED_SECONDS = 1.0
"""A computer that has not moved for this long lost its server, and a watcher moves for it."""


class Room:
    """Methods that are not coroutines wait for the database."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._recent: dict[str, Table] = {}
        self._recent_lock = threading.Lock()

    def open(self, setup: Setup, bots: int) -> Table:
        """Deal a new table whose last `bots` seats are the computer's."""
        if bots >= setup.players:
            message = N_("a table needs a seat for at least one person")
            raise Refusal(Cause.BAD_INPUT, message)
        computers = range(setup.players - bots, setup.players)
        names = default_names(setup.players, computers, "en")
        return Table.opened(start_game(self._store, setup, new_seed(), names, computers, kind=KIND))

    def find(self, table_id: str) -> Table:
        """The table as it stands now."""
        known = self._recent.get(table_id)
        try:
            table = known or Table.opened(load_game(self._store, table_id, kind=KIND))
            table = table.after(self._store.events(table_id, known.game.seq if known else 0))
        except UnreadableGameError as error:
            log.error("%s", error)
            message = N_("this table is damaged, or was stored by a later handscan")
            raise ProblemError(409, "unreadable-table", message) from error
        with self._recent_lock:
            self._recent.pop(table_id, None)
            self._recent[table_id] = table
            if len(self._recent) > REMEMBERED_TABLES:
                del self._recent[next(iter(self._recent))]
        return table

    def sit(self, table_id: str, secret: str, name: str | None) -> Table:
        """Take the first open seat, or come back to the one that this secret took."""

        def write(table: Table) -> None:
            number = table.seat_of(secret)
            if number is not None:
                return self._seat(table, number, replace(table.seats[number], computer=False))
            if table.has_begun:
                raise ProblemError(409, "table-full", N_("every seat at this table is taken"))
            if name and name.casefold() in {(seat.name or "").casefold() for seat in table.seats}:
                message = N_("someone at this table is already called {name}", name=quoted(name))
                raise ProblemError(409, "name-taken", message)
            number = next(number for number, seat in enumerate(table.seats) if seat.is_open)
            self._seat(table, number, Seat(name, digest_of(secret)))

        return self._change(table_id, write)

    def seat_computer(self, table_id: str, secret: str, number: int) -> Table:
        """Have the computer play an open seat, or the asker's own."""

        def write(table: Table) -> None:
            own = _seat_of(table, secret)
            if number not in range(len(table.seats)) or (
                number != own and table.seats[number].digest
            ):
                raise _not_your_seat()
            self._seat(table, number, replace(table.seats[number], computer=True))

        return self._change(table_id, write)

    def move(self, table_id: str, secret: str, seat: int, step: int, move: object) -> Table:
        """Make move number `step`, given as JSON. The same move sent again counts once."""

        def write(table: Table) -> None:
            if seat != _seat_of(table, secret):
                raise _not_your_seat()
            if not table.has_begun:
                raise ProblemError(409, "not-begun", N_("play begins when every seat is taken"))
            match = table.game.match
            meant = Move.from_json(move, match.setup.family)
            if step == len(match.moves):
                record_move(self._store, table.game, meant, seat)
            elif (
                step > len(match.moves)
                or table.movers[step] != seat
                or match.moves[step] != match.state.normalised(meant)
            ):
                raise ProblemError(409, "stale-move", N_("the table has changed; look again"))

        return self._change(table_id, write)

    def rematch(self, table_id: str, secret: str) -> Table:
        """The table that follows a finished one: opened for the first who asks, then the same."""

        def write(table: Table) -> None:
            _seat_of(table, secret)
            if table.game.match.turn is not None:
                raise ProblemError(409, "not-over", N_("this match is not over yet"))
            if table.rematch is None:
                bots = sum(seat.digest is None for seat in table.seats)
                following = {"table": self.open(table.game.match.setup, bots).game.id}
                self._store.append(table_id, REMATCH, following, expect=table.game.seq)

        following = self._change(table_id, write).rematch
        assert following is not None
        return self.find(following)

    async def play_computers(self, table: Table) -> None:
        """Move for the computers until a person is to move, or another server does it first."""
        try:
            with suppress(StaleLogError):
                while table.computer_is_to_move:
                    table = await asyncio.to_thread(self._move_computer, table)
        except StoreError as error:  # a watcher tries again
            log.error("%s", error)

    async def watch(self, table: Table) -> AsyncGenerator[Table, None]:
        """Yield the table, and again after each event that any server adds to its log."""
        yield table
        news = self._store.follow(table.game.id, table.game.seq, idle=STALLED_SECONDS)
        async with aclosing(news):
            async for events in news:
                for event in events:
                    table = await asyncio.to_thread(table.after, [event])
                    yield table
                if not events:
                    await self.play_computers(table)

    def _move_computer(self, table: Table) -> Table:
        match = table.game.match
        record_move(self._store, table.game, computer_move(match.view(match.turn)))
        return self.find(table.game.id)

    def _seat(self, table: Table, number: int, seat: Seat) -> None:
        if seat != table.seats[number]:
            data = {"seat": number, **asdict(seat)}
            self._store.append(table.game.id, SEAT, data, expect=table.game.seq)

    def _change(self, table_id: str, write: Callable[[Table], None]) -> Table:
        """Run `write` on the table, and again on the newer one if someone else wrote first."""
        while True:
            with suppress(StaleLogError):
                write(self.find(table_id))
                return self.find(table_id)


def _seat_of(table: Table, secret: str) -> int:
    seat = table.seat_of(secret)
    if seat is None:
        raise ProblemError(403, "not-your-seat", N_("you have no seat at this table"))
    return seat


def _not_your_seat() -> ProblemError:
    return ProblemError(403, "not-your-seat", N_("that seat is not yours"))

"""The tables of one store, and what players may do at them.

The log is the only truth. Each change is checked against the table as it was read, and written only
if the log has not grown since; so any number of servers may share a table, and any may die.
"""

from __future__ import annotations

from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import asdict, replace
from datetime import UTC, datetime, timedelta
from functools import lru_cache

from handscan.api.requests.declined import DeclinedError, log
from handscan.matches.errors import StaleLogError
from handscan.matches.log_store import LogStore
from handscan.matches.played import UnreadableGameError, as_dealt, record_move, start_game
from handscan.matches.table import AWAY, KEPT, KIND, NAME, REMATCH, SEAT, Seat, Table, digest_of
from handscan.present.play import default_names
from handscan.scoring.errors import Cause, Refusal, quoted
from handscan.scoring.messages import Messages
from handscan.scoring.names import checked_name
from handscan.scoring.play import Move, Setup, computer_move, new_seed

N_ = Messages("tables")

REMEMBERED_TABLES = 200
"""So many tables are kept in memory, to spare replaying a whole match for each request."""

REMEMBERED_STATES = 32
"""So many of a table's latest states can be told one by one."""

PACE = timedelta(seconds=0.9)
"""The least time between two moves at a table that `is_paced`."""


class Room:
    """Threads may share it. `shared` says whether people on other devices can reach its tables."""

    shared = False

    def __init__(self, store: LogStore) -> None:
        self.store = store
        self._remembered = lru_cache(REMEMBERED_TABLES)(self._dealt)

    def now(self) -> datetime:
        return datetime.now(UTC)

    def open(self, setup: Setup, bots: int) -> Table:
        """Deal a new table whose last `bots` seats are the computer's."""
        if bots >= setup.players:
            message = N_("a table needs a seat for at least one person")
            raise Refusal(Cause.BAD_INPUT, message)
        return self.find(self._deal(setup, range(setup.players - bots, setup.players)))

    def find(self, table_id: str) -> Table:
        """The table as it stands now."""
        return self.history(table_id)[-1]

    def history(self, table_id: str) -> tuple[Table, ...]:
        """The table after each of its latest events, the present last."""
        try:
            remembered = self._remembered(table_id)
            tables = tuple(remembered)
            for event in self.store.events(table_id, tables[-1].game.seq):
                tables = (*tables[1 - REMEMBERED_STATES :], tables[-1].after([event]))
        except UnreadableGameError as error:
            log.error("%s", error)
            message = N_("this table is damaged, or was stored by a later handscan")
            raise DeclinedError(409, "unreadable-table", message) from error
        remembered[:] = tables
        return tables

    def sit(self, table_id: str, secret: str, name: str | None, wanted: int | None = None) -> Table:
        """Take a seat, or come back to the one that this secret took.

        Until play begins, `wanted` may be any seat that no person has.
        """
        name = _checked(name)

        def write(table: Table) -> None:
            own = table.seat_of(secret)
            if own is not None:
                seat = Seat(table.seats[own].name, digest_of(secret))
            else:
                seat = Seat(name, digest_of(secret))
                own = _seat_for(table, seat)
                _check_free(table, name, own)
            if wanted is None or wanted == own:
                return self._seat(table, own, seat)
            if table.has_begun:
                raise _begun()
            if wanted not in range(len(table.seats)) or table.seats[wanted].digest:
                raise DeclinedError(409, "seat-taken", N_("that seat is taken"))
            self._seat(table, wanted, seat, swap=own)

        return self._change(table_id, write)

    def rename(self, table_id: str, secret: str, name: str | None) -> Table:
        """Change one's own name, at any time. Without one, a player goes by the seat's number."""
        name = _checked(name)

        def write(table: Table) -> None:
            own = _seat_of(table, secret)
            _check_free(table, name, own)
            if name != table.seats[own].name:
                self._append(table, NAME, seat=own, name=name)

        return self._change(table_id, write)

    def leave(self, table_id: str, secret: str) -> Table:
        """Give up one's seat before play begins."""

        def write(table: Table) -> None:
            if (own := table.seat_of(secret)) is not None:
                if table.has_begun:
                    raise _begun()
                self._seat(table, own, Seat())

        return self._change(table_id, write)

    def seat_computer(
        self, table_id: str, secret: str, number: int, *, watched: bool = False
    ) -> Table:
        """Have the computer play an open seat, the asker's own, or that of one who is long away."""

        def write(table: Table) -> None:
            own = _seat_of(table, secret)
            if number not in range(len(table.seats)):
                raise _not_your_seat()
            seat = table.seats[number]
            if number == own:
                seat = replace(seat, watched=watched, stand_in=False)
            elif seat.digest and not seat.stand_in:
                due = table.replaceable_at(number)
                if due is None or self.now() < due:
                    raise _not_your_seat()
                seat = replace(seat, stand_in=True)
            self._seat(table, number, replace(seat, computer=True))

        return self._change(table_id, write)

    def mark_away(self, table_id: str, secret: str, since: datetime) -> Table:
        """Tell the others that this secret's person has gone."""

        def write(table: Table) -> None:
            own = table.seat_of(secret)
            if own is not None and not table.is_over and not table.away[own]:
                self._append(table, AWAY, seat=own, since=since.isoformat())

        return self._change(table_id, write)

    def mark_here(self, table_id: str, secret: str | None) -> Table:
        """This secret's person is back, and has the seat again if the others gave it away."""

        def write(table: Table) -> None:
            own = table.seat_of(secret)
            if own is None or table.is_over:
                return
            seat = table.seats[own]
            if seat.stand_in:
                self._seat(table, own, Seat(seat.name, seat.digest))
            elif table.away[own]:
                self._append(table, AWAY, seat=own, since=None)

        return self._change(table_id, write)

    def move(self, table_id: str, secret: str, seat: int, step: int, move: object) -> Table:
        """Make move number `step`, given as JSON. The same move sent again counts once."""

        def write(table: Table) -> None:
            if seat != _seat_of(table, secret):
                raise _not_your_seat()
            if not table.has_begun:
                raise DeclinedError(409, "not-begun", N_("play begins when every seat is taken"))
            match = table.game.match
            meant = Move.from_json(move, match.setup.family)
            if step == len(match.moves):
                record_move(self.store, table.game, meant, seat)
            elif (
                step > len(match.moves)
                or table.movers[step] != seat
                or match.moves[step] != match.state.normalised(meant)
            ):
                raise DeclinedError(409, "stale-move", N_("the table has changed; look again"))

        return self._change(table_id, write)

    def rematch(self, table_id: str, secret: str) -> Table:
        """The table that follows a finished one: opened for the first who asks, then the same.

        Its seats are open, and each is kept for whoever had it.
        """

        def write(table: Table) -> None:
            _seat_of(table, secret)
            if not table.is_over:
                raise DeclinedError(409, "not-over", N_("this match is not over yet"))
            if table.rematch is None:
                bots = [number for number, seat in enumerate(table.seats) if not seat.digest]
                following = self.find(self._deal(table.game.match.setup, bots))
                self._append(following, KEPT, seats=list(map(asdict, table.seats)))
                self._append(table, REMATCH, table=following.game.id)

        following = self._change(table_id, write).rematch
        assert following is not None
        return self.find(following)

    def join_rematch(self, table_id: str, secret: str) -> Table:
        """The `rematch`, with the asker seated if a seat is left, and otherwise looking on."""
        table = self.find(table_id)
        following = table.rematch or self.rematch(table_id, secret).game.id
        if (own := table.seat_of(secret)) is not None:
            for name in (table.seats[own].name, None):  # a newcomer may have taken it
                with suppress(DeclinedError):
                    return self.sit(following, secret, name)
        return self.find(following)

    def move_computer(self, table: Table) -> Table | None:
        """The table after one move of a computer. None if none is due, or another made it first."""
        if not table.computer_is_to_move:
            return None
        if table.is_paced and timedelta() <= self.now() - table.changed_at < PACE:
            return None
        match = table.game.match
        people = [number for number, seat in enumerate(table.seats) if not seat.computer]
        try:
            record_move(self.store, table.game, computer_move(match.view(match.turn), people))
        except StaleLogError:
            return None
        return self.find(table.game.id)

    def _dealt(self, table_id: str) -> list[Table]:
        """A table's history before its first event. `history` keeps the list up to date."""
        head = self.store.match(table_id)
        return [Table.opened(as_dealt(head, kind=KIND), head.created)]

    def _deal(self, setup: Setup, computers: Collection[int]) -> str:
        names = default_names(setup.players, computers, "en")
        return start_game(self.store, setup, new_seed(), names, computers, kind=KIND).id

    def _seat(self, table: Table, number: int, seat: Seat, **more: int) -> None:
        if seat != table.seats[number]:
            self._append(table, SEAT, seat=number, **asdict(seat), **more)

    def _append(self, table: Table, kind: str, /, **data: object) -> None:
        self.store.append(table.game.id, kind, data, expect=table.game.seq)

    def _change(self, table_id: str, write: Callable[[Table], None]) -> Table:
        """Run `write` on the table, and again on the newer one if someone else wrote first."""
        while True:
            with suppress(StaleLogError):
                write(self.find(table_id))
                return self.find(table_id)


def _checked(name: str | None) -> str | None:
    return checked_name(name) if name and name.strip() else None


def _check_free(table: Table, name: str | None, own: int) -> None:
    others = (seat.name or "" for number, seat in enumerate(table.seats) if number != own)
    if name and name.casefold() in map(str.casefold, others):
        message = N_("someone at this table is already called {name}", name=quoted(name))
        raise DeclinedError(409, "name-taken", message)


def _seat_for(table: Table, person: Seat) -> int:
    """The seat that is kept for this person; else one that is kept for nobody; else the first.

    Who comes late to a rematch has their seat back from the computer, even after play has begun.
    """
    for number, seat in enumerate(table.seats):
        if not seat.digest and table.kept[number].digest == person.digest:
            return number
    if table.has_begun:
        raise DeclinedError(409, "table-full", N_("every seat at this table is taken"))

    def order(number: int) -> tuple[bool, bool]:
        kept = table.kept[number]
        namesake = bool(person.name) and kept.name == person.name
        return not namesake, kept.digest is not None

    return min((number for number, seat in enumerate(table.seats) if seat.is_open), key=order)


def _seat_of(table: Table, secret: str) -> int:
    seat = table.seat_of(secret)
    if seat is None:
        raise DeclinedError(403, "not-your-seat", N_("you have no seat at this table"))
    return seat


def _not_your_seat() -> DeclinedError:
    return DeclinedError(403, "not-your-seat", N_("that seat is not yours"))


def _begun() -> DeclinedError:
    return DeclinedError(409, "begun", N_("play has begun, so the seats stay as they are"))

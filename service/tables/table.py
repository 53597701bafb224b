"""A table as its log leaves it: the match, and who sits where."""

from __future__ import annotations

import hashlib
import secrets
from collections.abc import Iterable
from dataclasses import dataclass, replace

from handscan.matches.played import MOVE, StoredGame, UnreadableGameError, caught_up
from handscan.scoring.errors import Refusal
from handscan.scoring.fields import Record
from handscan.scoring.log import LogEntry
from handscan.scoring.play import View
from handscan.scoring.play.referee import changed

KIND = "table"
"""The kind of a table's match in the store."""

SEAT = "seat"
"""The kind of an event that says who now has a seat."""

REMATCH = "rematch"
"""The kind of an event that names the table where the players meet next."""


@dataclass(frozen=True, slots=True)
class Seat:
    """`digest` is that of the secret of the person who took the seat; the secret is not kept."""

    name: str | None = None
    digest: str | None = None
    computer: bool = False

    @property
    def is_open(self) -> bool:
        return self.digest is None and not self.computer


@dataclass(frozen=True, slots=True)
class Table:
    """`movers` has the seat of each move made."""

    game: StoredGame
    seats: tuple[Seat, ...]
    movers: tuple[int, ...] = ()
    rematch: str | None = None

    @classmethod
    def opened(cls, game: StoredGame) -> Table:
        """The table before anyone sat down. `after` needs the whole log, from its first event."""
        seats = range(game.match.setup.players)
        return cls(game, tuple(Seat(computer=seat in game.bots) for seat in seats))

    @property
    def has_begun(self) -> bool:
        return not any(seat.is_open for seat in self.seats)

    @property
    def computer_is_to_move(self) -> bool:
        turn = self.game.match.turn
        return self.has_begun and turn is not None and self.seats[turn].computer

    def seat_of(self, secret: str | None) -> int | None:
        """The seat that was taken with this secret, if any."""
        for number, seat in enumerate(self.seats):
            if secret and seat.digest and secrets.compare_digest(seat.digest, digest_of(secret)):
                return number
        return None

    def view(self, seat: int | None) -> View | None:
        """What a seat may see. No card shows before every seat is taken."""
        return self.game.match.view(seat) if self.has_begun else None

    def after(self, events: Iterable[LogEntry]) -> Table:
        table = self
        for event in events:
            try:
                table = replace(table._noting(event), game=caught_up(table.game, [event]))
            except Refusal as refusal:
                raise UnreadableGameError(
                    f"this table's log is damaged at entry {event.seq}: {refusal}"
                ) from refusal
        return table

    def _noting(self, event: LogEntry) -> Table:
        given = Record(event.kind, event.data)
        if event.kind == REMATCH:
            return replace(self, rematch=given.text("table"))
        if event.kind not in (MOVE, SEAT):
            return self
        number = given.number("seat", range(len(self.seats)))
        if event.kind == MOVE:
            return replace(self, movers=(*self.movers, number))
        name, digest = (given.text(key) if given.has(key) else None for key in ("name", "digest"))
        seat = Seat(name, digest, given.flag("computer"))
        return replace(self, seats=changed(self.seats, number, seat))


def digest_of(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()

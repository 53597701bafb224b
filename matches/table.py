"""A table as its log leaves it: the match, who sits where, and who is away."""

from __future__ import annotations

import hashlib
import secrets
from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from handscan.matches.played import MOVE, StoredGame, UnreadableGameError, caught_up
from handscan.scoring.fields import Record
from handscan.scoring.log import LogEntry
from handscan.scoring.names import readable
from handscan.scoring.play import View
from handscan.scoring.play.referee import changed

KIND = "table"
"""The kind of a table's match in the store."""

SEAT = "seat"
"""The kind of an event that says who now has a seat. Who had it goes to the seat `swap`, if any."""

NAME = "name"
"""The kind of an event that gives a seat's person another name."""

AWAY = "away"
"""The kind of an event that says `since` when a seat's person is away; null once they are back."""

KEPT = "kept"
"""The kind of a rematch's first event: who had each seat at the table before."""

REMATCH = "rematch"
"""The kind of an event that names the table where the players meet next."""

AWAY_PATIENCE = timedelta(seconds=30)
IDLE_PATIENCE = timedelta(minutes=2)
"""The others may seat the computer for one who is away, or who does not move, for so long."""


@dataclass(frozen=True, slots=True)
class Seat:
    """`digest` is that of the secret of the person who took the seat; the secret is not kept."""

    name: str | None = None
    digest: str | None = None
    computer: bool = False
    watched: bool = False
    """Its person looks on while the computer plays, and may want the seat back."""
    stand_in: bool = False
    """The others seated the computer, until its person returns."""

    @classmethod
    def read(cls, given: Record) -> Seat:
        digest = given.text("digest") if given.has("digest") else None
        flags = (given.flag(key, False) for key in ("watched", "stand_in"))
        return cls(_name_in(given), digest, given.flag("computer"), *flags)

    @property
    def is_open(self) -> bool:
        return self.digest is None and not self.computer


@dataclass(frozen=True, slots=True)
class Table:
    """`movers` has the seat of each move made, and `changed_at` is when a card or a person last
    moved. `away` and `kept` go by seat.
    """

    game: StoredGame
    seats: tuple[Seat, ...]
    created: datetime
    changed_at: datetime
    away: tuple[datetime | None, ...]
    kept: tuple[Seat, ...]
    movers: tuple[int, ...] = ()
    rematch: str | None = None
    news_from: int = 1
    """The serial of the first event that the latest move led to."""

    @classmethod
    def opened(cls, game: StoredGame, created: datetime) -> Table:
        """The table before anyone sat down. `after` needs the whole log, from its first event."""
        count = game.match.setup.players
        seats = tuple(Seat(computer=seat in game.bots) for seat in range(count))
        return cls(game, seats, created, created, (None,) * count, (Seat(),) * count)

    @property
    def has_begun(self) -> bool:
        return not any(seat.is_open for seat in self.seats)

    @property
    def is_over(self) -> bool:
        return self.game.match.turn is None

    @property
    def computer_is_to_move(self) -> bool:
        turn = self.game.match.turn
        return self.has_begun and turn is not None and self.seats[turn].computer

    @property
    def is_paced(self) -> bool:
        """Only computers play, and at full speed they would leave no seat to take back."""
        return all(seat.computer for seat in self.seats) and any(s.watched for s in self.seats)

    def seat_of(self, secret: str | None) -> int | None:
        """The seat that was taken with this secret, if any."""
        for number, seat in enumerate(self.seats):
            if secret and seat.digest and secrets.compare_digest(seat.digest, digest_of(secret)):
                return number
        return None

    def replaceable_at(self, number: int) -> datetime | None:
        """From when the others may have the computer stand in for this seat's person, if at all."""
        seat, away = self.seats[number], self.away[number]
        if seat.computer or seat.is_open or self.is_over:
            return None
        times = [away + AWAY_PATIENCE] if away else []
        if self.has_begun and self.game.match.turn == number:
            times.append(self.changed_at + IDLE_PATIENCE)
        return min(times, default=None)

    def view(self, seat: int | None) -> View | None:
        """What a seat may see. No card shows before every seat is taken."""
        return self.game.match.view(seat) if self.has_begun else None

    def after(self, events: Iterable[LogEntry]) -> Table:
        table = self
        for event in events:
            try:
                table = replace(table._noting(event), game=caught_up(table.game, [event]))
            except ValueError as error:
                raise UnreadableGameError(
                    f"this table's log is damaged at entry {event.seq}: {error}"
                ) from error
        return table

    def _noting(self, event: LogEntry) -> Table:
        given, numbers = Record(event.kind, event.data), range(len(self.seats))
        if event.kind == REMATCH:
            return replace(self, rematch=given.text("table"))
        if event.kind == KEPT:
            kept = zip(numbers, given.items("seats"), strict=True)
            return replace(self, kept=tuple(Seat.read(Record(KEPT, seat)) for _, seat in kept))
        if event.kind not in (MOVE, SEAT, AWAY, NAME):
            return self
        number = given.number("seat", numbers)
        if event.kind == NAME:
            renamed = replace(self.seats[number], name=_name_in(given))
            return replace(self, seats=changed(self.seats, number, renamed))
        if event.kind == AWAY:
            since = datetime.fromisoformat(given.text("since")) if given.has("since") else None
            return replace(self, away=changed(self.away, number, since))
        seats, movers, news_from = self.seats, self.movers, self.news_from
        if event.kind == MOVE:
            movers += (number,)
            news_from = self.game.match.events[-1].serial + 1
        else:
            if given.has("swap"):
                seats = changed(seats, given.number("swap", numbers), seats[number])
            seats = changed(seats, number, Seat.read(given))
        # Only a person who is here moves or sits down.
        away = tuple(
            since if seat.digest and (n != number or seat.computer) else None
            for n, (seat, since) in enumerate(zip(seats, self.away, strict=True))
        )
        return replace(
            self, seats=seats, movers=movers, news_from=news_from, away=away, changed_at=event.at
        )


def _name_in(given: Record) -> str | None:
    """A stored name may hold half of a surrogate pair, which no reply could carry."""
    return readable(given.text("name")) if given.has("name") else None


def digest_of(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()

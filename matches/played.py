"""A played match in the log: its setup and seed, then one event for each move."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace

from handscan.matches.errors import StoreError, TooLongError, UnknownMatchError
from handscan.matches.log_store import LogStore
from handscan.scoring.errors import Refusal
from handscan.scoring.fields import Record
from handscan.scoring.log import LogEntry, LogHead
from handscan.scoring.messages import Messages
from handscan.scoring.play import Match, Move, Setup

N_ = Messages("service")

FORMAT_VERSION = 1

MOST_MOVES = 100_000
"""More than the longest match that can be set up takes: Brisca to 999 deals."""

LOCAL = "play"
"""The kind of a match that is played at one keyboard."""

MOVE = "move"
"""The kind of a move's event. Events of other kinds may share the log."""


class UnreadableGameError(StoreError):
    """A log that this release cannot replay."""


@dataclass(frozen=True, slots=True)
class StoredGame:
    """A match as it stood at event `seq` of its log. `bots` are the computer's seats."""

    id: str
    match: Match
    names: tuple[str, ...]
    bots: tuple[int, ...]
    seq: int = 0


def start_game(
    store: LogStore,
    setup: Setup,
    seed: int,
    names: Sequence[str],
    bots: Collection[int] = (),
    *,
    kind: str = LOCAL,
) -> StoredGame:
    """Deal a match and begin its log."""
    settings = {
        "version": FORMAT_VERSION,
        "setup": setup.to_json(),
        "seed": str(seed),  # as text, which no database rounds
        "names": list(names),
        "bots": sorted(bots),
    }
    game = _dealt("", settings)
    return replace(game, id=store.create(kind, settings).id)


def load_game(store: LogStore, game_id: str, *, kind: str = LOCAL) -> StoredGame:
    """Replay a match from its log."""
    return caught_up(as_dealt(store.match(game_id), kind=kind), store.events(game_id))


def as_dealt(stored: LogHead, *, kind: str = LOCAL) -> StoredGame:
    """A match before the first event of its log."""
    if stored.kind != kind:
        raise UnknownMatchError
    if "version" not in stored.settings:
        raise UnreadableGameError("this match's settings are damaged")
    if (version := stored.settings.get("version")) != FORMAT_VERSION:
        raise UnreadableGameError(
            f"this match is stored in format {version!r}, which needs a later handscan"
        )
    try:
        return _dealt(stored.id, stored.settings)
    except ValueError as error:
        raise UnreadableGameError(f"this match's settings are damaged: {error}") from error


def caught_up(game: StoredGame, events: Iterable[LogEntry]) -> StoredGame:
    """The game after those of `events` that it has not had yet."""
    match, seq = game.match, game.seq
    for event in events:
        if event.seq <= seq:
            continue
        seq = event.seq
        if event.kind == MOVE:
            try:
                given = Record("move", event.data)
                move = Move.from_json(given.value("move"), match.setup.family)
                match = match.play(move, given.number("seat", match.state.seats))
            except Refusal as refusal:
                raise UnreadableGameError(
                    f"this match's log is damaged at entry {seq}: {refusal}"
                ) from refusal
    return replace(game, match=match, seq=seq)


def record_move(
    store: LogStore, game: StoredGame, move: Move, seat: int | None = None
) -> StoredGame:
    """Play a move and add it to the log.

    Raises `Refusal` for an illegal move, and `StaleLogError` if the log has grown since `game` was
    read. Either way nothing is written.
    """
    match = game.match.play(move, seat)
    if len(match.moves) > MOST_MOVES:
        raise TooLongError(N_("a stored match has up to {most} moves", most=MOST_MOVES))
    data = {"seat": game.match.turn, "move": match.moves[-1].to_json()}
    return replace(game, match=match, seq=store.append(game.id, MOVE, data, expect=game.seq).seq)


def _dealt(game_id: str, settings: object) -> StoredGame:
    given = Record("settings", settings)
    setup = Setup.from_stored(given.value("setup"))
    names = tuple(map(str, given.items("names")))
    if len(names) != setup.players:
        raise ValueError(f"{len(names)} names for {setup.players} players")
    bots = given.numbers("bots", range(setup.players))
    return StoredGame(game_id, Match.deal(setup, int(given.text("seed"))), names, bots)

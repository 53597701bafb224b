"""Reading and writing tallies in a store. `handscan.scoring.tally` does the counting."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, datetime

from handscan.matches.errors import (
    DamagedTallyError,
    StaleLogError,
    TooLongError,
    UnknownMatchError,
)
from handscan.matches.log_store import LogStore
from handscan.scoring.errors import Cause, Refusal
from handscan.scoring.keeper import Settings
from handscan.scoring.log import LogEntry, LogHead
from handscan.scoring.messages import Messages
from handscan.scoring.results import Json
from handscan.scoring.tally.replay import (
    Action,
    DamagedLogError,
    Line,
    Tally,
    change_name,
    event_data,
    rename_data,
    standing_changes,
    tally_after,
    written_line,
)
from handscan.scoring.tally.settings import choose_settings, from_stored, to_stored

N_ = Messages("service")

KIND = "tally"
"""The kind of a tally's match in the store."""

MOST_ENTRIES = 10_000
MOST_CHANGES = 50_000
"""Events of every kind. Both limits bind only what is written: a longer tally still opens."""


class _AlreadyUndoneError(Exception):
    """Stops an undo whose work someone else has done."""


def begin_tally(store: LogStore, settings: Settings, key: str | None = None) -> Tally:
    return load_tally(store, store.create(KIND, to_stored(settings), key=key).id)


def begin_rematch(store: LogStore, match_id: str) -> Tally:
    """The tally that follows a finished one. It is the same one for all who ask."""
    played = load_tally(store, match_id)
    if played.rematch:
        return load_tally(store, played.rematch)
    if not played.winners:
        raise Refusal(Cause.ILLEGAL_MOVE, N_("the match is not over; end it before a rematch"))
    key = f"the rematch of {match_id}"
    following = begin_tally(store, played.settings, key)
    store.append(match_id, Action.REMATCH, {"match": following.match.id}, key=key)
    return following


def load_tally(store: LogStore, match_id: str) -> Tally:
    return replay(store.match(match_id), store.events(match_id))


def change_tally(
    store: LogStore,
    match_id: str,
    action: Action,
    *,
    entry: Json | None = None,
    entry_id: int | None = None,
    names: Sequence[str] | None = None,
    key: str | None = None,
    expect: int | None = None,
    tag: str | None = None,
    change: str | None = None,
) -> Tally:
    """Log an action, unless it breaks a rule. `key` and `expect` are as in `LogStore.append`.

    A `tag` becomes the event's name. An undo that names a `change` takes back no other: it does
    nothing if that one no longer stands, and raises `StaleLogError` if a later one does.
    """
    match = store.match(match_id)

    def check(events: Sequence[LogEntry]) -> None:
        if change is not None:
            _check_last(events[:-1], change)
        tally = replay(match, events)
        if entry is not None:
            written_line(tally, events[-1])
        _check_length(tally, action)

    settings = _settings(match)
    data = event_data(settings, entry, entry_id) if names is None else rename_data(settings, names)
    data |= {"tag": tag} if tag else {}
    with suppress(_AlreadyUndoneError):
        store.append(match_id, action, data, key=key, expect=expect, check=check)
    return replay(match, store.events(match_id))


def preview_entry(store: LogStore, match_id: str, entry: Json, entry_id: int | None = None) -> Line:
    """What an entry would be worth, as a new one or in place of `entry_id`. Writes nothing."""
    match, events = store.match(match_id), store.events(match_id)
    action = Action.ADD if entry_id is None else Action.CORRECT
    event = LogEntry(
        len(events) + 1,
        action,
        event_data(_settings(match), entry, entry_id),
        datetime.now(UTC),
    )
    return written_line(replay(match, [*events, event]), event)


def replay(match: LogHead, events: Sequence[LogEntry]) -> Tally:
    try:
        return tally_after(match, _settings(match), events)
    except DamagedLogError as error:
        message = N_("entry {id} of this tally is damaged; remove or correct it", id=error.seq)
        raise DamagedTallyError(message) from error


def _settings(match: LogHead) -> Settings:
    if match.kind != KIND:
        raise UnknownMatchError
    damaged = DamagedTallyError(N_("the settings of this tally are damaged"))
    try:
        settings = from_stored(match.settings)
    except Refusal:  # written by a later handscan
        raise
    except (KeyError, TypeError, ValueError) as error:
        raise damaged from error
    try:
        # Not the names themselves, which were good enough when they were stored.
        sides = [str(side) for side, name in enumerate(settings.names) if isinstance(name, str)]
        choose_settings(settings.game, sides, rules=settings.rules, **settings.options)
    except (AttributeError, TypeError, ValueError) as error:
        raise damaged from error
    return settings


def _check_last(events: Sequence[LogEntry], change: str) -> None:
    standing = standing_changes(events)
    if change not in standing:
        raise _AlreadyUndoneError
    if change != standing[-1]:
        named = next(event for event in events if change_name(event) == change)
        raise StaleLogError(named.seq, events[-1].seq)


def _check_length(tally: Tally, action: Action) -> None:
    """An undo, and the entry that ends the match, are taken at any length."""
    if action == Action.UNDO or (action == Action.ADD and tally.winners):
        return
    if action == Action.ADD and len(tally.lines) > MOST_ENTRIES:
        raise TooLongError(
            N_("a tally has up to {most} entries; begin a new one", most=MOST_ENTRIES)
        )
    if tally.seq > MOST_CHANGES:
        raise TooLongError(
            N_("a tally takes up to {most} changes; begin a new one", most=MOST_CHANGES)
        )

"""Reading and writing tallies in a store."""

from __future__ import annotations

import asyncio
from collections.abc import AsyncGenerator, Sequence
from contextlib import aclosing
from datetime import UTC, datetime

from handscan.matches.store import Event, Match, Store
from handscan.matches.tallies.games import keeper_for
from handscan.matches.tallies.keeper import Settings
from handscan.matches.tallies.settings import KIND, stored_settings, to_stored
from handscan.matches.tallies.tally import Action, Line, Tally, replay, written_line
from handscan.scoring.fields import Fields
from handscan.scoring.game import Json
from handscan.scoring.registry import find_rules


def begin_tally(store: Store, settings: Settings, key: str | None = None) -> Tally:
    return load_tally(store, store.create(KIND, to_stored(settings), key=key).id)


def load_tally(store: Store, match_id: str) -> Tally:
    return replay(store.match(match_id), store.events(match_id))


def change_tally(
    store: Store,
    match_id: str,
    action: Action,
    *,
    entry: Json | None = None,
    entry_id: int | None = None,
    key: str | None = None,
    expect: int | None = None,
) -> Tally:
    """Log an action, unless it breaks a rule. `key` and `expect` are as in `Store.append`."""
    match = store.match(match_id)

    def check(events: Sequence[Event]) -> None:
        tally = replay(match, events)
        if entry is not None:
            written_line(tally, events[-1])

    data = _event_data(match, entry, entry_id)
    store.append(match_id, action, data, key=key, expect=expect, check=check)
    return replay(match, store.events(match_id))


def preview_entry(store: Store, match_id: str, entry: Json, entry_id: int | None = None) -> Line:
    """What an entry would be worth, as a new one or in place of `entry_id`. Writes nothing."""
    match, events = store.match(match_id), store.events(match_id)
    action = Action.ADD if entry_id is None else Action.CORRECT
    event = Event(len(events) + 1, action, _event_data(match, entry, entry_id), datetime.now(UTC))
    return written_line(replay(match, [*events, event]), event)


async def follow_tally(store: Store, match: Match) -> AsyncGenerator[Tally, None]:
    """The tally now, and after every change that any process makes."""
    events: list[Event] = []
    first = True
    async with aclosing(store.follow(match.id, idle=0)) as feed:
        async for news in feed:
            events += news
            if news or first:
                yield await asyncio.to_thread(replay, match, events)
            first = False


def _event_data(match: Match, entry: Json | None, entry_id: int | None) -> Json:
    settings = stored_settings(match)
    data: Json = {} if entry_id is None else {"id": entry_id}
    if entry is not None:
        rules = find_rules(settings.game, settings.rules)[1]
        fields = Fields(entry, rules, settings.family)
        data["entry"] = keeper_for(rules).read(settings, fields)
        fields.refuse_unread()
    return data

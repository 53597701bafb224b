"""The phone's matches as a list, and as a file to export and import."""

from __future__ import annotations

import json
from contextlib import suppress
from dataclasses import replace

from handscan.app.inside.store import VERSION, Log, PhoneStore, check_version
from handscan.matches.errors import StoreError
from handscan.matches.log_store import new_id
from handscan.matches.tallies import book, settings
from handscan.present.language import translate
from handscan.scoring.errors import Cause, Refusal
from handscan.scoring.messages import Messages
from handscan.scoring.registry import find_rules
from handscan.scoring.results import Json
from handscan.service.declined import DeclinedError
from handscan.service.tables.room import Room
from handscan.service.tables.states import names_at

N_ = Messages("app")

FORMAT = "handscan-matches"
_UNREADABLE = (DeclinedError, StoreError, Refusal)


def listed(store: PhoneStore, room: Room, language: str, skip: int, most: int) -> Json:
    """Some of the matches, the one most recently written first."""
    logs = sorted(store.logs.values(), key=lambda log: log.written, reverse=True)
    matches = []
    for log in logs[skip : skip + most]:
        with suppress(*_UNREADABLE):
            about = {"id": log.head.id, "kind": log.head.kind, "at": log.written.isoformat()}
            matches.append(about | _summary(store, room, log, language))
    return {"matches": matches, "more": len(logs) > skip + most, "next": skip + most}


def exported(store: PhoneStore) -> Json:
    """The file as `text`: JavaScript would round a shuffle's seed."""
    matches = [log.to_json() for log in store.logs.values()]
    return {"text": json.dumps({"format": FORMAT, "version": VERSION, "matches": matches})}


def import_file(store: PhoneStore, text: str) -> Json:
    """All or nothing. A match that went two ways is kept both ways, so nothing is overwritten."""
    logs, added = _logs_in(text), []
    for log in logs:
        # Copies of a match share the moment at which it began.
        kin = [it for it in store.logs.values() if replace(it.head, id=log.head.id) == log.head]
        if any(it.events[: len(log.events)] == log.events for it in kin):
            continue
        if older := next((it for it in kin if log.events[: len(it.events)] == it.events), None):
            log.head = older.head
        elif log.head.id in store.logs or log.head.id in store.unreadable:
            log.head = replace(log.head, id=new_id())
        store.put(log)
        added.append(log)
    latest = sorted(added, key=lambda log: log.written)
    tallies = [log.head.id for log in latest if log.head.kind == settings.KIND]
    return {"added": len(added), "known": len(logs) - len(added), "tallies": tallies}


def _logs_in(text: str) -> list[Log]:
    try:
        file = json.loads(text)
        if file["format"] != FORMAT or not isinstance(file["matches"], list):
            raise ValueError("another format")
        check_version(file["version"])
    except (ValueError, LookupError, TypeError, RecursionError):
        message = N_("this is not a whole file of matches that handscan exported")
        raise Refusal(Cause.BAD_INPUT, message) from None
    logs = []
    for number, record in enumerate(file["matches"], 1):
        try:
            trial = PhoneStore()
            trial.put(log := Log.from_json(record))
            json.dumps(record, allow_nan=False)
            _summary(trial, Room(trial), log, "en")
        except Exception:  # a file may hold anything, and is refused whatever trips over it
            message = N_("match {n} of this file is damaged, so nothing was imported", n=number)
            raise Refusal(Cause.BAD_INPUT, message) from None
        logs.append(log)
    return logs


def _summary(store: PhoneStore, room: Room, log: Log, language: str) -> Json:
    if log.head.kind != settings.KIND:
        table = room.find(log.head.id)
        title = translate(table.game.match.setup.heading, language)
        return {"title": title, "names": list(names_at(table, language)), "scores": None}
    tally = book.load_tally(store, log.head.id)
    game, rules = find_rules(tally.settings.game, tally.settings.rules)
    title = translate(game.called(rules), language)
    return {"title": title, "names": list(tally.settings.names), "scores": list(tally.scores)}

"""The phone's matches as a list, and as a file to export and import."""

from __future__ import annotations

import json
import re
from dataclasses import replace

from handscan.api.requests.request import Request
from handscan.api.requests.room import Room
from handscan.api.requests.table_states import names_at
from handscan.app.inside.store import VERSION, Log, PhoneStore, check_version
from handscan.matches import tallies
from handscan.matches.log_store import ID_PATTERN, new_id
from handscan.present.language import translate
from handscan.scoring.errors import Cause, Refusal
from handscan.scoring.messages import Messages
from handscan.scoring.registry import find_rules
from handscan.scoring.results import Json

N_ = Messages("app")

FORMAT = "handscan-matches"

_LISTED = 10


def list_matches(request: Request) -> Json:
    """Some of the matches, the one most recently written first, and how many cannot be opened."""
    store, skip = _store(request), request.query.number("skip", range(10**9), 0)
    logs = sorted(store.logs.values(), key=lambda log: log.written, reverse=True)
    shown = [_summary(request.room, log, request.language) for log in logs[skip : skip + _LISTED]]
    return {
        "matches": list(filter(None, shown)),
        "unreadable": shown.count(None) + (0 if skip else len(store.unreadable)),
        "more": len(logs) > skip + _LISTED,
        "next": skip + _LISTED,
    }


def export_file(request: Request) -> Json:
    """The file as `text`: JavaScript would round a shuffle's seed.

    Records that cannot be opened go in apart and unchanged, so that they spoil no import.
    """
    store = _store(request)
    sound = [key for key, log in store.logs.items() if _summary(request.room, log, "en")]
    others = sorted((store.logs.keys() | store.unreadable.keys()) - set(sound))
    file = {
        "format": FORMAT,
        "version": VERSION,
        "matches": [store.logs[match_id].to_json() for match_id in sound],
    }
    if others:
        file["unreadable"] = {match_id: store.record(match_id) for match_id in others}
    return {"text": json.dumps(file), "unreadable": len(others)}


def import_file(request: Request) -> Json:
    """All or nothing. A match that went two ways is kept both ways, so nothing is overwritten."""
    store, (logs, unreadable) = _store(request), _contents(request.body.text("text"))
    added = [log for log in logs if _merge(store, log)]
    held = {store.record(key) for key in [*store.logs, *store.unreadable]} if unreadable else set()
    for match_id, text in unreadable.items():
        if text not in held:
            store.put_record(_free_id(store, match_id), text)
    latest = sorted(added, key=lambda log: log.written)
    return {
        "added": len(added),
        "known": len(logs) - len(added),
        "unreadable": len(unreadable),
        "tallies": [log.head.id for log in latest if log.head.kind == tallies.KIND],
    }


def _store(request: Request) -> PhoneStore:
    assert isinstance(request.store, PhoneStore)
    return request.store


def _merge(store: PhoneStore, log: Log) -> bool:
    """Whether the log adds anything. Copies of a match share the moment at which it began."""
    kin = [own for own in store.logs.values() if replace(own.head, id=log.head.id) == log.head]
    if any(own.events[: len(log.events)] == log.events for own in kin):
        return False
    older = next((own for own in kin if log.events[: len(own.events)] == own.events), None)
    log.head = older.head if older else replace(log.head, id=_free_id(store, log.head.id))
    store.put(log)
    return True


def _free_id(store: PhoneStore, wanted: str) -> str:
    taken = wanted in store.logs or wanted in store.unreadable
    return new_id() if taken or not re.fullmatch(ID_PATTERN, wanted) else wanted


def _contents(text: str) -> tuple[list[Log], dict[str, str]]:
    """A file's matches, and by id the records that neither its writer nor this app can open."""
    try:
        file = json.loads(text.removeprefix("\ufeff"))
        if file["format"] != FORMAT or not isinstance(file["matches"], list):
            raise ValueError("another format")
        check_version(file["version"])
        unreadable = {key: str(record) for key, record in file.get("unreadable", {}).items()}
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        message = N_("this is not a whole file of matches that handscan exported")
        raise Refusal(Cause.BAD_INPUT, message) from None
    logs = []
    for number, record in enumerate(file["matches"], 1):
        if (log := _tried(json.dumps(record))) is None:
            message = N_("match {n} of this file is damaged, so nothing was imported", n=number)
            raise Refusal(Cause.BAD_INPUT, message)
        logs.append(log)
    opened = {key: log for key, record in unreadable.items() if (log := _tried(record))}
    return [*logs, *opened.values()], {key: unreadable[key] for key in unreadable.keys() - opened}


def _tried(record: str) -> Log | None:
    """The match, if its whole log can be replayed."""
    trial = PhoneStore([(new_id(), record)])
    for log in trial.logs.values():
        if _summary(Room(trial), log, "en"):
            return Log.from_json(json.loads(record))
    return None


def _summary(room: Room, log: Log, language: str) -> Json | None:
    """None if the match cannot be replayed."""
    about = {"id": log.head.id, "kind": log.head.kind, "at": log.written.isoformat()}
    try:
        json.dumps(log.to_json(), allow_nan=False)
        if log.head.kind != tallies.KIND:
            table = room.find(log.head.id)
            title = translate(table.game.match.setup.heading, language)
            return about | {"title": title, "names": names_at(table, language), "scores": None}
        tally = tallies.load_tally(room.store, log.head.id)
        game, rules = find_rules(tally.settings.game, tally.settings.rules)
    except Exception:  # a record may hold anything, and is unreadable whatever trips over it
        return None
    title = translate(game.called(rules), language)
    return about | {"title": title, "names": tally.settings.names, "scores": tally.scores}

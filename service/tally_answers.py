"""What the routes of score keeping answer, as JSON. Needs no web framework and no database."""

from __future__ import annotations

from typing import Any

from handscan.matches.log_store import LogStore
from handscan.matches.tallies import book
from handscan.present.language import translate
from handscan.scoring.results import Json
from handscan.scoring.tally.replay import Action, Line, Tally
from handscan.scoring.tally.settings import choose_settings


def begin(store: LogStore, new: Json, language: str, key: str | None = None) -> Json:
    return tally_json(book.begin_tally(store, choose_settings(**new), key), language)


def read(store: LogStore, match_id: str, language: str) -> Json:
    return tally_json(book.load_tally(store, match_id), language)


def write(store: LogStore, match_id: str, action: Action, language: str, **how: Any) -> Json:
    """`how` is what `change_tally` takes by keyword."""
    return tally_json(book.change_tally(store, match_id, action, **how), language)


def preview(
    store: LogStore, match_id: str, entry: Json, language: str, replacing: int | None = None
) -> Json:
    return _line_json(book.preview_entry(store, match_id, entry, replacing), language)


def rematch(store: LogStore, match_id: str, language: str) -> Json:
    return tally_json(book.begin_rematch(store, match_id), language)


def tally_json(tally: Tally, language: str) -> Json:
    settings, undo = tally.settings, tally.undo
    return {
        "id": tally.match.id,
        "created": tally.match.created.isoformat(),
        "game": settings.game,
        "rules": settings.rules,
        "names": list(settings.names),
        "options": settings.options,
        **settings.options,
        "seq": tally.seq,
        "scores": list(tally.scores),
        "winners": list(tally.winners),
        "stake": tally.stake,
        "note": tally.note and translate(tally.note, language),
        "can_undo": tally.can_undo,
        "undo": undo and {"change": undo.name, "text": translate(undo.text, language)},
        "undone": tally.undone and translate(tally.undone, language),
        "recent": list(tally.recent),
        "rematch": tally.rematch,
        "log": [_line_json(line, language) for line in tally.lines],
    }


def _line_json(line: Line, language: str) -> Json:
    return {
        "id": line.id,
        "entry": line.entry,
        "at": line.at.isoformat(),
        "corrected": line.corrected,
        "counted": line.counted,
        "scores": list(line.step.scores),
        "explanation": [translate(reason, language) for reason in line.step.explanation],
    }

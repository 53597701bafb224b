"""What the requests of score keeping do. The docstrings are also the API's description."""

from __future__ import annotations

import re
from typing import Any

from handscan.api.requests.request import Request, number_if_any, text_if_any
from handscan.matches import tallies
from handscan.present.language import translate
from handscan.scoring.errors import Cause, Refusal
from handscan.scoring.fields import Record
from handscan.scoring.messages import Messages
from handscan.scoring.names import checked_names
from handscan.scoring.results import Json
from handscan.scoring.tally.replay import Action, Line, Tally
from handscan.scoring.tally.settings import choose_settings

N_ = Messages("service")

TAG_PATTERN = "^[A-Za-z0-9_-]{16,64}$"
ENTRY_IDS = range(1, 10**9)

_SHORTEST_KEY = 16
_FEWEST_KINDS_IN_A_KEY = 6
"""Fewer different characters than this come by chance in 4 of 100,000 keys of 16 hex digits."""


def begin(request: Request) -> Json:
    """Begin a tally. Its page is `/tally/{id}`, and `/v1/tallies/{id}/live` is its WebSocket."""
    body = request.body
    game, rules, names = body.text("game"), text_if_any(body, "rules"), _names(body)
    options = {
        name: request.json[name] for name in request.json.keys() - {"game", "rules", "names"}
    }
    settings = choose_settings(game, names, rules=rules, **options)
    return tally_json(
        tallies.begin_tally(request.store, settings, _own_key(request)), request.language
    )


def read(request: Request) -> Json:
    """The tally as it stands."""
    return tally_json(tallies.load_tally(request.store, _id(request)), request.language)


def add_entry(request: Request) -> Json:
    """Add a hand or a round."""
    return _write(request, Action.ADD, entry=_entry(request))


def correct_entry(request: Request) -> Json:
    """Put another entry in the place of one."""
    entry_id = request.query.number("entry_id", ENTRY_IDS)
    return _write(request, Action.CORRECT, entry=_entry(request), entry_id=entry_id)


def remove_entry(request: Request) -> Json:
    """Take an entry out of the log."""
    return _write(request, Action.REMOVE, entry_id=request.query.number("entry_id", ENTRY_IDS))


def undo(request: Request) -> Json:
    """Take back the last entry, correction or removal that still stands.

    With `change`, nothing happens if that one no longer stands, and a later one gives 409.
    """
    return _write(request, Action.UNDO, change=text_if_any(request.query, "change"))


def rename(request: Request) -> Json:
    """Give the sides other names. No undo takes this back."""
    return _write(request, Action.RENAME, names=_names(request.body))


def rematch(request: Request) -> Json:
    """The tally that follows a finished one, with its settings. All who ask get the same one."""
    return tally_json(tallies.begin_rematch(request.store, _id(request)), request.language)


def preview(request: Request) -> Json:
    """What an entry would be worth. Nothing is written."""
    replacing = number_if_any(request.query, "replacing", ENTRY_IDS)
    line = tallies.preview_entry(request.store, _id(request), _entry(request), replacing)
    return _line_json(line, request.language)


def _id(request: Request) -> str:
    return request.query.text("match_id")


def _entry(request: Request) -> Json:
    Record("entry", request.json)  # which refuses all but an object
    return dict(request.json)


def _names(body: Record) -> tuple[str, ...]:
    return checked_names(body.items("names"))


def _own_key(request: Request) -> str | None:
    """The key that makes a tally also gives away its address, so nobody else may hit on it."""
    if (key := request.key) is None:
        return None
    if len(key) < _SHORTEST_KEY or len(set(key)) < _FEWEST_KINDS_IN_A_KEY:
        message = N_(
            "others could guess this Idempotency-Key; send {least} random characters or more,"
            " such as a UUID",
            least=_SHORTEST_KEY,
        )
        raise Refusal(Cause.BAD_INPUT, message)
    return f"{request.caller} {key}"


def _write(request: Request, action: Action, **what: Any) -> Json:
    expect, tag = number_if_any(request.query, "expect"), text_if_any(request.query, "tag")
    if tag is not None and not re.fullmatch(TAG_PATTERN, tag):
        raise Refusal(Cause.BAD_INPUT, N_("a tag has 16 to 64 letters, digits, - or _"))
    tally = tallies.change_tally(
        request.store, _id(request), action, key=request.key, expect=expect, tag=tag, **what
    )
    return tally_json(tally, request.language)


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
        "out": list(tally.out),
        "may_rejoin": list(tally.may_rejoin),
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

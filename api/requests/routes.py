"""The table of routes: every request that the page makes of the server or of the app."""

from __future__ import annotations

from collections.abc import Callable

from handscan.api.requests import deals, games, hands, tables, tallies
from handscan.api.requests.request import Needs, Request, Route
from handscan.scoring.registry import match_options


def _read(request: Request) -> object:
    from handscan.api.requests.photos import read  # which loads the recogniser

    return read(request)


def _watch(request: Request) -> object:
    from handscan.api.requests.cameras import watch  # likewise

    return watch(request)


def _tally(
    method: str,
    path: str,
    answer: Callable[[Request], object],
    body: tuple[str, ...] | None = (),
    **query: type,
) -> Route:
    path = "/v1/tallies/{match_id}" + path
    return Route(method, path, answer, Needs.MATCHES, body, {"match_id": str, **query})


def _table(action: str, answer: Callable[[Request], object], *body: str) -> Route:
    return Route("POST", f"/page/tables/{action}", answer, Needs.MATCHES, ("secret", *body))


_ENTRY = None  # its fields depend on the rule set, whose keeper refuses any other
_NEW_TALLY = ("game", "rules", "names", *match_options("tally"))
_WRITE = {"expect": int, "tag": str}
_RULES = {"game": str, "rules": str}
_CAMERA = {"camera": str, "number": int, "time": float, "pile": bool, "events": bool}
_HAND = (*_RULES, "family", "cards", "inputs", "seen", "photographed")
_AT = ("id", "after")

ROUTES = (
    Route("GET", "/page/games", games.games),
    Route("POST", "/page/score", hands.score_hand, body=_HAND),
    Route("POST", "/page/pile", hands.list_pile, body=("family", "shots")),
    Route("POST", "/page/follow", deals.follow, body=deals.FIELDS),
    Route("POST", "/page/read", _read, Needs.PHOTO, query=_RULES),
    Route("POST", "/page/watch", _watch, Needs.FRAME, query=_RULES | _CAMERA),
    Route("POST", "/v1/tallies", tallies.begin, Needs.MATCHES, _NEW_TALLY),
    _tally("GET", "", tallies.read),
    _tally("POST", "/entries", tallies.add_entry, _ENTRY, **_WRITE),
    _tally("PUT", "/entries/{entry_id}", tallies.correct_entry, _ENTRY, entry_id=int, **_WRITE),
    _tally("DELETE", "/entries/{entry_id}", tallies.remove_entry, (), entry_id=int, **_WRITE),
    _tally("POST", "/undo", tallies.undo, (), change=str, **_WRITE),
    _tally("PUT", "/names", tallies.rename, ("names",), **_WRITE),
    _tally("POST", "/rematch", tallies.rematch),
    _tally("POST", "/preview", tallies.preview, _ENTRY, replacing=int),
    _table("list", tables.list_tables, "seats"),
    _table("open", tables.open_table, "setup", "bots"),
    _table("about", tables.about, "id"),
    _table("look", tables.look, *_AT),
    _table("sit", tables.sit, *_AT, "name", "seat"),
    _table("rename", tables.rename, *_AT, "name"),
    _table("leave", tables.leave, *_AT),
    _table("computer", tables.seat_computer, *_AT, "seat"),
    _table("move", tables.move, *_AT, "seat", "step", "move"),
    _table("rematch", tables.rematch, *_AT),
)

"""A table as JSON for one secret. This is the only way from a table to a client."""

from __future__ import annotations

from collections.abc import Sequence
from datetime import datetime

from handscan.matches.table import Table
from handscan.present.language import translate
from handscan.present.play import default_names, narrate
from handscan.scoring.cards import Card
from handscan.scoring.play import View, hint, hint_reason
from handscan.scoring.play.parts import play_of
from handscan.scoring.results import Json


def state_json(table: Table, secret: str | None) -> Json:
    """What the API says of a table."""
    own = table.seat_of(secret)
    view = table.view(own)
    players = (
        None if it.is_open else "computer" if it.computer else "person" for it in table.seats
    )
    return {
        "id": table.game.id,
        "seq": table.game.seq,
        "setup": table.game.match.setup.to_json(),
        "seats": [
            {"name": seat.name, "player": player}
            for seat, player in zip(table.seats, players, strict=True)
        ],
        "seat": own,
        "view": view and view.to_json(),
        "rematch": table.rematch,
    }


def names_at(table: Table, language: str) -> list[str]:
    computers = [n for n, seat in enumerate(table.seats) if seat.computer and not seat.digest]
    usual = default_names(len(table.seats), computers, language)
    return [seat.name or name for seat, name in zip(table.seats, usual, strict=True)]


def about(table: Table, language: str) -> Json:
    """What does not change during a match."""
    setup = table.game.match.setup
    guide = play.guide(setup) if (play := play_of(setup.game)).guide else ()
    lines = [translate(line, language, show_card=marked) for line in guide]
    return {
        "title": translate(setup.heading, language),
        "guide": {"family": setup.family, "lines": lines},
    }


def state_in_words(table: Table, secret: str | None, language: str, now: datetime) -> Json:
    """The API's state, with names, sentences and a hint, all made from the seat's view alone.

    If the last move ended a round and dealt the next, `ended` has that round as it ended.
    """
    state, names, match = state_json(table, secret), names_at(table, language), table.game.match
    state |= {"names": names, "sides": match.sides}
    for number, seat in enumerate(state["seats"]):
        due = table.replaceable_at(number)
        seat["away"] = table.away[number] is not None
        seat["lent"] = table.seats[number].computer and table.seats[number].digest is not None
        seat["replaceable_in"] = due and max(0.0, (due - now).total_seconds())
        seat["kept_for"] = table.kept[number].name
    if view := table.view(state["seat"]):
        ended = match.round_end(state["seat"])
        state |= {
            "words": _words(view, names, language),
            "ended": ended and {"view": ended.to_json(), "words": _words(ended, names, language)},
            "ranks": sorted({card.rank for card in view.setup.pack}),
            "news_from": table.news_from,
            "hint": None,
            "hint_reason": None,
        }
        if view.moves:
            move = hint(view)
            state["hint"] = view.moves.index(move)
            state["hint_reason"] = translate(hint_reason(view, move), language, show_card=marked)
    return state


def _words(view: View, names: Sequence[str], language: str) -> Json:
    return narrate(view, names, language, show_card=marked).to_json()


def marked(card: Card) -> str:
    """A card within a sentence, between control characters, which no name can hold."""
    return f"\x1f{card}\x1f"

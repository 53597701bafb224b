"""Score keeping in the OpenAPI description. A request is checked by its route, not by these."""

from __future__ import annotations

from datetime import datetime
from typing import TYPE_CHECKING, Any

from pydantic import BaseModel, ConfigDict, Field, create_model

from handscan.api.requests import tallies
from handscan.api.requests.request import Route
from handscan.scoring.cards import Family
from handscan.scoring.names import NAME_LENGTH
from handscan.scoring.options import Input, InputKind
from handscan.scoring.registry import match_options
from handscan.scoring.tally.replay import RECENT
from handscan.service.requests import LANGUAGE_ABOUT


class _Names(BaseModel):
    model_config = ConfigDict(
        extra="forbid",
        json_schema_extra={"examples": [{"game": "truco", "names": ["Us", "Them"], "target": 30}]},
    )

    game: str
    rules: str | None = None
    names: list[str] = Field(description=f"One for each side, of up to {NAME_LENGTH} characters.")
    family: Family | None = Field(None, description="The deck, where the rule set has a choice.")


def _field(one: Input) -> Any:
    about = str(one.help)
    if one.kind == InputKind.FLAG:
        return bool, Field(False, description=about)
    if one.kind == InputKind.NUMBER:
        return int | None, Field(None, ge=1, description=about)
    return str | None, Field(None, description=about)


if TYPE_CHECKING:
    NewTally = _Names
else:
    _OPTIONS = {
        name: _field(one) for name, one in match_options("tally").items() if name != "family"
    }
    NewTally = create_model("NewTally", __base__=_Names, **_OPTIONS)


Cards = str | list[str]


class Melds(BaseModel, extra="forbid"):
    """What one side has at the end of a round of Buraco."""

    melds: list[Cards]
    hand: Cards | None = Field(None, description="The cards left in its hands.")
    out: bool = Field(False, description="It went out.")
    no_morto: bool = Field(False, description="It did not take its morto.")


class Entry(BaseModel):
    """A hand or a round. Which fields it takes depends on the rule set."""

    model_config = ConfigDict(
        extra="forbid", strict=True, json_schema_extra={"examples": [{"side": 0, "points": 2}]}
    )

    side: int | None = Field(None, description="Who scored, won or went out, from 0.")
    points: int | None = Field(None, description="What that side scored.")
    falta: bool | None = Field(None, description="That side won the falta, in place of `points`.")
    cards: int | None = Field(None, description="How many cards made the points, and leave play.")
    ace: int | None = Field(None, description="Who laid the ace of coins.")
    melded: int | None = Field(None, description="Gone out with 9 or 10.")
    piles: list[Cards | None] | None = Field(
        None, description="Each side's cards. One may be null, and holds the rest."
    )
    sweeps: list[int] | None = Field(None, description="With `piles`, by side.")
    totals: list[int] | None = Field(None, description="Points by side, in place of piles.")
    last: int | None = Field(None, description="Who won the last trick, in Tute.")
    cantes: list[list[int]] | None = Field(None, description="What each side sang: 20 or 40.")
    tables: list[Melds | int] | None = Field(None, description="Buraco, by side; or its points.")
    hands: list[Cards | int | None] | None = Field(
        None, description="Chinchón, by player: cards, points, `chinchon`, or null if out."
    )
    rejoin: int | None = Field(None, description="Alone: who comes back in, by the reenganche.")
    end: bool | None = Field(None, description="Alone: ends any match, and the leaders win.")


class Names(BaseModel, extra="forbid"):
    names: list[str] = Field(description="All of them, in the order of the sides.")


class LogLine(BaseModel):
    id: int
    entry: dict[str, Any]
    at: datetime
    corrected: bool
    counted: bool = Field(description="False if a correction made the match end before it.")
    scores: list[int] = Field(description="After this entry.")
    explanation: list[str]


class Undo(BaseModel):
    change: str = Field(description="Its name, for `undo?change=`.")
    text: str


class TallyState(BaseModel):
    id: str
    created: datetime
    game: str
    rules: str
    names: list[str]
    target: int | None
    family: Family
    sevens: bool
    options: dict[str, bool | int | str | None] = Field(description="These three, and any other.")
    seq: int = Field(description="How many changes were made; the larger is the newer state.")
    scores: list[int]
    winners: list[int] = Field(description="Empty until the end.")
    out: list[int] = Field(description="The sides that are out of the match.")
    may_rejoin: list[int] = Field(description="Those of them that may come back, in Chinchón.")
    stake: int | None = Field(description="A falta or a pot, as it stands for the next round.")
    note: str | None = Field(description="What the players must know before the next round.")
    can_undo: bool
    undo: Undo | None = Field(description="What an undo would take back.")
    undone: str | None = Field(description="What the last change took back, if it is an undo.")
    recent: list[str] = Field(description=f"The last {RECENT} changes: each one's `tag` or `seq`.")
    rematch: str | None = Field(description="The id of the tally that follows this one.")
    log: list[LogLine]


BODIES: dict[object, type[BaseModel]] = {
    tallies.begin: NewTally,
    tallies.add_entry: Entry,
    tallies.correct_entry: Entry,
    tallies.preview: Entry,
    tallies.rename: Names,
}

_ID = {"type": "integer", "minimum": tallies.ENTRY_IDS[0], "maximum": tallies.ENTRY_IDS[-1]}
_TEXT = {"type": "string"}
_PARAMETERS: dict[str, tuple[str, dict[str, Any], str]] = {
    "match_id": ("path", _TEXT, "The match's unguessable id."),
    "entry_id": ("path", _ID, "The `id` of a line of the log."),
    "lang": ("query", _TEXT | {"default": "en"}, LANGUAGE_ABOUT),
    "expect": ("query", _ID | {"minimum": 0}, "Refuse with 409 unless `seq` is this."),
    "tag": ("query", _TEXT | {"pattern": tallies.TAG_PATTERN}, "A random name for this change."),
    "change": ("query", _TEXT, "Take back this change and no other."),
    "replacing": ("query", _ID, "An entry's id."),
    "Idempotency-Key": (
        "header",
        _TEXT,
        "A random text, such as a UUID. A request sent again with the same key is applied once.",
    ),
}


def operation_of(route: Route) -> dict[str, Any]:
    """A route's parameters and body."""
    keyed = "tag" in route.query or route.answer is tallies.begin
    parameters = []
    for name in (*route.query, "lang", *(["Idempotency-Key"] if keyed else [])):
        place, schema, about = _PARAMETERS[name]
        parameter = {"name": name, "in": place, "required": place == "path"}
        parameters.append(parameter | {"schema": schema, "description": about})
    if (body := BODIES.get(route.answer)) is None:
        return {"parameters": parameters}
    content = {"application/json": {"schema": {"$ref": f"#/components/schemas/{body.__name__}"}}}
    return {"parameters": parameters, "requestBody": {"required": True, "content": content}}

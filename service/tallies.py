"""The routes of score keeping."""

from __future__ import annotations

from collections.abc import AsyncGenerator
from contextlib import aclosing
from datetime import datetime
from typing import TYPE_CHECKING, Annotated, Any

from fastapi import APIRouter, Depends, Path, Query, Response, WebSocket
from pydantic import BaseModel, ConfigDict, Field, create_model
from starlette.concurrency import run_in_threadpool

from handscan.matches.tallies.book import (
    begin_tally,
    change_tally,
    follow_tally,
    load_tally,
    preview_entry,
)
from handscan.present.language import translate
from handscan.scoring.cards import Family
from handscan.scoring.options import TARGETS, Input, InputKind
from handscan.scoring.registry import match_options
from handscan.scoring.tally.replay import Action, Line, Tally
from handscan.scoring.tally.settings import NAME_LENGTH, choose_settings
from handscan.service.common import IdempotencyKey, Language, MatchId, StoreOf
from handscan.service.live import push
from handscan.service.problems import documented

router = APIRouter(
    prefix="/v1/tallies", tags=["Score keeping"], responses=documented(404, 408, 409, 413, 422, 503)
)

EntryId = Annotated[int, Path(ge=1, le=10**9, description="The `id` of a line of the log.")]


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
        return int | None, Field(None, ge=1, le=TARGETS[-1], strict=True, description=about)
    return str | None, Field(None, description=about)


if TYPE_CHECKING:
    NewTally = _Names
else:
    _OPTIONS = {
        name: _field(one) for name, one in match_options("tally").items() if name != "family"
    }
    NewTally = create_model("NewTally", __base__=_Names, **_OPTIONS)


class Entry(BaseModel):
    """A hand or a round. Which fields it takes depends on the rule set."""

    model_config = ConfigDict(
        extra="forbid", strict=True, json_schema_extra={"examples": [{"side": 0, "points": 2}]}
    )

    side: int | None = Field(None, description="Who scored, won or went out, from 0.")
    points: int | None = Field(None, description="What that side scored.")
    ace: int | None = Field(None, description="Who laid the ace of coins.")
    melded: int | None = Field(None, description="Gone out with 9 or 10.")
    piles: list[str | list[str] | None] | None = Field(
        None, description="Each side's cards. One may be null, and holds the rest."
    )
    sweeps: list[int] | None = Field(None, description="With `piles`, by side.")
    totals: list[int] | None = Field(None, description="Points by side, in place of piles.")


class LogLine(BaseModel):
    id: int
    entry: dict[str, Any]
    at: datetime
    corrected: bool
    counted: bool = Field(description="False if a correction made the match end before it.")
    scores: list[int] = Field(description="After this entry.")
    explanation: list[str]

    @classmethod
    def of(cls, line: Line, language: str) -> LogLine:
        return cls(
            id=line.id,
            entry=line.entry,
            at=line.at,
            corrected=line.corrected,
            counted=line.counted,
            scores=list(line.step.scores),
            explanation=[translate(reason, language) for reason in line.step.explanation],
        )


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
    stake: int | None = Field(description="A falta or a pot, as it stands for the next round.")
    note: str | None = Field(description="What the players must know before the next round.")
    can_undo: bool
    log: list[LogLine]

    @classmethod
    def of(cls, tally: Tally, language: str) -> TallyState:
        settings = tally.settings
        return cls(
            id=tally.match.id,
            created=tally.match.created,
            game=settings.game,
            rules=settings.rules,
            names=list(settings.names),
            options=settings.options,
            **settings.options,
            seq=tally.seq,
            scores=list(tally.scores),
            winners=list(tally.winners),
            stake=tally.stake,
            note=translate(tally.note, language) if tally.note else None,
            can_undo=tally.can_undo,
            log=[LogLine.of(line, language) for line in tally.lines],
        )


class _Change:
    """The parameters of every write, and the write itself."""

    def __init__(
        self,
        store: StoreOf,
        match_id: MatchId,
        language: Language,
        key: IdempotencyKey = None,
        expect: Annotated[
            int | None, Query(ge=0, le=10**9, description="Refuse with 409 unless `seq` is this.")
        ] = None,
    ) -> None:
        self._store, self._id, self._language = store, match_id, language
        self._key, self._expect = key, expect

    def __call__(
        self, action: Action, entry: Entry | None = None, entry_id: int | None = None
    ) -> TallyState:
        tally = change_tally(
            self._store,
            self._id,
            action,
            entry=entry.model_dump() if entry else None,
            entry_id=entry_id,
            key=self._key,
            expect=self._expect,
        )
        return TallyState.of(tally, self._language)


Change = Annotated[_Change, Depends()]


@router.post("", status_code=201)
def begin(
    new: NewTally, store: StoreOf, language: Language, reply: Response, key: IdempotencyKey = None
) -> TallyState:
    """Begin a tally. Its page is `/tally/{id}`, and `/v1/tallies/{id}/live` is its WebSocket."""
    tally = begin_tally(store, choose_settings(**new.model_dump()), key)
    reply.headers["Location"] = f"{router.prefix}/{tally.match.id}"
    return TallyState.of(tally, language)


@router.get("/{match_id}")
def read(match_id: MatchId, store: StoreOf, language: Language) -> TallyState:
    return TallyState.of(load_tally(store, match_id), language)


@router.post("/{match_id}/entries")
def add_entry(entry: Entry, change: Change) -> TallyState:
    return change(Action.ADD, entry)


@router.put("/{match_id}/entries/{entry_id}")
def correct_entry(entry_id: EntryId, entry: Entry, change: Change) -> TallyState:
    return change(Action.CORRECT, entry, entry_id)


@router.delete("/{match_id}/entries/{entry_id}")
def remove_entry(entry_id: EntryId, change: Change) -> TallyState:
    return change(Action.REMOVE, entry_id=entry_id)


@router.post("/{match_id}/undo")
def undo(change: Change) -> TallyState:
    """Take back the last entry, correction or removal that still stands."""
    return change(Action.UNDO)


@router.post("/{match_id}/preview")
def preview(
    match_id: MatchId,
    entry: Entry,
    store: StoreOf,
    language: Language,
    replacing: Annotated[int | None, Query(ge=1, le=10**9, description="An entry's id.")] = None,
) -> LogLine:
    """What an entry would be worth. Nothing is written."""
    return LogLine.of(preview_entry(store, match_id, entry.model_dump(), replacing), language)


@router.websocket("/{match_id}/live")
async def live(websocket: WebSocket, match_id: MatchId, store: StoreOf, language: Language) -> None:
    """Send the tally at once, and again after every change."""
    match = (await run_in_threadpool(load_tally, store, match_id)).match

    async def states() -> AsyncGenerator[str, None]:
        async with aclosing(follow_tally(store, match)) as changes:
            async for tally in changes:
                yield TallyState.of(tally, language).model_dump_json()

    await websocket.accept()
    await push(websocket, states())

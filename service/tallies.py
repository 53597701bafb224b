"""The routes of score keeping."""

from __future__ import annotations

from collections.abc import AsyncGenerator
from contextlib import aclosing
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Path, Query, Response, WebSocket
from starlette.concurrency import run_in_threadpool

from handscan.matches.tallies.book import follow_tally, load_tally
from handscan.scoring.tally.replay import Action
from handscan.service import tally_answers as answers
from handscan.service.common import IdempotencyKey, Language, MatchId, StoreOf
from handscan.service.live import push
from handscan.service.problems import documented
from handscan.service.tally_schemas import Entry, LogLine, NewTally, TallyState

router = APIRouter(
    prefix="/v1/tallies", tags=["Score keeping"], responses=documented(404, 408, 409, 413, 422, 503)
)

EntryId = Annotated[int, Path(ge=1, le=10**9, description="The `id` of a line of the log.")]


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
        tag: Annotated[
            str | None,
            Query(pattern="^[A-Za-z0-9_-]{16,64}$", description="A random name for this change."),
        ] = None,
    ) -> None:
        self._store, self._id, self._language = store, match_id, language
        self._how = {"key": key, "expect": expect, "tag": tag}

    def __call__(self, action: Action, **what: Any) -> TallyState:
        written = answers.write(self._store, self._id, action, self._language, **self._how, **what)
        return TallyState(**written)


Change = Annotated[_Change, Depends()]


@router.post("", status_code=201)
def begin(
    new: NewTally, store: StoreOf, language: Language, reply: Response, key: IdempotencyKey = None
) -> TallyState:
    """Begin a tally. Its page is `/tally/{id}`, and `/v1/tallies/{id}/live` is its WebSocket."""
    return _begun(answers.begin(store, new.model_dump(), language, key), reply)


@router.get("/{match_id}")
def read(match_id: MatchId, store: StoreOf, language: Language) -> TallyState:
    return TallyState(**answers.read(store, match_id, language))


@router.post("/{match_id}/entries")
def add_entry(entry: Entry, change: Change) -> TallyState:
    return change(Action.ADD, entry=entry.model_dump())


@router.put("/{match_id}/entries/{entry_id}")
def correct_entry(entry_id: EntryId, entry: Entry, change: Change) -> TallyState:
    return change(Action.CORRECT, entry=entry.model_dump(), entry_id=entry_id)


@router.delete("/{match_id}/entries/{entry_id}")
def remove_entry(entry_id: EntryId, change: Change) -> TallyState:
    return change(Action.REMOVE, entry_id=entry_id)


@router.post("/{match_id}/undo")
def undo(
    write: Change,
    change: Annotated[
        str | None, Query(max_length=64, description="Take back this change and no other.")
    ] = None,
) -> TallyState:
    """Take back the last entry, correction or removal that still stands.

    With `change`, nothing happens if that one no longer stands, and a later one gives 409.
    """
    return write(Action.UNDO, change=change)


@router.post("/{match_id}/rematch", status_code=201)
def rematch(match_id: MatchId, store: StoreOf, language: Language, reply: Response) -> TallyState:
    """The tally that follows a finished one, with its settings. All who ask get the same one."""
    return _begun(answers.rematch(store, match_id, language), reply)


@router.post("/{match_id}/preview")
def preview(
    match_id: MatchId,
    entry: Entry,
    store: StoreOf,
    language: Language,
    replacing: Annotated[int | None, Query(ge=1, le=10**9, description="An entry's id.")] = None,
) -> LogLine:
    """What an entry would be worth. Nothing is written."""
    return LogLine(**answers.preview(store, match_id, entry.model_dump(), language, replacing))


@router.websocket("/{match_id}/live")
async def live(websocket: WebSocket, match_id: MatchId, store: StoreOf, language: Language) -> None:
    """Send the tally at once, and again after every change."""
    match = (await run_in_threadpool(load_tally, store, match_id)).match

    async def states() -> AsyncGenerator[str, None]:
        async with aclosing(follow_tally(store, match)) as changes:
            async for tally in changes:
                yield TallyState(**answers.tally_json(tally, language)).model_dump_json()

    await websocket.accept()
    await push(websocket, states())


def _begun(tally: dict[str, Any], reply: Response) -> TallyState:
    reply.headers["Location"] = f"{router.prefix}/{tally['id']}"
    return TallyState(**tally)

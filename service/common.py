"""The parameters that several routes take."""

from __future__ import annotations

from typing import Annotated

from fastapi import Depends, Header, Path, Query
from starlette.requests import HTTPConnection

from handscan.matches.store import Store
from handscan.present.language import best_language


async def _store(connection: HTTPConnection) -> Store:
    store: Store = connection.app.state.store
    return store


async def _language(
    lang: Annotated[str, Query(description="The language of sentences: en, es or pt.")] = "en",
) -> str:
    return best_language([lang])


Language = Annotated[str, Depends(_language)]
StoreOf = Annotated[Store, Depends(_store)]
MatchId = Annotated[str, Path(description="The match's unguessable id.")]
IdempotencyKey = Annotated[
    str | None,
    Header(
        alias="Idempotency-Key",
        min_length=1,
        max_length=200,
        description="A random text. A request sent again with the same key is applied once.",
    ),
]

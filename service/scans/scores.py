"""The routes that score typed cards, and that list the games."""

from __future__ import annotations

from fastapi import APIRouter, Request
from fastapi.responses import JSONResponse
from pydantic import BaseModel, ConfigDict, Field

from handscan.api.score import answer
from handscan.scoring.cards import Family
from handscan.scoring.options import InputKind
from handscan.scoring.registry import ALIASES, GAMES, RULE_SETS
from handscan.service.problems import documented
from handscan.service.requests import json_body, takes_only

router = APIRouter(prefix="/v1", tags=["Scoring"], dependencies=[takes_only()])

_QUESTIONS = sorted({"parse", *(name for game in GAMES.values() for name in game.questions)})
_BATCH_LINE = {
    "type": "object",
    "required": ["game", "question", "input"],
    "properties": {
        "game": {"enum": [*GAMES, *ALIASES, "cards"]},
        "rules": {"enum": [*RULE_SETS, None], "description": "By default the first that fits."},
        "question": {"enum": _QUESTIONS, "description": "`/v1/games` lists each game's."},
        "input": {"type": "object", "description": "The question's fields; cards as typed."},
    },
}
_EXAMPLE = {"game": "truco", "question": "value", "input": {"hand": "7e 6e 1o"}}


class Answer(BaseModel):
    """The question's own fields, as `handscan score --batch` writes them."""

    model_config = ConfigDict(extra="allow")

    explanation: list[str]


class GameInput(BaseModel):
    name: str
    kind: InputKind
    repeated: bool
    required: bool
    choices: list[str]


class RuleSet(BaseModel):
    model_config = ConfigDict(extra="allow")

    name: str
    families: list[Family]
    players: list[int]
    copies: int
    inputs: list[GameInput] = Field(description="What `/v1/scan` takes besides the hand.")


class Game(BaseModel):
    name: str
    title: str
    rule_sets: list[RuleSet] = Field(description="The default comes first.")
    questions: list[str]


class Games(BaseModel):
    games: list[Game]


@router.post(
    "/score",
    response_model=Answer,
    responses=documented(408, 413, 422),
    openapi_extra={
        "requestBody": {
            "required": True,
            "content": {"application/json": {"schema": _BATCH_LINE, "example": _EXAMPLE}},
        }
    },
)
async def score(request: Request) -> JSONResponse:
    """Answer one line of `handscan score --batch`."""
    # Scoring checks the line itself, so that a refusal has the same cause as in a batch.
    return JSONResponse(answer(await json_body(request)).to_json())


@router.get("/games", responses=documented(422))
async def games() -> Games:
    """The games, with their rule sets and the questions that they answer."""
    return Games.model_validate({"games": [game.to_json() for game in GAMES.values()]})

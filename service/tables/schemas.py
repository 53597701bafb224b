"""The JSON of the table routes, as the API describes it."""

from __future__ import annotations

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

from handscan.api.requests.table_states import state_json
from handscan.matches.table import Table
from handscan.scoring.names import NAME_LENGTH

Options = dict[str, bool | int | str]
Count = Annotated[int, Field(ge=0)]


class _Request(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)


class NewTable(_Request):
    """There is no seed to give: whoever chose it would know every card."""

    game: str = Field(examples=["escova"])
    rules: str | None = Field(None, description="By default the game's first rule set.")
    players: int | None = Field(None, description="Seats in all; by default the fewest.")
    bots: Count = Field(0, description="How many of the seats, the last ones, the computer plays.")
    options: Options = Field({}, examples=[{"target": 11}])


class Naming(_Request):
    name: str | None = Field(None, description=f"Of up to {NAME_LENGTH} printable characters.")


class Sitting(Naming):
    seat: Count | None = Field(None, description="Any that no person has; by default an open one.")


class ComputerSeat(_Request):
    seat: Count


class TableMove(_Request):
    kind: str = Field(examples=["capture"])
    cards: list[str] = Field([], max_length=120, examples=[["7d", "3h", "5s"]])


class Moving(_Request):
    seat: Count
    step: Count = Field(description="The `step` of the view that the move answers.")
    move: TableMove


class TableSetup(BaseModel):
    game: str
    rules: str
    players: int
    options: Options


class TableSeat(BaseModel):
    name: str | None
    player: Literal["person", "computer"] | None = Field(description="Null while it is open.")


class TableZone(BaseModel):
    name: str
    seat: int | None
    layout: str = Field(examples=["row", "stack", "ladder"])
    cards: list[str]
    hidden: int = Field(description="How many more cards lie here face down.")


class TableFact(BaseModel):
    name: str
    seat: int | None
    value: int | str


class TableEvent(BaseModel):
    serial: int
    round: int
    kind: str
    seat: int | None
    cards: list[str]
    value: int | None


class TableView(BaseModel):
    """The match as one seat may see it."""

    setup: TableSetup
    family: str
    seat: int | None
    turn: int | None = Field(description="Null once the match is over.")
    step: int = Field(description="How many moves have been made.")
    round: int
    out: list[int]
    winners: list[int]
    zones: list[TableZone]
    facts: list[TableFact]
    moves: list[TableMove] = Field(description="The legal moves, if it is this seat's turn.")
    events: list[TableEvent]


class TableState(BaseModel):
    id: str = Field(description="People join at `/table/{id}`.")
    seq: int = Field(description="Grows with every change.")
    setup: TableSetup
    seats: list[TableSeat]
    seat: int | None = Field(description="The seat of the secret given; null for a spectator.")
    view: TableView | None = Field(description="Null until every seat is taken.")
    rematch: str | None = Field(description="The id of the table that follows this one.")

    @classmethod
    def of(cls, table: Table, secret: str | None) -> TableState:
        return cls(**state_json(table, secret))

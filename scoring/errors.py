"""The one error of scoring: input that the rules refuse, with its cause."""

from __future__ import annotations

from enum import StrEnum

from handscan.scoring.messages import Message

_QUOTED_LENGTH = 40


class Cause(StrEnum):
    """Why input was refused. The values are part of the JSON contract."""

    UNKNOWN_CARD = "unknown-card"
    WRONG_DECK = "wrong-deck"
    AMBIGUOUS_CARD = "ambiguous-card"
    CARD_NOT_IN_PLAY = "card-not-in-play"
    DUPLICATE_CARD = "duplicate-card"
    CARD_COUNT = "card-count"
    IMPOSSIBLE_TABLE = "impossible-table"
    BAD_MELD = "bad-meld"
    ILLEGAL_MOVE = "illegal-move"
    BAD_INPUT = "bad-input"


class Refusal(ValueError):
    """Input that has no answer. ``str`` gives the English; `message` can be translated."""

    def __init__(self, cause: Cause, message: Message) -> None:
        super().__init__(cause, message)
        self.cause = cause
        self.message = message

    def __str__(self) -> str:
        return str(self.message)

    def to_json(self) -> dict[str, str]:
        return {"error": self.cause.value, "message": str(self)}


def quoted(value: object) -> str:
    """A user's value made fit for a message: quoted, short, and free of control characters."""
    if isinstance(value, str):
        return repr(value if len(value) <= _QUOTED_LENGTH else value[:_QUOTED_LENGTH] + "…")
    import reprlib

    try:
        return reprlib.repr(value)
    except ValueError:  # an integer with more digits than Python agrees to print
        return "…"

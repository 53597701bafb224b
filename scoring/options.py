"""The one type of option, for scoring, tallies and play, and the options that games share."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Literal

from handscan.scoring.cards import FAMILIES, Family
from handscan.scoring.messages import Message, Messages
from handscan.scoring.results import Json

N_ = Messages("rules")

OptionValue = bool | int | str
Use = Literal["play", "tally"]

TARGETS = range(1, 1000)
"""The targets of a match that may be played to any."""


class InputKind(StrEnum):
    CARD = "card"
    CARDS = "cards"
    FLAG = "flag"
    NUMBER = "number"
    NUMBERS = "numbers"
    CHOICE = "choice"


@dataclass(frozen=True, slots=True)
class Input:
    """What a hand's value depends on, such as a table; or what a table agrees, such as a target."""

    name: str
    flag: str
    kind: InputKind
    label: Message
    help: Message
    repeated: bool = False
    required: bool = False
    choices: tuple[tuple[str, Message], ...] = ()
    asked_first: bool = False
    """Whether its lack is reported before any other fault."""
    default: OptionValue | None = None
    allowed: Sequence[int] = ()
    """What a number may be."""
    offered: tuple[int | None, ...] = ()
    """The numbers that a screen offers at one tap."""
    players: tuple[int, ...] = ()
    """The sizes of table that may choose it, if not all."""
    only: Use | None = None
    """For an option that a played match and a tally do not share."""
    needs: str | None = None
    """The input without which it means nothing, so that a screen asks for that one first."""

    @property
    def holds_cards(self) -> bool:
        return self.kind in (InputKind.CARD, InputKind.CARDS)

    def to_json(self) -> Json:
        return {
            "name": self.name,
            "kind": self.kind.value,
            "repeated": self.repeated,
            "required": self.required,
            "choices": [value for value, _label in self.choices],
        }


TABLE = Input(
    "table", "--table", InputKind.CARDS, N_("Table"), N_("The cards face up on the table.")
)
WHICH_TABLE = N_("Which cards are on the table?")
PILES = Input(
    "piles",
    "--pile",
    InputKind.CARDS,
    N_("Pile"),
    N_("Another player's captured cards, to compare piles."),
    repeated=True,
)


def target(
    usual: int | None,
    *others: int,
    fixed: bool = False,
    most: int = TARGETS[-1],
    only: Use | None = None,
) -> Input:
    """What wins a match. The `usual` None is a match without an end; `fixed` allows no third."""
    offered = sorted({usual, *others}, key=lambda each: each or 0)
    return Input(
        "target",
        "--target",
        InputKind.NUMBER,
        N_("Play to"),
        N_("The score that wins the match; by default the rule set's own."),
        default=usual,
        offered=tuple(offered),
        allowed=tuple(filter(None, offered)) if fixed else range(1, most + 1),
        only=only,
    )


def deck(*families: Family) -> Input:
    return Input(
        "family",
        "--family",
        InputKind.CHOICE,
        N_("Deck"),
        N_("The kind of deck; by default the rule set's usual one."),
        choices=tuple((family.value, FAMILIES[family].title) for family in families),
        default=families[0].value,
    )


WINS = target(None, 3, 5, only="tally")
"""For a game of one round, of which a tally counts the wins."""

LEVEL = Input(
    "level",
    "--level",
    InputKind.CHOICE,
    N_("The computer's level"),
    N_("How well the computer plays. Hints are always its best."),
    choices=(("strong", N_("Strong")), ("easy", N_("Easy"))),
    default="strong",
    only="play",
)
"""For a game whose `Play` has an `easy` player."""

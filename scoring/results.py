"""What every answer about a game has."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import Any

from handscan.scoring.cards import Card
from handscan.scoring.messages import Message

Json = dict[str, Any]


class Result(ABC):
    """The answer to a question about a game: an immutable record with its reasons."""

    __slots__ = ()

    @abstractmethod
    def to_json(self) -> Json:
        """The fields that the case file calls ``expected``."""

    @abstractmethod
    def explain(self) -> tuple[Message, ...]:
        """Lines that a player could check, the most telling one first."""


class HandResult(Result):
    """What a hand is worth: the answer to typed or photographed cards."""

    __slots__ = ()

    @abstractmethod
    def headline(self) -> Message:
        """The answer in a few words."""

    def tell(self) -> tuple[Message, ...]:
        """What a screen shows under the headline."""
        return self.explain()

    @property
    def waits_for(self) -> str | None:
        """The name of the input that the headline asks for, in place of giving an answer."""
        return None

    def details(self) -> Json:
        """Facts beyond those of `to_json`."""
        return {}


def codes(cards: Iterable[Card]) -> list[str]:
    """Cards as JSON has them."""
    return [str(card) for card in cards]

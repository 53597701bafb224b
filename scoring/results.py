"""What every answer about a game has."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from handscan.scoring.cards import Card
from handscan.scoring.messages import Message

Json = dict[str, Any]


class Seen(NamedTuple):
    """How photographed cards lie. `groups` are those that touch, as indices into the cards."""

    groups: Sequence[Sequence[int]]
    photos: Sequence[int] = ()
    """For each group, the number of its photo."""
    guesses: Sequence[Sequence[Card]] = ()
    """For each card, what else it may be, best first."""


class Part(NamedTuple):
    """Some of the main cards, by index, that count together: a meld, or what is left over."""

    cards: tuple[int, ...]
    label: Message
    sound: bool = True


class Doubt(NamedTuple):
    """Why the rules distrust a photo, and which of the main cards that concerns, by index."""

    message: Message
    cards: tuple[int, ...] = ()
    suspects: tuple[tuple[int, Card], ...] = ()
    """Cards that may be misread, each with the name that would settle the doubt."""

    def to_json(self) -> Json:
        suspects = [{"index": index, "card": str(card)} for index, card in self.suspects]
        return {"message": str(self.message), "cards": list(self.cards), "suspects": suspects}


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

    def summary(self) -> tuple[Message, ...]:
        """The least of that, which a plain scan prints."""
        return self.tell()

    def advised(self) -> tuple[Message, ...]:
        """The advice alone, its headline first."""
        return ()

    @property
    def waits_for(self) -> str | None:
        """The name of the input that the headline asks for, in place of giving an answer."""
        return None

    @property
    def has_value(self) -> bool:
        """False if nothing was scored. JSON then has no value, and `explain` says why."""
        return self.waits_for is None

    @property
    def parts(self) -> tuple[Part, ...]:
        return ()

    @property
    def doubts(self) -> tuple[Doubt, ...]:
        """Any makes a photo's score unsure. Typed cards are taken as they are."""
        return ()

    def details(self) -> Json:
        """Facts beyond those of `to_json`."""
        return {}


@dataclass(frozen=True, slots=True)
class NoValue(HandResult):
    """What is said in place of a value, for want of the input that it `needs` or of a game."""

    heading: Message
    reasons: tuple[Message, ...] = ()
    needs: str | None = None
    photo_doubts: tuple[Doubt, ...] = ()

    @property
    def doubts(self) -> tuple[Doubt, ...]:
        return self.photo_doubts

    @property
    def waits_for(self) -> str | None:
        return self.needs

    @property
    def has_value(self) -> bool:
        return False

    def to_json(self) -> Json:
        return {}

    def headline(self) -> Message:
        return self.heading

    def explain(self) -> tuple[Message, ...]:
        return self.reasons


def codes(cards: Iterable[Card]) -> list[str]:
    """Cards as JSON has them."""
    return [str(card) for card in cards]

"""What a game tells the rest of the program, so that no front end needs a branch for it."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from enum import StrEnum
from functools import cache, cached_property
from importlib import import_module
from types import MappingProxyType, ModuleType
from typing import TYPE_CHECKING, Any

from handscan.scoring.cards import Card, Family, full_deck
from handscan.scoring.messages import Message

if TYPE_CHECKING:
    from handscan.scoring.fields import Fields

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

    def details(self) -> Json:
        """Facts beyond those of `to_json`."""
        return {}


class InputKind(StrEnum):
    CARD = "card"
    CARDS = "cards"
    FLAG = "flag"
    NUMBERS = "numbers"
    CHOICE = "choice"


@dataclass(frozen=True, slots=True)
class Input:
    """Something that a hand's value depends on besides the hand: a table, a turned-up card."""

    name: str
    flag: str
    kind: InputKind
    label: Message
    help: Message
    repeated: bool = False
    required: bool = False
    choices: tuple[tuple[str, Message], ...] = ()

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


@dataclass(frozen=True, kw_only=True)
class RuleSet:
    """What every named rule set has. Each game's subclass adds its own switches."""

    name: str
    families: tuple[Family, ...]
    """The decks that it may be played with, the usual one first."""
    players: tuple[int, ...]
    hand_size: int
    """The size of a typical hand, for dealing a sample."""
    short_deck: bool = False
    """Whether the deck is cut down to forty cards."""
    copies: int = 1
    inputs: tuple[Input, ...] = ()

    def deck(self, family: Family | None = None) -> tuple[Card, ...]:
        """The cards in play, one copy of each."""
        family = family or self.families[0]
        return _forty_cards(family) if self.short_deck else full_deck(family)

    def plays(self, card: Card) -> bool:
        """Whether a card of one of its decks is in play."""
        return not card.is_joker and not (self.short_deck and card.rank in _LEFT_OUT[card.family])

    def to_json(self) -> Json:
        return {
            "name": self.name,
            "families": [family.value for family in self.families],
            "players": list(self.players),
            "copies": self.copies,
            "inputs": [one.to_json() for one in self.inputs],
        }


_LEFT_OUT = {Family.SPANISH: (8, 9), Family.FRENCH: (8, 9, 10)}


@cache
def _forty_cards(family: Family) -> tuple[Card, ...]:
    return tuple(card for card in full_deck(family) if card.rank not in _LEFT_OUT[family])


# The first argument is the game's own subclass of RuleSet.
Question = Callable[[Any, "Fields"], Result]


@dataclass(frozen=True, kw_only=True, eq=False)
class Game:
    """One entry of the registry.

    The module ``games/<name>/questions`` supplies its ``QUESTIONS`` and ``evaluate``.
    """

    name: str
    title: str
    value_name: Message
    """What the value of a hand is called: Envido, Captures."""
    rule_sets: tuple[RuleSet, ...]
    """The default comes first."""

    @cached_property
    def questions(self) -> Mapping[str, Question]:
        """What a batch may ask, by name."""
        return MappingProxyType(self._questions_module.QUESTIONS)

    def evaluate(self, rules: RuleSet, fields: Fields) -> HandResult:
        """The value of the field ``hand``, given the rule set's inputs."""
        value: HandResult = self._questions_module.evaluate(rules, fields)
        return value

    @cached_property
    def _questions_module(self) -> ModuleType:
        """Imported on first use, so that a command pays only for the game that it scores."""
        return import_module(f"handscan.scoring.games.{self.name}.questions")

    def to_json(self) -> Json:
        return {
            "name": self.name,
            "title": self.title,
            "rule_sets": [rules.to_json() for rules in self.rule_sets],
            "questions": list(self.questions),
        }


def codes(cards: Iterable[Card]) -> list[str]:
    """Cards as JSON has them."""
    return [str(card) for card in cards]

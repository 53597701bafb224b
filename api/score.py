"""`score`: the value of typed or recognised cards. Loads neither OpenCV nor numpy."""

from __future__ import annotations

import re
import typing
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, Any, Generic, Literal, overload

from handscan.present.language import translate
from handscan.scoring.cards import Card, Family
from handscan.scoring.errors import Cause, Refusal, quoted
from handscan.scoring.fields import Fields, ReadCards, not_turned_up
from handscan.scoring.game import Game, HandResult, InputKind, Json, Result, RuleSet, codes
from handscan.scoring.messages import Message, Messages, listed
from handscan.scoring.notation import (
    CardsLike,
    Spelling,
    family_named,
    in_family,
    one_or_many,
    only_family,
    spell,
)
from handscan.scoring.registry import GAMES, INPUTS, check_family, find_rules
from handscan.scoring.requests import ask

if TYPE_CHECKING:
    from typing_extensions import TypeVar

    from handscan.scoring.games.cinquillo.values import Plays
    from handscan.scoring.games.escova.piles import PilePoints
    from handscan.scoring.games.escova.values import Captures
    from handscan.scoring.games.pife.values import PifeValue
    from handscan.scoring.games.red7.values import Groups, Leaders, Moves
    from handscan.scoring.games.truco.values import TrucoValue

    V_co = TypeVar("V_co", bound=HandResult, covariant=True, default=HandResult)
else:  # before Python 3.13 only type checkers know of defaults
    V_co = typing.TypeVar("V_co", bound=HandResult, covariant=True)

N_ = Messages("rules")


@dataclass(frozen=True)
class Score(Generic[V_co]):
    """The value of some cards under one rule set. `value` has the game's own fields."""

    game: str
    rules: str
    family: Family
    cards: tuple[Card, ...]
    value: V_co

    def headline(self, language: str | None = None) -> str:
        """The answer in a few words: ``Envido 33``. Cards are given by their codes."""
        return _with_codes((self.value.headline(),), language)[0]

    def explanation(self, language: str | None = None) -> tuple[str, ...]:
        """Lines that a player could check, the most telling first: ``7e + 6e + 20 = 33``."""
        return _explained(self.value, language)

    def describe(self, language: str | None = None) -> tuple[str, ...]:
        """What a screen shows: the headline, then its reasons, with cards by name or suit sign."""
        lines = (self.value.headline(), *self.value.tell())
        return tuple(translate(line, language) for line in lines)

    def to_json(self) -> Json:
        """What ``handscan score --json`` prints. It is the same in every language."""
        return {
            "family": self.family.value,
            "cards": codes(self.cards),
            "game": self.game,
            "rules": self.rules,
            "value": self.value.to_json(),
            "details": self.value.details(),
            "explanation": list(self.explanation("en")),
        }


@dataclass(frozen=True, slots=True)
class Answer:
    """The answer to one line of a batch."""

    result: Result

    def explanation(self, language: str | None = None) -> tuple[str, ...]:
        return _explained(self.result, language)

    def to_json(self) -> Json:
        return {**self.result.to_json(), "explanation": list(self.explanation("en"))}


def answer(request: object) -> Answer:
    """Answer ``{"game", "rules", "question", "input"}``. Any other value raises `Refusal`."""
    return Answer(ask(request))


@overload
def score(cards: CardsLike, *, game: Literal["truco"], **options: Any) -> Score[TrucoValue]: ...
@overload
def score(cards: CardsLike, *, game: Literal["cinquillo"], **options: Any) -> Score[Plays]: ...
@overload
def score(cards: CardsLike, *, game: Literal["pife"], **options: Any) -> Score[PifeValue]: ...
@overload
def score(
    cards: CardsLike | None = None, *, game: Literal["escova", "escoba"], **options: Any
) -> Score[Captures | PilePoints]: ...
@overload
def score(
    cards: CardsLike | None = None, *, game: Literal["red7"], **options: Any
) -> Score[Moves | Leaders | Groups]: ...
@overload
def score(
    cards: CardsLike | None = None,
    *,
    game: str | None = None,
    rules: str | None = None,
    family: Family | str | None = None,
    **inputs: Any,
) -> Score[HandResult]: ...
def score(
    cards: CardsLike | None = None,
    *,
    game: str | None = None,
    rules: str | None = None,
    family: Family | str | None = None,
    **inputs: Any,
) -> Score[HandResult]:
    """The value of a hand.

    >>> score("7 de espadas, 6e, 1o").explanation("en")[0]
    '7e + 6e + 20 = 33'

    Args:
        cards: the hand, as typed text or as cards.
        game: by default that of `rules`, or else Truco for Spanish cards, Pife for French
            ones and Red7 for its own.
        rules: a rule set of the game; by default its first that fits the cards and any
            card that is turned up.
        family: the deck, where neither the game nor the cards settle it.
        inputs: what the rule set takes besides the hand: ``muestra``, ``no_flor``, ``table``,
            ``piles``, ``sweeps``, ``sevens``, ``vira``, ``palettes``, ``rule``. None, False and
            an empty list of piles mean "not given"; ``table=""`` is an empty table.

    Raises:
        Refusal: with a `cause` and a message that names the card or value.
    """
    values = _given(inputs)
    deck = in_use = None if family is None else family_named(family)
    if game is not None or rules is not None:
        usual = find_rules(game, rules, family, given=values)[1]
        _check_first(usual, values)
        in_use = deck or usual.families[0]
    zones = {} if cards is None else {"hand": [spell(cards, in_use)]}
    for name, value in values.items():
        if INPUTS[name].holds_cards:
            typed = value if INPUTS[name].repeated else (value,)
            zones[name] = [spell(one, in_use) for one in typed]
    spellings = [one for lists in zones.values() for zone in lists for one in zone]

    if deck is None and game is None and rules is None:
        deck = only_family(spellings)
    choose = partial(find_rules, game, rules, given=values, held=len(zones.get("hand", [()])[0]))
    found, rule_set = choose(deck)
    if deck is None:
        deck = _likeliest_deck(choose, rule_set, spellings)
        found, rule_set = choose(deck)
    check_family(found, rule_set, deck)
    _check_first(rule_set, values)
    _check_inputs(values, rule_set)
    if cards is None and not any(INPUTS[name].repeated for name in values):
        raise Refusal(Cause.CARD_COUNT, N_("No cards were given."))

    for name, lists in zones.items():
        read = [ReadCards(in_family(zone, deck)) for zone in lists]
        values[name] = read if name in INPUTS and INPUTS[name].repeated else read[0]
    value = found.evaluate(rule_set, Fields(values, rule_set, deck))
    return Score(found.name, rule_set.name, deck, tuple(values.get("hand", ())), value)


def _explained(result: Result, language: str | None) -> tuple[str, ...]:
    return _with_codes(result.explain(), language)


def _with_codes(lines: Iterable[Message], language: str | None) -> tuple[str, ...]:
    if language == "en":
        return tuple(map(str, lines))
    return tuple(translate(line, language, show_card=str) for line in lines)


def _given(inputs: Mapping[str, Any]) -> dict[str, Any]:
    """The inputs that were really given, the repeated ones as lists."""
    given = {}
    for name, value in inputs.items():
        if name not in INPUTS:
            message = N_(
                "No game takes {name}; choose from {choices}.",
                name=quoted(name),
                choices=listed(INPUTS),
            )
            raise Refusal(Cause.BAD_INPUT, message)
        if value is None or value is False:
            continue
        if INPUTS[name].kind == InputKind.NUMBERS and isinstance(value, str):
            words = re.findall(r"[^\s,;]+", value)
            value = [int(word) if re.fullmatch("[0-9]{1,9}", word) else word for word in words]
        if INPUTS[name].repeated or INPUTS[name].kind == InputKind.NUMBERS:
            value = list(one_or_many(value))
            if not value:
                continue
            if all(isinstance(item, Card) for item in value):  # one pile, not one for each card
                value = [value]
        given[name] = value
    return given


def _likeliest_deck(
    choose: Callable[[Family], tuple[Game, RuleSet]], usual: RuleSet, spellings: list[Spelling]
) -> Family:
    """Of the decks that have a rule set, the one that reads most cards; the usual one if equal."""
    for deck in usual.families:
        if all(one.points_to(deck) for one in spellings):
            return deck
    decks = (deck for deck in (*usual.families, *Family) if deck in choose(deck)[1].families)
    return max(decks, key=lambda deck: sum(deck in one.readings for one in spellings))


def _check_first(rules: RuleSet, given: Collection[str]) -> None:
    for one in rules.lacking(given):
        if one.asked_first:
            raise not_turned_up(rules, one.name)


def _check_inputs(given: Iterable[str], rules: RuleSet) -> None:
    for name in given:
        if not rules.takes(name):
            takers = (
                game.heading(one)
                for game in GAMES.values()
                for one in game.rule_sets
                if one.takes(name)
            )
            message = N_(
                "The rule set {rules} takes no {name}; that is for {takers}.",
                rules=rules.cited,
                name=N_("“{title}”", title=INPUTS[name].label),
                takers=listed(takers),
            )
            raise Refusal(Cause.BAD_INPUT, message)

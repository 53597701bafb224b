"""`score`: the value of typed or recognised cards. Loads neither OpenCV nor numpy."""

from __future__ import annotations

import typing
from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Generic, Literal, overload

from handscan.present.language import translate
from handscan.scoring.cards import Card, Family
from handscan.scoring.messages import Message
from handscan.scoring.notation import CardsLike
from handscan.scoring.results import HandResult, Json, Result, codes
from handscan.scoring.valuation import value_cards

if TYPE_CHECKING:
    from typing_extensions import TypeVar

    from handscan.scoring.games.brisca.values import DealPoints
    from handscan.scoring.games.buraco.values import BuracoPoints
    from handscan.scoring.games.chinchon.values import ChinchonValue
    from handscan.scoring.games.cinquillo.values import Plays
    from handscan.scoring.games.escova.piles import PilePoints
    from handscan.scoring.games.escova.values import Captures
    from handscan.scoring.games.pife.values import PifeValue
    from handscan.scoring.games.red7.values import Groups, Leaders, Moves
    from handscan.scoring.games.truco.values import TrucoValue
    from handscan.scoring.games.tute.values import TutePoints

    V_co = TypeVar("V_co", bound=HandResult, covariant=True, default=HandResult)
else:  # before Python 3.13 only type checkers know of defaults
    V_co = typing.TypeVar("V_co", bound=HandResult, covariant=True)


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

    def describe(self, language: str | None = None, *, brief: bool = False) -> tuple[str, ...]:
        """What a screen shows: the headline, then its reasons, with cards by name or suit sign.

        A `brief` one has only the sum, and any advice that was asked for.
        """
        lines = (self.value.headline(), *(self.value.summary() if brief else self.value.tell()))
        return tuple(translate(line, language) for line in lines)

    def to_json(self) -> Json:
        """What ``handscan score --json`` prints. It is the same in every language."""
        return {
            "family": self.family.value,
            "cards": codes(self.cards),
            "game": self.game,
            "rules": self.rules,
            "value": self.value.to_json() if self.value.has_value else None,
            "waits_for": self.value.waits_for,
            "details": self.value.details() if self.value.has_value else {},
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
    from handscan.scoring.requests import ask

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
    cards: CardsLike | None = None, *, game: Literal["brisca"], **options: Any
) -> Score[DealPoints]: ...
@overload
def score(
    cards: CardsLike | None = None, *, game: Literal["buraco"], **options: Any
) -> Score[BuracoPoints]: ...
@overload
def score(
    cards: CardsLike, *, game: Literal["chinchon"], **options: Any
) -> Score[ChinchonValue]: ...
@overload
def score(
    cards: CardsLike | None = None, *, game: Literal["tute", "guinote"], **options: Any
) -> Score[TutePoints]: ...
@overload
def score(
    cards: CardsLike | None = None,
    *,
    game: str | None = None,
    rules: str | None = None,
    family: Family | str | None = None,
    language: str | None = None,
    **inputs: Any,
) -> Score[HandResult]: ...
def score(
    cards: CardsLike | None = None,
    *,
    game: str | None = None,
    rules: str | None = None,
    family: Family | str | None = None,
    language: str | None = None,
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
        language: that of a person who typed the cards. In Spanish and Portuguese a ``c`` that
            may be copas or clubs is then refused, where that changes the answer.
        inputs: what the rule set takes besides the hand, such as ``muestra`` or ``table``. None,
            False and an empty list of piles mean "not given"; ``table=""`` is an empty table.

    Raises:
        Refusal: with a `cause` and a message that names the card or value.
    """
    valued = value_cards(
        cards, game=game, rules=rules, family=family, inputs=inputs, language=language
    )
    return Score(*valued)


def _explained(result: Result, language: str | None) -> tuple[str, ...]:
    return _with_codes(result.explain(), language)


def _with_codes(lines: Iterable[Message], language: str | None) -> tuple[str, ...]:
    if language == "en":
        return tuple(map(str, lines))
    return tuple(translate(line, language, show_card=str) for line in lines)

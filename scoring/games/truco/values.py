"""The value of a Truco hand, and who wins a showdown or the tricks."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Literal

from handscan.scoring.cards import Card
from handscan.scoring.games.truco.odds import Odds, envido_odds
from handscan.scoring.games.truco.ranks import nickname, place
from handscan.scoring.games.truco.rules import (
    SUIT_BONUS,
    Rules,
    TrickResult,
    Worth,
    envido_cards,
    flor_cards,
    is_flor,
    total,
    worths,
)
from handscan.scoring.messages import Message, Messages, listed
from handscan.scoring.results import HandResult, Json, Result

N_ = Messages("rules")

_FACE_DOWN = N_("a card face down")
SIDES = (N_("the mano's side"), N_("the pie's side"))


class Counsel(Result):
    """What `advice.py` adds to a value."""

    __slots__ = ()

    @abstractmethod
    def headline(self) -> Message | None:
        """The move, if there is one to make."""

    @abstractmethod
    def summary(self) -> tuple[Message, ...]:
        """The chief lines of `explain`."""


@dataclass(frozen=True, slots=True)
class TrucoValue(HandResult):
    """The envido, the flor and the strengths of three cards."""

    hand: tuple[Card, ...]
    envido: int | None
    flor: int | None
    strengths: tuple[int, ...]
    muestra: Card | None
    rules: Rules = field(repr=False)
    with_flor: bool = field(repr=False)
    advice: Counsel | None = field(default=None, kw_only=True, repr=False)

    @property
    def value(self) -> int:
        """The flor if there is one, otherwise the envido."""
        value = self.envido if self.flor is None else self.flor
        assert value is not None
        return value

    @property
    def odds(self) -> Odds | None:
        """The envido's chances against one unknown hand, enumerated on first use."""
        if self.envido is None:
            return None
        with_flores = self.rules.flor_has_envido or not self.with_flor
        return envido_odds(self.envido, frozenset(self.hand), self.muestra, with_flores=with_flores)

    def to_json(self) -> Json:
        return {
            "envido": self.envido,
            "flor": self.flor,
            "value": self.value,
            "strengths": list(self.strengths),
        }

    def details(self) -> Json:
        advice = {"advice": self.advice.to_json()} if self.advice else {}
        return {"odds": self.odds and self.odds.to_json(), **advice}

    def headline(self) -> Message:
        move = self.advice and self.advice.headline()
        return listed((self._worth(), move), " · ") if move else self._worth()

    def _worth(self) -> Message:
        if self.flor is None:
            return N_("Envido {points}", points=self.envido)
        return N_("Flor {points}", points=self.flor)

    def explain(self) -> tuple[Message, ...]:
        return (*(self.advice.explain() if self.advice else ()), *self._explain_worth())

    def summary(self) -> tuple[Message, ...]:
        return (*(self.advice.summary() if self.advice else ()), *self._sum_up())

    def advised(self) -> tuple[Message, ...]:
        if self.advice is None:
            return ()
        return (*filter(None, [self.advice.headline()]), *self.advice.explain())

    def _sum_up(self) -> tuple[Message, ...]:
        return (self.sum(flor=self.flor is not None),)

    def _explain_worth(self) -> tuple[Message, ...]:
        odds = self.odds.explain() if self.odds else ()
        return (*self._explain_sums(), *odds, *self.explain_ranks())

    def explain_points(self) -> tuple[Message, ...]:
        """The explanation without the odds."""
        return (*self._explain_sums(), *self.explain_ranks())

    def _explain_sums(self) -> tuple[Message, ...]:
        hand = self._sorted()
        counted = self._counted(flor=self.flor is not None)
        lines = [_sum_of_cards(counted)]
        if len(counted) > 1:
            terms = listed([*(card.points for card in counted), SUIT_BONUS], " + ")
            lines.append(N_("In points: {terms} = {total}", terms=terms, total=self.value))
        if self.flor is not None and len(counted) < len(hand):
            lines.append(
                N_(
                    "All three would make {total}, over {cap}, so the best two count",
                    total=total(hand),
                    cap=self.rules.flor_cap,
                )
            )
        if self.flor is not None and self.envido is not None:
            lines.append(N_("Envido, if the flor is not sung: {sum}", sum=self.sum(flor=False)))
        if piezas := tuple(card.card for card in hand if card.is_pieza):
            lines.append(
                N_("Piezas with muestra {muestra}: {cards}", muestra=self.muestra, cards=piezas)
            )
        return tuple(lines)

    def explain_ranks(self) -> tuple[Message, ...]:
        """A line for each card, the strongest first."""
        return tuple(_place(card, self.muestra) for card in self._strongest_first())

    def _strongest_first(self) -> list[Card]:
        held = sorted(zip(self.strengths, self.hand, strict=True), reverse=True)
        return [card for _strength, card in held]

    def sum(self, *, flor: bool) -> Message:
        """The flor or the envido, spelled out."""
        return _sum_of_cards(self._counted(flor=flor))

    def _counted(self, *, flor: bool) -> tuple[Worth, ...]:
        hand = self._sorted()
        return flor_cards(hand, self.rules) if flor else envido_cards(*hand)

    def _sorted(self) -> tuple[Worth, ...]:
        return tuple(sorted((worths(self.muestra)[card] for card in self.hand), reverse=True))


def hand_value(
    hand: Sequence[Card], rules: Rules, muestra: Card | None = None, *, with_flor: bool = True
) -> TrucoValue:
    """The value of three different cards in play."""
    table = worths(muestra)
    held = [table[card] for card in hand]
    strengths = (held[0].strength, held[1].strength, held[2].strength)
    held.sort(reverse=True)
    flor = total(flor_cards(tuple(held), rules)) if with_flor and is_flor(*held) else None
    envido = total(envido_cards(*held)) if flor is None or rules.flor_has_envido else None
    return TrucoValue(tuple(hand), envido, flor, strengths, muestra, rules, with_flor)


def _sum_of_cards(cards: Sequence[Worth]) -> Message:
    if len(cards) == 1:
        return N_("{card} = {total} (no two of one suit)", card=cards[0].card, total=total(cards))
    terms = listed([*(card.card for card in cards), SUIT_BONUS], " + ")
    return listed((terms, total(cards)), " = ")


@cache
def _place(card: Card, muestra: Card | None) -> Message:
    return place(card, nickname(worths(muestra)[card]), worths(muestra))


@dataclass(frozen=True, slots=True)
class Points(Result):
    """A hand's value alone, for callers who ask often and have no use for the odds."""

    hand: TrucoValue

    def to_json(self) -> Json:
        return self.hand.to_json()

    def explain(self) -> tuple[Message, ...]:
        return self.hand.explain_points()


@dataclass(frozen=True, slots=True)
class Showdown(Result):
    """Who has the best envido or flor. Equal ones go to the lowest seat."""

    hands: tuple[TrucoValue, ...]
    flor: bool

    @property
    def values(self) -> dict[int, int]:
        """By seat, for those who have one."""
        values = (hand.flor if self.flor else hand.envido for hand in self.hands)
        return {seat: value for seat, value in enumerate(values) if value is not None}

    @property
    def seat(self) -> int | None:
        values = self.values
        return max(values, key=values.__getitem__, default=None)

    def to_json(self) -> Json:
        return {"seat": self.seat, "value": max(self.values.values(), default=None)}

    def explain(self) -> tuple[Message, ...]:
        values, seat = self.values, self.seat
        if seat is None:
            return (N_("Nobody has flor") if self.flor else N_("Nobody has an envido"),)
        lines = [N_("Player {player} wins with {points}", player=seat + 1, points=values[seat])]
        if list(values.values()).count(values[seat]) > 1:
            lines.append(N_("A tie goes to the mano, or to the player nearest after"))
        lines += (
            N_("Player {player}: {sum}", player=one + 1, sum=self.hands[one].sum(flor=self.flor))
            for one in values
        )
        return tuple(lines)


@dataclass(frozen=True, slots=True)
class Tricks(Result):
    """The side that took each trick, and the hand."""

    tricks: tuple[tuple[Worth, ...], ...]
    results: tuple[TrickResult, ...]
    winner: int | Literal["nobody"] | None

    def to_json(self) -> Json:
        return {"results": list(self.results), "winner": self.winner}

    def explain(self) -> tuple[Message, ...]:
        if self.winner is None:
            lines = [N_("The hand is not decided yet")]
        elif self.winner == "nobody":
            lines = [N_("Three tied tricks: nobody scores")]
        else:
            lines = [N_("The hand goes to {side}", side=SIDES[self.winner])]
        for number, (trick, result) in enumerate(zip(self.tricks, self.results, strict=True), 1):
            lines.append(
                N_(
                    "Trick {number}: {cards}: {taker}",
                    number=number,
                    cards=listed(card.card if card.strength else _FACE_DOWN for card in trick),
                    taker=result if result == "parda" else SIDES[result],
                )
            )
        return tuple(lines)

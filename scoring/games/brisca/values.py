"""The points of Brisca's piles, and who takes a trick."""

from __future__ import annotations

from dataclasses import dataclass

from handscan.scoring.cards import Card
from handscan.scoring.games.brisca.rules import ALL_POINTS, HALF, HELD, POINTS, deal_winner, points
from handscan.scoring.messages import Message, Messages, listed
from handscan.scoring.results import HandResult, Json, Result

N_ = Messages("rules")


@dataclass(frozen=True, slots=True)
class DealPoints(HandResult):
    """The points of one pile or two. A single pile's opponent, who has the rest, is pile 1."""

    piles: tuple[tuple[Card, ...], ...]

    @property
    def points(self) -> tuple[int, ...]:
        return tuple(map(points, self.piles))

    @property
    def winner(self) -> int | None:
        return deal_winner(self.points if self.piles[1:] else (*self.points, self._elsewhere))

    @property
    def _elsewhere(self) -> int:
        return ALL_POINTS - sum(self.points)

    def to_json(self) -> Json:
        return {"points": list(self.points), "winner": self.winner}

    def headline(self) -> Message:
        if self.piles[1:]:
            return N_("Points: {points}", points=listed(self.points, " – "))
        own = N_.plural("{n} point", "{n} points", self.points[0])
        if len(self.piles[0]) <= HELD:  # a hand, which neither wins nor loses
            return N_("{points} in these cards", points=own)
        if self.winner is None:
            return N_("{points}: a tie", points=own)
        return (
            N_("{points}: loses", points=own) if self.winner else N_("{points}: wins", points=own)
        )

    def explain(self) -> tuple[Message, ...]:
        lines = [
            N_("Pile {number}: {terms} = {total}", number=number, terms=terms, total=points(pile))
            if (terms := _terms(pile))
            else N_("Pile {number}: no points", number=number)
            for number, pile in enumerate(self.piles, 1)
        ]
        rest = self._elsewhere
        if not self.piles[1:]:
            line = N_(
                "The other cards have {points}; more than {half} wins the deal",
                points=rest,
                half=HALF,
            )
            return (*lines, line)
        if self.winner is not None:
            lines.insert(0, N_("Pile {number} wins", number=self.winner + 1))
        if rest:
            lines.append(
                N_("In neither pile: {points} of the {total} points", points=rest, total=ALL_POINTS)
            )
        return tuple(lines)


@dataclass(frozen=True, slots=True)
class Trick(Result):
    cards: tuple[Card, ...]
    winner: int

    def to_json(self) -> Json:
        return {"winner": self.winner, "points": points(self.cards)}

    def explain(self) -> tuple[Message, ...]:
        sum_ = listed(filter(None, (_terms(self.cards), str(points(self.cards)))), " = ")
        return (N_("{cards} takes the trick: {sum}", cards=self.cards[self.winner], sum=sum_),)


def _terms(cards: tuple[Card, ...]) -> Message | None:
    """The cards that count, the richest first."""
    counted = sorted((-POINTS[card.rank], card) for card in cards if POINTS[card.rank])
    terms = [N_("{points} ({why})", points=-less, why=card) for less, card in counted]
    return listed(terms, " + ") if terms else None

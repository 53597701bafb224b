"""The points of Brisca's piles, and who wins the deal."""

from __future__ import annotations

from dataclasses import dataclass

from handscan.scoring.cards import Card
from handscan.scoring.games.brisca.rules import HALF, HELD, RULES, deal_winner
from handscan.scoring.messages import Message, Messages, listed
from handscan.scoring.results import Doubt, HandResult, Json
from handscan.scoring.tricks.rules import ALL_POINTS
from handscan.scoring.tricks.values import card_terms, odd_piles, pile_line

N_ = Messages("rules")


@dataclass(frozen=True, slots=True)
class DealPoints(HandResult):
    """The points of one pile or two. A single pile's opponent, who has the rest, is pile 1."""

    piles: tuple[tuple[Card, ...], ...]

    @property
    def points(self) -> tuple[int, ...]:
        return tuple(map(RULES.points, self.piles))

    @property
    def winner(self) -> int | None:
        return deal_winner(self.points if self.piles[1:] else (*self.points, self._elsewhere))

    @property
    def _elsewhere(self) -> int:
        return ALL_POINTS - sum(self.points)

    @property
    def doubts(self) -> tuple[Doubt, ...]:
        is_a_hand = not self.piles[1:] and len(self.piles[0]) <= HELD
        return () if is_a_hand else odd_piles(self.piles)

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
            pile_line(number, card_terms(RULES, pile), RULES.points(pile))
            for number, pile in enumerate(self.piles)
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

"""The points of a deal of Tute or Guiñote."""

from __future__ import annotations

from dataclasses import dataclass, field

from handscan.scoring.cards import Card
from handscan.scoring.games.tute.rules import deal_winner
from handscan.scoring.messages import Message, Messages, listed
from handscan.scoring.results import Doubt, HandResult, Json
from handscan.scoring.tricks.rules import ALL_POINTS, TrickRules
from handscan.scoring.tricks.values import card_terms, odd_piles, pile_line, term

N_ = Messages("rules")


@dataclass(frozen=True, slots=True)
class TutePoints(HandResult):
    """Both sides' points. Beside a single pile, the other side has the rest of the deck."""

    rules: TrickRules = field(repr=False)
    piles: tuple[tuple[Card, ...], ...]
    last: int
    cantes: tuple[tuple[int, ...], ...]

    @property
    def in_cards(self) -> tuple[int, int]:
        own, *other = map(self.rules.points, self.piles)
        return own, other[0] if other else ALL_POINTS - own

    @property
    def points(self) -> tuple[int, ...]:
        return tuple(
            in_cards + sum(self.cantes[side]) + self.rules.last_trick * (side == self.last)
            for side, in_cards in enumerate(self.in_cards)
        )

    @property
    def winner(self) -> int:
        return deal_winner(self.points, self.last)

    @property
    def doubts(self) -> tuple[Doubt, ...]:
        return odd_piles(self.piles)

    def to_json(self) -> Json:
        return {"points": list(self.points), "winner": self.winner}

    def details(self) -> Json:
        cantes = [list(sung) for sung in self.cantes]
        return {"cards": list(self.in_cards), "last": self.last, "cantes": cantes}

    def headline(self) -> Message:
        points = listed(self.points, " – ")
        if self.piles[1:]:
            return N_("{points}: pile {number} wins", points=points, number=self.winner + 1)
        if self.winner:
            return N_("{points}: loses", points=points)
        return N_("{points}: wins", points=points)

    def explain(self) -> tuple[Message, ...]:
        lines = [pile_line(side, self._terms(side), self.points[side]) for side in (0, 1)]
        if self.points[0] == self.points[1]:
            lines.append(N_("A tie goes to the side with the last trick"))
        if rest := ALL_POINTS - sum(self.in_cards):
            lines.append(
                N_("In neither pile: {points} of the {total} points", points=rest, total=ALL_POINTS)
            )
        return tuple(lines)

    def _terms(self, side: int) -> list[Message]:
        if side < len(self.piles):
            terms = card_terms(self.rules, self.piles[side])
        else:
            terms = [term(self.in_cards[side], N_("the other cards"))]
        terms += [term(cante, N_("cante")) for cante in self.cantes[side]]
        return terms + [term(self.rules.last_trick, N_("last trick"))] * (side == self.last)

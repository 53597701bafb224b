"""The value of a hand of Chinchón."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from operator import itemgetter

from handscan.scoring.cards import Card
from handscan.scoring.games.chinchon.melds import Melding, meldings
from handscan.scoring.games.chinchon.rules import HELD, MOST_TO_CLOSE, Rules
from handscan.scoring.messages import Message, Messages, listed
from handscan.scoring.results import HandResult, Json, Part, codes

N_ = Messages("rules")


@dataclass(frozen=True, slots=True)
class ChinchonValue(HandResult):
    """The melds that leave the fewest points, and whether the hand closes."""

    rules: Rules = field(repr=False)
    hand: tuple[Card, ...]
    best: Melding = field(repr=False)
    closing: Melding | None = field(repr=False)
    """The best that closes. It may leave more points: one 5 in place of two aces."""

    @classmethod
    def of(cls, hand: Sequence[Card], rules: Rules) -> ChinchonValue:
        ways = sorted(meldings(hand, rules), key=itemgetter(0, 1, 2))
        closing = (way for way in ways if way.count_left <= 1 and way.points <= MOST_TO_CLOSE)
        return cls(rules, tuple(hand), ways[0], next(closing, None) if len(hand) == HELD else None)

    @property
    def points(self) -> int:
        return self.best.points

    @property
    def closes(self) -> bool:
        return self.closing is not None

    @property
    def bonus(self) -> str | None:
        if self.left or len(self.hand) < HELD:
            return None
        one_run = len(self.melds) == 1 and not any(card.is_joker for card in self.hand)
        return "chinchon" if one_run else "menos-diez"

    @property
    def melds(self) -> tuple[tuple[Card, ...], ...]:
        return tuple(map(self._cards, self.best.melds))

    @property
    def left(self) -> tuple[Card, ...]:
        return self._cards(self.best.left)

    @property
    def parts(self) -> tuple[Part, ...]:
        melds = tuple(Part(meld, N_("meld")) for meld in self.best.melds)
        left = Part(self.best.left, N_("left over: {points}", points=self.points))
        return (*melds, left) if self.left else melds

    def to_json(self) -> Json:
        return {"points": self.points, "closes": self.closes, "bonus": self.bonus}

    def details(self) -> Json:
        return {"melds": [codes(meld) for meld in self.melds], "left": codes(self.left)}

    def headline(self) -> Message:
        if self.bonus:
            wins = self.bonus == "chinchon"
            return N_("Chinchón: wins the match") if wins else N_("Menos diez: closes with −10")
        points = N_.plural("{n} point", "{n} points", self.points)
        return N_("{points}: can close", points=points) if self.closing == self.best else points

    def explain(self) -> tuple[Message, ...]:
        lines = [N_("Meld: {cards}", cards=meld) for meld in self.melds]
        if self.left:
            terms = [
                N_("{points} ({why})", points=self.rules.points(card), why=card)
                for card in self.left
            ]
            sum_ = listed(terms, " + ")
            lines.append(N_("Left over: {terms} = {total}", terms=sum_, total=self.points))
        if self.closing and self.closing != self.best:
            melds = listed(map(self._cards, self.closing.melds), " + ")
            left = self._cards(self.closing.left)
            lines.append(N_("Can close with {melds}, leaving {card}", melds=melds, card=left))
        return tuple(lines)

    def _cards(self, indices: Sequence[int]) -> tuple[Card, ...]:
        """In order, with a joker last."""
        cards = (self.hand[index] for index in indices)
        return tuple(sorted(cards, key=lambda card: card.is_joker))

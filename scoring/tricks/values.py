"""A trick's winner, and the cards of a pile as a sum."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from handscan.scoring.cards import Card
from handscan.scoring.messages import Message, Messages, listed
from handscan.scoring.results import Doubt, Json, Result
from handscan.scoring.tricks.rules import TrickRules

N_ = Messages("rules")


@dataclass(frozen=True, slots=True)
class TrickValue(Result):
    rules: TrickRules
    cards: tuple[Card, ...]
    winner: int

    def to_json(self) -> Json:
        return {"winner": self.winner, "points": self.rules.points(self.cards)}

    def explain(self) -> tuple[Message, ...]:
        terms, total = card_terms(self.rules, self.cards), self.rules.points(self.cards)
        sum_ = listed((listed(terms, " + "), total) if terms else (total,), " = ")
        return (N_("{cards} takes the trick: {sum}", cards=self.cards[self.winner], sum=sum_),)


def term(points: int, why: object) -> Message:
    return N_("{points} ({why})", points=points, why=why)


def card_terms(rules: TrickRules, cards: Sequence[Card]) -> list[Message]:
    """The cards that count, the richest first."""
    counted = sorted((-rules.worth(card), card) for card in cards if rules.worth(card))
    return [term(-less, card) for less, card in counted]


def pile_line(pile: int, terms: Sequence[Message], total: int) -> Message:
    if not terms:
        return N_("Pile {number}: no points", number=pile + 1)
    sum_ = listed(terms, " + ")
    return N_("Pile {number}: {terms} = {total}", number=pile + 1, terms=sum_, total=total)


def odd_piles(piles: Sequence[Sequence[Card]]) -> tuple[Doubt, ...]:
    """Tricks have two cards or four, so a pile of an odd number lacks one."""
    return tuple(
        Doubt(
            N_.plural(
                "Pile {number} has {n} card, but tricks make an even number: one is missing",
                "Pile {number} has {n} cards, but tricks make an even number: one is missing",
                len(pile),
                number=number,
            )
        )
        for number, pile in enumerate(piles, 1)
        if len(pile) % 2
    )

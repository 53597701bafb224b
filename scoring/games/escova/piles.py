"""The points of captured piles, category by category."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from handscan.scoring.cards import Card, Family
from handscan.scoring.counting import sole_best
from handscan.scoring.games.escova.rules import ALL_COINS, Rules, is_coin, setenta
from handscan.scoring.messages import Message, Messages, listed
from handscan.scoring.results import HandResult, Json

N_ = Messages("rules")

_LABELS = {
    "cards": N_("most cards"),
    "coins": N_("most coins"),
    "seven": N_("seven of coins"),
    "setenta": N_("setenta"),
    "sevens": N_("most sevens"),
}


class Category(NamedTuple):
    """One contest between the piles: what each has, who wins it, and for how many points."""

    name: str
    amounts: tuple[int, ...]
    winner: int | None
    points: int


@dataclass(frozen=True, slots=True)
class PilePoints(HandResult):
    """The points of a round. A single pile's opponent, who holds all other cards, is pile 1."""

    piles: tuple[tuple[Card, ...], ...]
    """Those given, then that opponent's if there is one."""
    sweeps: tuple[int, ...]
    """One number for each pile given."""
    categories: tuple[Category, ...]
    own_words: tuple[tuple[str, str], ...] = ()

    @property
    def points(self) -> tuple[int, ...]:
        return tuple(
            sweeps + sum(one.points for one in self.categories if one.winner == pile)
            for pile, sweeps in enumerate(self.sweeps)
        )

    def to_json(self) -> Json:
        winners = {one.name: one.winner for one in self.categories}
        return {
            "points": list(self.points),
            "cards": winners["cards"],
            "coins": winners["coins"],
            "seven": winners["seven"],
            "setenta": winners.get("setenta", winners.get("sevens")),
        }

    def details(self) -> Json:
        return {"amounts": {one.name: list(one.amounts) for one in self.categories}}

    def headline(self) -> Message:
        if len(self.sweeps) == 1:
            return N_.plural("{n} point", "{n} points", self.points[0])
        return N_("Points: {points}", points=listed(self.points, " – "))

    def explain(self) -> tuple[Message, ...]:
        lines = [self._sum(pile) for pile in range(len(self.sweeps))]
        for one in self.categories:
            label = self._label(one.name)
            taker = N_("nobody") if one.winner is None else self._name(one.winner)
            if one.name == "seven":
                lines.append(N_("For {category}: {taker}", category=label, taker=taker))
                continue
            amounts = listed(one.amounts, " – ")
            lines.append(
                N_(
                    "For {category}, {amounts}: {taker}",
                    category=label,
                    amounts=amounts,
                    taker=taker,
                )
            )
            if one.name == "setenta":
                lines += map(self._setenta, range(len(self.piles)))
        return tuple(lines)

    def _word(self, category: str) -> Message | None:
        word = dict(self.own_words).get(category)
        return listed([word]) if word else None

    def _label(self, category: str) -> Message:
        return self._word(category) or _LABELS[category]

    def _name(self, pile: int) -> Message:
        if pile >= len(self.sweeps):
            return N_("the other cards")
        return N_("pile {number}", number=pile + 1)

    def _sum(self, pile: int) -> Message:
        terms = [
            (one.points, self._label(one.name)) for one in self.categories if one.winner == pile
        ]
        if sweeps := self.sweeps[pile]:
            terms.append((sweeps, self._word("sweeps") or N_.plural("sweep", "sweeps", sweeps)))
        if not terms:
            return N_("Pile {number}: no points", number=pile + 1)
        return N_(
            "Pile {number}: {terms} = {total}",
            number=pile + 1,
            terms=listed((N_("{points} ({why})", points=n, why=why) for n, why in terms), " + "),
            total=self.points[pile],
        )

    def _setenta(self, pile: int) -> Message:
        best, name = (
            setenta(self.piles[pile]),
            dict(self.own_words).get("setenta", "setenta").title(),
        )
        if not best:
            return N_("{setenta} of {pile}: a suit is missing", setenta=name, pile=self._name(pile))
        return N_(
            "{setenta} of {pile}: {terms} = {total}",
            setenta=name,
            pile=self._name(pile),
            terms=listed(
                (N_("{card} ({count})", card=card, count=value) for card, value in best), " + "
            ),
            total=sum(value for _card, value in best),
        )


def score_piles(
    piles: Sequence[Sequence[Card]],
    sweeps: Sequence[int],
    rules: Rules,
    sevens: bool = False,
    family: Family | None = None,
) -> PilePoints:
    """Compare the piles as they stand, or a single one with the rest of the deck."""
    compared = [tuple(sorted(pile)) for pile in piles]
    if len(compared) == 1:
        own = compared[0]
        deck = rules.deck(own[0].family if own else family)
        compared.append(tuple(card for card in deck if card not in own))

    amounts = {
        "cards": [len(pile) for pile in compared],
        "coins": [sum(map(is_coin, pile)) for pile in compared],
        "seven": [sum(is_coin(card) and card.rank == 7 for card in pile) for pile in compared],
    }
    if rules.has_setenta and sevens:
        amounts["sevens"] = [sum(card.rank == 7 for card in pile) for pile in compared]
    elif rules.has_setenta:
        amounts["setenta"] = [sum(value for _card, value in setenta(pile)) for pile in compared]
    coins_points = rules.all_coins_points if ALL_COINS in amounts["coins"] else 1
    categories = tuple(
        Category(name, tuple(each), sole_best(each), coins_points if name == "coins" else 1)
        for name, each in amounts.items()
    )
    return PilePoints(tuple(compared), tuple(sweeps), categories, own_words=rules.own_words)

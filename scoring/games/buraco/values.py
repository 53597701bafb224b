"""What one side scores in a round of Buraco."""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple

from handscan.scoring.cards import Card
from handscan.scoring.games.buraco.rules import BONUSES, GOING_OUT, MISSED_MORTO, points
from handscan.scoring.messages import Message, Messages, listed
from handscan.scoring.results import Doubt, HandResult, Json, Part, codes

N_ = Messages("rules")

_KINDS = {
    "plain": N_("meld"),
    "suja": N_("suja"),
    "limpa": N_("limpa"),
    "quinhentos": N_("quinhentos"),
    "real": N_("real"),
}


class Meld(NamedTuple):
    """`indices` are those of its cards among the main ones, and None if it was given apart."""

    cards: tuple[Card, ...]
    kind: str
    indices: tuple[int, ...] | None = None

    @property
    def bonus(self) -> int:
        return BONUSES[self.kind]

    @property
    def points(self) -> int:
        """Of its cards and its bonus."""
        return points(self.cards) + self.bonus

    def to_json(self) -> Json:
        indices = None if self.indices is None else list(self.indices)
        worth = {"kind": self.kind, "bonus": self.bonus, "points": self.points}
        return {"cards": codes(self.cards), "indices": indices, **worth}


class Unmelded(NamedTuple):
    """A photo's group that is no meld, and counts nothing."""

    cards: tuple[Card, ...]
    indices: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class BuracoPoints(HandResult):
    melds: tuple[Meld, ...]
    hand: tuple[Card, ...] = ()
    out: bool = False
    no_morto: bool = False
    unmelded: tuple[Unmelded, ...] = ()
    photo_doubts: tuple[Doubt, ...] = ()

    @property
    def kinds(self) -> tuple[str, ...]:
        return tuple(meld.kind for meld in self.melds)

    @property
    def points(self) -> int:
        return sum(amount for amount, _why in self.terms())

    @property
    def doubts(self) -> tuple[Doubt, ...]:
        return self.photo_doubts

    @property
    def parts(self) -> tuple[Part, ...]:
        melds = (
            Part(meld.indices, listed((_KINDS[meld.kind], meld.points), " "))
            for meld in self.melds
            if meld.indices
        )
        return (*melds, *(Part(group.indices, N_("no meld"), False) for group in self.unmelded))

    def terms(self) -> list[tuple[int, Message]]:
        """The amounts that make the total, each with its reason."""
        terms = (
            (sum(meld.points for meld in self.melds), N_("melds")),
            (GOING_OUT * self.out, N_("went out")),
            (-points(self.hand), N_("left in hand")),
            (MISSED_MORTO * self.no_morto, N_("no morto")),
        )
        return [(amount, why) for amount, why in terms if amount]

    def spelled(self) -> Message:
        """``245 (melds) − 35 (left in hand)``."""
        words: list[object] = []
        for amount, why in self.terms():
            words += [
                "−" if amount < 0 else "+",
                N_("{points} ({why})", points=abs(amount), why=why),
            ]
        return listed((words[1:] if words[:1] == ["+"] else words) or [0], " ")

    def to_json(self) -> Json:
        return {"kinds": list(self.kinds), "points": self.points}

    def details(self) -> Json:
        return {
            "melds": [meld.to_json() for meld in self.melds],
            "unmelded": [
                {"cards": codes(cards), "indices": list(at)} for cards, at in self.unmelded
            ],
            "hand": -points(self.hand),
            "out": GOING_OUT * self.out,
            "morto": MISSED_MORTO * self.no_morto,
        }

    def headline(self) -> Message:
        return N_.plural("{n} point", "{n} points", self.points)

    def explain(self) -> tuple[Message, ...]:
        lines = [_spelled(meld) for meld in self.melds]
        lines += [N_("{cards}: not counted", cards=group.cards) for group in self.unmelded]
        if self.hand:
            lines.append(
                N_("Left in hand, {cards}: −{points}", cards=self.hand, points=points(self.hand))
            )
        return (*lines, N_("Total: {terms} = {total}", terms=self.spelled(), total=self.points))


def _spelled(meld: Meld) -> Message:
    sum_ = f"{points(meld.cards)} + {meld.bonus} = {meld.points}" if meld.bonus else meld.points
    return listed((meld.cards, listed((_KINDS[meld.kind], sum_))), ": ")

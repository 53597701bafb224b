"""The value of a Pife hand, and the lives after a round of Cacheta."""

from __future__ import annotations

from dataclasses import dataclass

from handscan.scoring.cards import Card
from handscan.scoring.games.pife.melds import Partition, go_out
from handscan.scoring.games.pife.rules import Lives
from handscan.scoring.messages import Message, Messages, listed
from handscan.scoring.results import HandResult, Json, Result, codes

N_ = Messages("rules")


def _wild_line(wild: Card | None) -> tuple[Message, ...]:
    return () if wild is None else (N_("{card} is wild", card=wild),)


@dataclass(frozen=True, slots=True)
class Meld(Result):
    """Whether some cards make one meld."""

    cards: tuple[Card, ...]
    wild: Card | None
    valid: bool

    def to_json(self) -> Json:
        return {"valid": self.valid}

    def explain(self) -> tuple[Message, ...]:
        if len(self.cards) < 3:
            return (N_("A meld has at least three cards"),)
        plain = [card for card in self.cards if card != self.wild]
        if not self.valid:
            line = N_(
                "{cards}: neither one rank in three suits nor one suit in sequence",
                cards=self.cards,
            )
        elif len({card.suit for card in self.cards}) > 1 and len({c.rank for c in plain}) == 1:
            line = N_("{cards}: a set, one rank in different suits", cards=self.cards)
        else:
            line = N_("{cards}: a run, one suit in sequence", cards=self.cards)
        return (line, *_wild_line(self.wild))


@dataclass(frozen=True, slots=True)
class Outs(Result):
    """The cards that let a hand of nine go out if drawn."""

    outs: tuple[Card, ...]
    outs_10: tuple[Card, ...]
    """Those among them that go out with 10."""

    def to_json(self) -> Json:
        return {"outs": codes(self.outs), "outs_10": codes(self.outs_10)}

    def explain(self) -> tuple[Message, ...]:
        with_9 = tuple(card for card in self.outs if card not in self.outs_10)
        lines = (
            N_("Goes out with {count} on drawing {cards}", count=count, cards=cards)
            for count, cards in ((10, self.outs_10), (9, with_9))
            if cards
        )
        return tuple(lines) or (N_("No outs: no single draw goes out"),)


@dataclass(frozen=True, slots=True)
class PifeValue(HandResult):
    """The best ways to meld nine or ten cards."""

    partitions: tuple[Partition, ...]
    """One for each different leftover."""
    wild: Card | None
    draws: Outs | None
    """For nine cards, if they were asked for."""

    @property
    def melded(self) -> int:
        return sum(map(len, self.partitions[0].melds))

    @property
    def leftovers(self) -> tuple[tuple[Card, ...], ...]:
        return tuple(partition.leftover for partition in self.partitions)

    @property
    def go_out(self) -> int | None:
        return go_out(self.melded)

    def to_json(self) -> Json:
        return {
            "melded": self.melded,
            "leftovers": [codes(leftover) for leftover in self.leftovers],
            "go_out": self.go_out,
            **(self.draws.to_json() if self.draws else {}),
        }

    def details(self) -> Json:
        return {"melds": [[codes(meld) for meld in one.melds] for one in self.partitions]}

    def headline(self) -> Message:
        if self.go_out:
            return N_("Goes out with {count}", count=self.go_out)
        held = self.melded + len(self.leftovers[0])
        return N_("{melded} of {held} cards melded", melded=self.melded, held=held)

    def explain(self) -> tuple[Message, ...]:
        first, *others = map(self._spelled, self.partitions)
        lines = (first, *(N_("Or {partition}", partition=other) for other in others))
        return (*lines, *_wild_line(self.wild), *(self.draws.explain() if self.draws else ()))

    def _spelled(self, partition: Partition) -> Message:
        if not partition.melds:
            return N_("No meld; left over: {cards}", cards=partition.leftover)
        sum_ = listed((listed(partition.melds, " + "), self.melded), " = ")
        if not partition.leftover:
            return sum_
        return N_("{sum}; left over: {cards}", sum=sum_, cards=partition.leftover)


@dataclass(frozen=True, slots=True)
class LivesResult(Result):
    before: tuple[int, ...]
    after: Lives

    def to_json(self) -> Json:
        return {"lives": list(self.after.lives), "winner": self.after.winner}

    def explain(self) -> tuple[Message, ...]:
        lines = [
            N_("Player {player}: {sum}", player=seat + 1, sum=f"{old} - {old - new} = {new}")
            for seat, (old, new) in enumerate(zip(self.before, self.after.lives, strict=True))
            if old != new
        ]
        if self.after.winner is not None:
            lines.insert(0, N_("Player {player} is the last left", player=self.after.winner + 1))
        return tuple(lines)

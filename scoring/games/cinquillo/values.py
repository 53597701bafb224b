"""What a Cinquillo hand can lay, and how a match stands."""

from __future__ import annotations

from dataclasses import dataclass

from handscan.scoring.cards import Card
from handscan.scoring.games.cinquillo.rules import (
    ACE_OF_COINS,
    GOING_OUT_POINTS,
    Round,
    Standing,
    ace_pot,
)
from handscan.scoring.messages import Message, Messages, listed
from handscan.scoring.results import HandResult, Json, Result, codes

N_ = Messages("rules")


@dataclass(frozen=True, slots=True)
class Plays(HandResult):
    """The legal cards, and the cards of others that hold the hand back."""

    playable: tuple[Card, ...]
    neighbours: tuple[Card | None, ...]
    """For each playable card, the one on the table that it joins; None for a 5."""
    blocking: tuple[Card, ...]
    table_is_empty: bool
    best: Card | None = None
    """The one to lay, if that was asked."""

    @property
    def count(self) -> int:
        return len(self.playable)

    @property
    def blockers(self) -> int:
        return len(self.blocking)

    def to_json(self) -> Json:
        return {"playable": codes(self.playable), "count": self.count, "blockers": self.blockers}

    def details(self) -> Json:
        return {"blocking": codes(self.blocking)}

    def headline(self) -> Message:
        if not self.playable:
            return N_("Pass")
        return N_("Play {card}", card=self.best or self.playable[0])

    def explain(self) -> tuple[Message, ...]:
        plays = [
            N_("{card} opens its row", card=card)
            if neighbour is None
            else N_("{card} next to {neighbour}", card=card, neighbour=neighbour)
            for card, neighbour in zip(self.playable, self.neighbours, strict=True)
        ]
        if self.best:
            plays.insert(0, plays.pop(self.playable.index(self.best)))
        lines = [listed(plays) if plays else N_("No card of the hand may be laid")]
        if self.table_is_empty:
            lines.append(N_("The table is empty"))
        if not self.blocking:
            return (*lines, N_("No blockers: the hand waits for nobody"))
        blockers = N_.plural(
            "{n} blocker: {cards}", "{n} blockers: {cards}", self.blockers, cards=self.blocking
        )
        return (*lines, blockers)


@dataclass(frozen=True, slots=True)
class MatchResult(Result):
    standing: Standing
    scored_rounds: tuple[Round, ...]

    def to_json(self) -> Json:
        return {"scores": list(self.standing.scores), "winners": list(self.standing.winners)}

    def explain(self) -> tuple[Message, ...]:
        scores, winners = self.standing
        players = listed(seat + 1 for seat in winners)
        lines = [
            N_.plural(
                "Player {players} wins", "Players {players} win", len(winners), players=players
            )
            if winners
            else N_("The match goes on")
        ]
        for seat, total in enumerate(scores):
            if terms := self._terms(seat):
                sum_ = listed((listed(terms, " + "), total), " = ")
                lines.append(N_("Player {player}: {sum}", player=seat + 1, sum=sum_))
        return tuple(lines)

    def _terms(self, seat: int) -> list[Message]:
        terms = []
        for number, (out, ace) in enumerate(self.scored_rounds, 1):
            if out == seat:
                terms.append(
                    N_("{points} (out in round {number})", points=GOING_OUT_POINTS, number=number)
                )
            if ace == seat:
                terms.append(N_("{points} ({why})", points=ace_pot(number), why=ACE_OF_COINS))
        return terms

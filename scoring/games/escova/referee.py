"""Deals and referees Escova, Escoba and Scopa.

The moves are ``capture`` (the card played, then those taken) and ``discard`` (a card).
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Self

from handscan.scoring.cards import Card
from handscan.scoring.counting import sole_winner
from handscan.scoring.games.escova.piles import score_piles
from handscan.scoring.games.escova.rules import (
    CAPTURE_SUM,
    RULE_SETS,
    Rules,
    captures,
    count,
    discards,
    opening_sweeps,
)
from handscan.scoring.messages import Message, Messages
from handscan.scoring.play import Fact, Layout, Move, Setup
from handscan.scoring.play.referee import Audience, Cards, Place, State, changed, without
from handscan.scoring.play.shuffle import shuffled

N_ = Messages("play")

_OPENING_CARDS = 4


def sides(setup: Setup) -> int:
    """How many piles there are. Seat `n` plays for pile ``n % sides``."""
    return 2 if setup.options.get("pairs") else setup.players


def _kings(cards: Cards) -> int:
    return sum(count(card) == 10 for card in cards)


@dataclass(frozen=True, kw_only=True)
class Referee(State):
    scores: tuple[int, ...]
    """By side, as are `piles` and `sweeps`."""
    piles: tuple[Cards, ...] = ()
    sweeps: tuple[int, ...] = ()
    stock: Cards = ()
    table: Cards = ()
    last_capturer: int | None = None

    @property
    def rules(self) -> Rules:
        return RULE_SETS[self.setup.rules]

    @classmethod
    def sides(cls, setup: Setup) -> int:
        return sides(setup)

    @classmethod
    def start(cls, setup: Setup, seed: int) -> Self:
        return cls(setup=setup, seed=seed, scores=(0,) * sides(setup))._dealt()

    def legal_moves(self) -> tuple[Move, ...]:
        taking = (
            Move("capture", (c.play, *c.take)) for c in captures(self.hand, self.table, self.rules)
        )
        idle = discards(self.hand, self.table, self.rules)
        return (*map(self.normalised, taking), *(Move("discard", (card,)) for card in idle))

    def normalised(self, move: Move) -> Move:
        return Move(move.kind, (*move.cards[:1], *sorted(move.cards[1:])))

    def after(self, move: Move) -> Self:
        seat, played, taken = self.mover, move.cards[:1], move.cards[1:]
        state = replace(self, hands=self.hands_without(played), turn=self.seats_after(seat)[0])
        if move.kind == "discard":
            state = replace(state, table=self.table + played).telling("discard", seat, played)
        else:
            counts = self.rules.last_sweep_counts or bool(state.stock or any(state.hands))
            sweeps = int(counts and len(taken) == len(self.table))
            state = replace(state, table=self.table + played)._taking(seat, move.cards, sweeps)
            state = state.telling("capture", seat, move.cards, sweeps)
        if any(state.hands):
            return state
        return state._hands_filled().telling("refill") if state.stock else state._round_scored()

    def why_not(self, move: Move) -> Message | None:
        match move:
            case Move("discard", (card,)):
                if card in self.hand and self.rules.must_capture:
                    return N_("You cannot discard while a card of yours can capture.")
                return self.not_held([card]) or N_(
                    "{card} can capture, so it cannot be discarded.", card=card
                )
            case Move("capture", (card, *taken)) if taken:
                for other in taken:
                    if other not in self.table:
                        return N_("{card} is not on the table.", card=other)
                    if taken.count(other) > 1:
                        return N_("{card} can be taken only once.", card=other)
                return self.not_held([card]) or self._wrong_sum(card, tuple(taken))
        return None

    def _wrong_sum(self, card: Card, taken: Cards) -> Message:
        cards, goal = (
            (taken, count(card)) if self.rules.matches_count else ((card, *taken), CAPTURE_SUM)
        )
        total = sum(map(count, cards))
        if total != goal:
            return N_(
                "{cards} add to {total}, not to {wanted}.", cards=cards, total=total, wanted=goal
            )
        singles = tuple(other for other in self.table if count(other) == goal)
        return N_(
            "{card} must take a single card of its own count: {cards}.", card=card, cards=singles
        )

    def places(self) -> Iterator[Place]:
        yield Place("stock", self.stock, None, Layout.STACK, Audience.NOBODY)
        yield Place("table", self.table)
        yield from self.hand_places()
        for side, pile in enumerate(self.piles):
            yield Place("pile", pile, side, Layout.STACK)

    def facts(self) -> Iterator[Fact]:
        yield Fact("target", self.setup.options["target"])
        for seat in self.seats:
            side = seat % len(self.scores)
            if len(self.scores) < len(self.seats):
                yield Fact("pair", side + 1, seat)
            yield Fact("score", self.scores[side], seat)
            if self.sweeps[side]:
                yield Fact("sweeps", self.sweeps[side], seat)

    def _dealt(self) -> Self:
        first, empty = self.round % self.setup.players, len(self.scores)
        pack = shuffled(self.setup.pack, self.seed, f"deal {self.round + 1}")
        while self.rules.redeals_three_kings and _kings(pack[:_OPENING_CARDS]) >= 3:
            pack = shuffled(pack, self.seed, f"deal {self.round + 1} again")
        table = pack[:_OPENING_CARDS]
        state = replace(
            self,
            round=self.round + 1,
            turn=first,
            table=table,
            stock=pack[_OPENING_CARDS:],
            piles=((),) * empty,
            sweeps=(0,) * empty,
            last_capturer=None,
        )
        state = state._hands_filled().telling("deal", first)
        if sweeps := opening_sweeps(table, self.rules):
            dealer = self.seats_after(first)[-1]
            return state._taking(dealer, table, sweeps).telling("opening", dealer, table, sweeps)
        return state

    def _hands_filled(self) -> Self:
        size = self.rules.hand_size
        hands = (self.stock[seat * size : (seat + 1) * size] for seat in self.seats)
        return replace(
            self,
            hands=tuple(tuple(sorted(hand)) for hand in hands),
            stock=self.stock[size * self.setup.players :],
        )

    def _taking(self, seat: int, cards: Cards, sweeps: int = 0) -> Self:
        """Move cards from the table to a seat's pile."""
        side = seat % len(self.scores)
        return replace(
            self,
            table=without(self.table, cards),
            piles=changed(self.piles, side, self.piles[side] + cards[::-1]),
            sweeps=changed(self.sweeps, side, self.sweeps[side] + sweeps),
            last_capturer=seat,
        )

    def _round_scored(self) -> Self:
        state, last = self, self.last_capturer
        if self.table and last is not None:
            state = self._taking(last, self.table).telling("leftovers", last, self.table)
        options = self.setup.options
        result = score_piles(state.piles, state.sweeps, self.rules, bool(options["sevens"]))
        for category in result.categories:
            state = state.telling(f"best-{category.name}", category.winner, value=category.points)
        for side, sweeps in enumerate(state.sweeps):
            if sweeps:
                state = state.telling("sweeps", side, value=sweeps)
        scores = tuple(map(sum, zip(self.scores, result.points, strict=True)))
        for side, score in enumerate(scores):
            state = state.telling("standing", side, value=score)
        state = replace(state, scores=scores)
        winner = sole_winner(scores, int(options["target"]))
        return (
            state._dealt().but(ended=state)
            if winner is None
            else state.won_by(self.seats[winner :: len(scores)])
        )

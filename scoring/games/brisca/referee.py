"""Deals and referees Brisca. Its one move is ``play`` (a card). Seat `n` is of side ``n % 2``."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Self

from handscan.scoring.games.brisca.rules import HELD, RULES, deal_winner
from handscan.scoring.messages import Message
from handscan.scoring.play import Fact, Layout, Move, Setup
from handscan.scoring.play.referee import Audience, Cards, Place, State, changed
from handscan.scoring.play.shuffle import shuffled


@dataclass(frozen=True, kw_only=True)
class Referee(State):
    scores: tuple[int, ...] = (0, 0)
    """The deals won, by side."""
    piles: tuple[Cards, ...] = ()
    stock: Cards = ()
    """Its last card is the one turned up."""
    trump: str = ""
    trick: Cards = ()

    @classmethod
    def sides(cls, setup: Setup) -> int:
        return 2

    @classmethod
    def start(cls, setup: Setup, seed: int) -> Self:
        return cls(setup=setup, seed=seed)._dealt()

    def legal_moves(self) -> tuple[Move, ...]:
        return tuple(Move("play", (card,)) for card in self.hand)

    def after(self, move: Move) -> Self:
        state = replace(
            self.telling("play", self.mover, move.cards),
            hands=self.hands_without(move.cards),
            trick=self.trick + move.cards,
            turn=self.seats_after(self.mover)[0],
        )
        return state._trick_taken() if len(state.trick) == len(self.seats) else state

    def why_not(self, move: Move) -> Message | None:
        return self.not_held(move.cards) if (move.kind, len(move.cards)) == ("play", 1) else None

    def places(self) -> Iterator[Place]:
        yield Place("stock", self.stock[:-1], None, Layout.STACK, Audience.NOBODY)
        yield Place("trump", self.stock[-1:])
        yield Place("trick", self.trick)
        yield from self.hand_places()
        for side, pile in enumerate(self.piles):
            yield Place("pile", pile, side, Layout.STACK)

    def facts(self) -> Iterator[Fact]:
        yield Fact("trump", self.trump)
        yield Fact("target", self.setup.options["target"])
        for seat in self.seats:
            if len(self.seats) > 2:
                yield Fact("pair", seat % 2 + 1, seat)
            yield Fact("points", RULES.points(self.piles[seat % 2]), seat)
            yield Fact("score", self.scores[seat % 2], seat)

    def _dealt(self) -> Self:
        pack = shuffled(self.setup.pack, self.seed, f"deal {self.round + 1}")
        first = self.round % len(self.seats)
        state = replace(
            self,
            round=self.round + 1,
            turn=first,
            hands=tuple(pack[seat * HELD : (seat + 1) * HELD] for seat in self.seats),
            stock=pack[HELD * len(self.seats) :],
            trump=pack[-1].suit,
            piles=((), ()),
        )
        return state.telling("deal", first).telling("trump", None, pack[-1:])

    def _trick_taken(self) -> Self:
        """The turn has come round to whoever led."""
        taker = (self.mover + RULES.trick_winner(self.trick, self.trump)) % len(self.seats)
        hands = self.hands
        for seat, card in zip((taker, *self.seats_after(taker)), self.stock, strict=False):
            hands = changed(hands, seat, (*hands[seat], card))
        state = replace(
            self.telling("trick", taker, self.trick, RULES.points(self.trick)),
            hands=hands,
            stock=self.stock[len(self.seats) :],
            piles=changed(self.piles, taker % 2, self.piles[taker % 2] + self.trick),
            trick=(),
            turn=taker,
        )
        return state if any(hands) else state._deal_scored()

    def _deal_scored(self) -> Self:
        totals = [RULES.points(pile) for pile in self.piles]
        side = deal_winner(totals)
        state = self.telling("deal-won", side, value=max(totals))
        if side is None:
            return state._dealt().but(ended=state)
        state = replace(state, scores=changed(self.scores, side, self.scores[side] + 1))
        if state.scores[side] < int(self.setup.options["target"]):
            return state._dealt().but(ended=state)
        return state.won_by(self.seats[side::2])

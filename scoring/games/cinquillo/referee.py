"""Deals and referees Cinquillo. Its moves are ``lay`` (a card) and ``pass``."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Self

from handscan.scoring.cards import SUITS, Family
from handscan.scoring.games.cinquillo.rules import (
    ACE_OF_COINS,
    GOING_OUT_POINTS,
    RULE_SETS,
    Round,
    Rules,
    ace_pot,
    by_suit,
    needed_before,
    playable,
    score_match,
)
from handscan.scoring.messages import Message, Messages
from handscan.scoring.play import Fact, Layout, Move, Setup
from handscan.scoring.play.referee import Cards, Place, State
from handscan.scoring.play.shuffle import random_seat, shuffled

N_ = Messages("play")

ROWS = dict(zip(SUITS[Family.SPANISH], ("oros", "copas", "espadas", "bastos"), strict=True))
"""The zone of each suit."""


@dataclass(frozen=True, kw_only=True)
class Referee(State):
    table: Cards = ()
    ace: int | None = None
    """Who laid the ace of coins in this round."""
    finished: tuple[Round, ...] = ()

    @property
    def rules(self) -> Rules:
        return RULE_SETS[self.setup.rules]

    @classmethod
    def start(cls, setup: Setup, seed: int) -> Self:
        return cls(setup=setup, seed=seed)._dealt()

    def legal_moves(self) -> tuple[Move, ...]:
        cards = playable(self.hand, self.table, self.rules)
        return tuple(Move("lay", (card,)) for card in cards) or (Move("pass"),)

    def after(self, move: Move) -> Self:
        seat = self.mover
        state = replace(
            self.telling(move.kind, seat, move.cards),
            hands=self.hands_without(move.cards),
            table=self.table + move.cards,
            turn=self.seats_after(seat)[0],
        )
        if self.rules.has_points and ACE_OF_COINS in move.cards:
            state = replace(state, ace=seat).telling("ace", seat, value=ace_pot(self.round))
        return state if state.hands[seat] else state._round_won_by(seat)

    def why_not(self, move: Move) -> Message | None:
        match move:
            case Move("pass", ()):
                cards = playable(self.hand, self.table, self.rules)
                return N_("You cannot pass while you can lay {cards}.", cards=cards)
            case Move("lay", (card,)) if card in self.hand:
                missing = [c for c in needed_before(card, self.rules) if c not in self.table]
                return N_("{card} has to wait for {cards}.", card=card, cards=tuple(missing))
            case Move("lay", (card,)):
                return self.not_held([card])
        return None

    def places(self) -> Iterator[Place]:
        laid = by_suit(self.table)
        for suit, name in ROWS.items():
            yield Place(name, tuple(c for c in laid if c.suit == suit), layout=Layout.LADDER)
        yield from self.hand_places()

    def facts(self) -> Iterator[Fact]:
        if not self.rules.has_points:
            return
        scores = score_match(self.setup.players, self.finished).scores
        unpaid = None if self.winners else self.ace  # the rules pay the pot as the round ends
        for seat, points in enumerate(scores):
            yield Fact("score", points + ace_pot(self.round) * (seat == unpaid), seat)
        if self.ace is None:
            yield Fact("pot", ace_pot(self.round))
        elif not self.winners:
            yield Fact("last-round", self.round)

    def _dealt(self) -> Self:
        number, players = self.round + 1, self.setup.players
        pack = shuffled(self.setup.pack, self.seed, f"deal {number}")
        hands = tuple(by_suit(pack[seat::players]) for seat in self.seats)
        if self.rules.opening_card is None:
            first = random_seat(players, self.seed, f"first {number}")
        else:
            first = next(seat for seat in self.seats if self.rules.opening_card in hands[seat])
        return replace(self, round=number, hands=hands, table=(), turn=first).telling("deal", first)

    def _round_won_by(self, seat: int) -> Self:
        if not self.rules.has_points:
            return self.telling("went-out", seat).won_by([seat])
        finished = (*self.finished, Round(seat, self.ace))
        state = replace(self, finished=finished).telling("went-out", seat, value=GOING_OUT_POINTS)
        winners = score_match(self.setup.players, finished).winners
        return state.won_by(winners) if winners else state._dealt().but(ended=state)

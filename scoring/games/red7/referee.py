"""Deals and referees Red7.

The moves are ``play`` (a card to the palette), ``discard`` (one to the canvas), ``play-discard``
(both, in that order) and ``give-up``. The first three are legal only as winning moves.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

from handscan.scoring.games.red7.rules import (
    FIRST_RULE,
    RULE_NAMES,
    RULE_SETS,
    TARGETS,
    Rules,
    group,
    highest_first,
    leader,
    points,
    winning_moves,
)
from handscan.scoring.messages import Message, Messages
from handscan.scoring.play import Fact, Layout, Move, Setup
from handscan.scoring.play.referee import Audience, Cards, Place, State, changed, without
from handscan.scoring.play.shuffle import random_seat, shuffled

N_ = Messages("play")

_KINDS = {(True, False): "play", (False, True): "discard", (True, True): "play-discard"}


def parts(move: Move) -> tuple[Cards, Cards]:
    """What a move adds to the palette, and what to the canvas."""
    played = move.kind.startswith("play")
    return move.cards[:played], move.cards[played:]


def rule_of(canvas: Cards) -> str:
    return canvas[-1].suit if canvas else FIRST_RULE


@dataclass(frozen=True, kw_only=True)
class Referee(State):
    scored: tuple[Cards, ...]
    """The cards that each seat has won. Empty where a single round decides."""
    palettes: tuple[Cards, ...] = ()
    canvas: Cards = ()
    stock: Cards = ()

    @property
    def rules(self) -> Rules:
        return RULE_SETS[self.setup.rules]

    @classmethod
    def start(cls, setup: Setup, seed: int) -> Self:
        scored = ((),) * setup.players if setup.rules == "advanced" else ()
        return cls(setup=setup, seed=seed, scored=scored)._dealt()

    def legal_moves(self) -> tuple[Move, ...]:
        return (*self._winning, Move("give-up"))

    def after(self, move: Move) -> Self:
        seat = self.mover
        state = self.telling(move.kind, seat, move.cards)
        if move.kind == "give-up":
            return replace(state, out=(*self.out, seat))._passed_on()
        played, discarded = parts(move)
        ends, draws = self._winning[move]
        drawn = self.stock[:draws]
        state = replace(
            state,
            hands=changed(self.hands, seat, highest_first(without(self.hand, move.cards) + drawn)),
            palettes=changed(self.palettes, seat, highest_first(self.palettes[seat] + played)),
            canvas=self.canvas + discarded,
            stock=self.stock[draws:],
        )
        if ends:
            return state.telling("emptied", seat).won_by([seat])
        if drawn:
            state = state.telling("draw", seat, drawn, private=True)
        return state._passed_on()

    def why_not(self, move: Move) -> Message | None:
        played, discarded = parts(move)
        if _KINDS.get((bool(played), bool(discarded))) != move.kind or len(discarded) > 1:
            return None
        if missing := self.not_held(move.cards):
            return missing
        if played == discarded:
            return N_("{card} cannot go to both the palette and the canvas.", card=played)
        rule = rule_of(self.canvas + discarded)
        if discarded and self.rules.must_change_rule and rule == rule_of(self.canvas):
            return N_("In a duel, a discard must change the rule.")
        return N_("You would not lead under {rule}.", rule=RULE_NAMES[rule])

    def places(self) -> Iterator[Place]:
        yield Place("stock", self.stock, None, Layout.STACK, Audience.NOBODY)
        yield Place("canvas", self.canvas, None, Layout.STACK)
        for seat, palette in enumerate(self.palettes):
            yield Place("palette", palette, seat)
        yield from self.hand_places()
        for seat, cards in enumerate(self.scored):
            yield Place("scored", cards, seat, Layout.STACK)

    def facts(self) -> Iterator[Fact]:
        rule = rule_of(self.canvas)
        yield Fact("rule", rule)
        if self.scored:
            yield Fact("target", TARGETS[self.setup.players])
        for seat, cards in enumerate(self.scored):
            yield Fact("score", points(cards), seat)
        in_play = [() if seat in self.out else self.palettes[seat] for seat in self.seats]
        if not self.winners and (leading := leader(in_play, rule)) is not None:
            yield Fact("leading", rule, leading)

    @cached_property
    def _winning(self) -> dict[Move, tuple[bool, bool]]:
        """Each winning move, with whether it ends the game and whether it draws a card."""
        palettes = [self.palettes[seat] for seat in (self.mover, *self.seats_after(self.mover))]
        found = {}
        for play, discard, ends, draws in winning_moves(
            self.hand, palettes, rule_of(self.canvas), self.rules
        ):
            kind = _KINDS[play is not None, discard is not None]
            found[Move(kind, tuple(card for card in (play, discard) if card))] = (ends, draws)
        return found

    @property
    def _cards_each(self) -> int:
        """A hand, and but for the duel one more card for the palette."""
        return self.rules.hand_size + (self.setup.rules != "duel")

    def _dealt(self) -> Self:
        number, size = self.round + 1, self._cards_each
        pack = without(self.setup.pack, (card for cards in self.scored for card in cards))
        pack = shuffled(pack, self.seed, f"deal {number}")
        shares = [pack[seat * size : (seat + 1) * size] for seat in self.seats]
        palettes = tuple(share[self.rules.hand_size :] for share in shares)
        highest = leader(palettes, FIRST_RULE)
        if highest is None:
            first = random_seat(self.setup.players, self.seed, "first")
        else:
            first = (highest + 1) % self.setup.players
        return replace(
            self,
            round=number,
            hands=tuple(highest_first(share[: self.rules.hand_size]) for share in shares),
            palettes=palettes,
            stock=pack[size * self.setup.players :],
            canvas=(),
            out=(),
            turn=first,
        ).telling("deal", first)

    def _passed_on(self) -> Self:
        left = [seat for seat in self.seats if seat not in self.out]
        if len(left) == 1:
            return self._round_won_by(left[0])
        state = replace(self, turn=self.seats_after(self.mover)[0])
        if state.hand:
            return state
        state = replace(state, out=(*self.out, state.mover))
        return state.telling("no-cards", state.mover)._passed_on()

    def _round_won_by(self, seat: int) -> Self:
        if not self.scored:
            return self.won_by([seat])
        won = group(self.palettes[seat], rule_of(self.canvas))
        state = replace(
            self.telling("round-won", seat, won, points(won)),
            scored=changed(self.scored, seat, self.scored[seat] + won),
            palettes=changed(self.palettes, seat, without(self.palettes[seat], won)),
        )
        scores = [points(cards) for cards in state.scored]
        if scores[seat] >= TARGETS[self.setup.players]:
            return state.won_by([seat])
        left = len(self.setup.pack) - sum(map(len, state.scored))
        if left >= self._cards_each * self.setup.players:
            return state._dealt().but(ended=state)
        return state.telling("too-few").won_by(s for s in self.seats if scores[s] == max(scores))

"""Deals and referees Pife.

A turn is ``draw`` or ``take`` (the top discard), then ``discard`` (a card) or ``go-out``. Where a
discard may be claimed out of turn, each seat that could go out with it is asked in order of play,
and answers ``claim`` (the card) or ``decline``.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import Self

from handscan.scoring.cards import Card
from handscan.scoring.games.pife.melds import best_partitions, go_out, melded_count
from handscan.scoring.games.pife.rules import (
    RULE_SETS,
    STARTING_LIVES,
    Rules,
    lose_lives,
    wild_card,
)
from handscan.scoring.messages import Message, Messages
from handscan.scoring.play import Fact, Layout, Move, Setup
from handscan.scoring.play.referee import Audience, Cards, Place, State, changed
from handscan.scoring.play.shuffle import shuffled

N_ = Messages("play")

_SUIT_ORDER = "shcd"  # black and red in turn, as people hold them


class Phase(Enum):
    DRAW = auto()
    DISCARD = auto()
    CLAIM = auto()


@dataclass(frozen=True, kw_only=True)
class Referee(State):
    lives: tuple[int, ...]
    """Empty where the first to go out wins."""
    phase: Phase = Phase.DRAW
    stock: Cards = ()
    discards: Cards = ()
    vira: Card | None = None
    first: int = -1
    refills: int = 0
    queue: tuple[int, ...] = ()
    """During claims: the seats still to be asked, then the one whose turn comes next."""
    melds: tuple[Cards, ...] = ()
    """What the winner has laid down."""

    @property
    def rules(self) -> Rules:
        return RULE_SETS[self.setup.rules]

    @classmethod
    def start(cls, setup: Setup, seed: int) -> Self:
        lives = (STARTING_LIVES,) * setup.players if RULE_SETS[setup.rules].has_lives else ()
        return cls(setup=setup, seed=seed, lives=lives)._dealt()

    def legal_moves(self) -> tuple[Move, ...]:
        top = self.discards[-1:]
        if self.phase is Phase.CLAIM:
            return (Move("claim", top), Move("decline"))
        if self.phase is Phase.DRAW:
            return (Move("draw"), Move("take", top)) if top else (Move("draw"),)
        moves = tuple(Move("discard", (card,)) for card in dict.fromkeys(self.hand))
        return (Move("go-out"), *moves) if self._goes_out(self.hand) else moves

    def after(self, move: Move) -> Self:
        seat = self.mover
        match move.kind:
            case "draw":
                state = self._holding(self.stock[0], stock=self.stock[1:])
                return state.telling("draw", seat, self.stock[:1], private=True)
            case "take" | "claim":
                state = self._holding(self.discards[-1], discards=self.discards[:-1])
                state = state.telling(move.kind, seat, move.cards)
                return state._gone_out() if move.kind == "claim" else state
            case "discard":
                return self._discarded(move.cards[0])
            case "decline":
                return self._passed_to(self.queue)
        return self._gone_out()

    def why_not(self, move: Move) -> Message | None:
        match move.kind, len(move.cards), self.phase:
            case ("claim", 1, _) | ("decline", 0, _) if self.phase is not Phase.CLAIM:
                return N_("There is no discard for you to claim.")
            case ("take" | "discard", 1, Phase.CLAIM) | ("draw" | "go-out", 0, Phase.CLAIM):
                return N_("Claim the discard or let it go first.")
            case ("draw", 0, Phase.DISCARD) | ("take", 1, Phase.DISCARD):
                return N_("You have drawn already; now discard.")
            case ("discard", 1, Phase.DRAW) | ("go-out", 0, Phase.DRAW):
                return N_("Draw a card first.")
            case "take" | "claim", 1, _:
                return N_("{card} is not on top of the discards.", card=move.cards)
            case "discard", 1, _:
                return self.not_held(move.cards)
            case "go-out", 0, _:
                melded = melded_count(self.hand, wild_card(self.vira))
                return N_("Going out takes nine cards in melds; you have {melded}.", melded=melded)
        return None

    def places(self) -> Iterator[Place]:
        yield Place("stock", self.stock, None, Layout.STACK, Audience.NOBODY)
        yield Place("discards", self.discards, None, Layout.STACK)
        if self.vira is not None:
            yield Place("vira", (self.vira,))
        yield from self.hand_places()
        for meld in self.melds:
            yield Place("meld", meld, self.winners[0] if self.winners else self.turn)

    def facts(self) -> Iterator[Fact]:
        for seat, lives in enumerate(self.lives):
            yield Fact("lives", lives, seat)
        if self.vira is not None:
            yield Fact("wild", str(wild_card(self.vira)))

    def _dealt(self) -> Self:
        stock = shuffled(self.setup.pack, self.seed, f"deal {self.round + 1}")
        hands = []
        for seat in self.seats:
            size = 0 if seat in self.out else self.rules.hand_size
            hands.append(_arranged(stock[:size]))
            stock = stock[size:]
        first = self.seats_after(self.first)[0] if self.round else 0
        return replace(
            self,
            round=self.round + 1,
            hands=tuple(hands),
            vira=stock[0] if self.rules.has_vira else None,
            stock=stock[self.rules.has_vira :],
            discards=(),
            melds=(),
            refills=0,
            first=first,
            turn=first,
            phase=Phase.DRAW,
            queue=(),
        ).telling("deal", first)

    def _goes_out(self, cards: Cards) -> int | None:
        return go_out(melded_count(cards, wild_card(self.vira)))

    def _holding(
        self, card: Card, stock: Cards | None = None, discards: Cards | None = None
    ) -> Self:
        return replace(
            self,
            hands=changed(self.hands, self.mover, _arranged((*self.hand, card))),
            stock=self.stock if stock is None else stock,
            discards=self.discards if discards is None else discards,
            phase=Phase.DISCARD,
        )

    def _discarded(self, card: Card) -> Self:
        state = replace(self, hands=self.hands_without([card]), discards=(*self.discards, card))
        state = state.telling("discard", self.mover, (card,))
        if not self.stock:
            occasion = f"refill {self.round}.{self.refills + 1}"
            stock = shuffled(self.discards, self.seed, occasion)
            state = replace(state, stock=stock, discards=(card,), refills=self.refills + 1)
            state = state.telling("refill")
        following, *others = self.seats_after(self.mover)

        def could_claim(seat: int) -> bool:
            return self.rules.claims_out_of_turn and bool(self._goes_out((*self.hands[seat], card)))

        # The next player needs no claim, unless someone after them would otherwise come first.
        claimants = list(filter(could_claim, others))
        if claimants and could_claim(following):
            claimants.insert(0, following)
        return state._passed_to((*claimants, following))

    def _passed_to(self, queue: tuple[int, ...]) -> Self:
        phase = Phase.CLAIM if queue[1:] else Phase.DRAW
        return replace(self, turn=queue[0], queue=queue[1:], phase=phase)

    def _gone_out(self) -> Self:
        seat = self.mover
        melds, leftover = best_partitions(self.hand, wild_card(self.vira))[0]
        melded = len(self.hand) - len(leftover)
        state = replace(
            self.telling("go-out", seat, leftover, melded),
            hands=changed(self.hands, seat, ()),
            discards=self.discards + leftover,
            melds=melds,
        )
        for meld in melds:
            state = state.telling("meld", seat, meld)
        if not self.lives:
            return state.won_by([seat])
        lives, winner = lose_lives(self.lives, seat, melded)
        for other in self.seats_after(seat):
            state = state.telling("lives", other, value=lives[other])
        state = replace(state, lives=lives, out=tuple(s for s in self.seats if not lives[s]))
        return state._dealt().but(ended=state) if winner is None else state.won_by([winner])


def _arranged(cards: Iterable[Card]) -> Cards:
    return tuple(sorted(cards, key=lambda card: (_SUIT_ORDER.index(card.suit), card.rank)))

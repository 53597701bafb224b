"""Deals and referees Truco. Seat `n` is of side ``n % 2``.

A move is ``play`` or ``face-down`` (a card), ``mazo``, ``quiero``, ``no-quiero``, or a call.
In place of answering for a pair, a player may advise the partner, who then answers.
"""

from __future__ import annotations

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from typing import ClassVar, NamedTuple, Self

from handscan.scoring.cards import Card
from handscan.scoring.games.truco import bets, brazil, signs
from handscan.scoring.games.truco.rules import (
    RULE_SETS,
    BrazilianRules,
    Rules,
    TrickResult,
    hand_winner,
)
from handscan.scoring.games.truco.values import TrucoValue, hand_value
from handscan.scoring.messages import Message, Messages
from handscan.scoring.play import Fact, Layout, Move, Setup
from handscan.scoring.play.referee import Audience, Cards, Place, State, changed
from handscan.scoring.play.shuffle import shuffled

N_ = Messages("truco")

_ANSWERS = ("quiero", "no-quiero")
_WITH_A_CARD = ("play", "face-down")
ADVISE = "advise-"
"""Before an answer, it makes the kind of move that recommends that answer."""


class Laid(NamedTuple):
    seat: int
    card: Card
    face_down: bool


class Bid(NamedTuple):
    """A chain of calls, who made each, and whether it is still to be settled."""

    calls: tuple[str, ...] = ()
    callers: tuple[int, ...] = ()
    waits: bool = False

    def raised(self, call: str, seat: int) -> Bid:
        return Bid((*self.calls, call), (*self.callers, seat), True)

    @property
    def is_flor(self) -> bool:
        return self.calls[:1] == ("flor",)


_NO_BID = Bid()


@dataclass(frozen=True, kw_only=True)
class Referee(State):
    """`out` has the seats that have folded this hand."""

    SHOWS_WHOLE_ROUND: ClassVar[bool] = True

    scores: tuple[int, ...] = (0, 0)
    dealt: tuple[Cards, ...] = ()
    stock: Cards = ()
    turned: Cards = ()
    """The muestra or the vira."""
    leader: int = 0
    trick: tuple[Laid, ...] = ()
    past: tuple[Laid, ...] = ()
    results: tuple[TrickResult, ...] = ()
    truco: Bid = _NO_BID
    tantos: Bid = _NO_BID
    """The envido, or the flor that has cancelled it."""
    accepted: bool | None = None
    """The answer to the envido or flor."""
    unsung: tuple[int, ...] = ()
    """The seats that hold a flor and may still declare it: a secret."""
    flores: tuple[int, ...] = ()
    sung: tuple[tuple[int, int], ...] = ()
    to_show: tuple[int, ...] = ()
    last_hand: brazil.Stake | None = None
    choosing: bool = False
    """Whether the side at the last hand has yet to say if it plays."""
    opinion: str | None = None
    """What the partner of the seat in turn has just advised: a secret of their side."""
    paid: int | None = None
    """What the hand was worth, once it is over."""

    @classmethod
    def sides(cls, setup: Setup) -> int:
        return 2

    @classmethod
    def start(cls, setup: Setup, seed: int) -> Self:
        return cls(setup=setup, seed=seed)._dealt()

    @property
    def rules(self) -> Rules:
        return RULE_SETS[self.setup.rules]

    @property
    def mano(self) -> int:
        return (self.round - 1) % self.setup.players

    def legal_moves(self) -> tuple[Move, ...]:
        if self.choosing:
            return tuple(map(Move, _ANSWERS))
        seat, tantos, calls = self.mover, self.tantos, []
        if seat in self.unsung and not tantos.is_flor:
            calls.append("flor")
        if tantos.waits:
            if self._must_declare():
                return (Move("flor"),)
            answers = _ANSWERS[1:] if tantos.calls == ("flor",) else _ANSWERS
            return tuple(map(Move, (*answers, *bets.raises(tantos.calls), *calls, "mazo")))
        if self._envido_is_open() and self._value(seat).envido is not None:
            calls += bets.ENVIDO_CALLS
        callers = self.truco.callers
        if not self.last_hand and not (callers and callers[-1] % 2 == seat % 2):
            calls += self.rules.raises[len(callers) : len(callers) + 1]
        if self.truco.waits:
            return tuple(map(Move, (*_ANSWERS, *calls, "mazo")))
        hides = isinstance(self.rules, BrazilianRules) and bool(self.results)
        cards = (Move(kind, (card,)) for kind in _WITH_A_CARD[: 1 + hides] for card in self.hand)
        return (*cards, *map(Move, calls), Move("mazo"))

    def asides(self) -> tuple[Move, ...]:
        kinds = [move.kind for move in self.legal_moves()]
        if not may_advise(kinds, self.tantos.waits and self.tantos.is_flor) or self.opinion:
            return ()
        if self.mover ^ 2 not in self._from(self.mover):
            return ()
        return tuple(Move(ADVISE + kind) for kind in kinds if kind != "mazo")

    def after(self, move: Move) -> Self:
        seat, kind = self.mover, move.kind
        if kind.startswith(ADVISE):
            return self.telling("consult", seat).but(turn=seat ^ 2, opinion=kind[len(ADVISE) :])
        state = self.telling(kind, seat, move.cards, private=kind == "face-down").but(opinion=None)
        if kind in _WITH_A_CARD:
            state = state.but(
                hands=self.hands_without(move.cards),
                trick=(*self.trick, Laid(seat, move.cards[0], kind == "face-down")),
                unsung=_less(self.unsung, seat),
            )
        elif kind == "mazo":
            return state._folded(seat)
        elif kind in self.rules.raises:
            state = state.but(truco=self.truco.raised(kind, seat))
        elif kind == "flor":
            state = state.but(
                tantos=self.tantos if self.tantos.is_flor else Bid().raised(kind, seat),
                accepted=None,
                unsung=_less(self.unsung, seat),
                flores=(*self.flores, seat),
            )
        elif kind not in _ANSWERS or self.tantos.waits:
            state = state.but(
                tantos=self.tantos if kind in _ANSWERS else self.tantos.raised(kind, seat),
                accepted=kind == "quiero" if kind in _ANSWERS else None,
                unsung=self.unsung if self.tantos.is_flor else _less(self.unsung, seat),
            )
        elif kind == "no-quiero":
            return state._hand_won(1 - seat % 2)
        else:
            state = state.but(truco=self.truco._replace(waits=False), choosing=False)
        return state._going_on()

    def why_not(self, move: Move) -> Message | None:
        kind, brazilian = move.kind, isinstance(self.rules, BrazilianRules)
        tantos = () if brazilian else (*bets.ENVIDO_CALLS, *bets.FLOR_CALLS)
        if len(move.cards) != (kind in _WITH_A_CARD) or kind not in (
            *_WITH_A_CARD[: 1 + brazilian],
            *_ANSWERS,
            *self.rules.raises,
            *tantos,
            "mazo",
        ):
            return None
        if self.choosing:
            return N_("Say first whether you play this hand.")
        if self.tantos.waits and self._must_declare():
            return N_("Declare your flor first.")
        if kind == "flor" and not self.tantos.is_flor:
            return N_("You have no flor to declare.")
        if self.tantos.waits or (self.truco.waits and kind in _WITH_A_CARD):
            last = (self.tantos if self.tantos.waits else self.truco).calls[-1]
            return N_("{move} does not answer {call}.", move=kind, call=last)
        if kind in _WITH_A_CARD:
            return self.not_held(move.cards) or N_("No card goes face down in the first trick.")
        if kind in _ANSWERS:
            return N_("There is no call to answer.")
        return N_("You cannot call {call} now.", call=kind)

    def places(self) -> Iterator[Place]:
        yield Place("stock", self.stock, None, Layout.STACK, Audience.NOBODY)
        if self.turned:
            yield Place("vira" if self.rules.takes("vira") else "muestra", self.turned)
        yield Place("trick", tuple(laid.card for laid in self.trick if not laid.face_down))
        shares = self.last_hand.chooses if self.last_hand else None
        for seat, hand in enumerate(self.hands):
            audience = Audience.SIDE if seat % 2 == shares else Audience.OWNER
            yield Place("hand", hand, seat, audience=audience)
            if shown := tuple(it.card for it in self.past if it.seat == seat and not it.face_down):
                yield Place("played", shown, seat)
            laid = (*self.past, *self.trick)
            if hidden := tuple(it.card for it in laid if it.seat == seat and it.face_down):
                yield Place("face-down", hidden, seat, audience=Audience.OWNER)

    def facts(self) -> Iterator[Fact]:
        yield Fact("target", self._target)
        if self.paid is not None:
            yield Fact("stake", self.paid)
        elif self.choosing and self.last_hand:
            yield Fact("last-hand", self.last_hand.name)
            yield Fact("quiero", self.last_hand.points)
            yield Fact("no-quiero", self._stake)
        elif self.tantos.waits:
            yield Fact("calls", " ".join(self.tantos.calls))
            if self.tantos.calls != ("flor",):
                yield Fact("quiero", self._tantos_points(True))
                yield Fact("no-quiero", self._tantos_points(False))
        elif self.truco.waits:
            yield Fact("calls", self.truco.calls[-1])
            yield Fact("quiero", self.rules.stakes[len(self.truco.calls)])
            yield Fact("no-quiero", self._stake)
        else:
            yield Fact("stake", self._stake)
        if pardas := self.results.count("parda"):
            yield Fact("pardas", pardas)
        for seat in self.seats:
            if len(self.seats) > 2:
                yield Fact("pair", seat % 2 + 1, seat)
            yield Fact("score", self.scores[seat % 2], seat)
            if seat == self.mano:
                yield Fact("mano", 1, seat)
            if tricks := self.results.count(seat % 2):
                yield Fact("tricks", tricks, seat)
            yield from (Fact("sung", value, seat) for who, value in self.sung if who == seat)

    def secrets(self, seat: int) -> Iterator[Fact]:
        partner = seat ^ 2
        if partner not in self.seats or partner in self.out or self.paid is not None:
            return
        if self.opinion and self.turn in (seat, partner):
            yield Fact("opinion", self.opinion, self.mover ^ 2)
        if not self.setup.options["no_senas"] and self.hands[partner]:
            table = brazil.worths_under(self.rules, *self.turned)
            strengths = (table[card].strength for card in self.hands[partner])
            value = self._value(partner) if self.tantos.waits or self._envido_is_open() else None
            yield Fact("signs", " ".join(signs.given(self.rules, strengths, value)), partner)

    @property
    def _target(self) -> int:
        return int(self.setup.options["target"])

    @property
    def _raises(self) -> int:
        """How many truco calls stand accepted."""
        return len(self.truco.calls) - self.truco.waits

    @property
    def _stake(self) -> int:
        if self.last_hand and not self.choosing:
            return self.last_hand.points
        return self.rules.stakes[self._raises]

    def _tantos_points(self, accepted: bool) -> int:
        return bets.settle(self.tantos.calls, accepted, self.scores, self._target).points

    def _value(self, seat: int) -> TrucoValue:
        with_flor = not self.setup.options["no_flor"]
        return hand_value(self.dealt[seat], self.rules, *self.turned, with_flor=with_flor)

    def _envido_is_open(self) -> bool:
        closed = self.tantos.calls or self.results or self._raises
        return not closed and not isinstance(self.rules, BrazilianRules)

    def _from(self, first: int) -> list[int]:
        """The seats that have not folded, in order of play."""
        return [seat for seat in (first, *self.seats_after(first)) if seat not in self.out]

    def _must_declare(self) -> list[int]:
        """Who has a flor that cancels the envido just answered, or that joins a partner's."""
        if not self.tantos.is_flor:
            waiting = self.unsung if self.accepted is not None else ()
        else:
            waiting = tuple(s for s in self.unsung if s % 2 == self.tantos.callers[0] % 2)
        return [seat for seat in self._from(self.mano) if seat in waiting]

    def _answerers(self, bid: Bid) -> list[int]:
        """A raise goes back to whoever called; a first call, to the next rival."""
        caller = bid.callers[-1]
        order = (*bid.callers[-2:-1], *self.seats_after(caller))
        able = self.flores + self.unsung if bid.is_flor else self._from(caller)
        return [seat for seat in order if seat % 2 != caller % 2 and seat in able]

    def _dealt(self) -> Self:
        pack = shuffled(self.setup.pack, self.seed, f"deal {self.round + 1}")
        rules, rest = self.rules, pack[3 * len(self.seats) :]
        turns = rules.takes("muestra") or rules.takes("vira")
        hands = tuple(pack[3 * seat : 3 * seat + 3] for seat in self.seats)
        mano = self.round % len(self.seats)
        state = type(self)(
            setup=self.setup,
            seed=self.seed,
            news=self.news,
            round=self.round + 1,
            scores=self.scores,
            hands=hands,
            dealt=hands,
            turned=rest[:turns],
            stock=rest[turns:],
            leader=mano,
            turn=mano,
        ).telling("deal", mano)
        if turns:
            state = state.telling("turned", None, state.turned)
        if not isinstance(rules, BrazilianRules):
            return state.but(unsung=tuple(s for s in self.seats if state._value(s).flor))
        stake = brazil.stake(self.scores, rules)
        if stake.may_raise:
            return state
        state = state.but(last_hand=stake).telling("last-hand", stake.chooses)
        if stake.chooses is None:
            return state
        return state.but(choosing=True, turn=state._from(mano)[(mano + stake.chooses) % 2])

    def _going_on(self) -> Self:
        """Settle all that needs no move, and give someone the turn."""
        if self.tantos.waits:
            asked = self._must_declare()
            if self.accepted is None:
                asked += self._answerers(self.tantos)
            if asked:
                return self.but(turn=asked[0])
            state = self._tantos_settled()
            return state if state.winners else state._going_on()
        if self.truco.waits:
            return self.but(turn=self._answerers(self.truco)[0])
        played = [laid.seat for laid in self.trick]
        for seat in self._from(self.leader):
            if seat not in played:
                return self.but(turn=seat)
        return self._trick_taken()

    def _tantos_settled(self) -> Self:
        is_flor, holders = self.tantos.is_flor, self.flores + self.unsung
        kind, side = "flor-won" if is_flor else "envido-won", self.tantos.callers[-1] % 2
        state = self.but(tantos=self.tantos._replace(waits=False), unsung=())
        if not self.accepted:
            spoke = (*self.flores, *self.tantos.callers) if is_flor else ()
            state = state.but(to_show=tuple(s for s in self.seats[side::2] if s in spoke))
            if self.accepted is None:
                return state._awarded(kind, side, bets.FLOR * len(self.flores))
            return state._awarded(kind, side, self._tantos_points(False))
        for seat in self._from(self.mano):
            if is_flor and seat not in holders:
                continue
            value = self._value(seat).flor if is_flor else self._value(seat).envido
            if value is None or (state.sung and value <= state.sung[-1][1]):
                state = state.telling("son-buenas", seat)
            else:
                state = state.but(sung=(*state.sung, (seat, value)))
                state = state.telling("sing", seat, value=value)
        winners = tuple(seat for seat, _value in state.sung[-1:])
        side = winners[0] % 2 if winners else self.mano % 2
        return state.but(to_show=winners)._awarded(kind, side, self._tantos_points(True))

    def _folded(self, seat: int) -> Self:
        state = self.but(
            out=(*self.out, seat),
            unsung=_less(self.unsung, seat),
            flores=_less(self.flores, seat),
        )
        if self.tantos.waits and not state._answerers(self.tantos):
            state = state.but(accepted=False)
        if any(other % 2 == seat % 2 for other in state._from(seat)):
            return state._going_on()
        if self.tantos.waits:
            state = state._tantos_settled()
        elif self._envido_is_open():
            state = state._awarded("envido-won", 1 - seat % 2, bets.fold(0, True).envido)
        return state if state.winners else state._hand_won(1 - seat % 2)

    def _trick_taken(self) -> Self:
        table = brazil.worths_under(self.rules, *self.turned)
        strengths = [0 if laid.face_down else table[laid.card].strength for laid in self.trick]
        best = [it.seat for it, s in zip(self.trick, strengths, strict=True) if s == max(strengths)]
        taker = best[0] if len({seat % 2 for seat in best}) == 1 else None
        result: TrickResult = "parda" if taker is None else taker % 2
        state = self.telling("trick", taker).but(
            leader=self.leader if taker is None else taker,
            trick=(),
            past=self.past + self.trick,
            results=(*self.results, result),
        )
        if state.results == ("parda",) * 3:
            if isinstance(self.rules, BrazilianRules):
                return state.telling("hand-won")._dealt().but(ended=state.but(paid=self._stake))
            return state._hand_won(self.mano % 2)
        winner = hand_winner(state.results)
        return state._going_on() if winner is None else state._hand_won(winner)

    def _hand_won(self, side: int) -> Self:
        state = self._showing().but(paid=self._stake)._awarded("hand-won", side, self._stake)
        return state if state.winners else state._dealt().but(ended=state)

    def _showing(self) -> Self:
        """Whoever won with an envido or a flor proves it."""
        state = self.but(to_show=())
        for seat in self.to_show:
            state = state.telling("show", seat, self.dealt[seat])
        return state

    def _awarded(self, kind: str, side: int, points: int) -> Self:
        scores = changed(self.scores, side, self.scores[side] + points)
        state = self.telling(kind, side, value=points).but(scores=scores)
        if scores[side] < self._target:
            return state
        state = state._showing().but(paid=self._stake)
        return state.won_by(self.seats[side::2])


def may_advise(kinds: Collection[str], at_flor: bool) -> bool:
    """Whether a player with these moves answers for the pair. A flor is its holder's own."""
    return "quiero" in kinds and "flor" not in kinds and not at_flor


def _less(seats: tuple[int, ...], seat: int) -> tuple[int, ...]:
    return tuple(other for other in seats if other != seat)

"""A match: its setup, its seed and its moves, and the position that they lead to."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property

from handscan.scoring.cards import Card
from handscan.scoring.errors import Cause, Refusal, quoted
from handscan.scoring.messages import Messages
from handscan.scoring.play.moves import Event, Move
from handscan.scoring.play.parts import play_of
from handscan.scoring.play.referee import State
from handscan.scoring.play.setup import Setup
from handscan.scoring.play.shuffle import salt
from handscan.scoring.play.view import View

N_ = Messages("play")

EVENTS_IN_VIEW = 40


@dataclass(frozen=True)
class Match:
    """A match at one moment. It knows the hidden cards, so show a player only its `view`."""

    state: State = field(repr=False)
    moves: tuple[Move, ...]
    events: tuple[Event, ...] = field(repr=False)
    """The latest events, private cards included."""
    ended: State | None = field(default=None, compare=False, repr=False)
    """How the round ended, if the last move ended one and dealt the next."""

    @classmethod
    def deal(cls, setup: Setup, seed: int) -> Match:
        if type(seed) is not int:
            message = N_("A seed is a whole number, not {seed}.", seed=quoted(seed))
            raise Refusal(Cause.BAD_INPUT, message)
        return _reached(play_of(setup.game).referee.start(setup, seed), (), ())

    @classmethod
    def replay(cls, setup: Setup, seed: int, moves: Iterable[Move]) -> Match:
        match = cls.deal(setup, seed)
        for move in moves:
            match = match.play(move)
        return match

    @property
    def setup(self) -> Setup:
        return self.state.setup

    @property
    def sides(self) -> int:
        """How many sides there are. Seat `n` plays for side ``n % sides``."""
        return self.state.sides(self.setup)

    @property
    def turn(self) -> int | None:
        """The seat to move, or None when the match is over."""
        return self.state.turn

    @property
    def winners(self) -> tuple[int, ...]:
        """Empty until the match is over."""
        return self.state.winners

    def legal_moves(self) -> tuple[Move, ...]:
        return self._legal_moves

    @cached_property
    def _legal_moves(self) -> tuple[Move, ...]:
        return () if self.turn is None else self.state.legal_moves()

    def play(self, move: Move, seat: int | None = None) -> Match:
        """The match after `move`, which must be legal and, if `seat` is given, that seat's."""
        if self.turn is None:
            raise Refusal(Cause.ILLEGAL_MOVE, N_("The match is over."))
        if seat is not None and seat != self.turn:
            raise Refusal(Cause.ILLEGAL_MOVE, N_("It is not your turn."))
        move = self.state.normalised(move)
        if move not in self._legal_moves and move not in self.state.asides():
            reason = self.state.why_not(move) or N_.plural(
                "This game has no move {kind} with {n} card.",
                "This game has no move {kind} with {n} cards.",
                len(move.cards),
                kind=quoted(move.kind),
            )
            raise Refusal(Cause.ILLEGAL_MOVE, reason)
        return _reached(self.state.after(move), (*self.moves, move), self.events)

    def view(self, seat: int | None) -> View:
        """What `seat` may see; what a spectator may, for None."""
        state = self.state
        if seat is not None and seat not in state.seats:
            raise Refusal(Cause.BAD_INPUT, N_("There is no seat {seat}.", seat=quoted(seat)))
        return View(
            setup=state.setup,
            seat=seat,
            turn=state.turn,
            step=len(self.moves),
            round=state.round,
            out=state.out,
            winners=state.winners,
            zones=tuple(place.seen_by(seat) for place in state.places()),
            facts=(*state.facts(), *(() if seat is None else state.secrets(seat))),
            moves=self._legal_moves if seat == state.turn else (),
            events=tuple(_heard_by(seat, e) if e.private else e for e in self.events),
            salt=salt(state.seed, seat),
        )

    def round_end(self, seat: int | None) -> View | None:
        """If the last move ended a round and dealt the next, a view of that round as it ended.

        It has no `turn`, and no `winners` either.
        """
        if self.ended is None:
            return None
        events = tuple(event for event in self.events if event.round <= self.ended.round)
        return replace(Match(self.ended, self.moves, events).view(seat), turn=None, moves=())

    def hidden_from(self, seat: int | None) -> tuple[Card, ...]:
        """The cards that `seat` cannot see now."""
        places = self.state.places()
        return tuple(card for place in places if not place.shows_to(seat) for card in place.cards)


def _reached(state: State, moves: tuple[Move, ...], events: tuple[Event, ...]) -> Match:
    """A match in `state`, whose news is numbered and added to the earlier events."""
    first = events[-1].serial + 1 if events else 1
    news = (replace(event, serial=serial) for serial, event in enumerate(state.news, first))
    told = (*events, *news)
    of_round = sum(event.round == state.round for event in told) if state.SHOWS_WHOLE_ROUND else 0
    latest = told[-max(EVENTS_IN_VIEW, of_round) :]
    return Match(state.but(news=(), ended=None), moves, latest, state.ended)


def _heard_by(seat: int | None, event: Event) -> Event:
    cards = event.cards if seat == event.seat else ()
    return Event(event.round, event.kind, event.seat, cards, event.value, serial=event.serial)

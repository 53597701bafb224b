"""The interface that each game's referee fills in."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from typing import ClassVar, NamedTuple, Self, TypeVar

from handscan.scoring.cards import Card
from handscan.scoring.messages import Message, Messages
from handscan.scoring.play.moves import Event, Move
from handscan.scoring.play.setup import Setup
from handscan.scoring.play.view import Fact, Layout, Zone

N_ = Messages("play")
T = TypeVar("T")

Cards = tuple[Card, ...]


class Audience(Enum):
    """Who may look at the cards of a place."""

    EVERYONE = auto()
    OWNER = auto()
    SIDE = auto()
    """The owner and, of four players, the one opposite."""
    NOBODY = auto()


class Place(NamedTuple):
    """A zone as the referee knows it, with all of its cards."""

    name: str
    cards: Cards
    seat: int | None = None
    layout: Layout = Layout.ROW
    audience: Audience = Audience.EVERYONE

    def shows_to(self, seat: int | None) -> bool:
        if self.audience is Audience.OWNER:
            return seat == self.seat
        if self.audience is Audience.SIDE:
            return seat is not None and self.seat is not None and seat % 2 == self.seat % 2
        return self.audience is Audience.EVERYONE

    def seen_by(self, seat: int | None) -> Zone:
        if self.shows_to(seat):
            return Zone(self.name, self.seat, self.layout, self.cards)
        return Zone(self.name, self.seat, self.layout, (), len(self.cards))


@dataclass(frozen=True, kw_only=True)
class State(ABC):
    """A position, hidden cards included. `turn` is None once there are winners.

    A game subclasses this, and names it in its `Play`. `Match` checks every move against
    `legal_moves` before `after` gets it, and builds every view from `places` and `facts`.
    """

    SHOWS_WHOLE_ROUND: ClassVar[bool] = False
    """Whether a view has every event of the round, however many there are."""

    setup: Setup
    seed: int = field(repr=False)
    hands: tuple[Cards, ...] = ()
    turn: int | None = None
    round: int = 0
    out: tuple[int, ...] = ()
    winners: tuple[int, ...] = ()
    news: tuple[Event, ...] = ()
    """The events that led here, until the match has taken them."""
    ended: State | None = field(default=None, compare=False, repr=False)
    """Where a move has dealt a new round, how the last one ended; likewise taken by the match."""

    @classmethod
    def sides(cls, setup: Setup) -> int:
        """Fewer than the players, where they play in pairs."""
        return setup.players

    @classmethod
    @abstractmethod
    def start(cls, setup: Setup, seed: int) -> Self:
        """The position after the first deal."""

    @abstractmethod
    def legal_moves(self) -> tuple[Move, ...]:
        """What the seat in turn may do: at least one move."""

    @abstractmethod
    def after(self, move: Move) -> Self:
        """The position that follows a legal move."""

    @abstractmethod
    def why_not(self, move: Move) -> Message | None:
        """Why a move is not among the legal ones, or None if the game has no such move."""

    @abstractmethod
    def places(self) -> Iterator[Place]:
        """Where each card of the pack is."""

    @abstractmethod
    def facts(self) -> Iterator[Fact]:
        """What everyone knows besides the cards."""

    def secrets(self, seat: int) -> Iterable[Fact]:
        """What this seat knows and its rivals do not, besides the cards."""
        return ()

    def asides(self) -> tuple[Move, ...]:
        """Legal moves that no view offers, since only a computer player has use for them."""
        return ()

    def normalised(self, move: Move) -> Move:
        """The spelling that `legal_moves` uses, for a move that has several."""
        return move

    @property
    def mover(self) -> int:
        assert self.turn is not None
        return self.turn

    @property
    def hand(self) -> Cards:
        return self.hands[self.mover]

    @property
    def seats(self) -> range:
        return range(self.setup.players)

    def seats_after(self, seat: int) -> list[int]:
        """The other seats still in play, in order of play from `seat`."""
        order = (*self.seats[seat + 1 :], *self.seats[:seat])
        return [other for other in order if other not in self.out]

    def hand_places(self) -> Iterator[Place]:
        for seat, hand in enumerate(self.hands):
            yield Place("hand", hand, seat, audience=Audience.OWNER)

    def hands_without(self, cards: Iterable[Card]) -> tuple[Cards, ...]:
        """The hands once the mover has parted with `cards`."""
        return changed(self.hands, self.mover, without(self.hand, cards))

    def not_held(self, cards: Iterable[Card]) -> Message | None:
        for card in cards:
            if card not in self.hand:
                return N_("{card} is not in your hand.", card=card)
        return None

    def telling(
        self,
        kind: str,
        seat: int | None = None,
        cards: Cards = (),
        value: int | None = None,
        *,
        private: bool = False,
    ) -> Self:
        """This position with one more event in its news."""
        return self.but(news=(*self.news, Event(self.round, kind, seat, cards, value, private)))

    def but(self, **changes: object) -> Self:
        """What `dataclasses.replace` gives, several times sooner."""
        state, fields = object.__new__(type(self)), self.__dataclass_fields__.keys()
        assert changes.keys() <= fields, changes
        vars(state).update(vars(self), **changes)
        for cached in vars(state).keys() - fields:
            del vars(state)[cached]
        return state

    def won_by(self, winners: Iterable[int]) -> Self:
        return replace(self, turn=None, winners=tuple(winners))


def changed(values: tuple[T, ...], index: int, value: T) -> tuple[T, ...]:
    return (*values[:index], value, *values[index + 1 :])


def without(cards: Sequence[Card], gone: Iterable[Card]) -> Cards:
    """`cards` less one copy of each of `gone`."""
    left = list(cards)
    for card in gone:
        left.remove(card)
    return tuple(left)

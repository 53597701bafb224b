"""Following a game of tricks: a video in, and the tricks and points out."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from handscan.api.tricks import cut_into_tricks
from handscan.present.language import translate
from handscan.scoring.cards import Card, Family
from handscan.scoring.errors import Cause, Refusal
from handscan.scoring.following import Deal, Trick, follow_tricks
from handscan.scoring.messages import Messages
from handscan.scoring.results import Json
from handscan.vision.video.events import CardEvent, Change

N_ = Messages("video")

_RESTART = "restart"


@dataclass(frozen=True)
class Followed:
    """A deal so far. `current` is the trick in play, with None for an unread card."""

    deal: Deal
    current: tuple[Card | None, ...]
    settled: tuple[Trick, ...]
    """The tricks that have ended."""

    @property
    def tricks(self) -> tuple[Trick, ...]:
        return self.deal.tricks

    @property
    def points(self) -> tuple[int, ...]:
        return self.deal.points

    @property
    def sure(self) -> bool:
        return self.deal.sure

    def to_json(self) -> Json:
        current = [card and str(card) for card in self.current]
        return {**self.deal.to_json(translate), "current": current}


class PlayFollower:
    """Takes card events, and works out the deal from all so far. Raises `Refusal` for bad options.

    Without a `trump`, the card under the stock sets it. `corrections` has the true cards of
    tricks, by their index, and `cantes` a list of points for each side.
    """

    def __init__(
        self,
        game: str | None = None,
        rules: str | None = None,
        *,
        players: int = 2,
        trump: str | None = None,
        **more: Any,
    ) -> None:
        self._game, self._options = (game, rules), {"players": players, **more}
        self._empty = follow_tricks(game, rules, [], trump=trump, **self._options)
        self.tricks_seen = 0
        self._runs: list[list[CardEvent]] = [[]]

    @property
    def family(self) -> Family:
        return self._empty.rules.families[0]

    def add(self, event: CardEvent) -> None:
        self._runs[-1].append(event)

    def restart(self) -> None:
        """The camera begins again, with new ids and times. What still lies there counts once."""
        self._runs += [[]] * bool(self._runs[-1])

    def deal(self, *, ended: bool = False) -> Followed:
        """Once the video has `ended`, the cards that still lie there make the last trick."""
        empty = self._empty
        pack = empty.rules.deck()
        seen = cut_into_tricks(self._runs, empty.players, pack, empty.trump, ended=ended)
        self.tricks_seen = len(seen.tricks)
        deal = follow_tricks(*self._game, seen.tricks, trump=seen.trump, **self._options)
        settled = tuple(trick for trick in deal.tricks if trick.index < seen.settled)
        return Followed(deal, seen.current, settled)

    def follow(self, events: Iterable[CardEvent]) -> Iterator[Followed]:
        """The deal as each trick ends or changes, and at the end, even if that is an error."""
        settled: tuple[Trick, ...] = ()
        try:
            for event in events:
                self.add(event)
                followed = self.deal()
                if followed.settled != settled[: len(followed.settled)]:
                    settled = followed.settled
                    yield followed
        except Exception:
            if self._runs[0]:
                yield self.deal(ended=True)
            raise
        yield self.deal(ended=True)


def follow(
    frames: Any,
    *,
    game: str | None = None,
    rules: str | None = None,
    players: int = 2,
    trump: str | None = None,
    corrections: Mapping[int, Any] | None = None,
    cantes: Sequence[Sequence[int]] = (),
    **options: Any,
) -> Iterator[Followed]:
    """Yield the deal as each trick ends, and once more at the end.

    `frames` and the other `options` are those of `handscan.events`. The rest are `PlayFollower`'s.
    """
    from handscan.api.watch import events  # which loads OpenCV

    follower = PlayFollower(
        game, rules, players=players, trump=trump, corrections=corrections, cantes=cantes
    )
    return follower.follow(events(frames, **{"family": follower.family, **options}))


def deal_of(
    events: Sequence[object],
    *,
    game: str | None = None,
    rules: str | None = None,
    ended: bool = False,
    **options: Any,
) -> Followed:
    """The deal of events in JSON, among which ``{"event": "restart"}`` may stand."""
    follower = PlayFollower(game, rules, **options)
    for number, event in enumerate(events):
        if isinstance(event, dict) and event.get("event") == _RESTART:
            follower.restart()
            continue
        try:
            follower.add(_event(event, follower.family))
        except (AttributeError, LookupError, OverflowError, TypeError, ValueError):
            message = N_("event {number} is not a card event", number=number + 1)
            raise Refusal(Cause.BAD_INPUT, message) from None
    return follower.deal(ended=ended)


def _event(data: Any, family: Family) -> CardEvent:
    def card(code: str) -> Card | None:
        """None for one of another deck."""
        try:
            return Card.from_code(code, Family(data.get("family") or family))
        except ValueError:
            return None

    def finite(value: float) -> float:
        if not math.isfinite(value):
            raise ValueError(value)
        return float(value)

    time, corners = finite(data["time"]), data.get("outline") or ()
    since = data.get("since", time)
    return CardEvent(
        Change(data["event"]),
        time,
        None if data.get("id") is None else int(data["id"]),
        card(data["card"]) if data.get("card") else None,
        finite(data.get("confidence", 1.0 if data.get("card") else 0.0)),
        tuple(filter(None, map(card, data.get("guesses") or ()))),
        tuple((finite(x), finite(y)) for x, y in corners) if len(corners) == 4 else (),
        None if since is None else finite(since),
    )

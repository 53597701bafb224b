"""What the two ways of watching share: frames go in, and a reading comes out when it changes."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable

from handscan.vision.pixels import Pixels
from handscan.vision.reading import FoundCard, Outline, Reading, UnreadCard
from handscan.vision.recognise import Recogniser
from handscan.vision.video.following import SHORTEST_STEP, Follower
from handscan.vision.video.looking import Mark, enlarged
from handscan.vision.video.places import Place, outline_of


class Tracker(ABC):
    """`copies` is how often the pack holds each card. Outlines are in pixels of the frames."""

    _view: Follower

    def __init__(self, recognise: Recogniser, copies: int = 1) -> None:
        self._recognise, self._copies = recognise, copies
        self._started = False
        self.reading = Reading(None)
        """The latest that was given out."""

    def push(self, frame: Pixels, time: float, small: Pixels | None = None) -> Reading | None:
        """Take a BGR frame and its time in seconds. Returns the reading if it has changed.

        `small` is the frame as `tones.reduced` gives it, if that is at hand.
        """
        if not self._started or frame.shape != self._view.shape:
            if self._started:
                self._end()
            self._view, self._started = Follower(frame, time), True
            return self._news(self._begin())
        if time < self._view.time + SHORTEST_STEP:
            return None
        self._view.advance(frame, time, small)
        return self._news(self._step())

    def finish(self) -> Reading | None:
        """Settle what is open after the last frame. Returns the reading if that changes it."""
        return self._news(self._end()) if self._started else None

    @property
    def sees_its_cards(self) -> bool:
        """Whether the latest frame bears out the reading."""
        return self._started and self._view.holding

    @abstractmethod
    def in_view(self) -> Reading:
        """`reading`, with each outline where its card now is, and empty for one out of sight."""

    @abstractmethod
    def _begin(self) -> Reading | None:
        """Take the first frame. This and the next two return the reading if it may have changed."""

    @abstractmethod
    def _step(self) -> Reading | None: ...

    @abstractmethod
    def _end(self) -> Reading | None: ...

    def _outline(self, place: Place) -> Outline:
        return outline_of(enlarged(self._view, place))

    def _news(self, reading: Reading | None) -> Reading | None:
        if reading is None:
            return None
        changed, self.reading = _gist(reading) != _gist(self.reading), reading
        return reading if changed else None


def reading_of(marks: Iterable[Mark]) -> Reading:
    marks = list(marks)
    cards = tuple(it for it in marks if isinstance(it, FoundCard))
    unread = tuple(it for it in marks if isinstance(it, UnreadCard))
    return Reading(cards[0].card.family if cards else None, cards, unread)


def _gist(reading: Reading) -> object:
    return (
        sorted((str(it.card), it.sure) for it in reading.cards),
        len(reading.unread),
        reading.sure,
    )

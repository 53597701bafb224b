"""What the ways of watching share: frames go in, and news comes out."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable

from handscan.vision.pixels import Pixels
from handscan.vision.reading import FoundCard, Reading, UnreadCard
from handscan.vision.video.following import SHORTEST_STEP, Follower
from handscan.vision.video.looking import Mark


class Stepper(ABC):
    """Follows the frames, and takes a step for each. Frames of another size begin anew."""

    _view: Follower
    started = False

    @property
    def holding(self) -> bool:
        """Whether the latest frame shows the cards that were read last."""
        return self.started and self._view.holding

    def _take(self, frame: Pixels, time: float, small: Pixels | None) -> None:
        if not self.started or frame.shape != self._view.shape:
            if self.started:
                self._end()
            self._view, self.started = Follower(frame, time), True
            self._begin()
        elif time >= self._view.time + SHORTEST_STEP:
            self._view.advance(frame, time, small)
            self._step()

    @abstractmethod
    def _begin(self) -> None: ...

    @abstractmethod
    def _step(self) -> None: ...

    @abstractmethod
    def _end(self) -> None: ...


class Tracker(ABC):
    """Gives a reading when it changes. Its outlines are in pixels of the frames."""

    _follower: Stepper
    reading = Reading(None)
    """The latest that was given out."""

    @abstractmethod
    def push(
        self, frame: Pixels | None, time: float, small: Pixels | None = None
    ) -> Reading | None:
        """Take a BGR frame, or None for one that was lost, and its time in seconds.

        `small` is the frame as `tones.reduced` gives it, if that is at hand.
        """

    @abstractmethod
    def finish(self, *, whole: bool = True) -> Reading | None:
        """Settle what is open after the last frame, of a video that is `whole` or broke off."""

    @abstractmethod
    def in_view(self) -> Reading:
        """`reading`, with each outline where its card now is, and empty for one out of sight."""

    @property
    def sees_its_cards(self) -> bool:
        """Whether the latest frame bears out the reading."""
        return self._follower.holding

    def _news(self, reading: Reading) -> Reading | None:
        changed, self.reading = _gist(reading) != _gist(self.reading), reading
        return reading if changed else None


def reading_of(marks: Iterable[Mark]) -> Reading:
    marks = list(marks)
    cards = tuple(it for it in marks if isinstance(it, FoundCard))
    unread = tuple(it for it in marks if isinstance(it, UnreadCard))
    return Reading(cards[0].card.family if cards else None, cards, unread)


def _gist(reading: Reading) -> object:
    names = sorted((str(found.card), found.sure) for found in reading.cards)
    return names, len(reading.unread), reading.sure

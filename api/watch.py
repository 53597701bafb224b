"""Moving pictures in; a scan out each time the steady reading changes."""

from __future__ import annotations

import math
import os
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np

from handscan.api.pictured import Original
from handscan.api.scan import Scanner
from handscan.api.scanned import Scan
from handscan.scoring.errors import Cause, Refusal
from handscan.scoring.messages import Message, Messages
from handscan.vision.load.formats import PhotoError, enough_memory
from handscan.vision.load.photo import Photo, Source, encode_image
from handscan.vision.load.video import USUAL_RATE, Camera, Video, VideoFile
from handscan.vision.pixels import Pixels
from handscan.vision.reading import Reading
from handscan.vision.video.cards import CardTracker
from handscan.vision.video.events import CardEvent, Change
from handscan.vision.video.hand import HandTracker
from handscan.vision.video.pile import PileCounter, mark_of
from handscan.vision.video.tones import reduced
from handscan.vision.video.tracker import Tracker, reading_of

N_ = Messages("video")

Frames: TypeAlias = "str | os.PathLike[str] | int | Iterable[Source | None]"


def watch(
    frames: Frames, *, together: bool = False, fps: float = USUAL_RATE, **options: Any
) -> Iterator[Scan]:
    """Yield a scan, with its `time`, each time the steady reading changes; one at least.

    `frames` is a video's path, a camera's number, or pictures of any kind that `scan` takes, at
    `fps` a second. With `together` there is one scan, at the end: of every card that was shown,
    once. `options` are those of `scan`.

    Raises `PhotoError` for a video that cannot be read; for one that breaks off, after its scans.
    """
    return _watched(Watcher(together=together, fps=fps, **options), _checked(frames))


def events(frames: Frames, *, fps: float = USUAL_RATE, **options: Any) -> Iterator[CardEvent]:
    """Yield each card as it is laid or taken. It takes what `watch` does, and raises alike."""
    return _events(EventWatcher(fps=fps, **options), _checked(frames))


def opened(source: str | os.PathLike[str] | bytes | int) -> Video:
    """A video by its path or its bytes, or a camera by its number."""
    if isinstance(source, int):
        return Camera(source)
    return VideoFile(source if isinstance(source, bytes) else Path(source))


def frames_missing(since: float, until: float) -> Message:
    return N_(
        "frames are missing from {since} to {until} s", since=f"{since:.1f}", until=f"{until:.1f}"
    )


def _checked(frames: Frames) -> Frames:
    one_array = isinstance(frames, np.ndarray) and frames.ndim < 4
    if isinstance(frames, bytes) or one_array or frames is None:
        message = N_("watch takes a video or its frames; for one picture, use scan")
        raise Refusal(Cause.BAD_INPUT, message)
    return frames


def _watched(watcher: Watcher, frames: Frames) -> Iterator[Scan]:
    if isinstance(frames, str | os.PathLike | int):
        with opened(frames) as video:
            yield from (scan for _frame, scan in watcher.play(video) if scan)
        return
    for frame in frames:
        if (scan := watcher.push(frame)) and not watcher.together:
            yield scan
    if scan := watcher.finish():
        yield scan


def _events(watcher: EventWatcher, frames: Frames) -> Iterator[CardEvent]:
    if isinstance(frames, str | os.PathLike | int):
        with opened(frames) as video:
            yield from watcher.play(video)
        return
    for frame in frames:
        yield from watcher.push(frame)
    yield from watcher.finish()


def tracker_for(scanner: Scanner, together: bool) -> Tracker:
    return (PileCounter if together else HandTracker)(scanner.recogniser(), scanner.copies)


class _Intake:
    """Loads the frames that a program hands in, and gives each its time."""

    def __init__(self, fps: float, options: dict[str, Any]) -> None:
        if not 0 < fps < math.inf:
            raise Refusal(Cause.BAD_INPUT, N_("{name} must be more than 0", name="fps"))
        self._fps, self._scanner = fps, Scanner(**options)
        self._count, self._last, self._from_array = 0, -math.inf, False

    def _loaded(self, frame: Source | None, time: float | None) -> tuple[Pixels | None, float]:
        time = self._count / self._fps if time is None else time
        self._count += 1
        if frame is None:
            return None, max(time, self._last)
        if not (self._last <= time and math.isfinite(time)):
            message = N_("the frame at {time} s is not after the one before", time=time)
            raise Refusal(Cause.BAD_INPUT, message)
        self._last = time
        original = Original.of(frame, self._scanner.channels)
        self._from_array = original.is_array
        return original.load().pixels, time

    def _doubted(self, reading: Reading) -> Reading:
        """An array does not state the order of its colours."""
        return self._scanner.of_array(reading) if self._from_array else reading


class EventWatcher(_Intake):
    """`events` for a loop of your own."""

    def __init__(self, *, fps: float = USUAL_RATE, **options: Any) -> None:
        super().__init__(fps, options)
        self._recognise = self._scanner.recogniser()
        self._tracker = CardTracker(self._read, self._scanner.copies)
        self._lying: dict[int | None, CardEvent] = {}

    def push(self, frame: Source | None, time: float | None = None) -> list[CardEvent]:
        """Take a frame as `Watcher.push` does. Returns what has happened since the last."""
        return self._take(*self._loaded(frame, time))

    def finish(self, *, whole: bool = True) -> list[CardEvent]:
        """After the last frame. A video that is not `whole` ends with lost frames."""
        with enough_memory():
            return self._tracker.finish(whole=whole)

    def in_view(self) -> Reading:
        """The cards that lie there, with their outlines in the last frame."""
        outlines = self._tracker.outlines().items()
        return reading_of(
            mark_of(replace(self._lying[n], outline=at)) for n, at in outlines if n in self._lying
        )

    def _read(self, pixels: Pixels | Photo) -> Reading:
        return self._doubted(self._recognise(pixels))

    def play(self, video: Video) -> Iterator[CardEvent]:
        try:
            for frame, time, small in video.with_each(reduced):
                yield from self._take(frame, time, small)
        except PhotoError:
            yield from self.finish(whole=False) if self._tracker.started else ()
            raise
        yield from self.finish()

    def _take(
        self, frame: Pixels | None, time: float, small: Pixels | None = None
    ) -> list[CardEvent]:
        with enough_memory():
            news = self._tracker.push(frame, time, small)
        for event in news:
            self._lying[event.id] = event
            if event.event in (Change.TAKEN, Change.LOST):
                del self._lying[event.id]
        return news


class Watcher(_Intake):
    """`watch` for a loop of your own. With `together`, `push` gives the running count."""

    def __init__(self, *, together: bool = False, fps: float = USUAL_RATE, **options: Any) -> None:
        super().__init__(fps, options)
        self.together = together
        self._tracker = tracker_for(self._scanner, together)
        self._frame: Pixels | None = None
        self._time, self._given = 0.0, False
        self.latest: Scan = self._scanner.scan(Reading(None))
        """The scan as it stands."""

    def push(self, frame: Source | None, time: float | None = None) -> Scan | None:
        """Take a frame, and its `time` in seconds. Returns a scan if the reading has changed.

        None, which is what a failed read of a camera gives, stands for a frame that was lost.
        """
        return self._take(*self._loaded(frame, time))

    def finish(self, *, whole: bool = True) -> Scan | None:
        """After the last frame. Returns the pile, or the reading if it is not yet given out.

        A pile is not sure unless the video is `whole`.
        """
        with enough_memory():
            news = self._tracker.finish(whole=whole)
        reading = self._tracker.reading
        return self._scan(reading) if news or self.together or not self._given else None

    @property
    def gaps(self) -> list[CardEvent]:
        """Where the video of a pile lacks frames."""
        return self._tracker.gaps if isinstance(self._tracker, PileCounter) else []

    def in_view(self) -> Scan:
        """`latest`, to draw on the last frame: only the cards in sight have outlines."""
        return replace(self.latest, reading=self._doubted(self._tracker.in_view()))

    def play(self, video: Video) -> Iterator[tuple[Pixels | None, Scan | None]]:
        """Each frame with the scan that `watch` yields for it, if any; then None with the last."""
        try:
            for frame, time, small in video.with_each(reduced):
                scan = self._take(frame, time, small)
                yield frame, None if self.together else scan
        except PhotoError:
            if self._frame is not None:
                yield None, self.finish(whole=False)
            raise
        yield None, self.finish()

    def _take(self, frame: Pixels | None, time: float, small: Pixels | None = None) -> Scan | None:
        if frame is not None:
            self._frame, self._time = frame, time
        with enough_memory():
            reading = self._tracker.push(frame, time, small)
        return None if reading is None else self._scan(reading)

    def _scan(self, reading: Reading) -> Scan:
        """It keeps its frame as a JPEG, so that a list of many weighs little."""
        scan = replace(self._scanner.scan(self._doubted(reading)), time=self._time)
        if (frame := self._frame) is not None:
            picture = encode_image(frame, ".jpg")
            original = Original(
                picture, self._scanner.channels, self._doubted(self._tracker.in_view())
            )
            scan = replace(scan, size=(frame.shape[1], frame.shape[0]), original=original)
        self.latest, self._given = scan, True
        return scan

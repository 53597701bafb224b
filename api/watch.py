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
from handscan.scoring.messages import Messages
from handscan.vision.load.formats import PhotoError, enough_memory
from handscan.vision.load.photo import Source, encode_image
from handscan.vision.pixels import Pixels
from handscan.vision.reading import Reading
from handscan.vision.video.hand import HandTracker
from handscan.vision.video.pile import PileCounter
from handscan.vision.video.sources import USUAL_RATE, Camera, Video, VideoFile
from handscan.vision.video.tones import reduced
from handscan.vision.video.tracker import Tracker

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
    watcher = Watcher(together=together, fps=fps, **options)
    if (
        isinstance(frames, bytes)
        or (isinstance(frames, np.ndarray) and frames.ndim < 4)
        or frames is None
    ):
        raise Refusal(
            Cause.BAD_INPUT, N_("watch takes a video or its frames; for one picture, use scan")
        )
    return _watched(watcher, frames)


def _watched(watcher: Watcher, frames: Frames) -> Iterator[Scan]:
    if isinstance(frames, str | os.PathLike | int):
        with Camera(frames) if isinstance(frames, int) else VideoFile(Path(frames)) as video:
            yield from (scan for _frame, scan in watcher.play(video) if scan)
        return
    for frame in frames:
        if (scan := watcher.push(frame)) and not watcher.together:
            yield scan
    if scan := watcher.finish():
        yield scan


def tracker_for(scanner: Scanner, together: bool) -> Tracker:
    return (PileCounter if together else HandTracker)(scanner.recogniser(), scanner.copies)


class Watcher:
    """`watch` for a loop of your own. With `together`, `push` gives the running count."""

    def __init__(self, *, together: bool = False, fps: float = USUAL_RATE, **options: Any) -> None:
        if not 0 < fps < math.inf:
            raise Refusal(Cause.BAD_INPUT, N_("{name} must be more than 0", name="fps"))
        self.together, self._fps = together, fps
        self._scanner = Scanner(**options)
        self._tracker = tracker_for(self._scanner, together)
        self._frame: Pixels | None = None
        self._count, self._time, self._given = 0, 0.0, False
        self.latest: Scan = self._scanner.scan(Reading(None))
        """The scan as it stands."""

    def push(self, frame: Source | None, time: float | None = None) -> Scan | None:
        """Take a frame, and its `time` in seconds. Returns a scan if the reading has changed.

        None, which is what a failed read of a camera gives, is passed over.
        """
        time = self._count / self._fps if time is None else time
        self._count += 1
        if frame is None:
            return None
        if not (self._frame is None or self._time <= time) or not math.isfinite(time):
            message = N_("the frame at {time} s is not after the one before", time=time)
            raise Refusal(Cause.BAD_INPUT, message)
        return self._take(Original.of(frame, self._scanner.channels).load().pixels, time)

    def finish(self, *, whole: bool = True) -> Scan | None:
        """After the last frame. Returns the pile, or the reading if it is not yet given out.

        A pile is not sure unless the video is `whole`.
        """
        with enough_memory():
            news = self._tracker.finish()
        reading = self._tracker.reading
        if self.together and not whole:
            reading = reading.judged(0.0, reading.advice)
        return self._scan(reading) if news or self.together or not self._given else None

    def in_view(self) -> Scan:
        """`latest`, to draw on the last frame: only the cards in sight have outlines."""
        return replace(self.latest, reading=self._tracker.in_view())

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
        yield None, self.finish(whole=video.whole)

    def _take(self, frame: Pixels, time: float, small: Pixels | None = None) -> Scan | None:
        self._frame, self._time = frame, time
        with enough_memory():
            reading = self._tracker.push(frame, time, small)
        return None if reading is None else self._scan(reading)

    def _scan(self, reading: Reading) -> Scan:
        """It keeps its frame as a JPEG, so that a list of many weighs little."""
        scan = replace(self._scanner.scan(reading), time=self._time)
        if (frame := self._frame) is not None:
            picture = encode_image(frame, ".jpg")
            original = Original(picture, self._scanner.channels, self._tracker.in_view())
            scan = replace(scan, size=(frame.shape[1], frame.shape[0]), original=original)
        self.latest, self._given = scan, True
        return scan

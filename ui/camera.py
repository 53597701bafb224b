"""Frames from a camera or a video file, watched live."""

from __future__ import annotations

import sys
import threading
import time
from collections.abc import Callable
from pathlib import Path

from PyQt5.QtCore import QObject, pyqtSignal

from handscan.present.language import Catalogue
from handscan.ui.worker import describe_error
from handscan.vision.load.formats import PhotoCause, PhotoError
from handscan.vision.load.video import Camera, Video, VideoFile
from handscan.vision.pixels import Pixels
from handscan.vision.video.tones import reduced
from handscan.vision.video.tracker import Tracker

_ = Catalogue("viewer")

ASKS_ON_MAIN_THREAD = sys.platform == "darwin"
"""macOS can ask the player to allow the camera only if it is opened on the main thread."""
_REDRAWN_EVERY = 0.1
"""Seconds between two moves of the outlines."""


class Feed(QObject):
    """One run of a camera (by its number) or of a video file, on a thread of its own.

    A file waits for the tracker, so that it gives the same result on a slow machine.
    """

    frame_shown = pyqtSignal(object)
    """The latest frame. Those that the window has no time for are dropped."""
    voted = pyqtSignal(object, object)
    """The steady reading or the pile so far, and the latest frame that bears it out."""
    ended = pyqtSignal(str)
    """Why the feed failed; empty at the end of a file."""
    _frame_waiting = pyqtSignal()

    def __init__(self, source: int | Path, tracker: Callable[[], Tracker], counting: bool) -> None:
        super().__init__()
        self.source, self.counting = source, counting
        self._tracker = tracker
        self._video: Video | None = None
        self._refusal: PhotoError | None = None
        self._latest: list[Pixels] = []
        self._due = 0.0
        self._lock = threading.Lock()
        self._stopped = threading.Event()
        self._thread = threading.Thread(target=self._run, name="handscan-feed", daemon=True)
        self._frame_waiting.connect(self._show_latest)

    def start(self) -> None:
        if ASKS_ON_MAIN_THREAD and isinstance(self.source, int):
            try:
                self._opened()
            except PhotoError as error:
                self._refusal = error
        self._thread.start()

    def stop(self) -> None:
        """Ask the feed to end; the device is released a moment later."""
        self._stopped.set()

    def join(self, seconds: float) -> None:
        self._thread.join(seconds)

    def _run(self) -> None:
        problem = ""
        try:
            with self._opened() as video:
                video.on_frame = self._offer
                self._watch(video, self._tracker())
        except PhotoError as error:
            problem = self._describe(error)
        except Exception as error:
            problem = _("Reading stopped: {reason}", reason=describe_error(error))
        if not self._stopped.is_set():
            self.ended.emit(problem)

    def _opened(self) -> Video:
        if self._refusal:
            raise self._refusal
        if self._video is None:
            source = self.source
            self._video = VideoFile(source) if isinstance(source, Path) else Camera(source)
        return self._video

    def _watch(self, video: Video, tracker: Tracker) -> None:
        last, drawn_at = None, 0.0
        try:
            for frame, seconds, small in video.with_each(reduced):
                if self._stopped.is_set():
                    return
                changed = tracker.push(frame, seconds, small) is not None
                due = seconds - drawn_at >= _REDRAWN_EVERY and (
                    tracker.sees_its_cards or self.counting
                )
                last = frame
                if changed or due:
                    drawn_at = seconds
                    self.voted.emit(tracker.in_view(), frame)
        finally:
            if last is not None and not self._stopped.is_set():
                changed = tracker.finish(whole=video.whole) is not None
                if changed or self.counting:
                    self.voted.emit(tracker.in_view(), last)

    def _describe(self, error: PhotoError) -> str:
        if isinstance(self.source, Path):
            reason = describe_error(error)
            if self._video:
                return _("Reading stopped: {reason}", reason=reason)
            return _("Cannot open {name}: {reason}", name=self.source.name, reason=reason)
        number = self.source + 1
        if error.cause != PhotoCause.MISSING:
            return _("Camera {number} stopped sending pictures.", number=number)
        if ASKS_ON_MAIN_THREAD:
            return _(
                "Camera {number} did not open. Allow it if macOS asks, or under Privacy & "
                "Security in System Settings, and press Camera again.",
                number=number,
            )
        return _(
            "Camera {number} was not found. Check that it is plugged in, allowed, "
            "and not in use by another program.",
            number=number,
        )

    def _offer(self, frame: Pixels) -> None:
        """Called as each frame is decoded. A file is held to its own pace."""
        if isinstance(self._video, VideoFile):
            self._stopped.wait(self._due - time.monotonic())
            self._due = max(self._due + 1 / self._video.rate, time.monotonic())
        with self._lock:
            waiting = bool(self._latest)
            self._latest = [frame]
        if not waiting:
            self._frame_waiting.emit()

    def _show_latest(self) -> None:
        with self._lock:
            frame = self._latest.pop()
        self.frame_shown.emit(frame)

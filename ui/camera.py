"""Frames from a camera or a video file, read live and voted on."""

from __future__ import annotations

import math
import os
import sys
import threading
import time
from collections.abc import Callable
from concurrent.futures import Executor, Future, wait
from pathlib import Path

import cv2
from PyQt5.QtCore import QObject, pyqtSignal

from handscan.present.language import Catalogue
from handscan.ui.worker import describe_error
from handscan.vision.pixels import Pixels
from handscan.vision.reading import Reading
from handscan.vision.voting import WINDOW, Voter

_ = Catalogue("viewer")

VIDEO_SUFFIXES = frozenset({".3gp", ".avi", ".m4v", ".mkv", ".mov", ".mp4", ".mpg", ".webm"})
READINGS_PER_SECOND = 6
ASKS_ON_MAIN_THREAD = sys.platform == "darwin"
"""macOS can ask the player to allow the camera only if it is opened on the main thread."""
_SILENT = 0
_CAMERA_SIZE = (1280, 720)
_USUAL_FRAME_RATE = 30.0


class Feed(QObject):
    """One run of a camera (by its number) or of a video file, on a thread of its own.

    A camera's frames are read whenever the reader is free. A file waits for the reader, so that
    it gives the same result on a slow machine.
    """

    frame_shown = pyqtSignal(object)
    """The latest frame. Those that the window has no time for are dropped."""
    voted = pyqtSignal(object, object)
    """The steady reading, and the latest frame that bears it out."""
    ended = pyqtSignal(str)
    """Why the feed failed; empty at the end of a file."""
    _frame_waiting = pyqtSignal()

    def __init__(
        self, source: int | Path, read: Callable[[Pixels], Reading], reader: Executor
    ) -> None:
        super().__init__()
        self.source = source
        self._read = read
        self._reader = reader
        self._capture = cv2.VideoCapture()
        self._opened = False
        self._voter = Voter()
        self._witness: tuple[list[str], Pixels] | None = None
        self._latest: list[Pixels] = []
        self._lock = threading.Lock()
        self._stopped = threading.Event()
        self._thread = threading.Thread(target=self._run, name="handscan-feed", daemon=True)
        self._frame_waiting.connect(self._show_latest)

    def start(self) -> None:
        os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")  # the window tells of a bad file
        getattr(cv2.utils, "logging", cv2).setLogLevel(_SILENT)  # where OpenCV 5 and 4.11 have it
        if ASKS_ON_MAIN_THREAD and isinstance(self.source, int):
            self._opened = self._capture.open(self.source)
        self._thread.start()

    def stop(self) -> None:
        """Ask the feed to end; the device is released a moment later."""
        self._stopped.set()

    def join(self, seconds: float) -> None:
        self._thread.join(seconds)

    def _run(self) -> None:
        capture = self._capture
        try:
            if isinstance(self.source, int):
                problem = self._watch_camera(capture, self.source)
            else:
                problem = self._play_file(capture, self.source)
        except Exception as error:
            problem = _("Reading stopped: {reason}", reason=describe_error(error))
        finally:
            capture.release()
        if not self._stopped.is_set():
            self.ended.emit(problem)

    def _watch_camera(self, capture: cv2.VideoCapture, number: int) -> str:
        if ASKS_ON_MAIN_THREAD and not self._opened:
            return _(
                "Camera {number} did not open. Allow it if macOS asks, or under Privacy & "
                "Security in System Settings, and press Camera again.",
                number=number + 1,
            )
        if not (self._opened or capture.open(number)):
            return _(
                "Camera {number} was not found. Check that it is plugged in, allowed, "
                "and not in use by another program.",
                number=number + 1,
            )
        capture.set(cv2.CAP_PROP_FRAME_WIDTH, _CAMERA_SIZE[0])
        capture.set(cv2.CAP_PROP_FRAME_HEIGHT, _CAMERA_SIZE[1])
        reading: Future[None] | None = None
        next_reading = 0.0
        while not self._stopped.is_set():
            got, frame = capture.read()
            if not got:
                if reading is not None:
                    wait([reading])
                return _("Camera {number} stopped sending pictures.", number=number + 1)
            self._offer(frame)
            if (reading is None or reading.done()) and time.monotonic() >= next_reading:
                if reading is not None:
                    reading.result()
                reading = self._reader.submit(self._vote, frame)
                next_reading = time.monotonic() + 1 / READINGS_PER_SECOND
        return ""

    def _play_file(self, capture: cv2.VideoCapture, path: Path) -> str:
        if not path.is_file():
            return _("Cannot open {name}: no such file", name=path.name)
        # As a stream, so that no name is taken for an address or needs to be UTF-8.
        with path.open("rb") as stream:
            capture.open(stream, cv2.CAP_FFMPEG, [])  # type: ignore[call-overload]
            try:
                shown = self._play(capture)
            finally:
                capture.release()
        return "" if shown else _("Cannot open {name}: it is not a video", name=path.name)

    def _play(self, capture: cv2.VideoCapture) -> int:
        rate = capture.get(cv2.CAP_PROP_FPS)
        rate = rate if 1 <= rate <= 1000 else _USUAL_FRAME_RATE
        step = math.ceil(rate / READINGS_PER_SECOND)
        if (length := capture.get(cv2.CAP_PROP_FRAME_COUNT)) > 0:  # a short clip gets a full vote
            step = max(1, min(step, int(length) // WINDOW))
        reading: Future[None] | None = None
        shown = 0
        while not self._stopped.is_set():
            due = time.monotonic() + 1 / rate
            got, frame = capture.read()
            if not got:
                break
            self._offer(frame)
            if shown % step == 0:
                if reading is not None:
                    reading.result()
                reading = self._reader.submit(self._vote, frame)
            shown += 1
            self._stopped.wait(due - time.monotonic())
        if reading is not None:
            reading.result()
        return shown

    def _vote(self, frame: Pixels) -> None:
        if self._stopped.is_set():
            return
        seen = self._read(frame)
        steady = self._voter.add(seen)
        hand = _names(steady)
        if self._witness is None or _names(seen) == hand or self._witness[0] != hand:
            self._witness = _names(seen), frame
        self.voted.emit(steady, self._witness[1])

    def _offer(self, frame: Pixels) -> None:
        with self._lock:
            waiting = bool(self._latest)
            self._latest = [frame]
        if not waiting:
            self._frame_waiting.emit()

    def _show_latest(self) -> None:
        with self._lock:
            frame = self._latest.pop()
        self.frame_shown.emit(frame)


def _names(reading: Reading) -> list[str]:
    return sorted(str(found.card) for found in reading.cards)

"""Frames from a video file or a camera, decoded on a thread of their own."""

from __future__ import annotations

import io
import os
import queue
import threading
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import IO, Self, TypeVar

import cv2

from handscan.scoring.messages import Messages
from handscan.vision.load import formats
from handscan.vision.load.formats import PhotoCause, PhotoError
from handscan.vision.pixels import Pixels
from handscan.vision.video.kinds import HEAD_BYTES, starts_a_video

N_ = Messages("video")
T = TypeVar("T")

USUAL_RATE = 30.0
_CAMERA_SIZE = (1280, 720)
_CAMERAS = range(100)  # from 100 up, OpenCV takes the number for a driver
_LONGEST_GAP = 0.35
"""In more seconds than this, a card may come and go."""

Frame = tuple[Pixels, float]
"""BGR pixels, and their time in seconds."""


class Video(ABC):
    """Iterate once, within ``with``. Raises `PhotoError`, at the end if the video breaks off."""

    rate = USUAL_RATE
    whole = True
    """False once a part is known to be missing."""
    on_frame: Callable[[Pixels], None] | None = None
    """Called on the decoding thread, however far behind the reader is."""
    _waiting_bytes: int

    def __init__(self) -> None:
        quieten()
        self._stopped = threading.Event()
        self._thread: threading.Thread | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_exception: object) -> None:
        self._stopped.set()
        if self._thread:
            self._thread.join()
        self._release()

    def __iter__(self) -> Iterator[Frame]:
        return ((pixels, seconds) for pixels, seconds, _ in self.with_each(lambda _pixels: None))

    def with_each(self, work: Callable[[Pixels], T]) -> Iterator[tuple[Pixels, float, T]]:
        """Each frame, and what `work` made of it on the decoding thread."""
        frames = self._frames()
        first = next(frames)
        waiting: queue.Queue[tuple[Pixels, float, T] | BaseException | None]
        waiting = queue.Queue(max(2, self._waiting_bytes // first[0].nbytes))

        def offer(item: tuple[Pixels, float, T] | BaseException | None) -> None:
            while not self._stopped.is_set():
                with suppress(queue.Full):
                    return waiting.put(item, timeout=0.05)

        def decode(frame: Frame | None = first) -> None:
            try:
                while frame and not self._stopped.is_set():
                    if self.on_frame:
                        self.on_frame(frame[0])
                    with formats.enough_memory():
                        offer((*frame, work(frame[0])))
                    frame = next(frames, None)
            except BaseException as error:
                offer(error)
            offer(None)

        self._thread = threading.Thread(target=decode, name="handscan-decoder", daemon=True)
        self._thread.start()
        while (item := waiting.get()) is not None:
            if isinstance(item, BaseException):
                self.whole &= not isinstance(item, Exception)
                raise item
            yield item

    @abstractmethod
    def _frames(self) -> Iterator[Frame]:
        """One at least, or an error."""

    @abstractmethod
    def _release(self) -> None: ...


class VideoFile(Video):
    """A file, or its bytes."""

    _waiting_bytes = 24_000_000

    def __init__(self, source: Path | bytes) -> None:
        super().__init__()
        self._capture = cv2.VideoCapture()
        # As a stream, so that no name is taken for an address or needs to be UTF-8.
        self._stream = io.BytesIO(source) if isinstance(source, bytes) else _opened(source)
        try:
            self._open()
        except BaseException:
            self._release()
            raise

    def _open(self) -> None:
        capture, head = self._capture, self._stream.read(HEAD_BYTES)
        if not head:
            raise PhotoError(PhotoCause.EMPTY, N_("the file is empty"))
        if not starts_a_video(head):
            raise PhotoError(PhotoCause.NOT_AN_IMAGE, N_("it is not a video"))
        self._stream.seek(0)
        if not capture.open(self._stream, cv2.CAP_FFMPEG, []):  # type: ignore[call-overload]
            raise _undecodable()
        capture.set(cv2.CAP_PROP_ORIENTATION_AUTO, 1)
        size = (
            int(capture.get(it)) for it in (cv2.CAP_PROP_FRAME_WIDTH, cv2.CAP_PROP_FRAME_HEIGHT)
        )
        formats.check_pixel_count(next(size), next(size), formats.MAX_PIXELS)
        self.rate = _rate_of(capture)
        self.length = max(0, int(capture.get(cv2.CAP_PROP_FRAME_COUNT)))
        """How many frames it says that it has."""

    def _frames(self) -> Iterator[Frame]:
        count, seconds = 0, 0.0
        while (read := self._capture.read())[0]:
            stated = self._capture.get(cv2.CAP_PROP_POS_MSEC) / 1000
            seconds = stated if stated > seconds else seconds + bool(count) / self.rate
            count += 1
            yield read[1], seconds
        if not count:
            raise _undecodable()
        # Some formats only estimate their length, so it must fall short by both measures.
        if self.length - max(count, seconds * self.rate + 1) > _LONGEST_GAP * self.rate:
            message = N_(
                "the video is cut off or damaged after {seconds} s", seconds=f"{seconds:.1f}"
            )
            raise PhotoError(PhotoCause.DAMAGED, message)

    def _release(self) -> None:
        self._capture.release()
        self._stream.close()


class Camera(Video):
    """It has no end but an error. macOS asks to allow it only if it is made on the main thread."""

    _waiting_bytes = 70_000_000

    def __init__(self, number: int) -> None:
        super().__init__()
        self._number = number
        if number not in _CAMERAS or not (capture := cv2.VideoCapture(number)).isOpened():
            message = N_(
                "camera {number} was not found; check that it is plugged in, allowed, and not in "
                "use by another program",
                number=number,
            )
            raise PhotoError(PhotoCause.MISSING, message)
        self._capture = capture
        capture.set(cv2.CAP_PROP_FRAME_WIDTH, _CAMERA_SIZE[0])
        capture.set(cv2.CAP_PROP_FRAME_HEIGHT, _CAMERA_SIZE[1])
        self.rate = _rate_of(capture)

    def _frames(self) -> Iterator[Frame]:
        began, seconds = None, 0.0
        while (read := self._capture.read())[0]:
            now = time.monotonic()
            # A driver hands over at once the frames that it has kept.
            seconds = 0 if began is None else max(now - began, seconds + 0.9 / self.rate)
            began = now if began is None else began
            yield read[1], seconds
            self.whole &= time.monotonic() - now < _LONGEST_GAP
        message = N_("camera {number} stopped sending pictures", number=self._number)
        raise PhotoError(PhotoCause.UNREADABLE, message)

    def _release(self) -> None:
        self._capture.release()


def quieten() -> None:
    """Keep OpenCV and FFmpeg from printing; an exception tells of a bad file."""
    os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")  # read when FFmpeg is first used
    getattr(cv2.utils, "logging", cv2).setLogLevel(0)  # where OpenCV 5 and 4.11 have it


def _opened(path: Path) -> IO[bytes]:
    try:
        return path.open("rb")
    except (FileNotFoundError, NotADirectoryError, ValueError):
        raise PhotoError(PhotoCause.MISSING, N_("no such file")) from None
    except OSError as error:
        message = N_("the file cannot be read: {reason}", reason=error.strerror)
        raise PhotoError(PhotoCause.UNREADABLE, message) from None


def _rate_of(capture: cv2.VideoCapture) -> float:
    rate = capture.get(cv2.CAP_PROP_FPS)
    return rate if 0 < rate < 1000 else USUAL_RATE


def _undecodable() -> PhotoError:
    message = N_("the video is damaged, or its codec is not read; save it as H.264")
    return PhotoError(PhotoCause.DAMAGED, message)

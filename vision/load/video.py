"""Frames from a video file or a camera, decoded on a thread of their own."""

from __future__ import annotations

import io
import queue
import threading
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import IO, Self, TypeVar

import cv2
import numpy as np

from handscan.scoring.messages import Messages
from handscan.vision.load import formats
from handscan.vision.load.formats import PhotoCause, PhotoError
from handscan.vision.load.video_kinds import HEAD_BYTES, starts_a_video
from handscan.vision.pixels import Pixels

N_ = Messages("video")
T = TypeVar("T")

USUAL_RATE = 30.0
_CAMERA_SIZE = (1280, 720)
_CAMERAS = range(100)  # from 100 up, OpenCV takes the number for a driver
_MOST_MISSING = 0.3
"""A file is cut off if it lacks more seconds than this at either end."""

Frame = tuple[Pixels, float]
"""BGR pixels, and their time in seconds."""


class Video(ABC):
    """Iterate once, within ``with``. Raises `PhotoError`, at the end if the video breaks off."""

    rate = USUAL_RATE
    whole = True
    """False once it has broken off."""
    on_frame: Callable[[Pixels], None] | None = None
    """Called on the decoding thread, however far behind the reader is."""
    _waiting_bytes: int

    def __init__(self) -> None:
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
    """A file, or its bytes. Damaged frames are left out, with those that are built on them."""

    _waiting_bytes = 24_000_000

    def __init__(self, source: Path | bytes) -> None:
        import av  # which neither a photo nor the app needs

        super().__init__()
        with ExitStack() as held:
            # As a stream, so that no name is taken for an address or needs to be UTF-8.
            file = io.BytesIO(source) if isinstance(source, bytes) else _opened(source)
            if not (head := held.enter_context(file).read(HEAD_BYTES)):
                raise PhotoError(PhotoCause.EMPTY, N_("the file is empty"))
            if not starts_a_video(head):
                raise PhotoError(PhotoCause.NOT_AN_IMAGE, N_("it is not a video"))
            file.seek(0)
            try:
                container = held.enter_context(av.open(file, "r", metadata_errors="ignore"))
            except (av.FFmpegError, OSError, ValueError):
                raise _undecodable() from None
            if not (videos := [each for each in container.streams.video if each.codec_context]):
                raise _undecodable()
            self._container, self._stream = container, videos[0]
            formats.check_pixel_count(videos[0].width, videos[0].height, formats.MAX_PIXELS)
            self._held = held.pop_all()
        self._stream.thread_type = "AUTO"
        self.rate = _usable(float(self._stream.average_rate or self._stream.guessed_rate or 0))
        self._seconds = (container.duration or 0) / av.time_base
        if container.format.name == "avi":  # whose duration FFmpeg fits to what is left of it
            self._seconds = max(self._seconds, self._stream.frames / self.rate)
        self.length = self._stream.frames or round(self._seconds * self.rate)
        """How many frames it says that it has."""

    def _frames(self) -> Iterator[Frame]:
        import av

        stream, to_bgr = self._stream, av.video.reformatter.VideoReformatter()
        start = float((stream.start_time or 0) * (stream.time_base or 0))
        step, damaged, reached = 1 / self.rate, False, 0.0
        given: float | None = None
        late, spoilt, seconds = False, False, -step
        with suppress(av.FFmpegError, OSError):
            for packet in self._container.demux():
                if packet.pts is not None and packet.time_base:
                    ends = float((packet.pts + (packet.duration or 0)) * packet.time_base)
                    reached = max(reached, ends)
                if packet.stream is not stream:
                    continue
                try:
                    frames = stream.decode(packet)
                except av.FFmpegError:
                    frames, damaged, seconds = [], True, seconds + step
                for frame in frames:
                    stated = -1.0 if frame.pts is None else frame.time - start
                    seconds = stated if stated > (given or 0) else seconds + step
                    spoilt |= damaged
                    damaged = frame.is_corrupt or (damaged and not frame.key_frame)
                    if not damaged:
                        late |= given is None and spoilt and seconds > _MOST_MISSING
                        given = seconds
                        pixels = to_bgr.reformat(frame, format="bgr24").to_ndarray()
                        yield (
                            np.ascontiguousarray(np.rot90(pixels, round(frame.rotation / 90))),
                            seconds,
                        )
        if given is None:
            raise _undecodable()
        # The sound may outlast the picture, so the length is held against every stream.
        if late or max(seconds - given, self._seconds - step - reached) > _MOST_MISSING:
            message = N_(
                "the video is cut off or damaged after {seconds} s",
                seconds=f"{0 if late else given:.1f}",
            )
            raise PhotoError(PhotoCause.DAMAGED, message)

    def _release(self) -> None:
        self._held.close()


class Camera(Video):
    """It has no end but an error. macOS asks to allow it only if it is made on the main thread."""

    _waiting_bytes = 70_000_000

    def __init__(self, number: int) -> None:
        super().__init__()
        self._number = number
        getattr(cv2.utils, "logging", cv2).setLogLevel(0)  # where OpenCV 5 and 4.11 have it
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
        self.rate = _usable(capture.get(cv2.CAP_PROP_FPS))

    def _frames(self) -> Iterator[Frame]:
        began, seconds = None, 0.0
        while (read := self._capture.read())[0]:
            now = time.monotonic()
            # A driver hands over at once the frames that it has kept.
            seconds = 0 if began is None else max(now - began, seconds + 0.9 / self.rate)
            began = now if began is None else began
            yield read[1], seconds
        message = N_("camera {number} stopped sending pictures", number=self._number)
        raise PhotoError(PhotoCause.UNREADABLE, message)

    def _release(self) -> None:
        self._capture.release()


def _opened(path: Path) -> IO[bytes]:
    try:
        return path.open("rb")
    except (OSError, ValueError) as error:
        raise formats.unopenable(error) from None


def _usable(rate: float) -> float:
    return rate if 0 < rate < 1000 else USUAL_RATE


def _undecodable() -> PhotoError:
    message = N_("the video is damaged, or its codec is not read; save it as H.264")
    return PhotoError(PhotoCause.DAMAGED, message)

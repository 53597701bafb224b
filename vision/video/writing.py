"""Writing a video file so that it is never seen half-written."""

from __future__ import annotations

import errno
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import cv2

from handscan.vision.load.formats import PhotoError
from handscan.vision.pixels import Pixels
from handscan.vision.video.sources import VideoFile, quieten

CODECS = {".mp4": "mp4v", ".m4v": "mp4v", ".mov": "mp4v", ".mkv": "mp4v", ".avi": "MJPG"}


@contextmanager
def video_writer(path: Path, rate: float) -> Iterator[Callable[[Pixels], None]]:
    """Gives the function that takes each BGR frame. Raises `OSError`.

    However the block ends, the frames so far are kept; without any, `path` is left as it is.
    """
    quieten()
    target, suffix = path.resolve(), path.suffix.lower()
    draft = target.with_name(f".{os.urandom(6).hex()}{suffix}")
    writer, size, count = cv2.VideoWriter(), (0, 0), 0

    def write(frame: Pixels) -> None:
        nonlocal size, count
        if not count:
            size = frame.shape[1], frame.shape[0]
            codec = cv2.VideoWriter.fourcc(*CODECS[suffix])
            name = str(draft)
            # OpenCV crashes on a name that is not UTF-8.
            if not (
                name.isprintable()
                and writer.open(name, cv2.CAP_FFMPEG, codec, round(rate, 2), size)
            ):
                raise OSError(errno.EINVAL, os.strerror(errno.EINVAL), str(path))
        writer.write(frame if frame.shape[1::-1] == size else cv2.resize(frame, size))
        count += 1

    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        draft.touch(exist_ok=False)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None
    try:
        yield write
    finally:
        writer.release()
        try:
            if count and not _holds(draft, count):
                raise OSError(errno.EIO, os.strerror(errno.EIO), str(path))
            if count:
                draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)


def _holds(path: Path, count: int) -> bool:
    """OpenCV says nothing of a full disk."""
    try:
        with VideoFile(path) as video:
            return video.length >= count - 1
    except PhotoError:
        return False

"""Writing a video in H.264, which browsers play."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from fractions import Fraction
from pathlib import Path

from handscan.datasets.files import errors_naming
from handscan.datasets.outputs import own_output
from handscan.vision.pixels import Pixels

CODECS = {".mp4": "mp4", ".m4v": "mp4", ".mov": "mov", ".mkv": "matroska", ".avi": "avi"}
"""The container for each suffix."""


@contextmanager
def video_writer(path: Path, rate: float) -> Iterator[Callable[[Pixels], None]]:
    """Gives the function that takes each BGR frame. Raises `OSError`.

    `path` stays as it is unless the block ends well, with a frame at least, and all is written.
    """
    import av

    with own_output(path) as draft:
        kind = CODECS[path.suffix.lower()]
        container = av.open(str(draft), "w", kind, options={"movflags": "faststart"})
        stream = container.add_stream("libx264", Fraction(rate).limit_denominator(1001))
        stream.options = {"preset": "superfast", "crf": "21"}

        def write(frame: Pixels) -> None:
            if not stream.codec_context.is_open:  # H.264 takes even sides
                stream.height, stream.width = (side + side % 2 for side in frame.shape[:2])
            with errors_naming(path):
                container.mux(stream.encode(av.VideoFrame.from_ndarray(frame, "bgr24")))

        try:
            yield write
            with errors_naming(path):
                if stream.codec_context.is_open:
                    container.mux(stream.encode())
                container.close()
        finally:
            with suppress(av.FFmpegError):
                container.close()

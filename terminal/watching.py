"""Watching a video or a camera from the command line."""

from __future__ import annotations

import sys
from collections.abc import Generator
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import click

from handscan.api.watch import Watcher, frames_missing, opened
from handscan.present.language import translate
from handscan.present.scans import running_count
from handscan.scoring.errors import Refusal
from handscan.terminal.errors import complain, printable
from handscan.terminal.inputs.batch import Failed, Result
from handscan.terminal.signals import unwinding_on_signals
from handscan.vision.load.formats import PhotoError
from handscan.vision.pixels import Pixels
from handscan.vision.video.writing import video_writer

_WIPE = "\r\x1b[K"


def watched(
    name: str,
    source: Path | bytes | int,
    annotated: Path | None,
    together: bool,
    options: dict[str, Any],
) -> Generator[Result, None, None]:
    """The results of a video, or of a camera by its number."""
    watcher, ending = Watcher(together=together, **options), None
    try:
        with unwinding_on_signals():
            with opened(source) as video, ExitStack() as stack:
                write = (
                    stack.enter_context(video_writer(annotated, video.rate)) if annotated else None
                )
                counter = stack.enter_context(_Counter(together and sys.stderr.isatty()))
                try:
                    for frame, scan in watcher.play(video):
                        counter.show(watcher if frame is not None else None)
                        if scan:
                            yield Result(name, scan)
                        if write and frame is not None:
                            write(_drawn(frame, watcher))
                except (PhotoError, KeyboardInterrupt, SystemExit) as error:
                    if not isinstance(source, int):
                        raise
                    ending = error  # a camera has no other, so its recording is kept
            if isinstance(ending, KeyboardInterrupt) and together:
                yield Result(name, watcher.finish())
            elif ending:
                raise ending
        for gap in watcher.gaps[:1]:
            complain(f"{name}: {translate(frames_missing(gap.since or 0, gap.time))}")
    except (PhotoError, Refusal) as error:
        yield Result(name, None, Failed(error.cause, error.message))


def _drawn(frame: Pixels, watcher: Watcher) -> Pixels:
    from handscan.present.annotate import annotate  # which loads Pillow

    shown = watcher.in_view()
    return annotate(frame, shown, note=running_count(shown.reading) if watcher.together else "")


class _Counter:
    """The running count, on one line of a terminal."""

    def __init__(self, wanted: bool) -> None:
        self._wanted, self._shown = wanted, ""

    def __enter__(self) -> _Counter:
        return self

    def __exit__(self, *_exception: object) -> None:
        self.show(None)

    def show(self, watcher: Watcher | None) -> None:
        text = running_count(watcher.latest.reading) if watcher and self._wanted else ""
        if text != self._shown:
            click.echo(_WIPE + printable(text), nl=False, err=True, color=True)
            self._shown = text

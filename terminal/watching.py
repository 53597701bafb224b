"""Watching a video or a camera from the command line."""

from __future__ import annotations

import json
import re
import sys
from collections.abc import Generator, Iterator, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import click

from handscan.api.follow import PlayFollower
from handscan.api.watch import EventWatcher, Watcher, frames_missing, opened
from handscan.present.language import Catalogue, translate
from handscan.present.scans import running_count
from handscan.scoring.errors import Refusal
from handscan.scoring.following import Trick
from handscan.scoring.messages import listed
from handscan.terminal.errors import UNSURE, Failure, complain, printable
from handscan.terminal.inputs.batch import Failed, Result
from handscan.terminal.signals import unwinding_on_signals
from handscan.vision.load.formats import PhotoError
from handscan.vision.load.video_writing import video_writer
from handscan.vision.pixels import Pixels
from handscan.vision.video.events import CardEvent, Change

_ = Catalogue("video")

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


def print_events(
    name: str, source: Path | bytes | int, as_json: bool, options: dict[str, Any]
) -> int:
    """Print each card event as it happens. Returns the exit status."""
    latest: dict[int | None, bool] = {}
    for event in _events(name, source, EventWatcher(**options)):
        click.echo(json.dumps(event.to_json()) if as_json else _told(event))
        latest[event.id] = event.sure
    return 0 if latest and all(latest.values()) else UNSURE


def print_play(
    name: str,
    source: Path | bytes | int,
    as_json: bool,
    options: dict[str, Any],
    *,
    trump: str | None = None,
    players: int | None = None,
    corrections: Sequence[str] = (),
) -> int:
    """Print each trick as it ends, again if it changes, and then the deal. Returns the status."""
    game, rules, mended = (
        options.get("game"),
        options.get("rules"),
        dict(map(_correction, corrections)),
    )
    follower = PlayFollower(game, rules, players=players or 2, trump=trump, corrections=mended)
    watcher = EventWatcher(**{**options, "family": options.get("family") or follower.family})
    printed: set[Trick] = set()
    followed = None
    try:
        for followed in follower.follow(_events(name, source, watcher)):
            for trick in (trick for trick in followed.settled if trick not in printed):
                click.echo(json.dumps(trick.to_json()) if as_json else translate(trick.tell()))
            printed = set(followed.settled)
    finally:
        if followed:
            told = "\n".join(map(translate, followed.deal.tell()))
            click.echo(json.dumps(followed.deal.to_json()) if as_json else told)
    assert followed is not None
    if beyond := [index for index in mended if index >= follower.tricks_seen]:
        raise Failure(_("there is no trick {number} to correct", number=beyond[0] + 1))
    return 0 if followed.sure else UNSURE


def _events(name: str, source: Path | bytes | int, watcher: EventWatcher) -> Iterator[CardEvent]:
    """Ctrl-C is the end of a camera."""
    try:
        with unwinding_on_signals(), opened(source) as video:
            yield from watcher.play(video)
    except KeyboardInterrupt:
        if not isinstance(source, int):
            raise
        yield from watcher.finish()
    except PhotoError as error:
        raise Failure(f"{name}: {translate(error.message)}") from None


def _told(event: CardEvent) -> str:
    if event.event is Change.LOST:
        return f"{event.time:.2f} s: {translate(frames_missing(event.since or 0, event.time))}"
    card = translate(listed([event.card])) if event.card else ""
    card += "?" * (not event.sure)
    told = {
        Change.LAID: _("card {id} is laid: {card}", id=event.id, card=card),
        Change.TAKEN: _("card {id} is taken: {card}", id=event.id, card=card),
        Change.RENAMED: _("card {id} is read again: {card}", id=event.id, card=card),
    }
    return f"{event.time:.2f} s: {told[event.event]}"


def _correction(text: str) -> tuple[int, str]:
    """A trick's index, and its cards."""
    if not (parts := re.fullmatch(r"\s*([1-9][0-9]{0,3})\s*=(.*)", text, re.DOTALL)):
        raise Failure(
            _(
                "a correction is a trick's number and its cards, as in {example}",
                example='"3=1o 7e"',
            )
        )
    return int(parts[1]) - 1, parts[2]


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

"""Scanning one image of many, where a bad file is a result and not the end of the run."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from threading import Thread
from typing import Any

from handscan.api.scan import Scan, Scanner
from handscan.datasets.outputs import write_output
from handscan.scoring.errors import Refusal
from handscan.scoring.messages import Message, Messages
from handscan.vision.load.formats import enough_memory
from handscan.vision.load.photo import PhotoError, encode_image, load_photo, read_file
from handscan.vision.pixels import Pixels

N_ = Messages("terminal")


@dataclass(frozen=True, slots=True)
class Failed:
    cause: str
    message: Message

    def to_json(self) -> dict[str, str]:
        return {"error": str(self.message), "cause": str(self.cause)}


@dataclass(frozen=True, slots=True)
class Job:
    """An image as the user named it, and where its annotated copy goes."""

    name: str
    source: Path | bytes | Failed
    annotated: Path | None = None


@dataclass(frozen=True, slots=True)
class Result:
    """A scan, a failure, or both if only the annotated copy could not be written."""

    name: str | None
    scan: Scan | None
    failure: Failed | None = None


class BatchScanner:
    """Takes the options of `handscan.scan`. A worker process sets itself up from them anew."""

    def __init__(self, options: dict[str, Any], score: bool = True) -> None:
        self._options, self._score = options, score
        self._scanner, self._prepared = Scanner(**options), False

    @property
    def adds_up(self) -> bool:
        """Whether the game takes several photos of one table."""
        return self._scanner.adds_up

    def __reduce__(self) -> tuple[type[BatchScanner], tuple[dict[str, Any], bool]]:
        return BatchScanner, (self._options, self._score)

    def __call__(self, job: Job) -> Result:
        if isinstance(job.source, Failed):
            return Result(job.name, None, job.source)
        try:
            data = read_file(job.source) if isinstance(job.source, Path) else job.source
            self._prepare()
            with _decoders_muted():
                photo = load_photo(data, coarse=True)
            if not self._score:
                reading = self._scanner.read(photo)
                return Result(job.name, Scan(reading, reading.sure, None, None, None, None))
            scan = self._scanner.scan(photo)
        except (PhotoError, Refusal) as error:  # a flag may suit one photo's game and not another's
            return Result(job.name, None, Failed(error.cause, error.message))
        if job.annotated is None:
            return Result(job.name, scan)

        def drawn() -> Pixels:
            from handscan.present.annotate import annotate  # which loads Pillow

            finer = photo.finer(4 if photo.coarse else 2)
            return annotate(finer.pixels, scan, finer.scale)

        return Result(job.name, scan, _saved(job.annotated, drawn))

    def _prepare(self) -> None:
        """Load the networks while the first photo is read. What fails here fails again later."""

        def prepare() -> None:
            with suppress(Exception):
                self._scanner.prepare()

        if not self._prepared:
            self._prepared = True
            with suppress(RuntimeError):  # there is no memory for another thread
                Thread(target=prepare).start()

    def together(self, jobs: Sequence[Job]) -> Result:
        """One result for all the images. With none, the flags alone are scored."""
        sources = []
        for job in jobs:
            if isinstance(job.source, Failed):
                return Result(job.name, None, job.source)
            sources.append(job.source)
        name = ",".join(job.name for job in jobs) or None
        scan = self._scanner.scan(sources or None)
        for number, job in enumerate(jobs):
            if job.annotated and (failure := _saved(job.annotated, scan.of_photo(number).plot)):
                return Result(name, scan, failure)
        return Result(name, scan)


def _saved(path: Path, drawn: Callable[[], Pixels]) -> Failed | None:
    try:
        with enough_memory():
            write_output(path, encode_image(drawn(), path.suffix))
    except PhotoError as error:
        return Failed(error.cause, error.message)
    except (OSError, ValueError) as error:
        reason = error.strerror if isinstance(error, OSError) else str(error)
        return Failed(
            "unwritable", N_("{path} cannot be written: {reason}", path=path, reason=reason)
        )
    return None


@contextmanager
def _decoders_muted() -> Iterator[None]:
    """libtiff reports a damaged file on standard error by itself, over many lines."""
    with Path(os.devnull).open("wb") as nowhere:
        errors = os.dup(2)
        try:
            os.dup2(nowhere.fileno(), 2)
            yield
        finally:
            os.dup2(errors, 2)
            os.close(errors)

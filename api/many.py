"""Scanning a batch of photos on all cores."""

from __future__ import annotations

import os
from collections import deque
from collections.abc import Generator, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing
from typing import Any, Literal, overload

import numpy as np

from handscan.api.cores import usual_workers
from handscan.api.scan import Photos, Scanner
from handscan.api.scanned import Scan
from handscan.scoring.errors import Cause, Refusal
from handscan.scoring.messages import Messages
from handscan.vision.load.photo import OpenFile, PhotoError, read_open_file

N_ = Messages("scan")

_QUEUED_PER_WORKER = 2


@overload
def scan_many(
    sources: Iterable[Photos],
    *,
    jobs: int | None = None,
    return_errors: Literal[False] = False,
    **options: Any,
) -> Iterator[Scan]: ...
@overload
def scan_many(
    sources: Iterable[Photos], *, jobs: int | None = None, return_errors: bool, **options: Any
) -> Iterator[Scan | PhotoError | Refusal]: ...
def scan_many(
    sources: Iterable[Photos],
    *,
    jobs: int | None = None,
    return_errors: bool = False,
    **options: Any,
) -> Iterator[Scan | PhotoError | Refusal]:
    """Yield the `scan` of each source, in order, from `jobs` threads: by default one per core.

    `options` are those of `scan`. A photo's error is raised in its turn, and names the photo; with
    `return_errors` it is yielded in the scan's place, and the batch goes on.
    """
    one_image = isinstance(sources, np.ndarray) and sources.ndim < 4
    if one_image or isinstance(sources, str | bytes | os.PathLike | OpenFile):
        raise Refusal(Cause.BAD_INPUT, N_("scan_many takes a list of photos; for one, use scan"))
    if jobs is not None and jobs < 1:
        raise Refusal(Cause.BAD_INPUT, N_("{name} must be more than 0", name="jobs"))
    results = _in_threads(Scanner(**options), iter(sources), jobs or usual_workers())
    return results if return_errors else _raising(results)


def _raising(results: Generator[Scan | PhotoError | Refusal]) -> Iterator[Scan]:
    with closing(results):
        for result in results:
            if not isinstance(result, Scan):
                raise result
            yield result


def _in_threads(
    scanner: Scanner, sources: Iterator[Photos], jobs: int
) -> Generator[Scan | PhotoError | Refusal]:
    """Threads and not processes, which would run the caller's script again as they start."""
    pool = ThreadPoolExecutor(jobs, thread_name_prefix="handscan")
    queued: deque[tuple[str, Future[Scan]]] = deque()
    try:
        for number, source in enumerate(sources):
            name = os.fspath(source) if isinstance(source, str | os.PathLike) else f"[{number}]"
            queued.append((name, _submitted(pool, scanner, source)))
            if len(queued) >= jobs * _QUEUED_PER_WORKER:
                yield _outcome(*queued.popleft())
        while queued:
            yield _outcome(*queued.popleft())
    finally:
        pool.shutdown(cancel_futures=True)


def _submitted(pool: ThreadPoolExecutor, scanner: Scanner, source: Photos) -> Future[Scan]:
    """A generator may close its file, or fill its array anew, once it is asked for the next."""
    try:
        if isinstance(source, OpenFile):
            source = read_open_file(source)
    except PhotoError as error:
        failed: Future[Scan] = Future()
        failed.set_exception(error)
        return failed
    return pool.submit(scanner.scan, source.copy() if isinstance(source, np.ndarray) else source)


def _outcome(name: str, future: Future[Scan]) -> Scan | PhotoError | Refusal:
    try:
        return future.result()
    except PhotoError as error:
        return PhotoError(error.cause, N_("{path}: {cause}", path=name, cause=error.message))
    except Refusal as refusal:
        return Refusal(refusal.cause, N_("{path}: {cause}", path=name, cause=refusal.message))

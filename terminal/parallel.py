"""Work on many images: on every core, in order, in constant memory, with a progress bar."""

from __future__ import annotations

import os
import signal
import sys
from collections import deque
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import closing, contextmanager
from typing import TYPE_CHECKING, Any, TypeVar

import click

from handscan.api.cores import usual_workers
from handscan.present.language import Catalogue, current_dialect, set_language
from handscan.terminal.errors import Failure

if TYPE_CHECKING:
    from concurrent.futures import Future

_ = Catalogue("terminal")

Item = TypeVar("Item")
Result = TypeVar("Result")

_ITEMS_PER_WORKER = 6  # fewer do not repay the start of a process
_QUEUED_PER_WORKER = 24  # a photo in doubt takes as long as ten, and the others go on meanwhile

_work: Callable[[Any], Any]  # set in a worker process, which gets it once

jobs_option = click.option(
    "--jobs",
    "-j",
    type=click.IntRange(min=1),
    metavar="N",
    help=_("Processes to work with. By default one per core, up to 8."),
)


def map_in_order(
    work: Callable[[Item], Result], items: Sequence[Item], jobs: int | None
) -> Generator[Result]:
    """Yield ``work(item)`` for each item. `work`, the items and the results must pickle."""
    if jobs is None:
        jobs = min(usual_workers(), len(items) // _ITEMS_PER_WORKER)
    jobs = min(jobs, len(items))
    results = (work(item) for item in items) if jobs < 2 else _in_processes(work, items, jobs)
    with closing(results):
        if len(items) > 1 and sys.stderr.isatty():
            yield from _with_progress_bar(results, len(items))
        else:
            yield from results


def _with_progress_bar(results: Iterator[Result], total: int) -> Iterator[Result]:
    """The bar is wiped while the caller has a result, so that what it prints stays clean."""
    from rich import progress
    from rich.console import Console

    bar = progress.Progress(
        progress.BarColumn(),
        progress.MofNCompleteColumn(),
        progress.TimeRemainingColumn(),
        console=Console(stderr=True),
        transient=True,
        auto_refresh=False,
    )
    task = bar.add_task("", total=total)
    for _number in range(total):
        with bar:
            result = next(results)
        bar.advance(task)
        yield result


def _in_processes(
    work: Callable[[Item], Result], items: Sequence[Item], jobs: int
) -> Generator[Result]:
    from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor
    from multiprocessing import get_context

    settings = (work, current_dialect())
    pool = ProcessPoolExecutor(jobs, get_context("spawn"), _start_worker, settings)
    queued: deque[Future[Result]] = deque()
    try:
        for item in items:
            with _interrupts_held():
                queued.append(pool.submit(_work_on, item))
            if len(queued) >= jobs * _QUEUED_PER_WORKER:
                yield queued.popleft().result()
        while queued:
            yield queued.popleft().result()
    except BrokenProcessPool:
        message = _("a worker process was killed, perhaps for want of memory; try --jobs 1")
        raise Failure(message) from None
    finally:
        pool.shutdown(cancel_futures=True)


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """A process started in this block never sees Ctrl-C, not even while it imports."""
    if sys.platform == "win32":
        yield
    else:
        before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
        try:
            yield
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _work_on(item: object) -> Any:
    return _work(item)


def _start_worker(work: Callable[[Any], Any], language: str) -> None:
    global _work
    _work = work
    import threading
    import warnings
    from multiprocessing import parent_process

    import cv2

    def end_with_parent() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=end_with_parent, daemon=True).start()
    warnings.filterwarnings("ignore", module=r"PIL\.")
    set_language(language)
    cv2.setNumThreads(1)

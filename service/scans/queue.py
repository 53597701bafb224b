"""The bounded queue of scans, and the processes that work through it.

Scans run in processes of their own, one for each core: the server stays responsive meanwhile, its
memory is bounded, and a file that crashes a decoder costs one request.
"""

from __future__ import annotations

import asyncio
import multiprocessing
from collections.abc import Awaitable, Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from typing import TypeVar

from starlette.requests import ClientDisconnect

from handscan.api.cores import usual_workers
from handscan.scoring.messages import Messages
from handscan.service.problems import RETRY_SOON, ProblemError
from handscan.service.scans.worker import begin

N_ = Messages("service")

_PLACES_PER_WORKER = 4
PLACES = max(8, _PLACES_PER_WORKER * usual_workers())
"""Scans that are being uploaded, waiting or running."""

BYTES = 150_000_000
"""What their uploads may hold together."""

Result = TypeVar("Result")


class ScanQueue:
    """Used from the event loop alone, so its counts need no lock."""

    def __init__(self, workers: int | None = None) -> None:
        self._taken = 0
        self._bytes = 0
        self._workers = [_Worker() for _ in range(workers or usual_workers())]
        self._places = max(PLACES, len(self._workers))
        # The last to finish is the next to be asked, so a second starts only when it is needed.
        self._idle: asyncio.LifoQueue[_Worker] = asyncio.LifoQueue()
        for worker in self._workers:
            self._idle.put_nowait(worker)

    @contextmanager
    def place(self) -> Iterator[Callable[[int], None]]:
        """Hold a place, and get the function that reserves bytes for it. Either may raise 503."""
        held = 0

        def reserve(size: int) -> None:
            nonlocal held
            if self._bytes + size > BYTES:
                raise _busy()
            held += size
            self._bytes += size

        if self._taken == self._places:
            raise _busy()
        self._taken += 1
        try:
            yield reserve
        finally:
            self._taken -= 1
            self._bytes -= held

    async def run(self, job: Callable[[], Result], gone: Callable[[], Awaitable[bool]]) -> Result:
        """Wait for a turn, and run `job` in a scanning process, unless its client is `gone`."""
        worker = await self._idle.get()
        try:
            if await gone():
                raise ClientDisconnect
            return await worker.run(job)
        finally:
            self._idle.put_nowait(worker)

    def close(self) -> None:
        for worker in self._workers:
            worker.close()


class _Worker:
    """A pool of one, since a larger pool would fail all its scans when one process dies."""

    def __init__(self) -> None:
        self._process: ProcessPoolExecutor | None = None

    async def run(self, job: Callable[[], Result]) -> Result:
        try:
            future = self._started().submit(job)
        except BrokenProcessPool:  # it died while idle, which is not this photo's fault
            self.close()
            future = self._started().submit(job)
        try:
            return await asyncio.wrap_future(future)
        except BrokenProcessPool:
            self.close()
            message = N_("the reader stopped on this photo; try again, or take another")
            raise ProblemError(503, "reader-stopped", message, RETRY_SOON) from None

    def close(self) -> None:
        if self._process is not None:
            self._process.shutdown(cancel_futures=True)
            self._process = None

    def _started(self) -> ProcessPoolExecutor:
        if self._process is None:
            context = multiprocessing.get_context("spawn")
            self._process = ProcessPoolExecutor(1, context, initializer=begin)
        return self._process


def _busy() -> ProblemError:
    message = N_("too many photos are waiting; try again in a moment")
    return ProblemError(503, "busy", message, RETRY_SOON)

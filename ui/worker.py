"""Slow work, kept off the window's thread."""

from __future__ import annotations

import traceback
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, TypeVar

from PyQt5.QtCore import QObject, Qt, pyqtSignal

from handscan.present.language import Catalogue, translate
from handscan.scoring.messages import Message

_ = Catalogue("viewer")
T = TypeVar("T")


class Worker(QObject):
    """Runs jobs in order on one thread, so the recogniser never runs twice at once."""

    busy_changed = pyqtSignal()
    _finished = pyqtSignal(object)

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.executor = ThreadPoolExecutor(1, thread_name_prefix="handscan")
        self._waiting: dict[Future[Any], tuple[Callable[[Any], None], Callable[[str], None]]] = {}
        self._closed = False
        self._finished.connect(self._deliver, Qt.ConnectionType.QueuedConnection)  # type: ignore[call-arg]

    @property
    def busy(self) -> bool:
        return bool(self._waiting)

    def run(
        self, job: Callable[[], T], done: Callable[[T], None], failed: Callable[[str], None]
    ) -> None:
        """Do `job`; then, on the window's thread, pass on its result or a sentence on its error."""
        if self._closed:
            return
        future = self.executor.submit(job)
        self._waiting[future] = done, failed
        future.add_done_callback(self._finished.emit)
        self.busy_changed.emit()

    def close(self, *, finish_queue: bool = False) -> None:
        """Wait for the running job, or for all of them. No more results are delivered."""
        self._closed = True
        self._waiting.clear()
        self.executor.shutdown(cancel_futures=not finish_queue)

    def _deliver(self, future: Future[Any]) -> None:
        if future not in self._waiting:
            return
        done, failed = self._waiting.pop(future)
        if (error := future.exception()) is None:
            done(future.result())
        else:
            failed(describe_error(error))
        self.busy_changed.emit()


def describe_error(error: BaseException) -> str:
    """A sentence for the window. A fault of the program is also printed in full."""
    if isinstance(message := getattr(error, "message", None), Message):
        return translate(message)
    if isinstance(error, MemoryError):
        return _("there is not enough memory")
    if isinstance(error, OSError):
        return error.strerror or str(error)
    if isinstance(error, ValueError):
        return str(error)
    traceback.print_exception(error)
    return _("unexpected error: {error}", error=repr(error))

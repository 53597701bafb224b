"""Ending in good order when the system says so, or the terminal is closed."""

from __future__ import annotations

import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from types import FrameType

_ENDINGS = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]


@contextmanager
def unwinding_on_signals() -> Iterator[None]:
    """SIGTERM and SIGHUP leave the block as an exception does, and only then end the process.

    A server that takes SIGTERM over within the block is told of SIGHUP in the same way.
    """
    received: list[int] = []
    leaving = False

    def leave(number: int, frame: FrameType | None) -> None:
        nonlocal leaving
        received.append(number)
        server = signal.getsignal(signal.SIGTERM)
        if callable(server) and server is not leave:
            server(signal.SIGTERM, frame)
        elif not leaving:  # a second signal must not cut the closing short
            leaving = True
            raise SystemExit(128 + received[0])

    on_main_thread = threading.current_thread() is threading.main_thread()
    taken = [each for each in _ENDINGS if signal.getsignal(each) == signal.SIG_DFL]  # not nohup's
    for each in taken * on_main_thread:
        signal.signal(each, leave)
    try:
        yield
    finally:
        for each in taken * on_main_thread:
            signal.signal(each, signal.SIG_DFL)
        if received:
            signal.raise_signal(received[0])

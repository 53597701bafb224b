"""What runs in a scanning process. Only there is the recogniser imported."""

from __future__ import annotations

import multiprocessing
import os
import signal
import threading
import warnings
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from handscan.api.scan import Scanner


def begin() -> None:
    """Keep to one core, leave Ctrl-C to the server, and never outlive it."""

    def follow_server() -> None:
        server = multiprocessing.parent_process()
        assert server is not None
        server.join()
        os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    warnings.filterwarnings("ignore", module=r"PIL\.")
    threading.Thread(target=follow_server, daemon=True).start()
    import cv2

    cv2.setNumThreads(1)


def scan_json(image: bytes, **options: Any) -> dict[str, Any]:
    return _scanner(**options).scan(image).to_json()


def read_json(image: bytes, **options: Any) -> dict[str, Any]:
    from handscan.service.photo_answers import read_cards
    from handscan.vision.load.photo import load_photo

    return read_cards(_scanner(**options), load_photo(image, coarse=True), **options)


def watch_json(image: bytes | None, **about: Any) -> dict[str, Any]:
    """A live camera's frame. All of them must come to the same process."""
    from handscan.service.photo_answers import CAMERAS
    from handscan.vision.load.photo import load_photo

    return CAMERAS.watch(None if image is None else load_photo(image).pixels, **about)


def _scanner(deck: str | None = None, **options: Any) -> Scanner:
    from handscan.api.scan import Scanner
    from handscan.datasets.learnt import load_deck

    # By name only: the scanner itself would also take a folder of this machine.
    return Scanner(deck=None if deck is None else load_deck(deck), **options)

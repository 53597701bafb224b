"""What runs in a scanning process. Only there is the recogniser imported."""

from __future__ import annotations

import multiprocessing
import os
import signal
import threading
import warnings
from dataclasses import replace
from typing import Any

from handscan.api.requests.request import Needs, Request, Route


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


def scan(image: bytes, deck: str | None = None, **options: Any) -> dict[str, Any]:
    from handscan.api.scan import Scanner
    from handscan.datasets.learnt import load_deck

    # By name only: the scanner itself would also take a folder of this machine.
    return Scanner(deck=None if deck is None else load_deck(deck), **options).scan(image).to_json()


def answer(route: Route, request: Request, image: bytes | None) -> object:
    from handscan.vision.load.photo import load_photo

    photo = None if image is None else load_photo(image, coarse=route.needs == Needs.PHOTO)
    return route.answer(replace(request, photo=photo))

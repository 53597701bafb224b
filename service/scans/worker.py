"""What runs in a scanning process. Only there is the recogniser imported."""

from __future__ import annotations

import multiprocessing
import os
import signal
import threading
import warnings
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from handscan.api.requests.request import Needs, Request, Route
from handscan.scoring.cards import Family

if TYPE_CHECKING:
    from handscan.datasets.decks import Deck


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


def scan(image: bytes | list[bytes], deck: str | None = None, **options: Any) -> dict[str, Any]:
    from handscan.api.scan import Scanner

    return (
        Scanner(deck=None if deck is None else _deck_named(deck), **options).scan(image).to_json()
    )


def answer(route: Route, request: Request, image: bytes | None) -> object:
    from handscan.vision.load.photo import load_photo

    photo = None if image is None else load_photo(image, coarse=route.needs == Needs.PHOTO)
    return route.answer(replace(request, photo=photo))


def _deck_named(name: str) -> Deck:
    """A learnt or a built-in one. The scanner itself would also take a folder of this machine."""
    from handscan.datasets.builtin import builtin_deck
    from handscan.datasets.learnt import is_taken, load_deck

    built_in = name in tuple(Family) and not is_taken(name)
    return builtin_deck(Family(name)) if built_in else load_deck(name)

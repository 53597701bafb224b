"""What runs in a scanning process. Only there is the recogniser imported."""

from __future__ import annotations

import multiprocessing
import os
import signal
import threading
import warnings
from typing import TYPE_CHECKING, Any

from handscan.scoring.registry import find_rules, rules_for_cards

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
    """The cards, with whether each is sure and what shows of it, and the rules they call for."""
    from handscan.api.scan import Scan
    from handscan.present.overlaps import visible_parts
    from handscan.vision.loading import load_photo

    scanner, photo = _scanner(**options), load_photo(image, coarse=True)
    reading = scanner.read(photo)
    found = Scan(reading, reading.sure, None, None, None, None).to_json()
    for entry, card in zip(found["cards"], reading.cards, strict=True):
        entry["sure"] = card.sure
    marks = found["cards"] + found["unread"]
    parts = visible_parts(photo.pixels, [mark["outline"] for mark in marks], photo.scale)
    for mark, part in zip(marks, parts, strict=True):
        lines = [line.round().tolist() for line in part.lines]
        mark["shown"] = {"lines": lines, "anchor": part.anchor.round().tolist()}
    if reading.family and options.get("game"):
        shown = find_rules(options["game"], options.get("rules"))
        game, rules = rules_for_cards(*shown, reading.family, len(reading.cards))
        found |= {"game": game.name, "rules": rules.name}
    wanted = ("family", "sure", "advice", "cards", "unread", "game", "rules")
    return {name: found[name] for name in wanted}


def _scanner(deck: str | None = None, **options: Any) -> Scanner:
    from handscan.api.scan import Scanner
    from handscan.datasets.learnt import load_deck

    # By name only: the scanner itself would also take a folder of this machine.
    return Scanner(deck=None if deck is None else load_deck(deck), **options)

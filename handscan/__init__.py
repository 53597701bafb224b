"""Photograph playing cards; handscan names them and scores them.

Each public name is imported when it is first used, so `score` loads neither OpenCV nor numpy.
"""

import importlib
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from handscan.api.follow import follow
    from handscan.api.many import scan_many
    from handscan.api.scan import Scan, Scanner, read, scan
    from handscan.api.score import Score, score
    from handscan.api.watch import EventWatcher, Watcher, events, watch
    from handscan.scoring.cards import Card, Family
    from handscan.scoring.errors import Cause, Refusal
    from handscan.scoring.notation import parse_cards
    from handscan.vision.load.formats import PhotoError
    from handscan.vision.reading import Advice, Back, FoundCard, Reading, UnreadCard
    from handscan.vision.video.events import CardEvent

__version__ = "0.1.0"

__all__ = [
    "Advice",
    "Back",
    "Card",
    "CardEvent",
    "Cause",
    "EventWatcher",
    "Family",
    "FoundCard",
    "PhotoError",
    "Reading",
    "Refusal",
    "Scan",
    "Scanner",
    "Score",
    "UnreadCard",
    "Watcher",
    "events",
    "follow",
    "parse_cards",
    "read",
    "scan",
    "scan_many",
    "score",
    "watch",
]

_HOMES = {
    "api.follow": ("follow",),
    "api.many": ("scan_many",),
    "api.scan": ("Scan", "Scanner", "read", "scan"),
    "api.score": ("Score", "score"),
    "api.watch": ("EventWatcher", "Watcher", "events", "watch"),
    "scoring.cards": ("Card", "Family"),
    "scoring.errors": ("Cause", "Refusal"),
    "scoring.notation": ("parse_cards",),
    "vision.load.formats": ("PhotoError",),
    "vision.reading": ("Advice", "Back", "FoundCard", "Reading", "UnreadCard"),
    "vision.video.events": ("CardEvent",),
}

if not TYPE_CHECKING:  # so that a type checker still reports a misspelt name

    def __getattr__(name):
        for home, names in _HOMES.items():
            if name in names:
                return getattr(importlib.import_module(f"{__name__}.{home}"), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__():
        return [*__all__, "__version__"]

"""The one check for lost frames, whatever lost them."""

from __future__ import annotations

import math

import numpy as np

from handscan.vision.pixels import Array, Pixels
from handscan.vision.video.events import CardEvent, Change

LONGEST_GAP = 0.3
"""In more seconds than this, a card may come and go."""
_DEAD, _GRAINY, _JUMP = 0.04, 0.1, 0.5
"""The share of the pixels that change in a repeated frame, by a camera's grain, and at a cut."""
_GRAINY_FRAMES = 5


class Clock:
    """Time also passes unseen while a camera or an editor repeats a frame in place of lost ones.

    That shows as grain that stops dead and starts again with a jump. A film without grain may just
    be still.
    """

    def __init__(self) -> None:
        self._seen: float | None = None
        self._samples: Array = np.zeros(0)
        self._now, self._grainy = 0.0, 0
        self._frozen_at = math.inf
        self._freeze: list[CardEvent] = []

    def tick(self, frame: Pixels | None, time: float) -> list[CardEvent]:
        self._now, since = time, time if self._seen is None else self._seen
        self._seen = since if frame is None else time
        return (
            [] if frame is None else self._gap(since) or self._thawed(frame[::16, ::16, 1].copy())
        )

    def _thawed(self, samples: Array) -> list[CardEvent]:
        before, self._samples = self._samples, samples
        changed = np.mean(before != samples) if before.shape == samples.shape else 0
        if changed >= _DEAD:
            if not self._grainy:
                self._freeze = self._gap(self._frozen_at) * bool(changed > _JUMP)
            self._frozen_at = math.inf
        elif self._grainy >= _GRAINY_FRAMES:
            self._frozen_at = self._now
        self._grainy = self._grainy + 1 if changed > _GRAINY else 0
        return self._freeze * (self._grainy == _GRAINY_FRAMES)

    def stop(self, whole: bool) -> list[CardEvent]:
        since, self._seen = self._now if self._seen is None else self._seen, self._now
        return self._gap(since) if whole else [CardEvent(Change.LOST, self._now, since=since)]

    def _gap(self, since: float) -> list[CardEvent]:
        return [CardEvent(Change.LOST, self._now, since=since)] * (self._now - since > LONGEST_GAP)

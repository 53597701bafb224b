"""What a photo was found to show. Needs neither OpenCV nor numpy."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass, replace

from handscan.scoring.cards import Card, Family

Point = tuple[float, float]
Outline = tuple[Point, ...]
"""A card's four corners, clockwise, as (x, y) pixels of the upright image."""

SURE_CONFIDENCE = 0.9
"""A card below this confidence makes the reading unsure."""


def centre_of(outline: Outline) -> Point:
    return sum(x for x, _ in outline) / len(outline), sum(y for _, y in outline) / len(outline)


def width_of(outline: Outline) -> float:
    return min(math.dist(outline[0], outline[1]), math.dist(outline[1], outline[2]))


@dataclass(frozen=True, slots=True)
class FoundCard:
    """A card that was read. ``guesses`` holds the next best readings, best first."""

    card: Card
    confidence: float
    outline: Outline
    guesses: tuple[Card, ...] = ()

    @property
    def sure(self) -> bool:
        return self.confidence >= SURE_CONFIDENCE


@dataclass(frozen=True, slots=True)
class UnreadCard:
    """A face-up card that could not be named. ``guesses`` is best first, and may be empty."""

    outline: Outline
    guesses: tuple[Card, ...] = ()


@dataclass(frozen=True, slots=True)
class Reading:
    """The cards of one photo, left to right. ``family`` is None when nothing was read."""

    family: Family | None
    cards: tuple[FoundCard, ...] = ()
    unread: tuple[UnreadCard, ...] = ()

    @property
    def sure(self) -> bool:
        """Whether there are cards, and every face-up card seen was read with confidence."""
        return bool(self.cards) and not self.unread and all(found.sure for found in self.cards)

    def scaled(self, factor: float) -> Reading:
        """The same reading for an image ``factor`` times as large."""
        return self.redrawn(lambda outline: tuple((x * factor, y * factor) for x, y in outline))

    def redrawn(self, change: Callable[[Outline], Outline]) -> Reading:
        """The same reading with every outline changed."""
        return replace(
            self,
            cards=tuple(replace(found, outline=change(found.outline)) for found in self.cards),
            unread=tuple(replace(found, outline=change(found.outline)) for found in self.unread),
        )

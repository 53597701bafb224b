"""What happens to the cards of a video. Needs neither OpenCV nor numpy."""

from __future__ import annotations

from dataclasses import dataclass, field
from enum import StrEnum

from handscan.scoring.cards import Card
from handscan.scoring.results import Json
from handscan.vision.reading import SURE_CONFIDENCE, Advice, Outline


class Change(StrEnum):
    LAID = "laid"
    TAKEN = "taken"
    RENAMED = "renamed"
    """A later look has named the card otherwise, or has settled or raised a doubt."""
    LOST = "lost"
    """Frames are missing."""
    PASSED = "passed"
    """What may be a card was never read at rest. Only the pile counter asks for these."""


@dataclass(frozen=True, slots=True)
class CardEvent:
    """`card` is None if it is unread. `outline` is in pixels of the frames, and times in seconds.

    A laid card came between `since` and `time`. `since` is None if it lay there from the start, and
    `complete` is then the chance that no other is hidden among those that did.
    """

    event: Change
    time: float
    id: int | None = None
    card: Card | None = None
    confidence: float = 0.0
    guesses: tuple[Card, ...] = ()
    outline: Outline = ()
    since: float | None = None
    complete: float = field(default=1.0, repr=False)
    advice: tuple[Advice, ...] = field(default=(), repr=False)

    @property
    def sure(self) -> bool:
        return self.confidence >= SURE_CONFIDENCE

    def to_json(self) -> Json:
        return {
            "event": self.event.value,
            "id": self.id,
            "card": self.card and str(self.card),
            "time": round(self.time, 3),
            "since": self.since and round(self.since, 3),
            "confidence": round(self.confidence, 4),
            "sure": self.sure,
            "family": self.card and self.card.family.value,
            "guesses": [*map(str, self.guesses)],
            "outline": [[round(x, 1), round(y, 1)] for x, y in self.outline],
        }

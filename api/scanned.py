"""The result of a scan: what was read, and what it is worth."""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import Any

from handscan.api.score import Score
from handscan.scoring.cards import Family
from handscan.scoring.game import HandResult
from handscan.scoring.messages import Message
from handscan.vision.reading import Advice, FoundCard, Outline, Reading, UnreadCard


@dataclass(frozen=True, slots=True)
class OtherPhoto:
    """A photo of an input such as the ``table``, or of ``cards`` that span several photos.

    `index` says which of a repeated input's values it belongs to, from 0. `name` is its path.
    """

    input: str
    index: int
    name: str | None
    reading: Reading

    def to_json(self) -> dict[str, Any]:
        where = {"input": self.input, "index": self.index, "image": self.name}
        return {**where, **_certainty_json(self.reading), **_cards_json(self.reading)}


@dataclass(frozen=True, slots=True)
class Scan:
    """A reading with its score, or with the `problem` that keeps it from having one.

    A score is only as good as the reading: check `sure` before you rely on it.
    `size` is the upright image's width and height, where there is exactly one main image.
    """

    reading: Reading
    sure: bool
    game: str | None
    rules: str | None
    score: Score | None
    problem: Message | None
    size: tuple[int, int] | None = None
    other_photos: tuple[OtherPhoto, ...] = ()

    @property
    def cards(self) -> tuple[FoundCard, ...]:
        return self.reading.cards

    @property
    def unread(self) -> tuple[UnreadCard, ...]:
        return self.reading.unread

    @property
    def confidence(self) -> float:
        """The chance that in every photo no card is missing, extra or wrongly named."""
        return float(math.prod(reading.confidence for reading in self._photos()))

    @property
    def advice(self) -> tuple[Advice, ...]:
        """What would help, the likeliest first. A sure scan needs none."""
        return tuple(dict.fromkeys(each for it in self._photos() for each in it.advice))

    def _photos(self) -> list[Reading]:
        """Each photo's reading. `reading` is none where it joins several, or no hand was given."""
        others = [photo.reading for photo in self.other_photos]
        joined = any(photo.input == "cards" for photo in self.other_photos)
        no_hand = self.reading == Reading(None) and not self.size and (self.sure or others)
        return others if joined or no_hand else [self.reading, *others]

    @property
    def family(self) -> Family | None:
        return self.reading.family or (self.score.family if self.score else None)

    @property
    def value(self) -> HandResult | None:
        return self.score.value if self.score else None

    def to_json(self) -> dict[str, Any]:
        """The line that ``--json`` writes, but for ``image``. The same in every language."""
        return {
            "family": self.family and self.family.value,
            **_certainty_json(self),
            **_cards_json(self.reading),
            "game": self.game,
            "rules": self.rules,
            "value": self.score.value.to_json() if self.score else None,
            "problem": self.problem and str(self.problem),
            "details": self.score.value.details() if self.score else {},
            "explanation": list(self.score.explanation("en")) if self.score else [],
            "size": self.size and list(self.size),
            "other_photos": [photo.to_json() for photo in self.other_photos],
        }


def _certainty_json(read: Scan | Reading) -> dict[str, Any]:
    confidence, advice = _rounded_down(read.confidence), [each.value for each in read.advice]
    return {"sure": read.sure, "confidence": confidence, "advice": advice}


def _cards_json(reading: Reading) -> dict[str, Any]:
    def place(card: FoundCard | UnreadCard) -> dict[str, Any]:
        return {"outline": _points(card.outline), "guesses": list(map(str, card.guesses))}

    return {
        "cards": [
            {"card": str(found.card), "confidence": _rounded_down(found.confidence), **place(found)}
            for found in reading.cards
        ],
        "unread": [place(card) for card in reading.unread],
    }


def _points(outline: Outline) -> list[list[int]]:
    return [[round(x), round(y)] for x, y in outline]


def _rounded_down(confidence: float) -> float:
    """Rounding up would lift a card over a threshold that it did not reach."""
    return int(confidence * 10_000 + 1e-6) / 10_000

"""What ``handscan label`` keeps of one photo's scan, and the boxes that follow from it."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace

from handscan.datasets.coco import Json
from handscan.scoring.cards import Card, Family

UNSURE_FOLDER, UNBOXED_FOLDER = "unsure", "unboxed"


@dataclass(frozen=True)
class ScannedPhoto:
    """A line of a set's ``progress.jsonl``.

    Each of the `marks` is a face-up card that was seen: its ``card`` (None if unread), its
    ``confidence``, its ``guesses`` and its COCO ``shape``. `labels` is None until the photo is
    read surely or settled by a person. `number`, `name` and `split` are given by the set.
    """

    source: str
    digest: str
    size: list[int]
    family: str | None
    marks: list[Json]
    confidence: float
    advice: list[str]
    labels: list[str] | None
    number: int = 0
    name: str = ""
    split: str = ""

    @property
    def guess(self) -> list[str]:
        return [mark["card"] for mark in self.marks if mark["card"]]

    def settled(self, labels: list[str], usual: Family | None) -> ScannedPhoto:
        """With a person's labels. Where they fit two families, as 7c does, the scan's holds."""
        for family in filter(None, (self.family, usual, *Family)):
            with suppress(ValueError):
                codes = [str(Card.from_code(code, Family(family))) for code in labels]
                return replace(self, labels=codes, family=str(family) if codes else self.family)
        raise ValueError(f"no deck has all of {labels}")

    def boxed(self) -> list[tuple[Card, Json]] | None:
        """Each labelled card with its shape; None if the scan saw no place for one of them.

        A card takes the mark of its name, or else one that guessed it, or else the only one left.
        """
        if self.labels is None:
            return None
        free = sorted(self.marks, key=lambda mark: -mark["confidence"])
        shapes: dict[int, Json] = {}
        count = len(self.labels)
        tests: list[Callable[[str, Json], bool]] = [
            lambda code, mark: code == mark["card"],
            lambda code, mark: code in mark["guesses"],
            lambda _code, _mark: len(free) == 1 == count - len(shapes),
        ]
        for fits in tests:
            for place, code in enumerate(self.labels):
                marks = [mark for mark in free if fits(code, mark)]
                if place not in shapes and marks:
                    shapes[place] = marks[0]["shape"]
                    free.remove(marks[0])
        if len(shapes) < count:
            return None
        cards = (Card.from_code(code, Family(self.family or "")) for code in self.labels)
        return [(card, shapes[place]) for place, card in enumerate(cards)]

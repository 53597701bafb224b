"""What several looks at one card add up to."""

from __future__ import annotations

from collections import Counter, deque

from handscan.scoring.cards import Card
from handscan.vision.reading import SURE_CONFIDENCE, FoundCard, Outline, UnreadCard
from handscan.vision.video.looking import Mark

_REMEMBERED = 12
_MOST_ODDS = 200
_GUESSES = 4


class Evidence:
    """A card is as sure as its best look, less what other names have for them.

    Looks that agree make it no surer than that, since they share their mistakes.
    """

    def __init__(self, *marks: Mark) -> None:
        self._best = marks[0]
        self._marks: deque[Mark] = deque(maxlen=_REMEMBERED)
        self.add(*marks)

    def add(self, *marks: Mark) -> None:
        for mark in marks:
            self._marks.append(mark)
            if _odds(mark) > _odds(self._best):
                self._best = mark
        self._ranked = self._by_odds()
        self.card = self._ranked[0][0] if self._ranked else None
        self.sure = bool(self._ranked) and self._confidence() >= SURE_CONFIDENCE

    def verdict(self, outline: Outline) -> Mark:
        ranked = self._ranked
        hints = [card for mark in (self._best, *self._marks) for card in mark.guesses]
        guesses = list(dict.fromkeys([*(card for card, _ in ranked), *hints]))
        if not ranked:
            return UnreadCard(outline, tuple(guesses[:_GUESSES]))
        return FoundCard(ranked[0][0], self._confidence(), outline, tuple(guesses[1:_GUESSES]))

    def may_be(self, other: Evidence) -> bool:
        ours, theirs = self.verdict(()).guesses, other.verdict(()).guesses
        return self.card in (other.card, *theirs) or other.card in ours

    def _confidence(self) -> float:
        card, odds = self._ranked[0]
        best = max(it.confidence for it in self._named() if it.card == card)
        return min(best, odds / sum(each for _, each in self._ranked))

    def _named(self) -> list[FoundCard]:
        marks = [self._best, *(it for it in self._marks if it is not self._best)]
        return [it for it in marks if isinstance(it, FoundCard)]

    def _by_odds(self) -> list[tuple[Card, float]]:
        odds: Counter[Card] = Counter()
        for found in self._named():
            odds[found.card] += _odds(found)  # type: ignore[assignment]
        return list(odds.most_common())


def _odds(mark: Mark) -> float:
    if isinstance(mark, UnreadCard):
        return 0.0
    return max(1e-6, mark.confidence / max(1 - mark.confidence, 1 / _MOST_ODDS))

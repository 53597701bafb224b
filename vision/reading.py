"""What a photo was found to show. Needs neither OpenCV nor numpy."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from enum import StrEnum

from handscan.scoring.cards import Card, Family
from handscan.vision.groups import group_outlines

Point = tuple[float, float]
Outline = tuple[Point, ...]
"""A card's four corners, clockwise, as (x, y) pixels of the upright image."""

SURE_CONFIDENCE = 0.9
"""A card below this confidence makes the reading unsure."""
SURE_PHOTO = 0.92
"""So does a lower chance than this that the whole photo is exact."""


class Advice(StrEnum):
    """What would help an unsure reading."""

    MORE_LIGHT = "more-light"
    COME_CLOSER = "come-closer"
    HOLD_STILL = "hold-still"
    SPREAD_CARDS = "spread-cards"
    TWO_DECK = "two-deck"
    TEACH_DECK = "teach-deck"
    GIVE_CHANNELS = "give-channels"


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
class Back:
    """A face-down card, or a squared stack of them."""

    outline: Outline


@dataclass(frozen=True, slots=True)
class Judgement:
    """What the recogniser made of a whole photo, and ``of`` which reading it said so.

    ``complete`` is the chance that no card is missing or extra, whatever their names.
    """

    confidence: float
    advice: tuple[Advice, ...]
    complete: float
    of: object = field(repr=False)


@dataclass(frozen=True, slots=True)
class Reading:
    """The cards of one photo, left to right. ``family`` is None when nothing was read.

    Correcting a card settles its name, but not whether another is missing. That doubt stays
    until the count is `confirmed`.
    """

    family: Family | None
    cards: tuple[FoundCard, ...] = ()
    unread: tuple[UnreadCard, ...] = ()
    judgement: Judgement | None = field(default=None, compare=False)
    backs: tuple[Back, ...] = ()

    @property
    def groups(self) -> tuple[tuple[int, ...], ...]:
        """The face-up cards that touch or overlap, as indices into ``cards``, as they lie.

        Every card is in exactly one group. An unread card holds its group together.
        """
        outlines = [found.outline for found in self.cards] + [card.outline for card in self.unread]
        chains = group_outlines(outlines)
        named = (tuple(index for index in chain if index < len(self.cards)) for chain in chains)
        return tuple(group for group in named if group)

    @property
    def confidence(self) -> float:
        """The chance that no card is missing, extra or wrongly named."""
        if judgement := self._judgement():
            return judgement.confidence
        whole = bool(self.cards) and not self.unread
        return self._complete * self._named_right if whole else 0.0

    @property
    def sure(self) -> bool:
        """Whether there are cards, each read with confidence, and no other is likely there."""
        read = bool(self.cards) and not self.unread and all(found.sure for found in self.cards)
        return read and not self.doubts_the_whole

    @property
    def doubts_the_whole(self) -> bool:
        """Whether the photo was judged too likely to be inexact, whatever its single cards."""
        judgement = self._judgement()
        return (judgement.confidence if judgement else self._complete) < SURE_PHOTO

    @property
    def advice(self) -> tuple[Advice, ...]:
        """What would help, the likeliest first. A sure reading needs none."""
        return self.judgement.advice if self.judgement and not self.sure else ()

    @property
    def corrected(self) -> bool:
        """Whether its cards were changed since it was judged."""
        return self.judgement is not None and self._judgement() is None

    def judged(
        self, confidence: float, advice: Iterable[Advice] = (), complete: float | None = None
    ) -> Reading:
        """The same reading with the chance that it is exact, and that it is ``complete``.

        Without the latter, all doubt that the cards' names do not explain is doubt of the count.
        """
        if complete is None:
            complete = min(1.0, confidence / max(self._named_right, 1e-9))
        judgement = Judgement(confidence, tuple(dict.fromkeys(advice)), complete, self._substance())
        return replace(self, judgement=judgement)

    def confirmed(self) -> Reading:
        """The same reading once the user, or the game's rules, say that no card is missing."""
        return replace(self, judgement=None)

    @property
    def _complete(self) -> float:
        return self.judgement.complete if self.judgement else 1.0

    @property
    def _named_right(self) -> float:
        return math.prod(found.confidence for found in self.cards)

    def _judgement(self) -> Judgement | None:
        return self.judgement if self.judgement and self.judgement.of == self._substance() else None

    def _substance(self) -> object:
        return tuple(sorted((it.card, it.confidence) for it in self.cards)), len(self.unread)

    def left_to_right(self) -> Reading:
        """The same reading with its cards in that order."""
        return replace(
            self,
            cards=tuple(sorted(self.cards, key=lambda it: centre_of(it.outline)[0])),
            unread=tuple(sorted(self.unread, key=lambda it: centre_of(it.outline)[0])),
            backs=tuple(sorted(self.backs, key=lambda back: centre_of(back.outline)[0])),
        )

    def scaled(self, factor: float) -> Reading:
        """The same reading for an image ``factor`` times as large."""
        return self.redrawn(lambda outline: tuple((x * factor, y * factor) for x, y in outline))

    def redrawn(self, change: Callable[[Outline], Outline]) -> Reading:
        """The same reading with every outline changed."""
        return replace(
            self,
            cards=tuple(replace(found, outline=change(found.outline)) for found in self.cards),
            unread=tuple(replace(found, outline=change(found.outline)) for found in self.unread),
            backs=tuple(Back(change(back.outline)) for back in self.backs),
        )

"""A steady reading from the flickering readings of video frames."""

from __future__ import annotations

import math
from collections import Counter, deque
from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from handscan.scoring.cards import Card
from handscan.vision.reading import (
    FoundCard,
    Outline,
    Reading,
    UnreadCard,
    centre_of,
    width_of,
)

WINDOW = 9
"""How many of the latest frames vote."""
FEWEST_FRAMES = 3
"""Nothing is sure on fewer frames than this."""
NEW_HAND_FRAMES = 4
"""This many sure frames in a row that agree on another hand end the old hand's vote."""
DOUBT_SHARE = 1 / 3
"""What this share of the frames shows is not noise: it is kept, or makes the reading unsure."""

_Key = tuple[Card, int]
"""A card, and which copy of it: two-deck rules can show one card twice."""


@dataclass
class _Tally:
    """One listed card's sightings, and what frames that missed it saw in its place."""

    sightings: list[FoundCard]
    stand_ins: list[FoundCard | UnreadCard] = field(default_factory=list)

    def verdict(self, frames: int) -> FoundCard:
        latest = self.sightings[-1]
        confidences = sorted((found.confidence for found in self.sightings), reverse=True)
        needed = max(FEWEST_FRAMES, math.ceil(frames * (1 - DOUBT_SHARE) - 1e-9))
        if len(confidences) >= needed:
            confidence = confidences[needed - 1]
        else:
            confidence = sum(confidences) / needed
        rivals = Counter(seen.card for seen in self.stand_ins if isinstance(seen, FoundCard))
        if rivals.total() >= frames * DOUBT_SHARE:
            confidence *= len(confidences) / (len(confidences) + rivals.total())
        guesses = [card for card, _ in rivals.most_common()] + list(latest.guesses)
        return replace(latest, confidence=confidence, guesses=tuple(dict.fromkeys(guesses)))


class Voter:
    """Votes over the latest frames of one video.

    A card is listed once most frames show it, and stays while a third still do. Its confidence
    is the one that two thirds of the frames reach. Anything else that keeps turning up is
    reported as unread, so the result is never sure of a hand that the frames dispute.
    """

    def __init__(self) -> None:
        self._frames: deque[Reading] = deque(maxlen=WINDOW)
        self._listed: list[_Key] = []

    def add(self, reading: Reading) -> Reading:
        """Count one more frame, and return the steady reading."""
        self._frames.append(reading)
        self._forget_old_hand()
        frames = [_keyed(frame) for frame in self._frames]
        sightings: dict[_Key, list[FoundCard]] = {}
        for frame in frames:
            for key, found in frame.items():
                sightings.setdefault(key, []).append(found)

        self._listed = self._elect(sightings, frames)
        tallies = {key: _Tally(sightings[key]) for key in self._listed}
        strays = [
            _strays(frame, seen.unread, tallies)
            for frame, seen in zip(frames, self._frames, strict=True)
        ]
        disputed = [found for found in strays if found]
        unread = disputed[-1] if len(disputed) >= len(frames) * DOUBT_SHARE else ()
        cards = tuple(tally.verdict(len(frames)) for tally in tallies.values())
        return self._judged(Reading(cards[0].card.family if cards else None, cards, unread))

    def _judged(self, steady: Reading) -> Reading:
        """The whole is as sure as two thirds of the judged frames that list the same cards."""
        hand = _keyed(steady).keys()
        frames = [it for it in self._frames if it.judgement and _keyed(it).keys() == hand]
        if not frames:
            return steady
        usual = sorted(frames, key=lambda it: it.confidence)[int(len(frames) * DOUBT_SHARE)]
        most = min([0.0 if steady.unread else 1.0, *(it.confidence for it in steady.cards)])
        return steady.judged(min(usual.confidence, most), usual.advice)

    def _forget_old_hand(self) -> None:
        run = list(self._frames)[-NEW_HAND_FRAMES:]
        hand = _keyed(run[-1]).keys()
        if (
            len(run) == NEW_HAND_FRAMES
            and hand != set(self._listed)
            and all(frame.sure and _keyed(frame).keys() == hand for frame in run)
        ):
            self._frames = deque(run, maxlen=WINDOW)

    def _elect(
        self, sightings: dict[_Key, list[FoundCard]], frames: list[dict[_Key, FoundCard]]
    ) -> list[_Key]:
        """The cards to list, left to right; an unchanged hand keeps its order."""
        majority = [key for key, seen in sightings.items() if 2 * len(seen) > len(frames)]

        def replaced(key: _Key) -> bool:
            return any(
                _gap(sightings[key][-1].outline, sightings[other][-1].outline) < 1
                and not any(key in frame and other in frame for frame in frames)
                for other in majority
            )

        elected = majority + [
            key
            for key in self._listed
            if key not in majority
            and len(sightings.get(key, ())) >= len(frames) * DOUBT_SHARE
            and not replaced(key)
        ]
        elected = [key for key in elected if key[0].family == elected[0][0].family]
        if set(elected) == set(self._listed):
            return self._listed
        return sorted(elected, key=lambda key: centre_of(sightings[key][-1].outline))


def _keyed(reading: Reading) -> dict[_Key, FoundCard]:
    copies: Counter[Card] = Counter()
    keyed = {}
    for found in reading.cards:
        keyed[found.card, copies[found.card]] = found
        copies[found.card] += 1
    return keyed


def _strays(
    frame: dict[_Key, FoundCard], unread: Iterable[UnreadCard], tallies: dict[_Key, _Tally]
) -> tuple[UnreadCard, ...]:
    """What a frame shows beyond the listed cards. Stand-ins for those go to their tallies."""
    others: list[FoundCard | UnreadCard] = [f for key, f in frame.items() if key not in tallies]
    others.extend(unread)
    for key, tally in tallies.items():
        if key in frame or not others:
            continue
        gaps = [_gap(tally.sightings[-1].outline, other.outline) for other in others]
        if min(gaps) < 1:
            tally.stand_ins.append(others.pop(gaps.index(min(gaps))))
    return tuple(
        UnreadCard(other.outline, (other.card, *other.guesses))
        if isinstance(other, FoundCard)
        else other
        for other in others
    )


def _gap(first: Outline, second: Outline) -> float:
    """The distance between two cards' centres, in card widths."""
    return math.dist(centre_of(first), centre_of(second)) / max(width_of(first), 1.0)

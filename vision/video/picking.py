"""Reading a patch that has come to rest, and telling its cards from those that lay there before."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

import numpy as np

from handscan.vision.pixels import Array
from handscan.vision.reading import SURE_CONFIDENCE, FoundCard, Reading
from handscan.vision.recognise import Recogniser
from handscan.vision.video import places
from handscan.vision.video.following import Follower
from handscan.vision.video.looking import Mark, confidence_of, cut, marks_of
from handscan.vision.video.places import CELL, Place, place_of

PLAIN = 0.96
"""A card that is less sure than this is looked at in a second way."""
_LEAST_OWN = 0.12
"""The share of a card's area that must be new, and of no other card, for it to be new itself."""


@dataclass(eq=False)
class Pick:
    """A card, and its mark in each look."""

    place: Place
    marks: list[Mark]
    covered: bool
    changed: bool
    """Whether anything is new within its margin."""


@dataclass
class Picks:
    cards: list[Pick] = field(default_factory=list)
    reading: Reading = field(default_factory=lambda: Reading(None))

    @property
    def weakest(self) -> float:
        return min((confidence_of(it.marks[0]) for it in self.cards), default=-1.0)


def pick(
    view: Follower, read: Recogniser, fresh: Array, under: list[Place], landed: bool, piled: bool
) -> Picks:
    """The cards that account for the `fresh` cells, which may lie over cards at `under`.

    A card that `landed` on a like one in the same place changes few cells, and is new all the same.
    Unless cards are `piled`, all around the patch is read: cut short, a 4 passes for a 2.
    """
    looks: list[Picks] = []
    for place, alone in _windows(view, fresh, under, looks, piled):
        reading = cut(view, place, alone=alone).read(read)
        looks.append(Picks(choose(view, reading, fresh, under, landed), reading))
        best = max(looks, key=lambda it: _merit(view, it, fresh))
        if best.weakest >= (PLAIN if len(looks) == 1 else SURE_CONFIDENCE):
            break
    for card in best.cards:
        others = (it for look in looks if look is not best for it in look.cards)
        card.marks += [it.marks[0] for it in others if places.apart(it.place, card.place) < 0.25]
    return best


def choose(
    view: Follower, reading: Reading, fresh: Array, under: list[Place], landed: bool
) -> list[Pick]:
    """The card that accounts for most, then the one that does for most of the rest, and so on."""
    left = [
        (it, place_of(it.outline), view.filled([place_of(it.outline)])) for it in marks_of(reading)
    ]
    picks: list[Pick] = []
    while left:
        gains = [view.size(fresh & cells) * _weight(it, place, under) for it, place, cells in left]
        mark, place, cells = left.pop(gains.index(max(gains)))
        own = places.share(fresh, cells)
        in_place = landed or any(places.apart(place, it) < 0.3 for it in under)
        sure = isinstance(mark, FoundCard) and mark.sure
        # On a white cloth, only a card's ink is new.
        first = not picks and (in_place or (sure and places.share(cells, fresh) > 0.3))
        least = _LEAST_OWN / 2 if sure and reading.sure else _LEAST_OWN
        if own < least and not (own and first):
            continue
        covered = places.share(view.filled([it.place for it in picks]), cells) > 0.4
        if covered and under and not reading.sure:
            mark = in_doubt(mark)  # what peeks out of a heap may have any suit
        inner = view.filled([place + 0.15 * (place.mean() - place)])
        picks.append(Pick(place, [mark], covered, int(np.count_nonzero(fresh & inner)) > 2))
        fresh = fresh & ~view.filled([place], 0.06)
    return picks


def _weight(mark: Mark, place: Place, under: list[Place]) -> float:
    """Of marks that cover a patch alike, the top card's is surer, and in a new place."""
    as_before = any(places.apart(place, it) < 0.08 for it in under)
    return (1 + confidence_of(mark)) * (0.8 if as_before else 1)


def in_doubt(mark: Mark) -> Mark:
    if isinstance(mark, FoundCard):
        return replace(mark, confidence=min(mark.confidence, SURE_CONFIDENCE - 0.05))
    return mark


def _windows(
    view: Follower, fresh: Array, under: list[Place], looks: list[Picks], piled: bool
) -> Iterator[tuple[Place, bool]]:
    """Where to look, and whether at that alone, for as long as the `looks` leave a doubt."""
    width = view.card_width
    if not piled:
        yield places.hull(places.points_of(fresh), width), False
        return
    patch = window(view, fresh, under)
    yield patch, True
    if len(looks[0].cards) == 1:
        yield places.hull(looks[0].cards[0].place, 0.07 * width), True
    yield places.hull(patch, 0.4 * width), False


def _merit(view: Follower, picks: Picks, fresh: Array) -> tuple[bool, float]:
    return _explained(view, picks, fresh) > 0.7, picks.weakest


def _explained(view: Follower, picks: Picks, fresh: Array) -> float:
    return places.share(view.filled([it.place for it in picks.cards], 0.1), fresh)


def window(view: Follower, fresh: Array, under: list[Place]) -> Place:
    """Where the card of a patch lies. White on white is no change, so it may be the larger."""
    points, width = places.points_of(fresh), view.card_width
    if view.white is None:
        return places.hull(points, CELL + 0.25 * width)
    if places.area(places.hull(points)) < 0.7 * view.card_area:
        beneath = [it for it in under if places.share(view.filled([it], 0.1), fresh) > 0.7]
        return places.hull(np.concatenate([points, *beneath]), (0.12 if beneath else 0.3) * width)
    return places.hull(
        places.room_for(points, width, view.card_area / width), CELL / 2 + 0.01 * width
    )

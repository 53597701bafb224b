"""Following things that may be cards, from when they come into view until they are read."""

from __future__ import annotations

from dataclasses import dataclass, field

import numpy as np

from handscan.vision.pixels import Array
from handscan.vision.video import places
from handscan.vision.video.following import Follower
from handscan.vision.video.looking import Cutting, cut
from handscan.vision.video.places import CELL, Place
from handscan.vision.video.register import CARD_SIZED, Entry

_LEAST_SIZE = 0.015
_LEAST_CELLS = 4
_REACH = 1.6
"""How many card widths from where it was heading a patch may be, and still be the same.

One that has only just appeared may be twice as far."""
_ONE_CARD = 1.2
_SNAPSHOTS = 3

Origins = list[tuple[Entry, complex]]
"""The counted cards that lie on top, each with its centre."""


@dataclass(eq=False)
class Flight:
    """The way of one patch. `snapshots` are its clearest frames, in case it never comes to rest."""

    start: complex
    end: complex
    place: Place
    white: Array
    """The colour that was taken for paper."""
    size: float = 0.0
    """The most that it had, in pixels."""
    origin: tuple[Entry, complex] | None = None
    """The counted card beside which it began, and where that lay."""
    snapshots: list[tuple[float, Cutting]] = field(default_factory=list)

    def source(self, card_width: float) -> Entry | None:
        """The counted card that may be leaving in it."""
        if self.origin is None or self.origin[0].seen_leaving:
            return None
        entry, there = self.origin
        near, far = self.start - there, self.end - there
        crossed = (far * near.conjugate()).real < 0 and abs(near) > 0.6 * card_width
        return entry if abs(far) > abs(near) + 0.2 * card_width and not crossed else None

    def came_from_afar(self, card_width: float) -> bool:
        return abs(self.end - self.start) > 0.7 * card_width and not self.source(card_width)


@dataclass(eq=False)
class Visit:
    """A patch of `cells` that nothing accounts for. Its `flights` are its own, last, and those of
    the patches that ran into it."""

    cells: Array
    centre: complex
    flights: list[Flight]
    waiting_since: float
    step: complex = 0
    stationary: int = 0
    """For how many frames its centre has stayed put."""
    leaving: float | None = None
    """Its least size, once it has shrunk at the frame's edge."""
    pause: Cutting | None = None
    """A frame at which it stood still, though not yet for long enough to be read."""

    @property
    def at_edge(self) -> bool:
        inner = self.cells[3:-3, 3:-3]
        return int(np.count_nonzero(self.cells) - np.count_nonzero(inner)) > _LEAST_CELLS


class Visits:
    def __init__(self) -> None:
        self.open: list[Visit] = []

    def follow(self, view: Follower, fresh: Array, white: Array, cards: Origins) -> list[Visit]:
        """Take the latest frame's `fresh` cells. Returns the visits that are over."""
        groups = patches_of_cards(view, fresh)
        centres = [places.centre(places.points_of(it)) for it in groups]
        owners = self._owners(view, groups, centres)
        over = [it for it in self.open if it not in owners.values()]
        for lost in list(over):
            near = places.spread(lost.cells, steps=2)
            if met := [n for n in owners if places.share(groups[n], near) > 0.15]:
                owners[met[0]].flights[:0] = lost.flights
                over.remove(lost)
        before, self.open = [it.centre for it in self.open], []
        for number, (cells, centre) in enumerate(zip(groups, centres, strict=True)):
            visit, size = owners.get(number), view.size(cells)
            if visit and visit.leaving is not None and size > 2 * visit.leaving + 0.1:
                over.append(visit)  # one card went out, and the next came in by the same way
                visit = None
            if visit is None:
                # One that has split off another began where that one was.
                parents = [it for it in before if abs(it - centre) < 2.5 * view.card_width]
                start = min(parents, key=lambda it: abs(it - centre), default=centre)
                visit = Visit(cells, centre if number in owners else start, [], view.time)
            _move(view, visit, cells, centre, white, cards)
            self.open.append(visit)
        return over

    def _owners(
        self, view: Follower, groups: list[Array], centres: list[complex]
    ) -> dict[int, Visit]:
        options = []
        for visit in self.open:
            for number, (cells, centre) in enumerate(zip(groups, centres, strict=True)):
                gap = min(abs(visit.centre + it * visit.step - centre) for it in (0, 1))
                gap /= view.card_width
                sizes = sorted([view.size(cells), view.size(visit.cells)])
                if gap < (_REACH if visit.step else 2 * _REACH) or (cells & visit.cells).any():
                    options.append(
                        (gap + 1.5 * (1 - sizes[0] / max(sizes[1], 1e-6)), number, visit)
                    )
        owners: dict[int, Visit] = {}
        for _cost, number, visit in sorted(options, key=lambda it: it[:2]):
            if number not in owners and visit not in owners.values():
                owners[number] = visit
        return owners


def patches_of_cards(view: Follower, fresh: Array) -> list[Array]:
    """The patches that are more than specks. Those that may be parts of one card are joined."""
    groups = places.patches(fresh, max(1, round(0.14 * view.card_width / CELL)))
    groups = [it for it in groups if it.sum() >= _LEAST_CELLS and view.size(it) >= _LEAST_SIZE]
    joined: list[tuple[complex, Array]] = []
    for cells in sorted(groups, key=view.size, reverse=True):
        centre = places.centre(places.points_of(cells))
        near = (it for there, it in joined if abs(there - centre) < _ONE_CARD * view.card_width)
        if (larger := next(near, None)) is None:
            joined.append((centre, cells))
        else:
            larger |= cells
    return [cells for _centre, cells in joined]


def _move(
    view: Follower, visit: Visit, cells: Array, centre: complex, white: Array, cards: Origins
) -> None:
    start = visit.centre
    visit.step, visit.cells, visit.centre = centre - start, cells, centre
    speed, points = abs(visit.step) / view.card_width, places.points_of(cells)
    visit.stationary = visit.stationary + 1 if speed < 0.03 else 0
    if not visit.flights:
        visit.flights.append(Flight(start, centre, places.box(points), white))
        gap, nearest = min(
            ((abs(it - start), n) for n, (_, it) in enumerate(cards)), default=(0, -1)
        )
        if cards and gap < 1.3 * view.card_width:
            visit.flights[-1].origin = cards[nearest]
    flight, size = visit.flights[-1], len(points) * CELL**2
    flight.end = centre
    if size > flight.size:
        flight.size, flight.place, flight.white = size, places.box(points), white
    if visit.at_edge and size < 0.35 * flight.size and flight.size > CARD_SIZED * view.card_area:
        visit.leaving = min(view.size(cells), visit.leaving or 1)
    elif not visit.at_edge:
        visit.leaving = None
    clarity = min(view.size(cells), 0.8) / (0.1 + speed) / (4 if visit.at_edge else 1)
    worst = min([it for it, _ in flight.snapshots] if len(flight.snapshots) == _SNAPSHOTS else [0])
    if view.size(cells) >= CARD_SIZED / 2 and clarity > worst:
        snapshot = cut(view, places.hull(points, CELL + 0.15 * view.card_width), alone=True)
        ranked = sorted([*flight.snapshots, (clarity, snapshot)], key=lambda it: -it[0])
        flight.snapshots = ranked[:_SNAPSHOTS]

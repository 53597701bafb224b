"""The picture of all that has been accounted for, against which a new card stands out."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from handscan.vision.pixels import Array
from handscan.vision.video import places, tones
from handscan.vision.video.following import AT_REST, Colours, Follower, cells_of
from handscan.vision.video.places import Place

_EMPTIED = 0.8


class Footprint(NamedTuple):
    """The `cells` in which a card hid the table at some `time`, and the table's tones near by."""

    time: float
    cells: Array
    ground: Array


class Ledger:
    """A hand that lies over the heap stays out of it, so nothing is new when the hand lifts."""

    def __init__(self, view: Follower, cards: list[Place]) -> None:
        """Begin with the latest frame, in which `cards` lie."""
        self._view = view
        laid = view.filled(cards, 0.15, 1)
        self._known = tones.Picture(view.tones)
        self._table = tones.Picture(view.tones * ~laid[..., None])
        self._laid = view.filled(cards, 0, 1).view(np.uint8) * np.uint8(255)
        self._cells: Array | None = None
        self._changed_at = np.full(view.still.shape, np.inf)
        self._paper: tones.Picture | None = None
        self._differs = self._fresh = np.zeros(view.tones.shape[:2], bool)
        self.colours: Colours = view.colours(self._fresh)
        self.note_paper()

    def fresh(self) -> Array:
        """The cells of the latest frame that may be of a card that is not accounted for."""
        if self._cells is None or not self._view.quiet:
            self._cells = self._find_fresh()
        return self._cells

    def _find_fresh(self) -> Array:
        view = self._view
        self._differs = self._fresh = view.differs(self._known)
        if self._paper is not None and cells_of(self._fresh).any():
            # Neither the table, where a card has left it, nor a shadow on a card's paper is new.
            self._fresh = self._fresh & self._table.differs(view.tones, view.camera)
        cells = cells_of(self._fresh)
        self._changed_at = np.where(cells, np.minimum(self._changed_at, view.time), np.inf)
        if not cells.any():
            return cells
        self.colours = view.colours(self._fresh)
        if self._paper is not None:
            self._fresh &= ~(self.colours.paper & (self._paper.moved(view.camera) > 127))
        return self.colours.of_cards(self._fresh)

    def fresh_paper(self, cells: Array) -> float:
        """How much new paper these cells have, in cards."""
        paper = self._fresh & self.colours.paper & places.pixels_of(cells)
        return float(np.count_nonzero(paper) / self._view.card_area)

    def was_under_a_hand(self, cells: Array) -> bool:
        """Whether what is new in these cells is where skin was."""
        skin = tones.skin(self._known.moved(self._view.cards), self.colours.white)
        return places.share(skin, self._fresh & places.pixels_of(cells)) > 0.5

    def like_the_table(self, cells: Array, cards: list[Place]) -> float:
        """How far what shows in the `cards`' place has the colours of the table around it.

        It is 0 unless they lay on these cells from the start, so that the table there is unknown.
        """
        view = self._view
        place, unseen = view.filled(cards, 0, 1), ~self._table.moved(view.camera).any(-1)
        if places.share(unseen & view.filled(cards, 0.2, 1), places.pixels_of(cells)) < 0.8:
            return 0
        around = view.filled(cards, 0.8, 1) & ~self._table.differs(view.tones, view.camera)
        return tones.kinship(view.tones[place], view.tones[around & ~unseen])

    def bare(self) -> Array:
        """The cells in which the table shows."""
        return ~places.spread(cells_of(self._table.differs(self._view.tones, self._view.camera)))

    def is_a_lone_card(self, cells: Array) -> bool:
        """Whether these have a card's worth of new paper, and no arm leads out of sight."""
        things = [it for it in places.patches(~self.bare(), 0) if (it & cells).any()]
        alone = all(np.count_nonzero(it) == np.count_nonzero(it[1:-1, 1:-1]) for it in things)
        return self._view.white is not None and alone and 0.6 < self.fresh_paper(cells) < 1.3

    def since(self, card: Place) -> float:
        """When something came over a card's place, and stayed."""
        times = np.sort(self._changed_at[self._view.filled([card])])
        return float(min([self._view.time, *times[np.isfinite(times).sum() // 2 :][:1]]))

    def footprint(self, card: Place, lying: list[Place]) -> Footprint:
        view = self._view
        near = view.filled([card], 1, 1) & ~view.filled([card, *lying], 0.1, 1)
        cells, ground = view.filled([card]) & ~self.bare(), view.tones[near][::3]
        stands_out = tones.kinship(view.tones[places.pixels_of(cells)], ground) < _EMPTIED - 0.2
        return Footprint(view.time, cells, ground if stands_out else ground[:0])

    def emptied(self, footprints: list[Footprint]) -> list[bool]:
        """Where the table shows again: as it was, or else at rest and in the colours around."""
        if not footprints:
            return []
        view, bare, changed = self._view, self.bare(), cells_of(self._differs)
        settled = changed & (view.still >= AT_REST) & (view.still < 4 * AT_REST + view.step)
        if view.size(np.any([it.cells for it in footprints], 0) & (bare | settled)) < 0.03:
            return [False] * len(footprints)
        return [
            places.share(bare, cells) > _EMPTIED
            or (
                places.share(settled, cells) > 0.5
                and tones.kinship(view.tones[places.pixels_of(cells)], ground) > _EMPTIED
            )
            for _time, cells, ground in footprints
        ]

    def enter(self, settled: Array, cards: list[Place], lying: list[Place]) -> None:
        """Take in the `settled` cells, among them new `cards`, before the follower is anchored."""
        view = self._view
        changed = places.spread(cells_of(self._differs)) & ~settled
        keep = places.pixels_of(changed)[..., None]
        self._known = tones.Picture(np.where(keep, self._known.moved(view.camera), view.tones))
        covered = places.spread(self._table.differs(view.tones, view.camera), steps=2)
        covered |= view.filled([*cards, *lying], 0.1, 1)
        table = np.where(covered[..., None], self._table.moved(view.camera), view.tones)
        self._table = tones.Picture(table)
        self._laid = tones.Picture(self._laid).moved(view.camera) * covered
        self._laid[view.filled(cards, 0, 1)] = 255
        self._differs, self._cells = self._differs & ~places.pixels_of(settled), None
        self.note_paper()

    def note_paper(self) -> None:
        if self._view.white is not None:
            known, white = self._known.tones, self._view.white
            paper = tones.pale(known, white) & ~tones.skin(known, white)
            self._paper = tones.Picture(self._laid * paper)

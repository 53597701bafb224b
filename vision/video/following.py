"""What is learnt from each frame without reading it: how things moved, and what has changed."""

from __future__ import annotations

from functools import cached_property

import numpy as np

from handscan.vision.pixels import Array, Pixels
from handscan.vision.video import places, tones
from handscan.vision.video.aligning import Landmarks
from handscan.vision.video.places import CELL, Motion, Place

SHORTEST_STEP = 1 / 45
"""Frames that come sooner than this many seconds after the last are passed over."""
AT_REST = 0.055
"""What has not moved for this many seconds is sharp enough to read."""
_LONG_STEP = 0.19
"""Between frames this far apart a card may come and go, so each is taken to be at rest."""
_CAMERA_HOLDS, _CARDS_HOLD = 0.3, 0.45
_FASTEST_SWAY = 6.0
_CELL_PIXELS = 3
_KEPT_FRAMES = 4


class Follower:
    """Follows a video from its anchor, the frame that was last read.

    Two motions lead from there to the latest frame: the `camera`'s, and that of the `cards` that
    it was told to hold, as a hand sways them. What either accounts for has not changed.
    """

    def __init__(self, frame: Pixels, time: float) -> None:
        self.shape = frame.shape
        self._exposure = tones.Exposure()
        self.white: Array | None = None
        """The tones of the cards' paper, once a card has been read."""
        self.colourful = False
        """Whether the cards are printed in colour all over."""
        self.frame, self.time, self.step = frame, time, 0.0
        self._take(self._exposure.tones(tones.reduced(frame)))
        self.quiet = self._exact = False
        """Whether the latest frame is so like the last that `tones` is still that one's."""
        self.moving = np.zeros(np.array(self.tones.shape[:2]) // CELL, bool)
        self.still = np.full(self.moving.shape, AT_REST)
        """For how many seconds nothing has moved in or beside each cell."""
        self.card_width = 0.28 * min(self.tones.shape[:2])
        self.card_area = 1.5 * self.card_width**2
        self.anchor([])

    def anchor(self, held: list[Place]) -> None:
        """Go on from the latest frame, and follow the cards that lie at `held` in it."""
        self._exposure.keep()
        self.anchored = self._before
        self._scenery = Landmarks(self._grey)
        self._held = Landmarks(self._grey, self.filled(held, 0.05, 1)) if held else None
        self.camera = self.cards = Motion()
        self.holding = self.held_throughout = bool(held)
        self.earlier: list[tuple[Pixels, Motion]] = []

    def learn(self, card: Place) -> None:
        """Take the size of cards, and the colour of their paper, from one that was read."""
        face = self.tones[self.filled([card], 0, 1)]
        if len(face):
            self.white = tones.white_of(face)
            self.colourful = bool(tones.pale(face, self.white).mean() < 0.25)
            self.card_width, self.card_area = places.width(card), max(places.area(card), 1)

    def keep_frame(self) -> None:
        """Keep the latest frame to be laid over later ones, which takes an exact motion."""
        if not self.quiet:
            self.earlier = [*self.earlier[1 - _KEPT_FRAMES :], (self.frame.copy(), self.cards)]
        self._exact = True

    def advance(self, frame: Pixels, time: float, small: Pixels | None = None) -> None:
        step = self.step = time - self.time
        self.frame, self.time = frame, time
        small = tones.reduced(frame) if small is None else small
        latest, before = self._exposure.tones(small), self._before
        moving = before.differs(latest, Motion())
        self.quiet = not (self._exact or self.earlier or cells_of(moving).any())
        if not self.quiet:
            self._take(latest)
            for motion in self._align():
                if 0.5 < motion.gap(Motion(), moving) < _FASTEST_SWAY and moving.any():
                    moving &= before.differs(latest, motion)
        self.moving, self._exact = cells_of(moving), False
        self.still = np.where(places.spread(self.moving), 0, self.still + step)
        if step > _LONG_STEP:
            self.still += step

    def _align(self) -> set[Motion]:
        """Find both motions anew. Returns the steps that they made."""
        camera, cards = self.camera, self.cards
        found, agreement = self._scenery.find(self._grey, camera)
        if agreement >= _CAMERA_HOLDS and 0.5 < abs(found.turn) < 2:
            self.camera = found
        step = self.camera.since(camera)
        # Cards that are not found are taken to stay where they were on the table.
        self.cards = Motion(step.turn * cards.turn, step.turn * cards.shift + step.shift)
        if self._held:
            found, agreement = self._held.find(self._grey, self.cards, far=self.holding)
            self.holding = agreement >= _CARDS_HOLD and 0.5 < abs(found.turn) < 2
            self.held_throughout &= self.holding
            self.cards = found if self.holding else self.cards
        own = self.cards.since(cards)
        return {step, own} if own.gap(step, self.tones) > 0.5 else {step}

    def differs(self, picture: tones.Picture) -> Array:
        """The pixels that neither motion makes of a picture that lies as the anchor does."""
        differs = picture.differs(self.tones, self.camera)
        if self.holding and self.cards.gap(self.camera, differs) > 0.5 and differs.any():
            differs &= picture.differs(self.tones, self.cards)
        # Shaking brings strips into view that no picture has.
        edge = min(2 * CELL, int(self.camera.gap(Motion(), differs) + 0.7))
        if edge:
            differs[:edge] = differs[-edge:] = differs[:, :edge] = differs[:, -edge:] = False
        return differs

    def colours(self, changed: Array) -> Colours:
        """Until a card has been read, the brightest of what `changed` is taken for paper."""
        white = self.white
        if white is None:
            white = tones.white_of(self.tones[changed] if changed.any() else self.tones[0])
        return Colours(self.tones, white, self.colourful)

    def filled(self, cards: list[Place], margin: float = 0, unit: int = CELL) -> Array:
        """The cells, or with a `unit` of 1 the pixels, within `margin` card widths of cards."""
        grown = [places.hull(it, margin * self.card_width) if margin else it for it in cards]
        return places.filled(grown, self.still.shape if unit == CELL else self.tones.shape, unit)

    def size(self, cells: Array) -> float:
        """In cards."""
        return float(np.count_nonzero(cells) * CELL**2 / self.card_area)

    def _take(self, latest: Array) -> None:
        grey = (latest[..., 0] >> 1) + (latest[..., 1] >> 1)
        self.tones, self._before, self._grey = latest, tones.Picture(latest), grey


class Colours:
    """Which pixels of a frame may be a hand, and which a card."""

    def __init__(self, frame: Array, white: Array, colourful: bool) -> None:
        self._frame, self.white, self._colourful = frame, white, colourful

    @cached_property
    def skin(self) -> Array:
        return tones.skin(self._frame, self.white)

    @cached_property
    def paper(self) -> Array:
        light = tones.bright if self._colourful else tones.pale
        return np.asarray(light(self._frame, self.white) & ~self.skin)

    def of_cards(self, changed: Array) -> Array:
        """The cells in which paper, or ink beside paper, has changed."""
        if not changed.any():
            return cells_of(changed)
        hand = places.spread(places.spread(self.skin, np.minimum), steps=2)
        beside_paper = places.spread(cells_of(self.paper & ~hand))
        return np.asarray(cells_of(changed & ~hand) & beside_paper)


def cells_of(mask: Array) -> Array:
    return places.counts(mask) >= _CELL_PIXELS

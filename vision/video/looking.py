"""Reading a part of a frame."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TypeAlias

import cv2
import numpy as np

from handscan.vision.pixels import Array, Pixels
from handscan.vision.reading import FoundCard, Outline, Reading, UnreadCard
from handscan.vision.recognise import Recogniser
from handscan.vision.video import places
from handscan.vision.video.following import Follower
from handscan.vision.video.places import Motion, Place

Mark: TypeAlias = FoundCard | UnreadCard

_TABLE_GREY = 80
_BORDER = 0.3


@dataclass(frozen=True, eq=False)
class Cutting:
    """A copy of a part of a frame. `corner` and `zoom` lead to it from the reduced frame."""

    pixels: Pixels
    corner: complex
    zoom: tuple[float, float]
    window: Place | None

    def read(self, recognise: Recogniser) -> Reading:
        """What it shows, in pixels of the reduced frame."""
        across, down = self.zoom

        def back(outline: Outline) -> Outline:
            return tuple(
                (
                    (x + self.corner.real + 0.5) / across - 0.5,
                    (y + self.corner.imag + 0.5) / down - 0.5,
                )
                for x, y in outline
            )

        pixels = self.pixels
        if self.window is not None:
            inside = np.zeros_like(pixels)
            corners = np.column_stack([self.window.real, self.window.imag]).astype(np.int32)
            cv2.fillConvexPoly(inside, corners, (255, 255, 255))
            pixels = (pixels & inside) | (~inside & np.uint8(_TABLE_GREY))
        return recognise(pixels).redrawn(back)


def cut(view: Follower, place: Place | None = None, *, alone: bool = False) -> Cutting:
    """What lies around a place, or the whole frame.

    If it is to be `alone`, all else is painted over: a card that peeks out from under the top one
    is slow to read, and often misread. Frames that the follower kept are laid over one another,
    which takes out noise.
    """
    height, width = view.frame.shape[:2]
    zoom = _zoom(view)
    left, top, right, bottom = 0, 0, width, height
    if place is not None:
        around = enlarged(view, places.hull(place, _BORDER * view.card_width))
        left, right = _span(around.real, width)
        top, bottom = _span(around.imag, height)
    corner, pixels = complex(left, top), view.frame[top:bottom, left:right].copy()
    if view.earlier:
        total = pixels.astype(np.uint16)
        for frame, then in view.earlier:
            turn, shift = view.cards.since(then)
            origin = enlarged(view, np.array([0, shift]))
            motion = Motion(turn, origin[1] - turn * origin[0] - corner)
            total += motion.warp(frame, (right - left, bottom - top))
        pixels = (total // (len(view.earlier) + 1)).astype(np.uint8)
    window = enlarged(view, place) - corner if alone and place is not None else None
    return Cutting(pixels, corner, zoom, window)


def enlarged(view: Follower, place: Place) -> Place:
    """From the reduced frame to the frame itself."""
    across, down = _zoom(view)
    return np.asarray((place.real + 0.5) * across - 0.5 + 1j * ((place.imag + 0.5) * down - 0.5))


def outline_in_frame(view: Follower, place: Place) -> Outline:
    return places.outline_of(enlarged(view, place))


def marks_of(reading: Reading) -> list[Mark]:
    return [*reading.cards, *reading.unread]


def confidence_of(mark: Mark) -> float:
    return mark.confidence if isinstance(mark, FoundCard) else 0.0


def _zoom(view: Follower) -> tuple[float, float]:
    return view.shape[1] / view.tones.shape[1], view.shape[0] / view.tones.shape[0]


def _span(values: Array, length: int) -> tuple[int, int]:
    low = min(max(0, int(values.min())), length - 1)
    return low, max(low + 1, min(length, int(values.max()) + 1))

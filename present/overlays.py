"""Groups, melds and backs as shapes over a photo, for the annotated picture and the viewer."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import cycle
from typing import NamedTuple

import cv2
import numpy as np

from handscan.present.language import Catalogue, translate
from handscan.present.overlaps import Visible, shown_areas
from handscan.scoring.results import Doubt, Part
from handscan.vision.pixels import Array, Pixels
from handscan.vision.reading import Outline, Reading, width_of

_ = Catalogue("scan")

Colour = tuple[int, int, int]
"""Blue, green and red."""

GROUP: Colour = (255, 200, 110)
BACK: Colour = (215, 215, 215)
FAULT: Colour = (90, 90, 255)
_MELDS: tuple[Colour, ...] = ((255, 180, 90), (255, 150, 205), (215, 215, 70), (150, 225, 235))

_MARGIN = 0.07  # between a group and its frame, as a share of a card's width


class Overlay(NamedTuple):
    """Polygons that are `filled` with a tint, or else drawn as lines. A label goes at `anchor`."""

    polygons: Sequence[Array]
    colour: Colour
    filled: bool = False
    label: str = ""
    anchor: Array = np.zeros(2)

    def moved(self, zoom: float, origin: tuple[float, float]) -> Overlay:
        polygons = [polygon * zoom + origin for polygon in self.polygons]
        return self._replace(polygons=polygons, anchor=self.anchor * zoom + origin)

    @property
    def place(self) -> Visible:
        """What `place_tags` needs to find room for the label."""
        return Visible([], self.anchor, np.zeros(2))


def overlays_of(
    pixels: Pixels,
    reading: Reading,
    parts: Sequence[Part] = (),
    doubts: Sequence[Doubt] = (),
    scale: float = 1,
) -> list[Overlay]:
    """The game's `parts` take the place of the plain groups. `scale` is as for `shown_areas`."""
    outlines = {index: found.outline for index, found in enumerate(reading.cards) if found.outline}

    def frames(groups: Sequence[Sequence[int]], colour: Colour) -> list[Overlay]:
        placed = ([outlines[card] for card in group if card in outlines] for group in groups)
        return [Overlay([_around(group)], colour) for group in placed if group]

    backs = [np.array(back.outline, float) for back in reading.backs if back.outline]
    overlays = [Overlay([back], BACK, False, _("face down"), back.mean(0)) for back in backs]
    overlays += frames([doubt.cards for doubt in doubts], FAULT)
    if not parts:
        return overlays + frames([group for group in reading.groups if len(group) > 1], GROUP)
    areas = dict(zip(outlines, shown_areas(pixels, [*outlines.values()], scale), strict=True))
    for part, colour in zip(parts, cycle(_MELDS)):
        if shown := [areas[card] for card in part.cards if card in areas]:
            polygons = [polygon for area in shown for polygon in area.parts]
            largest = max((polygon.astype(np.float32) for polygon in polygons), key=cv2.contourArea)
            anchor = np.array(cv2.minAreaRect(largest)[0])
            tint = colour if part.sound else FAULT
            overlays.append(Overlay(polygons, tint, True, translate(part.label), anchor))
    return overlays


def _around(outlines: Sequence[Outline]) -> Array:
    turns = np.linspace(0, 2 * np.pi, 16, endpoint=False)
    ring = np.column_stack([np.cos(turns), np.sin(turns)]) * _MARGIN * width_of(outlines[0])
    points = np.reshape(outlines, (-1, 1, 2)) + ring
    return np.asarray(cv2.convexHull(points.reshape(-1, 2).astype(np.float32))[:, 0], float)

"""A photo's reading by the corner networks alone."""

import cv2
import numpy as np

from handscan.scoring.cards import Family
from handscan.vision.corners import finder, labels, reader, search
from handscan.vision.corners.inputs import Pyramid
from handscan.vision.corners.runtime import shipped
from handscan.vision.decide import naming
from handscan.vision.pixels import Pixels
from handscan.vision.reading import Outline, Reading

_SECOND_WIDTH = 112
"""The card width at which the finder looks again when the first reading is unsure."""


def read_corners(pixels: Pixels, family: Family | None, copies: int) -> Reading:
    """Read the photo, or its mirror image if that is how the indices stand."""
    reading, mirrored = _read(pixels, family, copies)
    if mirrored < 0.2:
        return reading
    flipped, still_mirrored = _read(cv2.flip(pixels, 1), family, copies)
    if still_mirrored >= mirrored:
        return reading

    def back(outline: Outline) -> Outline:
        return tuple((pixels.shape[1] - 1 - x, y) for x, y in reversed(outline))

    return flipped.redrawn(back)


def _read(pixels: Pixels, family: Family | None, copies: int) -> tuple[Reading, float]:
    """The reading, and the share of the indices that look mirrored."""
    pyramid = Pyramid(pixels)
    sighting = search.search(shipped("finder"), pyramid)
    corners = reader.read(shipped("reader"), pyramid, sighting.poses, sighting.scores)
    reading = naming.decide(corners, sighting, family or naming.family_of(corners), copies)
    if not reading.sure and (reading.cards or reading.unread):
        closer = search.look_closer(shipped("finder"), pyramid, sighting, _SECOND_WIDTH)
        corners = _pooled(
            corners + reader.read(shipped("reader"), pyramid, closer.poses, closer.scores)
        )
        reading = naming.decide(corners, closer, family or naming.family_of(corners), copies)
    mirrored = sum(corner.marks[labels.MIRRORED] for corner in corners)
    ranked = sum(corner.marks[labels.JOKER + 1 :].sum() for corner in corners)
    return reading, float(mirrored / (mirrored + ranked + 0.5))


def _pooled(corners: list[reader.Corner]) -> list[reader.Corner]:
    """One corner for each that was seen twice, with the geometric mean of what was read."""
    corners = sorted((c for c in corners if c.real > 0.5), key=lambda c: -c.score * c.real)
    pooled = []
    for same in finder.repeats(np.array([corner.pose for corner in corners]).reshape(-1, 3, 2)):
        views = [corners[number] for number in same]
        weights = np.array([view.score * view.real for view in views])
        logits = np.average([view.logits for view in views], axis=0, weights=weights)
        pooled.append(reader.Corner.of(views[0].pose, views[0].score, logits))
    return pooled

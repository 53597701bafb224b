"""A photo's reading by the corner networks alone."""

from dataclasses import replace

import cv2

from handscan.scoring.cards import Family
from handscan.vision.corners import labels, search, triage
from handscan.vision.corners.finder import Sighting
from handscan.vision.corners.reader import Corner
from handscan.vision.corners.runtime import shipped
from handscan.vision.decide import naming
from handscan.vision.pixels import Pixels
from handscan.vision.pyramid import Pyramid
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
    seen: list[Corner] = []

    def decided(sighting: Sighting) -> tuple[Reading, bool]:
        seen.extend(triage.read_sighting(shipped("reader"), pyramid, sighting))
        corners = triage.pooled(seen)
        return naming.decide(
            corners, sighting, pyramid, family or naming.family_of(corners), copies
        )

    reading = Reading(None)
    for sighting in search.search(shipped("finder"), pyramid):
        reading, in_doubt = decided(sighting)
        if in_doubt and len(sighting.poses):
            closer = search.look_closer(shipped("finder"), pyramid, sighting, _SECOND_WIDTH)
            reading, _ = decided(replace(closer, earlier=sighting))
        if reading.cards or reading.unread:
            break
    mirrored = sum(corner.score**2 * corner.marks[labels.MIRRORED] ** 2 for corner in seen)
    upright = sum(corner.score**2 * corner.named**2 for corner in seen)
    return reading, float(mirrored / (mirrored + upright + 0.3))

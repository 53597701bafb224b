"""Which groups of corners are cards, and which card faces have no corner in view."""

import cv2
import numpy as np

from handscan.scoring.cards import Family
from handscan.vision.corners import poses
from handscan.vision.corners.finder import Sighting
from handscan.vision.corners.inputs import Pyramid
from handscan.vision.decide.joining import Group
from handscan.vision.pixels import Array

# The support that a group needs, by what its corners show.
_WITH_A_CLEAR_INDEX = 0.25
_WITH_A_DOUBTFUL_INDEX = 0.4
_AS_A_JOKER = 0.55
_WITH_NO_INDEX = 0.55
_AGAINST_THE_ODDS = 1.4
"""For one that has the wrong size, lies on a whole card, or lies where no face is seen."""

_SIZE_SPREAD = 1.45
_UNCLAIMED_AREA = 0.13
"""The share of a card's area, outside every outline, that counts as a card of its own."""


def weed(groups: list[Group], sighting: Sighting) -> list[Group]:
    """The groups that the two networks together leave little doubt of, judged best first."""
    kept: list[Group] = []
    outlines: list[Array] = []
    for group in sorted(groups, key=lambda group: -group.support * (0.5 + _clarity(group))):
        outline = group.outline().astype(np.float32)
        needed = _support_needed(group)
        if group.support > needed and group.support < _AGAINST_THE_ODDS + 2 * group.is_joker:
            if _has_odd_size(group, kept) or (_clarity(group) < 0.99 and _is_spurious(
                group, outline, kept, outlines, sighting
            )):
                continue
        if group.support > needed:
            kept.append(group)
            outlines.append(outline)
    return kept


def _clarity(group: Group) -> float:
    return max((float(named[:-1].max()) for named in group.named), default=0.0)


def _support_needed(group: Group) -> float:
    if group.is_joker:
        return _AS_A_JOKER
    if not group.named:
        return _WITH_NO_INDEX
    return _WITH_A_CLEAR_INDEX if _clarity(group) > 0.9 else _WITH_A_DOUBTFUL_INDEX


def _has_odd_size(group: Group, kept: list[Group]) -> bool:
    """Whether it is unlike every card so far. A clear index is given more room."""
    spread = _SIZE_SPREAD ** (1 + (_clarity(group) > 0.99 and group.support > 0.6))
    width = group.width
    return bool(kept) and not any(1 / spread < other.width / width < spread for other in kept)


def _is_spurious(
    group: Group, outline: Array, kept: list[Group], outlines: list[Array], sighting: Sighting
) -> bool:
    if _face_share(group, sighting) < 0.4:
        return True
    area = max(cv2.contourArea(outline), 1.0)
    tips = [poses.points(corner.pose, poses.SLOTS[:1])[0] for corner in group.corners.values()]
    for other, theirs in zip(kept, outlines, strict=True):
        shared = cv2.intersectConvexConvex(outline, theirs)[0] / area
        if group.is_joker and other.is_joker and shared > 0.55:
            return True
        faint = max(corner.support for corner in group.corners.values()) < 0.6
        inside = all(cv2.pointPolygonTest(theirs, tip, True) > -0.08 * other.width for tip in tips)
        if faint and inside and len(other.corners) > 2:
            return True
    return False


def _face_share(group: Group, sighting: Sighting) -> float:
    """How surely the finder saw a face just inside the group's corners."""
    inside = np.array([[0.11, 0.08], [0.2, 0.1], [0.12, 0.2]])
    spots = np.concatenate([poses.points(corner.pose, inside) for corner in group.corners.values()])
    cells = ((spots - sighting.origin) // sighting.cell).astype(int)
    x, y = np.clip(cells, 0, np.array(sighting.faces.shape[::-1]) - 1).T
    return float(sighting.faces[y, x].mean())


def unclaimed(
    sighting: Sighting, groups: list[Group], pyramid: Pyramid, family: Family
) -> list[Array]:
    """Outlines of card face that lies outside every card found."""
    width = float(np.median([group.width for group in groups])) / sighting.cell
    free = (sighting.faces > 0.8).astype(np.uint8)
    for group in groups:
        cells = (group.outline() - sighting.origin) / sighting.cell - 0.5
        quad = np.round(cells * 16).astype(np.int32)
        cv2.fillConvexPoly(free, quad, 0, shift=4)
        cv2.polylines(free, [quad], True, 0, max(1, round(0.2 * width)), shift=4)
    count, parts, stats, _ = cv2.connectedComponentsWithStats(free, connectivity=4)
    outlines = []
    for number in range(1, count):
        if stats[number, cv2.CC_STAT_AREA] > _UNCLAIMED_AREA * poses.ASPECT * width**2:
            spots = (np.argwhere(parts == number)[:, ::-1] + 0.5) * sighting.cell + sighting.origin
            if family == Family.RED7 or _shows_paper(pyramid, spots, groups):
                centre, size, angle = cv2.minAreaRect(spots.astype(np.float32))
                grown = size[0] + 2 * sighting.cell, size[1] + 2 * sighting.cell
                outlines.append(cv2.boxPoints((centre, grown, angle)))
    return outlines


def _shows_paper(pyramid: Pyramid, spots: Array, groups: list[Group]) -> bool:
    """Whether some of a patch has the hue of the cards' paper, which a coloured back has not."""
    pixels, shrink = pyramid.level(groups[0].width / 40)

    def colours(points: Array) -> Array:
        x, y = np.clip(points // shrink, 0, np.array(pixels.shape[1::-1]) - 1).astype(int).T
        return np.log(pixels[y, x] + 8.0)

    rim = np.array([[0.05, 0.02], [0.15, 0.02], [0.025, 0.1]])
    rims = [poses.points(corner.pose, rim) for it in groups for corner in it.corners.values()]
    against_paper = colours(spots) - np.median(colours(np.concatenate(rims)), axis=0)
    return bool(((np.ptp(against_paper, axis=1) < 0.2) & (against_paper.mean(1) > -1)).mean() > 0.15)

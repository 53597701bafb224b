"""Which groups of corners are cards, and which card faces have no corner in view."""

from statistics import median

import cv2
import numpy as np

from handscan.scoring.cards import Family
from handscan.vision import quads
from handscan.vision.corners import labels, poses
from handscan.vision.corners.finder import Sighting
from handscan.vision.decide.colour import shows_print
from handscan.vision.decide.joining import Group
from handscan.vision.pixels import Array
from handscan.vision.pyramid import Pyramid

# The support that a group needs, by what its corners show.
_WITH_A_CLEAR_INDEX = 0.18
_WITH_A_DOUBTFUL_INDEX = 0.28
_AS_A_JOKER = 0.3
_WITH_NO_INDEX = 0.45
_AGAINST_THE_ODDS = 1.4
"""For one that has the wrong size, lies on a whole card, or lies where no face is seen."""

_FAINT = 0.6
_ONE_CORNER = 0.95
_FACE = np.mgrid[0.05:0.95:6j, 0.04:0.96:8j].reshape(2, -1).T
_WITHIN_A_CELL = np.mgrid[-1:2, -1:2].reshape(2, -1).T / 3
_UNCLAIMED_AREA = 0.13
"""The share of a card's area, outside every outline, that counts as a card of its own."""


def weed(groups: list[Group], sighting: Sighting) -> list[Group]:
    """The groups that the two networks together leave little doubt of, judged best first."""
    kept: list[Group] = []
    for group in sorted(groups, key=lambda group: -group.support * (0.5 + group.clarity)):
        weight = group.support * (1.5 if len(group.named) > 1 else 1)
        beyond_doubt = weight > _AGAINST_THE_ODDS and not group.is_joker
        if _is_a_frame(group, kept):
            continue
        if beyond_doubt or (
            group.support > _support_needed(group)
            and not _has_odd_size(group, kept)
            and (group.clarity > 0.99 or not _is_spurious(group, kept, sighting))
        ):
            kept.append(group)
    return kept


def nearly_kept(groups: list[Group], kept: list[Group]) -> bool:
    """Whether a group was weeded out that names a card, or lies clear of the cards kept."""
    return any(
        it.support > _WITH_A_CLEAR_INDEX
        if it.named
        else it.support > _WITH_A_DOUBTFUL_INDEX and _share_uncovered(it, kept) > 0.4
        for it in groups
        if it not in kept
    )


def _support_needed(group: Group) -> float:
    if group.is_joker:
        return _AS_A_JOKER
    if not group.named:
        return _WITH_NO_INDEX
    return _WITH_A_CLEAR_INDEX if group.clarity > 0.9 else _WITH_A_DOUBTFUL_INDEX


def _is_a_frame(group: Group, kept: list[Group]) -> bool:
    """Whether it is the line printed just inside the edge of a card that is already kept."""
    return any(
        len(other.corners) > 2
        and abs(group.centre - other.centre) < 0.09 * other.width
        and quads.share_inside(group.outline, other.outline) > 0.94
        for other in kept
    )


def _has_odd_size(group: Group, kept: list[Group]) -> bool:
    """Whether it is unlike every card so far. A clear index is given more room."""
    spread = poses.SIZE_SPREAD ** (1 + (group.clarity > 0.99 and group.support > 0.6))
    width = group.width
    return bool(kept) and not any(1 / spread < other.width / width < spread for other in kept)


def _is_spurious(group: Group, kept: list[Group], sighting: Sighting) -> bool:
    """Whether it lies off every face, or the cards so far explain it.

    They explain a joker seen again, a bare corner among them, and a faint mark on a whole card.
    """
    clear = group.clarity > 0.9 or any(it.support > 0.5 for it in group.corners.values())
    if _face_share(group, sighting) < (0.4 if clear else 0.65):
        return True
    if group.is_joker and any(
        other.is_joker and quads.share_inside(group.outline, other.outline) > 0.55 for other in kept
    ):
        return True
    if group.support < _ONE_CORNER and _is_bare(group) and _share_uncovered(group, kept) < 0.12:
        return True
    tips = [poses.points(it.pose, poses.SLOTS[:1])[0].tolist() for it in group.corners.values()]
    return group.support < _FAINT and any(
        all(cv2.pointPolygonTest(other.outline, tip, True) > -0.08 * other.width for tip in tips)
        for other in kept
        if len(other.corners) + len(other.named) > 4
    )


def _is_bare(group: Group) -> bool:
    return all(it.marks[: labels.MIRRORED].sum() > 0.9 for it in group.corners.values())


def _share_uncovered(group: Group, kept: list[Group]) -> float:
    """Of the card that a group suggests, the share outside every card so far."""
    spots = poses.points(group.corners[0].pose, _FACE).tolist()
    near = [it.outline for it in kept if quads.share_inside(group.outline, it.outline) > 0]
    free = [all(cv2.pointPolygonTest(it, spot, False) < 0 for it in near) for spot in spots]
    return sum(free) / len(free)


def _face_share(group: Group, sighting: Sighting) -> float:
    """How surely the finder saw a face just inside the group's corners."""
    inside = np.array([[0.11, 0.08], [0.2, 0.1], [0.12, 0.2]])
    spots = np.concatenate([poses.points(corner.pose, inside) for corner in group.corners.values()])
    return float(sighting.face_at(spots).mean())


def unclaimed(
    sighting: Sighting, groups: list[Group], pyramid: Pyramid, family: Family
) -> list[Array]:
    """Outlines of card face that lies outside every card found."""
    width = median(group.width for group in groups) / sighting.cell
    free = (sighting.faces > 0.7).astype(np.uint8)
    for group in groups:
        cells = (group.outline - sighting.origin) / sighting.cell - 0.5
        quad = np.round(cells * 16).astype(np.int32)
        cv2.fillConvexPoly(free, quad, 0, shift=4)
        cv2.polylines(free, [quad], True, 0, max(1, round(0.2 * width)), shift=4)
    count, parts, stats, _ = cv2.connectedComponentsWithStats(free, connectivity=4)
    outlines = []
    for number in range(1, count):
        large = stats[number, cv2.CC_STAT_AREA] > _UNCLAIMED_AREA * poses.ASPECT * width**2
        if large and sighting.faces[parts == number].mean() > 0.88:
            spots = (np.argwhere(parts == number)[:, ::-1] + 0.5) * sighting.cell + sighting.origin
            finer = (spots[:, None] + _WITHIN_A_CELL * sighting.cell).reshape(-1, 2)
            if family == Family.RED7 or shows_print(pyramid, finer, groups):
                centre, size, angle = cv2.minAreaRect(spots.astype(np.float32))
                grown = size[0] + 2 * sighting.cell, size[1] + 2 * sighting.cell
                outlines.append(cv2.boxPoints((centre, grown, angle)))
    return outlines

"""Card-shaped quadrilaterals in a picture, found from contours alone.

These are candidates, and generous ones: a card's printed frame, a key or a floor tile is among
them. Templates, or the regular layout of a photo to learn from, say which of them are cards.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

import cv2
import numpy as np

from handscan.vision import quads
from handscan.vision.pixels import Array, Pixels

CANNY_THRESHOLDS = ((12, 30), (40, 100))
PAPER_LEVELS = (-0.35, 0.0, 0.35, 0.7)
"""Brightness thresholds, as shares of the way from Otsu's level to white, or to black if < 0."""
SHORTEST_SIDE = 0.03
"""Of the picture's long side."""
ASPECTS = (1.05, 2.6)
"""Long side over short side of a card, foreshortening allowed for."""
CARD_ASPECT = 1.55
WHOLE_SUPPORT = 0.8
"""The share of a contour that must lie on a quadrilateral for it to be one."""


@dataclass(frozen=True, slots=True, eq=False)
class Candidate:
    """``corners`` is 4 x 2, clockwise, a short side first. ``whole``: a contour of its own."""

    corners: Array
    whole: bool


def find_outlines(pixels: Pixels) -> list[Candidate]:
    """Every distinct candidate, the whole ones first and then by falling area."""
    shortest = max(12.0, SHORTEST_SIDE * max(pixels.shape[:2]))
    whole: list[Array] = []
    parts: list[Array] = []
    for mask in _masks(pixels):
        for contour in _contours(mask, shortest):
            corners = _fit(contour)
            if corners is None:
                parts += _split_touching(contour, shortest)
            else:
                whole.append(corners)
                parts += _split_row(corners)
    height, width = pixels.shape[:2]
    found: list[Candidate] = []
    kept = np.empty((0, 4, 2), np.float32)
    for group in (whole, parts):
        for corners in sorted(map(quads.ordered, group), key=quads.area, reverse=True):
            if (
                _is_card_shaped(corners, shortest)
                and quads.area(corners) < 0.97 * width * height
                and not (quads.distances(corners, kept) < 0.04 * quads.size(corners)[0]).any()
            ):
                found.append(Candidate(corners, group is whole))
                kept = np.concatenate([kept, corners[None]])
    return found


def _masks(pixels: Pixels) -> Iterator[Array]:
    """Masks in which a card may be one region: between edges, or brighter than the table."""
    smooth = cv2.GaussianBlur(pixels, (3, 3), 0)
    dx, dy = (cv2.Sobel(smooth, cv2.CV_16S, *order) for order in ((1, 0), (0, 1)))
    square = np.ones((3, 3), np.uint8)
    for low, high in CANNY_THRESHOLDS:
        edges = cv2.morphologyEx(cv2.Canny(dx, dy, low, high), cv2.MORPH_CLOSE, square)
        yield cv2.erode(cv2.bitwise_not(edges), np.ones((2, 2), np.uint8))
    blue, green, red = cv2.split(smooth)
    paper = cv2.min(cv2.min(blue, green), red)
    otsu = cv2.threshold(paper, 0, 255, cv2.THRESH_OTSU)[0]
    white = float(np.percentile(paper[::4, ::4], 98))
    for level in PAPER_LEVELS:
        threshold = otsu + level * (otsu if level < 0 else white - otsu)
        yield cv2.threshold(paper, threshold, 255, cv2.THRESH_BINARY)[1]


def _contours(mask: Array, shortest: float) -> Iterator[Array]:
    """The borders, n x 2, of the regions and holes that are large enough to hold a card."""
    for contour in cv2.findContours(mask, cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE)[0]:
        if len(contour) > 3.5 * shortest and cv2.contourArea(contour) > shortest**2:
            yield contour[:, 0].astype(np.float32)


def _fit(contour: Array) -> Array | None:
    """The quadrilateral that a contour follows, rounded corners and small bites forgiven."""
    hull = cv2.convexHull(contour)
    if len(hull) < 4 or cv2.contourArea(contour) < 0.3 * cv2.contourArea(hull):
        return None
    rough = cv2.approxPolyN(hull, 4).reshape(-1, 2)
    if len(rough) != 4 or cv2.contourArea(hull) < 0.92 * quads.area(rough):
        return None
    sides = np.roll(rough, -1, axis=0) - rough
    lengths = np.linalg.norm(sides, axis=1)
    if lengths.min() < 4:
        return None
    lines, support = [], []
    for start, direction, length in zip(rough, sides / lengths[:, None], lengths, strict=True):
        along = (contour - start) @ direction / length
        off = np.abs(quads.cross(direction, contour - start))
        near = contour[(off < 1.5 + 0.04 * lengths.min()) & (along > 0.06) & (along < 0.94)]
        support.append(len(near) / (0.88 * length * np.abs(direction).max()))
        if support[-1] < 0.3 or len(near) < 2:
            return None
        lines.append(_line(near))
    if np.minimum(support, 1).mean() < WHOLE_SUPPORT:
        return None
    return quads.from_lines(lines)


def _line(points: Array) -> Array:
    """A point and a unit direction, 2 x 2."""
    return cv2.fitLine(points, cv2.DIST_L2, 0, 0.01, 0.01).reshape(2, 2)[::-1]


def _split_row(corners: Array) -> list[Array]:
    """Cards laid edge to edge make one rectangle: cut it into as many as its shape suggests."""
    corners = quads.ordered(corners)
    width, height = quads.size(corners)
    count = round(height / width * CARD_ASPECT)
    if not 2 <= count <= 7:
        return []
    to_picture = cv2.getPerspectiveTransform(quads.rectangle(1, count), corners)
    return [
        quads.mapped(quads.rectangle(1, 1) + np.array([0, index]), to_picture)
        for index in range(count)
    ]


def _split_touching(contour: Array, shortest: float) -> list[Array]:
    """Cards that touch make one blob, from which each sticks out by two or three sides."""
    polygon = cv2.approxPolyDP(contour, max(2.0, 0.1 * shortest), True)[:, 0]
    sides = np.stack([polygon, np.roll(polygon, -1, axis=0)], axis=1)
    sides = sides[np.linalg.norm(sides[:, 1] - sides[:, 0], axis=1) > 0.7 * shortest]
    if not 3 <= len(sides) <= 60:
        return []
    spans = sides[:, 1] - sides[:, 0]
    directions = spans / np.linalg.norm(spans, axis=1, keepdims=True)
    lines = np.stack([sides[:, 0], directions], axis=1)
    following = np.roll(np.arange(len(sides)), -1)
    turns = quads.cross(directions, directions[following])
    gaps = np.linalg.norm(sides[following, 0] - sides[:, 1], axis=1)
    is_corner = (np.abs(turns) > 0.85) & (gaps < 1.2 * shortest)
    found = []
    for first in np.flatnonzero(is_corner):
        second = following[first]
        third = following[second]
        corner = quads.meet(lines[first], lines[second])
        if is_corner[second] and turns[first] * turns[second] > 0:
            other = quads.meet(lines[second], lines[third])
            seen = max(
                np.linalg.norm(sides[first, 0] - corner), np.linalg.norm(sides[third, 1] - other)
            )
            across = np.linalg.norm(other - corner)
            likely = across * CARD_ASPECT if seen > across else across / CARD_ASPECT
            for depth in {float(seen), float(likely)}:
                far = other + depth * directions[third], corner - depth * directions[first]
                found.append(np.array([corner, other, *far], np.float32))
        else:
            start, end = sides[first, 0], sides[second, 1]
            found.append(np.array([start, corner, end, start + end - corner], np.float32))
    return found


def _is_card_shaped(corners: Array, shortest: float) -> bool:
    width, height = quads.size(corners)
    return (
        width >= shortest
        and ASPECTS[0] <= height / width <= ASPECTS[1]
        and quads.is_plausible(corners)
    )

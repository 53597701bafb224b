"""Card-shaped quadrilaterals in a picture, found from contours alone.

These are candidates, and generous ones: a card's printed frame, a key or a floor tile is among
them. Templates, or the regular layout of a photo to learn from, say which of them are cards.

Points here are complex numbers, which for four at a time are far quicker than arrays.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

import cv2
import numpy as np

from handscan.vision import quads
from handscan.vision.pixels import Array, Pixels

CANNY_THRESHOLDS = ((12, 30), (40, 100))
PAPER_LEVELS = (-0.35, 0.0, 0.35, 0.7)
"""Brightness thresholds, as shares of the way from Otsu's level to white, or to black if < 0."""
SHORTEST_SIDE = 0.035
"""Of the picture's long side."""
MOST_CONTOURS = 130
"""For each mask; the largest are kept."""
MOST_ASPECT = 2.9
"""Long side over short side of a card, foreshortening allowed for."""
CARD_ASPECT = 1.55
WHOLE_SUPPORT = 0.8
"""The share of a quadrilateral that a contour must follow to be one."""

_Line = tuple[complex, complex]
"""A point and a unit direction."""


@dataclass(frozen=True, slots=True, eq=False)
class Candidate:
    """``corners`` is 4 x 2, clockwise, a short side first. ``whole``: a contour of its own."""

    corners: Array
    whole: bool


def find_outlines(pixels: Pixels) -> list[Candidate]:
    """Every distinct candidate with something printed on it: whole ones first, then by size."""
    height, width = pixels.shape[:2]
    shortest = max(12.0, SHORTEST_SIDE * max(width, height))
    smooth = cv2.GaussianBlur(pixels, (3, 3), 0)
    grey = cv2.cvtColor(smooth, cv2.COLOR_BGR2GRAY)

    def may_be_card(corners: Array) -> bool:
        across, down = sorted(quads.size(corners))
        return (
            shortest <= across
            and down <= MOST_ASPECT * across
            and across * down < 0.97 * width * height
            and quads.is_plausible(corners)
            and _has_print(grey, corners)
        )

    whole: list[Array] = []
    parts: list[Array] = []
    for contour in _contours(smooth, shortest):
        rough = _rough_corners(contour)
        if rough is not None and not _has_print(grey, rough):
            continue
        corners = None if rough is None else _fit(contour, rough)
        if corners is None:
            parts += _split_touching(contour, shortest)
        else:
            whole.append(corners)
            parts += _split_row(corners, shortest)
    found: list[Candidate] = []
    kept = np.empty((len(whole) + len(parts), 4, 2), np.float32)
    for group in (whole, parts):
        for corners in sorted(filter(may_be_card, group), key=quads.area, reverse=True):
            if not (
                quads.distances(corners, kept[: len(found)]) < 0.04 * quads.size(corners)[0]
            ).any():
                kept[len(found)] = corners
                found.append(Candidate(corners, group is whole))
    return found


def _masks(smooth: Pixels) -> Iterator[Array]:
    """Masks in which a card may be one region: between edges, or brighter than the table."""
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


def _contours(smooth: Pixels, shortest: float) -> Iterator[Array]:
    """The borders, n x 2, of the regions and holes that could hold a card, each once."""
    seen = set()
    for mask in _masks(smooth):
        contours = cv2.findContours(mask, cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE)[0]
        sized = [(cv2.contourArea(c), c) for c in contours if len(c) > 3.5 * shortest]
        for area, contour in sorted(sized, key=lambda pair: -pair[0])[:MOST_CONTOURS]:
            key = (*(side // 3 for side in cv2.boundingRect(contour)), int(10 * np.log(area + 1)))
            if area > shortest**2 and key not in seen:
                seen.add(key)
                yield contour[:, 0].astype(np.float32)


def _has_print(grey: Array, corners: Array) -> bool:
    darkest, lightest, _, _ = cv2.minMaxLoc(quads.rectify(grey, corners, 20, 20)[3:-3, 3:-3])
    return lightest - darkest > 8 + 0.15 * lightest


def _rough_corners(contour: Array) -> Array | None:
    hull = cv2.approxPolyDP(cv2.convexHull(contour), 0.7, True)
    if len(hull) < 4 or cv2.contourArea(contour) < 0.3 * cv2.contourArea(hull):
        return None
    rough = cv2.approxPolyN(hull, 4).reshape(-1, 2)
    if len(rough) != 4 or cv2.contourArea(hull) < 0.88 * quads.area(rough):
        return None
    rough = quads.ordered(rough)
    return rough if quads.is_plausible(rough) else None


def _fit(contour: Array, rough: Array) -> Array | None:
    """The quadrilateral that a contour follows, rounded corners and small bites forgiven."""
    points = contour.view(np.complex64)[:, 0]
    corners = quads.as_complex(rough)
    reach = 1.5 + 0.06 * quads.size(rough)[0]
    lines: list[_Line] = []
    support = 0.0
    for start, end in pairwise([*corners, corners[0]]):
        side = end - start
        along = (points - start) / side
        near = contour[(np.abs(along.imag) < reach / abs(side)) & (np.abs(along.real - 0.5) < 0.44)]
        share = len(near) / (0.88 * max(abs(side.real), abs(side.imag)))
        if share < 0.3 or len(near) < 2:
            return None
        support += min(share, 1) / 4
        dx, dy, x, y = cv2.fitLine(near, cv2.DIST_L2, 0, 0.01, 0.01).ravel().tolist()
        lines.append((complex(x, y), complex(dx, dy)))
    pairs = list(pairwise([lines[-1], *lines]))
    if support < WHOLE_SUPPORT or any(abs(_turn(*pair)) < 0.3 for pair in pairs):
        return None
    return _corners([_meet(*pair) for pair in pairs])


def _split_row(corners: Array, shortest: float) -> list[Array]:
    """Cards laid edge to edge make one rectangle: cut it into as many as its shape suggests."""
    width, height = quads.size(corners)
    count = round(height / width * CARD_ASPECT)
    if not 2 <= count <= 7 or height < 1.5 * shortest * count:
        return []
    to_picture = cv2.getPerspectiveTransform(quads.rectangle(1, count), corners)
    return [
        quads.ordered(quads.mapped(quads.rectangle(1, 1) + np.array([0, index]), to_picture))
        for index in range(count)
    ]


def _split_touching(contour: Array, shortest: float) -> list[Array]:
    """Cards that touch make one blob, from which each sticks out by two or three sides."""
    if cv2.contourArea(contour) < 3 * shortest**2:
        return []
    polygon = quads.as_complex(cv2.approxPolyDP(contour, max(2.0, 0.1 * shortest), True)[:, 0])
    sides = [(a, b) for a, b in pairwise([*polygon, polygon[0]]) if abs(b - a) > 0.6 * shortest]
    lines = [(a, (b - a) / abs(b - a)) for a, b in sides]

    def turn_after(index: int) -> float:
        """Near 1 or -1 if a corner joins this side to the next, else 0."""
        following = (index + 1) % len(sides)
        turn = _turn(lines[index], lines[following])
        return (
            turn
            if abs(turn) > 0.85 and abs(sides[following][0] - sides[index][1]) < shortest
            else 0
        )

    found = []
    for first in filter(turn_after, range(len(sides))):
        second, third = (first + 1) % len(sides), (first + 2) % len(sides)
        start, corner = sides[first][0], _meet(lines[first], lines[second])
        if turn_after(first) * turn_after(second) > 0:
            other = _meet(lines[second], lines[third])
            across, seen = (
                abs(other - corner),
                max(abs(start - corner), abs(sides[third][1] - other)),
            )
            likely = across * CARD_ASPECT if seen > across else across / CARD_ASPECT
            found += [
                [corner, other, other + depth * lines[third][1], corner - depth * lines[first][1]]
                for depth in (seen, likely)
            ]
        else:
            end = sides[second][1]
            found.append([start, corner, end, start + end - corner])
    return [_corners(c) for c in found if min(abs(c[1] - c[0]), abs(c[2] - c[1])) > 1.4 * shortest]


def _turn(first: _Line, second: _Line) -> float:
    return (second[1] / first[1]).imag


def _meet(first: _Line, second: _Line) -> complex:
    offset = ((second[0] - first[0]) / second[1]).imag
    return first[0] + first[1] * offset / _turn(second, first)


def _corners(points: Sequence[complex]) -> Array:
    return quads.ordered(np.array([(point.real, point.imag) for point in points]))

"""Shapes as arrays of points (n x 2), with y downwards and angles in degrees clockwise."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

Points = NDArray[np.float64]
Point = tuple[float, float]
Shape = str | Points | Sequence[Point]

_T = np.linspace(0, 1, 13)[1:, None]


def points(shape: Shape) -> Points:
    """The points of a shape; a string is an SVG path of absolute M, L, Q and C steps."""
    return _flatten(shape) if isinstance(shape, str) else np.asarray(shape, dtype=np.float64)


@lru_cache(maxsize=1024)
def _flatten(path: str) -> Points:
    parts: list[Points] = []
    for step, numbers in re.findall(r"([MLQC])([^MLQC]+)", path):
        given = np.array(numbers.replace(",", " ").split(), dtype=np.float64).reshape(-1, 2)
        if step in "ML":
            parts.append(given)
        elif step == "Q":
            for b, c in given.reshape(-1, 2, 2):
                a = parts[-1][-1]
                parts.append((1 - _T) ** 2 * a + 2 * (1 - _T) * _T * b + _T**2 * c)
        else:
            for b, c, d in given.reshape(-1, 3, 2):
                a = parts[-1][-1]
                parts.append((1 - _T) ** 3 * a + 3 * (1 - _T) * _T * ((1 - _T) * b + _T * c))
                parts[-1] += _T**3 * d
    return np.concatenate(parts)


def mirrored(half: Shape) -> Points:
    """A whole outline from the half of it on one side of x = 0."""
    side = points(half)
    return np.concatenate([side, side[::-1] * (-1, 1)])


def arc(x: float, y: float, rx: float, ry: float, start: float = 0, end: float = 360) -> Points:
    """Part of an ellipse, or all of it; angle 0 points to the right."""
    angles = np.radians(np.linspace(start, end, 41))
    return np.stack([x + rx * np.cos(angles), y + ry * np.sin(angles)], axis=1)


def box(x0: float, y0: float, x1: float, y1: float, radius: float = 0) -> Points:
    """A rectangle, its corners rounded if a radius is given."""
    if not radius:
        return points([(x0, y0), (x1, y0), (x1, y1), (x0, y1)])
    x0, y0, x1, y1 = x0 + radius, y0 + radius, x1 - radius, y1 - radius
    corners = [(x1, y1), (x0, y1), (x0, y0), (x1, y0)]
    return np.concatenate(
        [arc(x, y, radius, radius, 90 * i, 90 * i + 90)[::5] for i, (x, y) in enumerate(corners)]
    )


def star(rays: int, outer: float, inner: float) -> Points:
    """A star around the origin, with one ray straight up."""
    angles = np.arange(2 * rays) * np.pi / rays
    radii = np.tile([outer, inner], rays)
    return np.stack([radii * np.sin(angles), -radii * np.cos(angles)], axis=1)


def rosette(lobes: int, radius: float, depth: float) -> Points:
    """A circle around the origin with a scalloped edge."""
    angles = np.linspace(0, 2 * np.pi, lobes * 8, endpoint=False)
    radii = radius - depth + depth * np.abs(np.cos(angles * lobes / 2))
    return np.stack([radii * np.sin(angles), -radii * np.cos(angles)], axis=1)


def rounded(shape: Shape, rounds: int = 3) -> Points:
    """A closed shape with its corners cut smooth (Chaikin's method)."""
    ring = points(shape)
    for _ in range(rounds):
        after = np.roll(ring, -1, axis=0)
        ring = np.stack([3 * ring + after, ring + 3 * after], axis=1).reshape(-1, 2) / 4
    return ring


def ribbon(spine: Shape, widths: Sequence[float]) -> Points:
    """The outline of a stroke with flat ends, its width passing evenly through ``widths``."""
    line = points(spine)
    line = line[np.r_[True, np.hypot(*np.diff(line, axis=0).T) > 1e-9]]
    if len(widths) > len(line):
        line = np.concatenate([line[:1], *(a + _T * (b - a) for a, b in pairwise(line))])
    steps = np.diff(line, axis=0)
    lengths = np.hypot(*steps.T)
    normals = steps[:, ::-1] * (-1, 1) / lengths[:, None]
    before, after = np.vstack([normals[:1], normals]), np.vstack([normals, normals[-1:]])
    mitres = (before + after) / np.maximum(1 + (before * after).sum(axis=1), 0.3)[:, None]
    along = np.r_[0, np.cumsum(lengths)] / lengths.sum()
    half = np.interp(along, np.linspace(0, 1, len(widths)), widths)[:, None] / 2
    return np.concatenate([line + mitres * half, (line - mitres * half)[::-1]])

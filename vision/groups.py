"""Which cards touch or overlap, and the order in which they lie. Needs neither OpenCV nor numpy."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import combinations

Corners = Sequence[tuple[float, float]]


def group_outlines(outlines: Sequence[Corners]) -> list[list[int]]:
    """The indices of the outlines, by the chains in which they touch.

    A row runs from left to right, and a column from top to bottom. An empty outline is alone.
    """
    shapes = [[complex(x, y) for x, y in outline] for outline in outlines]
    groups = [[index] for index in range(len(shapes))]
    circles = {index: _circle(shape) for index, shape in enumerate(shapes) if shape}
    for (first, (here, reach)), (second, (there, radius)) in combinations(circles.items(), 2):
        near = abs(here - there) <= reach + radius and groups[first] is not groups[second]
        if near and _touch(shapes[first], shapes[second]):
            joined = groups[first] + groups[second]
            for index in joined:
                groups[index] = joined
    distinct = [group for index, group in enumerate(groups) if index == min(group)]
    return [_in_order(group, shapes) for group in distinct]


def _circle(shape: list[complex]) -> tuple[complex, float]:
    """The centre and radius of one that holds the shape."""
    centre = _centre(shape)
    return centre, max(abs(corner - centre) for corner in shape)


def _touch(first: list[complex], second: list[complex]) -> bool:
    width = min(abs(side) for side in _sides(first) + _sides(second))
    return width > 0 and _gap(first, second) <= 0 and _gap(second, first) <= 0


def _gap(shape: list[complex], other: list[complex]) -> float:
    """How far `other` stays beyond one of the sides of a clockwise shape; below 0 if it crosses."""
    return max(
        min(-((point - corner) * side.conjugate()).imag for point in other) / abs(side)
        for corner, side in zip(shape, _sides(shape), strict=True)
    )


def _in_order(group: list[int], shapes: list[list[complex]]) -> list[int]:
    """Along the line on which the cards' centres spread most."""
    if len(group) == 1:
        return group
    centres = {index: _centre(shapes[index]) for index in group}
    middle = sum(centres.values()) / len(group)
    along = sum((centre - middle) ** 2 for centre in centres.values()) ** 0.5
    if along.imag < -abs(along.real):
        along = -along
    return sorted(group, key=lambda index: (centres[index] * along.conjugate()).real)


def _sides(shape: list[complex]) -> list[complex]:
    return [after - corner for corner, after in zip(shape, shape[1:] + shape[:1], strict=True)]


def _centre(shape: list[complex]) -> complex:
    return sum(shape) / len(shape)

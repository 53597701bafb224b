"""Where cards lie on the table plane.

The unit is one card width and y points down. A layout is a list of quadrilaterals, lowest card
first, each running clockwise from the card's top left corner.
"""

import cv2
import numpy as np

from handscan.synth.arrays import UNIT_SQUARE, Array, Rng, onto, project, rotation

_INDEX = np.array([[x, y] for x in (0.01, 0.14, 0.28, 0.42) for y in (0.01, 0.1, 0.2, 0.3)])
_FACE = np.array([[x, y] for x in np.linspace(0.05, 0.95, 8) for y in np.linspace(0.04, 0.96, 10)])


def card_at(centre: Array, degrees: float, aspect: float) -> Array:
    quad: Array = ((UNIT_SQUARE - 0.5) * (1, aspect)) @ rotation(degrees).T + centre
    return quad


def overlaps(first: Array, second: Array) -> bool:
    if np.abs(first[0] + first[2] - second[0] - second[2]).max() > 4.4:
        return False
    area, _ = cv2.intersectConvexConvex(first.astype(np.float32), second.astype(np.float32))
    return bool(area > 1e-6)


def groups(quads: list[Array]) -> tuple[tuple[int, ...], ...]:
    """The numbers of the cards, by the chains in which they overlap or all but touch."""
    grown = [quad.mean(0) + (quad - quad.mean(0)) * 1.005 for quad in quads]
    chains: list[list[int]] = []
    for number, quad in enumerate(grown):
        met = [chain for chain in chains if any(overlaps(quad, grown[other]) for other in chain)]
        chains = [chain for chain in chains if chain not in met]
        chains.append([*sorted(other for chain in met for other in chain), number])
    return tuple(sorted(map(tuple, chains)))


def flat(rng: Rng, count: int, aspect: float) -> list[Array]:
    """Rows of cards that may touch but never overlap."""
    columns = count if count <= 5 else int(np.ceil(np.sqrt(count * 2)))
    tilt = rng.choice([0.0, 4.0, 14.0])
    gap = rng.choice([0.0, 0.08, 0.3])
    quads: list[Array] = []
    for number in range(count):
        row, column = divmod(number, columns)
        centre = np.array([column * 1.002, row * (aspect + 0.3) + rng.uniform(-0.1, 0.1)])
        quad = card_at(centre, rng.uniform(-tilt, tilt) + 180 * (rng.random() < 0.2), aspect)
        while any(overlaps(quad, other) for other in quads) or (
            column and quad[:, 0].mean() < quads[-1][:, 0].mean()
        ):
            quad = quad + np.array([0.01, 0])
        moved = quad + np.array([rng.uniform(0, gap), 0])
        quads.append(quad if any(overlaps(moved, other) for other in quads) else moved)
    return quads


def table(rng: Rng, count: int, aspect: float) -> list[Array]:
    """Cards at any angle. Each keeps half its face, and one index with the suit beside it."""
    reach = np.sqrt(count) * rng.uniform(0.55, 0.85)
    quads: list[Array] = []
    points = np.empty((0, 2 * len(_INDEX) + len(_FACE), 2))
    shown = np.empty(points.shape[:2], bool)
    samples = np.concatenate([_INDEX, 1 - _INDEX, _FACE])
    while len(quads) < count:
        quad = card_at(rng.uniform(-reach, reach, 2) * (1.2, 0.85), rng.uniform(0, 360), aspect)
        left = shown & ~_inside(quad, points)
        first, second, face = np.split(left, [len(_INDEX), 2 * len(_INDEX)], axis=1)
        if ((first.all(1) | second.all(1)) & (face.mean(1) >= 0.54)).all():
            quads.append(quad)
            points = np.concatenate([points, project(onto(quad), samples)[None]])
            shown = np.concatenate([left, np.ones((1, len(samples)), bool)])
        else:
            reach *= 1.01
    return quads


def spread(rng: Rng, count: int, aspect: float) -> list[Array]:
    """A pile laid out to be counted: loose rows whose cards overlap a little."""
    columns = max(1, round(np.sqrt(count * aspect * 1.35)))
    pitch = np.array([rng.uniform(0.95, 1.25), aspect * rng.uniform(1.05, 1.2)])
    return [
        card_at(
            pitch * divmod(number, columns)[::-1] + rng.uniform(-0.07, 0.07, 2),
            rng.uniform(-9, 9) + 180 * (rng.random() < 0.3),
            aspect,
        )
        for number in range(count)
    ]


def fan(rng: Rng, count: int, aspect: float, step: float, strip: float) -> list[Array]:
    """Cards ``step`` degrees apart about the origin, where the thumb goes.

    Each also slides along, so that ``strip`` card widths of its top edge show at least.
    """
    pivot = np.array([rng.uniform(-0.4, 0.0), aspect * rng.uniform(0.3, 0.5)])
    slide = max(0.0, strip - np.radians(step) * (pivot[1] + aspect / 2))
    quads, position = [], np.zeros(2)
    for number in range(count):
        degrees = step * (number - (count - 1) / 2 + rng.uniform(-0.08, 0.08))
        turn = rotation(degrees)
        centre = position + turn @ (np.array([0, rng.uniform(-0.04, 0.04)]) - pivot)
        quads.append(card_at(centre, degrees + 180 * (rng.random() < 0.2), aspect))
        position = position + turn @ (slide, 0)
    middle = np.mean([quad.mean(0) for quad in quads], axis=0)
    return [quad - (middle[0], position[1] / 2) for quad in quads]


def stack(rng: Rng, count: int, aspect: float, shift: Array, wobble: float) -> list[Array]:
    """Each card ``shift`` beyond the last, give or take ``wobble`` degrees."""
    return [
        card_at(
            shift * (number - (count - 1) / 2) + rng.normal(0, 0.025, 2),
            rng.uniform(-wobble, wobble) + 180 * (rng.random() < 0.3),
            aspect,
        )
        for number in range(count)
    ]


def heap(rng: Rng, count: int, aspect: float) -> list[Array]:
    """Cards dropped on one spot, so that little shows of all but the last."""
    scatter, twist = rng.uniform(0.05, 0.25), rng.uniform(4, 35)
    return [card_at(rng.normal(0, scatter, 2), rng.normal(0, twist), aspect) for _ in range(count)]


def _inside(quad: Array, points: Array) -> Array:
    """Which of the (..., 2) points lie in a rectangle."""
    local = (points - quad[0]) @ np.linalg.inv(np.array([quad[1] - quad[0], quad[3] - quad[0]]))
    return np.asarray(((local >= 0) & (local <= 1)).all(-1))

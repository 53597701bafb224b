"""Cuts the cards out of a photo in which they lie in rows, knowing nothing of their design."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np
from PIL import Image

from handscan.datasets.decks import TALLEST
from handscan.scoring.cards import Card, Family, full_deck
from handscan.vision import poses, quads
from handscan.vision.pixels import Array, Pixels
from handscan.vision.pyramid import Pyramid
from handscan.vision.read.corners import read_at
from handscan.vision.reading import SURE_CONFIDENCE, Outline
from handscan.vision.templates.contours import find_outlines
from handscan.vision.weights import shipped

OUTLINE_SIDES = (1280, 720)
ASPECTS = (1.15, 2.3)
SIZE_SPREAD = 1.3
"""How much longer or shorter than a typical card's the sides of another in the photo may be."""


@dataclass(frozen=True, eq=False)
class Cutout:
    """One card of a photo. ``reads_as`` is what its corner index plainly says, if it has one."""

    image: Image.Image
    outline: Outline
    reads_as: Card | None = None


@dataclass(frozen=True, eq=False)
class _Place:
    corners: Array
    size: tuple[float, float]
    quality: float


def cut_cards(pixels: Pixels) -> list[Cutout]:
    """The cards of a photo, row by row and from left to right."""
    picture = Pyramid(pixels)
    places = _one_size(_places(picture))
    if not places:
        return []
    width, height = np.median([place.size for place in places], axis=0)
    shrink = max(1.0, height / TALLEST)
    size = round(width / shrink), round(height / shrink)
    outlines = _upright([place.corners for place in places])
    cutouts = []
    for row in rows(outlines):
        for index in row:
            card = cv2.cvtColor(picture.cut(outlines[index], *size), cv2.COLOR_BGR2RGB)
            outline, named = quads.as_outline(outlines[index]), _index_of(picture, outlines[index])
            cutouts.append(Cutout(Image.fromarray(card), outline, named))
    return cutouts


def _index_of(pyramid: Pyramid, corners: Array) -> Card | None:
    """The card that both indices name."""
    ends = read_at(shipped().reader, pyramid, poses.of_quad(corners)[::2], np.ones(2))
    for family in Family:
        chances = np.minimum(*(end.cards(family)[:-1] for end in ends))
        if chances.max() >= SURE_CONFIDENCE:
            return full_deck(family)[int(chances.argmax())]
    return None


def rows(outlines: Sequence[Array]) -> list[dict[int, float]]:
    """For each row from the top, the index of each card in it and its position along the row."""
    corners = np.array(outlines)
    across = (corners[:, 1] + corners[:, 2] - corners[:, 0] - corners[:, 3]).mean(axis=0)
    across /= np.linalg.norm(across)
    centres = corners.mean(axis=1)
    along, down = centres @ across, centres @ (-across[1], across[0])
    height = np.median([quads.size(outline)[1] for outline in outlines])
    # A row is followed from card to card, since it may slope or sag.
    found: list[list[int]] = []
    for index in np.argsort(along).tolist():
        row = min(found, key=lambda row: abs(down[row[-1]] - down[index]), default=None)
        if row is not None and abs(down[row[-1]] - down[index]) < 0.5 * height:
            row.append(index)
        else:
            found.append([index])
    found.sort(key=lambda row: down[row].mean())
    return [{index: float(along[index]) for index in row} for row in found]


def _places(picture: Pyramid) -> list[_Place]:
    places = []
    for side in OUTLINE_SIDES:
        small, shrink = picture.reduced(side)
        for outline in find_outlines(small):
            corners = quads.enlarged(outline.corners, shrink)
            width, height = quads.size(corners)
            if ASPECTS[0] < height / width < ASPECTS[1]:
                quality = _quality(picture, corners) * (1 if outline.whole else 0.7)
                if quality > 0:
                    places.append(_Place(corners, (width, height), quality))
    return sorted(places, key=lambda place: -place.quality)


def _quality(picture: Pyramid, corners: Array) -> float:
    """Up to 1, for print within an even margin that stands out from the table on every side."""
    if (corners < 1).any() or (corners > (picture.width - 2, picture.height - 2)).any():
        return 0.0
    to_picture = cv2.getPerspectiveTransform(quads.rectangle(80, 120), corners)
    patch = picture.cut(quads.mapped(quads.rectangle(92, 132) - 6, to_picture), 92, 132)

    def ring(inset: int) -> list[Array]:
        near, far = 6 + inset, -7 - inset
        sides = patch[near, 16:-16], patch[far, 16:-16], patch[16:-16, near], patch[16:-16, far]
        return [side.astype(np.float32) for side in sides]

    paper = np.median(np.concatenate(ring(1)), axis=0)
    light = float(paper.max()) + 20

    def differs(pixels: Array, colour: Array) -> Array:
        difference: Array = np.abs(pixels - colour).max(axis=-1) / light
        return difference

    face = patch[12:-12, 12:-12]
    printed = (differs(face, np.median(face, axis=(0, 1))) > 0.25).mean()
    even = np.mean([(differs(side, paper) < 0.2).mean() for side in ring(1)])
    if printed < 0.008 or even < 0.6:
        return 0.0
    steps = [
        np.median(np.minimum(differs(near, inside), differs(far, inside)))
        for inside, near, far in zip(ring(1), ring(-2), ring(-4), strict=True)
    ]
    stands_out = np.minimum(np.array(steps) / 0.25, 1).mean()
    return float(even**2 * (0.3 + 0.7 * stands_out) * (0.5 + light / 550))


def _one_size(places: Sequence[_Place]) -> list[_Place]:
    """The places, of one size and not overlapping, that account best for the photo."""
    best: list[_Place] = []
    best_worth = 0.0
    sizes = np.log([place.size for place in places])
    tried: list[Array] = []
    for size in sizes:
        if any(np.abs(size - other).max() < 0.04 for other in tried):
            continue
        tried.append(size)
        unlike = np.abs(sizes - size).max(axis=1) / np.log(SIZE_SPREAD)
        worths = np.array([place.quality for place in places]) * (1 - 0.6 * unlike)
        chosen: list[_Place] = []
        worth = 0.0
        for index in np.argsort(-worths):
            place = places[index]
            if unlike[index] <= 1 and all(
                quads.share_inside(place.corners, other.corners) < 0.2 for other in chosen
            ):
                chosen.append(place)
                worth += worths[index] ** 2 * np.sqrt(quads.area(place.corners))
        if worth > best_worth:
            best, best_worth = chosen, worth
    typical = np.median([place.quality for place in best]) if best else 0
    return [place for place in best if place.quality > 0.35 * typical]


def _upright(outlines: Sequence[Array]) -> list[Array]:
    """Start every outline at the same end of its card: the upper one, if they have one."""
    axes = np.array([complex(*(corners[3] - corners[0])) for corners in outlines])
    down = np.sqrt((axes**2).sum())
    down = down if down.imag >= 0 else -down
    return [
        corners if (axis / down).real > 0 else quads.turned(corners)
        for corners, axis in zip(outlines, axes, strict=True)
    ]

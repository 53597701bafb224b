"""Outlines, names and the score, drawn on the photo."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache

import cv2
import numpy as np

from handscan.present.scans import Scanned, card_code, headline
from handscan.vision.pixels import Array, Pixels
from handscan.vision.reading import Reading

Colour = tuple[int, int, int]

SURE: Colour = (90, 205, 60)
UNSURE: Colour = (30, 190, 255)
UNREAD: Colour = (90, 90, 255)
INK: Colour = (28, 24, 22)
PAPER: Colour = (245, 245, 245)

_SMALLEST_TEXT = 11


def annotate(pixels: Pixels, scan: Scanned, scale: float = 1.0) -> Pixels:
    """A copy of the BGR `pixels`, which are `scale` times smaller than the scanned image.

    The copy has the same size. The score goes in the corner that hides least of the cards.
    """
    reading = scan.reading.scaled(1 / scale)
    height, width = pixels.shape[:2]
    size = max(_SMALLEST_TEXT, round(min(width, height * 1.5) / 32))
    lines = [(headline(scan), size, PAPER if scan.sure else UNSURE)]
    if scan.score:
        lines.append((scan.score.explanation()[0], max(_SMALLEST_TEXT, size * 2 // 3), PAPER))
    banner = caption(width, lines)[:height]
    down, across = banner.shape[:2]
    cards = np.zeros((height, width), np.uint8)
    for quad, _name, _colour in _marks(reading):
        cv2.fillConvexPoly(cards, quad.round().astype(np.int32), 1)
    corners = [
        np.s_[top : top + down, left : left + across]
        for top in (0, height - down)
        for left in (0, width - across)
    ]
    corner = min(corners, key=lambda area: cv2.countNonZero(cards[area]))
    picture = draw_reading(pixels, reading)
    picture[corner] = cv2.addWeighted(banner, 0.85, picture[corner], 0.15, 0)
    return picture


def draw_reading(pixels: Pixels, reading: Reading) -> Pixels:
    """A copy of `pixels` with each card's outline and name: green, amber in doubt, red unread."""
    picture = pixels.copy()
    marks = _marks(reading)
    thickness = max(1, round(max(picture.shape[:2]) / 450))
    for quad, _name, colour in marks:
        cv2.polylines(
            picture, [quad.round().astype(np.int32)], True, colour, thickness, cv2.LINE_AA
        )
    taken: list[Array] = []
    for quad, name, colour in marks:
        others = [other.astype(np.float32) for other, _name, _colour in marks if other is not quad]
        _tag(picture, quad, name, colour, others, taken)
    return picture


def caption(width: int, lines: Sequence[tuple[str, int, Colour]]) -> Pixels:
    """A dark strip with lines of (text, size in pixels, colour), no wider than `width`."""
    margin = lines[0][1] // 2
    rows = [
        (row, size, colour)
        for text, size, colour in lines
        for row in _wrapped(text, size, width - 2 * margin)
    ]
    height = sum(round(size * 1.3) for _row, size, _colour in rows) + 2 * margin
    widest = max(_text_width(row, size) for row, size, _colour in rows) + 2 * margin
    strip = np.full((height, min(width, widest), 3), INK, np.uint8)
    top = margin
    for row, size, colour in rows:
        cv2.putText(strip, row, (margin, top + size), colour, _font(), size, 500)
        top += round(size * 1.3)
    return strip


def _marks(reading: Reading) -> list[tuple[Array, str, Colour]]:
    """A card that a person added to the reading has no outline, and so no mark."""
    marks = [(it.outline, card_code(it), SURE if it.sure else UNSURE) for it in reading.cards]
    marks += [(card.outline, "?", UNREAD) for card in reading.unread]
    return [(np.array(outline, float), name, colour) for outline, name, colour in marks if outline]


def _tag(
    picture: Pixels, quad: Array, name: str, colour: Colour, cards: list[Array], taken: list[Array]
) -> None:
    """Put the name by an index corner, clear of the other names and, if it can, the other cards."""
    sides = np.linalg.norm(quad - np.roll(quad, -1, axis=0), axis=1)
    size = int(np.clip(sides.min() / 6, _SMALLEST_TEXT, max(12, max(picture.shape) / 32)))
    half = np.array([_text_width(name, size) / 2 + size * 0.3, size * 0.65])
    a, b, c, d = np.roll(quad, -int(sides[1] < sides[0]), axis=0)
    top, bottom = sorted((a + (b - a) / 5, c + (d - c) / 5), key=lambda end: float(end[1]))
    outward = (top - bottom) / max(float(np.linalg.norm(top - bottom)), 1) * size / 2
    spots = np.clip(
        [top + outward, bottom - outward, *np.linspace(top, bottom, 8)[1:]],
        half,
        picture.shape[1::-1] - half,
    )

    def clashes(spot: Array) -> tuple[bool, bool]:
        on_name = any(
            (spot - half < box[1]).all() and (box[0] < spot + half).all() for box in taken
        )
        return on_name, any(cv2.pointPolygonTest(card, tuple(spot), False) > 0 for card in cards)

    centre = min(spots, key=clashes)
    box = np.array([centre - half, centre + half])
    taken.append(box)
    (left, upper), (right, lower) = box.round().astype(int).tolist()
    cv2.rectangle(picture, (left, upper), (right, lower), colour, cv2.FILLED)
    cv2.putText(picture, name, (left + round(size * 0.3), upper + size), INK, _font(), size, 500)


def _wrapped(text: str, size: int, width: int) -> list[str]:
    first, *words = text.split(" ")
    rows = [first]
    for word in words:
        if _text_width(f"{rows[-1]} {word}", size) <= width:
            rows[-1] += f" {word}"
        else:
            rows.append(word)
    return rows


def _text_width(text: str, size: int) -> int:
    return int(cv2.getTextSize((0, 0), text, (0, 0), _font(), size, 500)[2])


@cache
def _font() -> cv2.FontFace:
    return cv2.FontFace("sans")  # built into OpenCV, with accents

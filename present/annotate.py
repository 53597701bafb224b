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
_MOST_REASONS = 3


def annotate(pixels: Pixels, scan: Scanned, scale: float = 1.0) -> Pixels:
    """A copy of the BGR `pixels`, which are `scale` times smaller than the scanned image.

    The copy has the same size. The score lies along the top or bottom, away from the cards.
    """
    reading = scan.reading.scaled(1 / scale)
    picture = draw_reading(pixels, reading)
    height, width = picture.shape[:2]
    size = max(_SMALLEST_TEXT, round(min(width, height * 1.5) / 30))
    reasons = list(scan.score.explanation()) if scan.score else []
    reasons[_MOST_REASONS:] = ["…"] * (len(reasons) > _MOST_REASONS)
    lines = [(headline(scan), size, PAPER if scan.sure else UNSURE)]
    lines += [(reason, max(_SMALLEST_TEXT, round(size * 0.62)), PAPER) for reason in reasons]
    banner = caption(width, lines)[:height]
    heights = [y for found in reading.cards for _x, y in found.outline] or [0]
    at_top = min(heights) > height - max(heights)
    strip = picture[: len(banner)] if at_top else picture[-len(banner) :]
    strip[:] = cv2.addWeighted(banner, 0.88, strip, 0.12, 0)
    return picture


def draw_reading(pixels: Pixels, reading: Reading) -> Pixels:
    """A copy of `pixels` with each card's outline and name: green, amber in doubt, red unread."""
    picture = pixels.copy()
    marks = [(it.outline, card_code(it), SURE if it.sure else UNSURE) for it in reading.cards]
    marks += [(card.outline, "?", UNREAD) for card in reading.unread]
    quads = [(np.array(outline, float), name, colour) for outline, name, colour in marks if outline]
    thickness = max(1, round(max(picture.shape[:2]) / 450))
    for quad, _name, colour in quads:
        cv2.polylines(
            picture, [quad.round().astype(np.int32)], True, colour, thickness, cv2.LINE_AA
        )
    taken: list[Array] = []
    for quad, name, colour in quads:
        _tag(picture, quad, name, colour, taken)
    return picture


def caption(width: int, lines: Sequence[tuple[str, int, Colour]]) -> Pixels:
    """A dark strip with lines of (text, size in pixels, colour), wrapped to its width."""
    margin = lines[0][1] // 2
    rows = [
        (row, size, colour)
        for text, size, colour in lines
        for row in _wrapped(text, size, width - 2 * margin)
    ]
    height = sum(round(size * 1.3) for _row, size, _colour in rows) + 2 * margin
    strip = np.full((height, width, 3), INK, np.uint8)
    top = margin
    for row, size, colour in rows:
        cv2.putText(strip, row, (margin, top + size), colour, _font(), size, 500)
        top += round(size * 1.3)
    return strip


def _tag(picture: Pixels, quad: Array, name: str, colour: Colour, taken: list[Array]) -> None:
    """Put the name on the card's upper end, or lower along the card if another name is there."""
    sides = np.linalg.norm(quad - np.roll(quad, -1, axis=0), axis=1)
    size = int(np.clip(sides.min() / 5, _SMALLEST_TEXT, max(12, max(picture.shape) / 28)))
    half = np.array([_text_width(name, size) / 2 + size * 0.3, size * 0.65])
    first = int(sides[1] < sides[0])
    ends = [(quad[side] + quad[(side + 1) % 4]) / 2 for side in (first, first + 2)]
    top, bottom = sorted(ends, key=lambda end: float(end[1]))
    for along in np.linspace(0, 1, 11):
        centre = np.clip(top + (bottom - top) * along, half, picture.shape[1::-1] - half)
        box = np.array([centre - half, centre + half])
        if not any((box[0] < other[1]).all() and (other[0] < box[1]).all() for other in taken):
            break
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

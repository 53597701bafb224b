"""Outlines, names and the score, drawn on the photo."""

from __future__ import annotations

from collections.abc import Sequence

import cv2
import numpy as np

from handscan.present.cards import card_tag
from handscan.present.language import translate
from handscan.present.lettering import text_width, write
from handscan.present.overlaps import place_tags, visible_parts
from handscan.present.overlays import Colour, Overlay, overlays_of
from handscan.present.scans import Scanned, headline
from handscan.scoring.results import Doubt, Part
from handscan.vision.pixels import Array, Pixels
from handscan.vision.reading import FoundCard, Reading

SURE: Colour = (90, 205, 60)
UNSURE: Colour = (30, 190, 255)
UNREAD: Colour = (90, 90, 255)
INK: Colour = (28, 24, 22)
PAPER: Colour = (245, 245, 245)

_SMALLEST_TEXT = 11
_TINT = 0.3
_NAMES_WEIGHT = 50  # the banner had better hide a card's face than its name


def annotate(pixels: Pixels, scan: Scanned, scale: float = 1.0, note: str = "") -> Pixels:
    """A copy of the BGR `pixels`, which are `scale` times smaller than the scanned image.

    The copy has the same size. The score goes in the corner that hides least of the cards and
    their names, under the `note`.
    """
    reading = scan.reading.scaled(1 / scale)
    height, width = pixels.shape[:2]
    size = max(_SMALLEST_TEXT, round(min(width, height * 1.5) / 36))
    lines = [(headline(scan), size, PAPER if scan.sure else UNSURE)]
    lines[:0] = [(note, size, PAPER)] * bool(note)
    reasons = [translate(doubt.message) for doubt in scan.doubts]
    reasons += scan.score.describe(brief=True)[1:] if scan.score and not scan.parts else ()
    lines += [(reason, max(_SMALLEST_TEXT, size * 2 // 3), PAPER) for reason in reasons[:1]]
    banner = caption(width, lines)[:height]
    down, across = banner.shape[:2]
    worth = np.zeros((height, width), np.uint8)
    for quad, _name, _colour in _marks(reading):
        cv2.fillConvexPoly(worth, quad.round().astype(np.int32), 1)
    corners = [
        np.s_[top : top + down, left : left + across]
        for top in (0, height - down)
        for left in (0, width - across)
    ]
    picture = pixels.copy()
    for box in _draw(picture, reading, scan.parts, scan.doubts):
        cv2.rectangle(worth, box, _NAMES_WEIGHT, cv2.FILLED)
    corner = min(corners, key=lambda area: int(worth[area].sum()))
    picture[corner] = cv2.addWeighted(banner, 0.85, picture[corner], 0.15, 0)
    return picture


def draw_reading(pixels: Pixels, reading: Reading) -> Pixels:
    """A copy of `pixels` with each card's outline and name: green, amber in doubt, red unread."""
    picture = pixels.copy()
    _draw(picture, reading, (), ())
    return picture


def _draw(
    picture: Pixels, reading: Reading, parts: Sequence[Part], doubts: Sequence[Doubt]
) -> list[tuple[int, int, int, int]]:
    """Groups are framed, and the game's `parts` are tinted. Returns the rectangles of the names."""
    marks, overlays = _marks(reading), overlays_of(picture, reading, parts, doubts)
    thickness = max(1, round(max(picture.shape[:2]) / 450))
    outlines = [tuple(map(tuple, quad)) for quad, _name, _colour in marks]
    backs = [back.outline for back in reading.backs if back.outline]
    places = visible_parts(picture, outlines + backs)[: len(marks)]
    _draw_overlays(picture, overlays, thickness)
    tags = [(name, _tag_size(quad, picture), colour) for quad, name, colour in marks]
    label_size = max((size for _name, size, _colour in tags), default=2 * _SMALLEST_TEXT)
    for overlay in overlays:
        if overlay.label:
            places.append(overlay.place)
            tags.append((overlay.label, label_size, overlay.colour))
    boxes = [(text_width(name, size) + size * 0.6, size * 1.3) for name, size, _colour in tags]
    centres = place_tags(places, boxes, (picture.shape[1], picture.shape[0]))
    for (_name, _size, colour), place, centre in zip(tags, places, centres, strict=True):
        lines = np.array([*place.lines, [place.anchor, centre]]).round().astype(np.int32)
        cv2.polylines(picture, list(lines), False, colour, thickness, cv2.LINE_AA)
    rectangles = []
    for (name, size, colour), box, centre in zip(tags, boxes, centres, strict=True):
        left, top = (centre - np.divide(box, 2)).round().astype(int).tolist()
        rectangles.append((left, top, round(box[0]), round(box[1])))
        cv2.rectangle(picture, rectangles[-1], colour, cv2.FILLED)
        write(picture, name, left + round(size * 0.3), top + size // 14, size, INK)
    return rectangles


def _draw_overlays(picture: Pixels, overlays: Sequence[Overlay], thickness: int) -> None:
    shapes = [
        (overlay, [polygon.round().astype(np.int32)])
        for overlay in overlays
        for polygon in overlay.polygons
    ]
    if any(overlay.filled for overlay in overlays):
        tinted = picture.copy()
        for overlay, polygon in shapes:
            if overlay.filled:
                cv2.fillPoly(tinted, polygon, overlay.colour)
        cv2.addWeighted(tinted, _TINT, picture, 1 - _TINT, 0, picture)
    for overlay, polygon in shapes:
        if not overlay.filled:
            cv2.polylines(picture, polygon, True, overlay.colour, thickness, cv2.LINE_AA)


def caption(width: int, lines: Sequence[tuple[str, int, Colour]]) -> Pixels:
    """A dark strip with lines of (text, size in pixels, colour), no wider than `width`."""
    margin = lines[0][1] // 2
    rows = [
        (row, size, colour)
        for text, size, colour in lines
        for row in _wrapped(text, size, width - 2 * margin)
    ]
    height = sum(round(size * 1.3) for _row, size, _colour in rows) + 2 * margin
    widest = max(text_width(row, size) for row, size, _colour in rows) + 2 * margin
    strip = np.full((height, min(width, widest), 3), INK, np.uint8)
    top = margin
    for row, size, colour in rows:
        write(strip, row, margin, top, size, colour)
        top += round(size * 1.3)
    return strip


def _marks(reading: Reading) -> list[tuple[Array, str, Colour]]:
    """A card that a person added to the reading has no outline, and so no mark."""
    marks = [(card.outline, _name(card), SURE if card.sure else UNSURE) for card in reading.cards]
    marks += [(card.outline, "?", UNREAD) for card in reading.unread]
    return [(np.array(outline, float), name, colour) for outline, name, colour in marks if outline]


def _name(found: FoundCard) -> str:
    return card_tag(found.card) + ("" if found.sure else " ?")


def _tag_size(quad: Array, picture: Pixels) -> int:
    width = np.linalg.norm(quad - np.roll(quad, -1, axis=0), axis=1).min()
    return int(np.clip(width / 8, _SMALLEST_TEXT, max(12, max(picture.shape) / 44)))


def _wrapped(text: str, size: int, width: int) -> list[str]:
    first, *words = text.split(" ")
    rows = [first]
    for word in words:
        if text_width(f"{rows[-1]} {word}", size) <= width:
            rows[-1] += f" {word}"
        else:
            rows.append(word)
    return rows

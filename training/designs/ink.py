"""Printing on a card's face: glyphs, art and colour changes."""

from functools import lru_cache
from pathlib import Path

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from handscan.synth.arrays import Array, Rng


@lru_cache(maxsize=20000)
def glyph(font: Path, text: str, stroke: int = 0) -> Array:
    """A mask of ``text``, cropped to its ink."""
    image = Image.new("L", (80 * len(text) + 30, 110))
    ImageDraw.Draw(image).text((12, 8), text, 255, _font(font), stroke_width=stroke)
    return np.asarray(image.crop(image.getbbox()))


@lru_cache(maxsize=1000)
def _font(path: Path) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(path, 64)


@lru_cache(maxsize=5000)
def can_print(font: Path, text: str) -> bool:
    missing = bytes(_font(font).getmask("\uffff"))
    return all(bytes(_font(font).getmask(letter)) not in (missing, b"") for letter in text)


def stamp(face: Array, mask: Array, colour: Array, left: float, top: float) -> None:
    """Paint a mask in opaque ink, which unlike `overprint` may be paler than its ground."""
    x, y = max(0, round(left)), max(0, round(top))
    area = face[y : y + len(mask), x : x + mask.shape[1]]
    cover = mask[: len(area), : area.shape[1], None] / np.float32(255)
    area[:] = area + (np.asarray(colour, np.float32) - area) * cover


def index_mask(rng: Rng, font: Path, text: str, height: float, widest: float) -> Array:
    """``text`` as decks print it: often bold or narrow, its 1 at times a plain bar."""
    stroke, gap = int(rng.choice([0, 0, 0, 1, 1, 2])), int(rng.integers(1, 10))
    if len(text) == 2 and rng.random() < 0.2:
        text = text.replace("1", "I")
    parts = [glyph(font, letter, stroke) for letter in text]
    parts = [resized(part, part.shape[1] * 48 / len(part), 48) for part in parts]
    if rng.random() < 0.35:
        parts = [_squared(part, rng.uniform(0.3, 0.9)) for part in parts]
    row = np.hstack([np.pad(part, ((0, 0), (0, gap))) for part in parts])[:, :-gap]
    return resized(row, min(widest, row.shape[1] / 48 * height * rng.uniform(0.55, 1.15)), height)


def _squared(mask: Array, amount: float) -> Array:
    """A glyph with its round parts pushed into the corners, as in the type of many indices."""
    rows, columns = mask.shape
    x, y = np.meshgrid(*(np.linspace(-1, 1, side, dtype=np.float32) for side in (columns, rows)))
    # The usual map from a square onto a disc, taken part of the way.
    pulled = (x * np.sqrt(1 - amount * y**2 / 3), y * np.sqrt(1 - amount * x**2 / 3))
    across, down = (pulled[0] + 1) * (columns - 1) / 2, (pulled[1] + 1) * (rows - 1) / 2
    return cv2.remap(mask, across.astype(np.float32), down.astype(np.float32), cv2.INTER_LINEAR)


def resized(image: Array, width: float, height: float) -> Array:
    mode = cv2.INTER_AREA if height < len(image) else cv2.INTER_LINEAR
    return cv2.resize(image, (max(1, round(width)), max(1, round(height))), interpolation=mode)


def overprint(face: Array, art: Array, left: float, top: float) -> None:
    """Print BGR ``art`` on white onto the face; what passes the edge is cut off."""
    x, y = round(left), round(top)
    art = art[max(0, -y) :, max(0, -x) :]
    area = face[max(0, y) : max(0, y) + len(art), max(0, x) : max(0, x) + art.shape[1]]
    if area.size:
        area[:] = np.minimum(area, art[: len(area), : area.shape[1]])


def inked(mask: Array, colour: Array) -> Array:
    """A mask as art in one colour."""
    return cv2.merge(
        [cv2.convertScaleAbs(mask, alpha=(level - 255) / 255, beta=255) for level in colour]
    )


def black(rng: Rng) -> Array:
    return np.asarray(rng.uniform(5, 55) + rng.uniform(0, 14, 3))


def recoloured(rng: Rng, art: Array, hue: float) -> Array:
    """Other inks: the hue turned by about ``hue`` degrees, and paler or deeper."""
    levels = np.arange(256)
    table = np.stack(
        [
            (levels + round(rng.normal(0, hue / 2))) % 180,
            np.minimum(255, levels * rng.uniform(0.65, 1.35)),
            255 * (levels / 255) ** np.exp(rng.normal(0, 0.3)),
        ],
        axis=1,
    )
    hsv = cv2.LUT(cv2.cvtColor(art, cv2.COLOR_BGR2HSV), table.astype(np.uint8)[:, None])
    return cv2.cvtColor(hsv, cv2.COLOR_HSV2BGR)


def worn(rng: Rng, face: Array) -> Array:
    """Specks, scratches and grime."""
    rows, columns = face.shape[:2]
    grime = cv2.resize(rng.uniform(255 - rng.uniform(5, 40), 255, (40, 28)), (columns, rows))
    face = cv2.multiply(face, cv2.merge([grime.astype(np.uint8)] * 3), scale=1 / 255)
    for _ in range(rng.integers(14)):
        start = rng.integers((columns, rows))
        end = start + rng.normal(0, rng.choice([1, 3, 14]), 2).astype(int)
        cv2.line(face, start.tolist(), end.tolist(), (rng.uniform(130, 250),) * 3, 1, cv2.LINE_AA)
    return face

"""Text on a picture, in a font that has the suit signs and every accent."""

from __future__ import annotations

from functools import cache
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from handscan.vision.pixels import Pixels

_FONT = Path(__file__).with_name("fonts") / "DejaVuSans-Bold.ttf"


@cache
def font_of(size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(_FONT, size)


def text_width(text: str, size: int) -> int:
    return round(font_of(size).getlength(text))


def write(
    picture: Pixels, text: str, left: int, top: int, size: int, colour: tuple[int, int, int]
) -> None:
    """Draw one line into `picture`, in a `colour` with the same order of channels."""
    area = picture[max(top, 0) : top + 2 * size, max(left, 0) : left + text_width(text, size) + 2]
    if area.size:
        patch = Image.fromarray(area)
        ImageDraw.Draw(patch).text((min(left, 0), min(top, 0)), text, colour, font_of(size))
        area[:] = np.asarray(patch)

"""Smooth drawing on a card, in hundredths of its width."""

from __future__ import annotations

import math
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path
from typing import cast

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from handscan.datasets.art.paths import Points, Shape, arc, points, ribbon

Colour = tuple[int, int, int]

WIDTH = 400  # of every drawn card, in pixels
WHITE = (255, 255, 255)
BLACK = (24, 22, 26)


def mix(colour: Colour, other: Colour, share: float) -> Colour:
    """``colour`` moved by ``share`` of the way to ``other``."""
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(colour, other, strict=True))
    return red, green, blue


@dataclass(frozen=True, eq=False)
class Pen:
    """Draws on an oversized image through a transform. Derived pens share the image."""

    image: Image.Image
    oversampling: int
    matrix: Points  # 2 x 3, from the pen's units to pixels
    ink: Colour | None = BLACK
    weight: float = 0.4  # of outlines, in hundredths of the card's width at any scale

    @classmethod
    def blank(cls, height: float, paper: Colour = WHITE, oversampling: int = 3) -> Pen:
        """A pen on a new card, 100 units wide, with the origin at its top left corner."""
        size = (WIDTH * oversampling, round(WIDTH * height / 100) * oversampling)
        return cls(Image.new("RGB", size, paper), oversampling, np.eye(2, 3) * size[0] / 100)

    def finish(self) -> Image.Image:
        return self.image.reduce(self.oversampling)

    def at(
        self, x: float, y: float, scale: float = 1, turn: float = 0, *, flip: bool = False
    ) -> Pen:
        """A pen with its origin at (x, y), scaled, turned clockwise and perhaps mirrored."""
        cos, sin = scale * math.cos(math.radians(turn)), scale * math.sin(math.radians(turn))
        side = -1 if flip else 1
        step = np.array([[cos * side, -sin, x], [sin * side, cos, y], [0, 0, 1]])
        return replace(self, matrix=self.matrix @ step)

    def both_sides(self) -> tuple[Pen, Pen]:
        """This pen and its mirror image in x = 0."""
        return self, self.at(0, 0, flip=True)

    def both_ends(self) -> tuple[Pen, Pen]:
        """This pen and the one that draws the same from the card's other end."""
        far = np.array([[0, 0, self.image.width], [0, 0, self.image.height]])
        return self, replace(self, matrix=far - self.matrix)

    def inked(self, ink: Colour | None, weight: float | None = None) -> Pen:
        """A pen with another outline, or with none."""
        return replace(self, ink=ink, weight=weight or self.weight)

    def shape(self, shape: Shape, fill: Colour | None) -> None:
        """Fill a closed shape and outline it."""
        pixels = self._pixels(shape)
        if fill:
            ImageDraw.Draw(self.image).polygon(pixels.ravel().tolist(), fill)
        if self.ink:
            self._trace(np.concatenate([pixels, pixels[:1]]), self.ink, self.weight)

    def paint(self, shape: Shape, fill: Colour) -> None:
        """Fill a closed shape, with no outline."""
        self.inked(None).shape(shape, fill)

    def disc(self, x: float, y: float, radius: float, fill: Colour | None) -> None:
        self.shape(arc(x, y, radius, radius), fill)

    def dot(self, x: float, y: float, radius: float, fill: Colour) -> None:
        self.paint(arc(x, y, radius, radius), fill)

    def band(self, spine: Shape, fill: Colour, *widths: float) -> None:
        """An outlined stroke whose width, in the pen's units, passes through ``widths``."""
        self.shape(ribbon(spine, widths), fill)

    def line(self, shape: Shape, colour: Colour | None = None, weight: float | None = None) -> None:
        """An open line, by default like the outlines."""
        self._trace(self._pixels(shape), colour or self.ink or BLACK, weight or self.weight)

    def text(
        self,
        text: str,
        height: float,
        colour: Colour,
        font: Path | None = None,
        *,
        bold: float = 0.04,
        widest: float = math.inf,
    ) -> None:
        """Write centred on the origin, with capitals ``height`` high, squeezed to ``widest``."""
        across, down = self.matrix[:, 0]
        scale = math.hypot(across, down)
        mask = _lettering(text, max(4, round(height * scale)), font, bold)
        if mask.width > widest * scale:
            mask = mask.resize((round(widest * scale), mask.height))
        turn = round(math.degrees(math.atan2(down, across)))
        mask = mask.rotate(-turn, Image.Resampling.BILINEAR, expand=True)
        x, y = self.matrix[:, 2]
        self.image.paste(colour, (round(x - mask.width / 2), round(y - mask.height / 2)), mask)

    def _pixels(self, shape: Shape) -> Points:
        return points(shape) @ self.matrix[:, :2].T + self.matrix[:, 2]

    def _trace(self, pixels: Points, colour: Colour, weight: float) -> None:
        width = max(1, round(weight * self.image.width / 100))
        # Pillow's round joints are slow, and thin lines do not need them.
        ImageDraw.Draw(self.image).line(
            pixels.ravel().tolist(), colour, width, "curve" if width > 8 else None
        )


@lru_cache(maxsize=256)
def _lettering(text: str, height: int, font: Path | None, bold: float) -> Image.Image:
    """A tight mask of the text, in Pillow's own font unless one is given."""
    face = cast(
        ImageFont.FreeTypeFont,
        ImageFont.truetype(font, 100) if font else ImageFont.load_default(100),
    )
    _, top, _, bottom = face.getbbox("E7")
    stroke = 0 if font else bold * height
    face = face.font_variant(size=100 * (height - 2 * stroke) / max(bottom - top, 30))
    left, top, right, bottom = face.getbbox(text, stroke_width=stroke)
    mask = Image.new("L", (int(right - left) + 4, int(bottom - top) + 4))
    ImageDraw.Draw(mask).text((2 - left, 2 - top), text, 255, face, stroke_width=stroke)
    return mask.crop(mask.getbbox())

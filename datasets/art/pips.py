"""The four French suit signs."""

from __future__ import annotations

import random

import numpy as np
from PIL import Image, ImageDraw

from handscan.datasets.art.paths import Points, arc, mirrored, points
from handscan.datasets.art.variety import Variety


def pip_shapes(suit: str, rng: random.Random | None = None) -> list[Points]:
    """Shapes whose union is the sign of ``s``, ``h``, ``d`` or ``c``: centred, one unit high."""
    vary = Variety(rng)
    match suit:
        case "h":
            shapes = [_heart(vary)]
        case "d":
            waist = vary.number(0.225, 0.19, 0.265)
            side = f"M 0 -.5 Q {waist * 0.8} {-waist} .4 0 Q {waist * 0.8} {waist} 0 .5"
            shapes = [mirrored(side)]
        case "s":
            body = vary.number(0.8, 0.72, 0.86)
            shapes = [_heart(vary) * (0.9, -body) + (0, body / 2 - 0.5), _stem(vary)]
        case "c":
            radius, drop = vary.number(0.225, 0.19, 0.25), vary.number(0.09, 0.04, 0.13)
            reach = radius + vary.number(0.035, 0.01, 0.07)
            leaves = [(0, radius - 0.5), (-reach, drop), (reach, drop)]
            shapes = [arc(x, y, radius, radius) for x, y in leaves]
            core = points([(0, -0.35), (reach * 0.7, drop), (-reach * 0.7, drop)])
            shapes += [core, _stem(vary)]
        case _:
            raise ValueError(f"{suit!r} is not a French suit: use s, h, d or c")
    stretch = vary.number(1, 0.78, 1.08)
    return [shape * (stretch, 1) for shape in shapes]


def french_pip(suit: str, size: int, rng: random.Random | None = None) -> Image.Image:
    """An "L" mask ``size`` pixels square, with the sign centred and as large as fits.

    With ``rng`` its proportions vary as they do between real decks.
    """
    shapes = pip_shapes(suit, rng)
    reach = 2 * np.abs(np.concatenate(shapes)).max()
    mask = Image.new("L", (size * 4, size * 4))
    for shape in shapes:
        pixels = (shape / reach + 0.5) * (mask.width - 1)
        ImageDraw.Draw(mask).polygon(pixels.ravel().tolist(), 255)
    return mask.reduce(4)


def _heart(vary: Variety) -> Points:
    cleft = vary.number(-0.26, -0.33, -0.17)
    shoulder = vary.number(-0.22, -0.28, -0.16)
    flank = vary.number(0.15, 0.06, 0.3)
    return mirrored(
        f"M 0 {cleft} C .03 -.42 .13 -.5 .24 -.5 C .38 -.5 .47 -.39 .47 {shoulder}"
        f" C .47 .03 {flank} .22 0 .5"
    )


def _stem(vary: Variety) -> Points:
    foot, neck = vary.number(0.17, 0.08, 0.25), vary.number(0.025, 0.012, 0.045)
    return mirrored(f"M {neck} 0 Q {neck} {vary.number(0.4, 0.28, 0.48)} {foot} .5")

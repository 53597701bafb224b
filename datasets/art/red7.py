"""Red7 cards, after the published layout: paint bands, a splash and white numerals."""

from __future__ import annotations

import math
import random
from pathlib import Path

import numpy as np
from PIL import Image

from handscan.datasets.art.paths import Point, Shape, arc, box, points, ribbon, rounded
from handscan.datasets.art.pen import BLACK, WHITE, WIDTH, Colour, Pen, mix
from handscan.datasets.art.variety import Variety
from handscan.scoring.cards import Card, Family

HEIGHT = 140

# The ground, the brush marks on it, and the bands.
PAINTS: dict[str, tuple[Colour, Colour, Colour]] = {
    "r": ((174, 31, 36), (160, 28, 34), (99, 14, 13)),
    "o": ((212, 89, 39), (198, 78, 38), (180, 66, 36)),
    "y": ((210, 183, 42), (194, 166, 42), (165, 132, 44)),
    "g": ((40, 142, 66), (46, 160, 72), (29, 67, 33)),
    "b": ((30, 153, 208), (16, 172, 200), (60, 86, 165)),
    "i": ((34, 62, 152), (38, 51, 120), (6, 19, 62)),
    "v": ((95, 45, 142), (82, 40, 116), (61, 18, 90)),
}
RULES = {
    "r": "RED: TOP CARD LEADS",
    "o": "ORANGE: MOST EQUAL NUMBERS",
    "y": "YELLOW: MOST IN ONE COLOUR",
    "g": "GREEN: MOST EVEN NUMBERS",
    "b": "BLUE: WIDEST RANGE OF COLOURS",
    "i": "INDIGO: LONGEST SEQUENCE",
    "v": "VIOLET: MOST ONES TO THREES",
}

# The strokes of geometric numerals, ten units high around the origin.
_NUMERALS: dict[int, list[Shape]] = {
    1: ["M -1.9 -4.2 L .6 -4.2 .6 5"],
    2: ["M -2.1 -1.7 C -2.1 -5 2.2 -5 2.2 -2 C 2.2 -.4 .4 1.4 -1.7 4.2 L 3.1 4.2"],
    3: [
        "M -1.9 -2.3 C -1.7 -4.9 2 -4.8 2 -2.3 C 2 -1 1 -.3 -.4 -.3",
        "M -.4 -.3 C 1.3 -.3 2.3 .5 2.3 2 C 2.3 4.9 -2.1 5.1 -2.3 2",
    ],
    4: ["M 1.7 5 L 1.7 -5", "M 3.6 2.3 L -2.5 2.3 1.6 -4.6"],
    5: [
        "M 2.8 -4.2 L -1 -4.2 -1.8 -.2",
        "M -2 -.7 C .3 -1.9 2.4 -.6 2.4 1.5 C 2.4 4.4 -1 5 -2.8 3.1",
    ],
    6: ["M 1.2 -4.8 L -2 .4", *(arc(0, 1.7, 2.45, 2.55, a, a + 200) for a in (0, 180))],
    7: ["M -3.1 -4.2 L 2.1 -4.2 -2 4.8"],
}


def draw_red7(
    card: Card, rng: random.Random | None = None, font: Path | None = None
) -> Image.Image:
    """A Red7 face; ``rng`` varies it for training, and ``font`` replaces the lettering."""
    if card.family != Family.RED7:
        raise ValueError(f"{card} is a {card.family} card, not a Red7 card")
    vary = Variety(rng)
    paint_rng = rng or random.Random(card.suit)
    ground, marks, dark = (vary.shade(colour) for colour in PAINTS[card.suit])
    pen = Pen.blank(HEIGHT, ground, 2 if rng else 3).inked(None)
    _brush(pen, marks, paint_rng)
    depth = vary.number(19, 16, 22)
    for end in pen.both_ends():
        _band(end, depth, dark, paint_rng)
    centre = pen.at(vary.number(50, 48, 52), vary.number(65, 62, 70))
    _splash(centre.at(0, -4), dark, paint_rng)

    stroke = vary.number(1.65, 1.4, 1.95)
    _numeral(centre, card.rank, vary.number(46, 40, 52), stroke, dark, font)
    x, y = vary.number(9.5, 8, 12), vary.number(12, 10, 14)
    size, lettering = vary.number(10.5, 9, 12.5), vary.number(4, 3.4, 4.8)
    rule = RULES[card.suit]
    length = min(len(rule) * vary.number(2.9, 2.5, 3.3), 88)
    for end in pen.both_ends():
        _numeral(end.at(x, y), card.rank, size, stroke, dark, font)
        end.at(x - 1, HEIGHT / 2, turn=-90).text(rule, lettering, WHITE, font, widest=length)
        _icon(end.at(100 - x, y - 1, vary.number(1, 0.85, 1.15)), card.rank, dark)
    if vary.chance(0.4):
        edge = vary.number(1.5, 0.8, 2.2)
        pen.inked(BLACK, 2 * edge).shape(box(0, 0, 100, HEIGHT, 7), None)
    return pen.finish()


def _brush(pen: Pen, colour: Colour, rng: random.Random) -> None:
    """Blotches with a streaky grain, as a dry brush leaves them."""
    noise = np.random.default_rng(rng.getrandbits(32))
    size = (WIDTH // 2, WIDTH * HEIGHT // 200)

    def layer(columns: int, rows: int) -> Image.Image:
        coarse = Image.fromarray(noise.integers(0, 256, (rows, columns), dtype=np.uint8))
        return coarse.resize(size, Image.Resampling.BICUBIC)

    grain = layer(22, 110).rotate(rng.uniform(-40, 40), fillcolor=128)
    mask = Image.blend(layer(5, 9), grain, 0.3).point(lambda level: 12 * (level - 122))
    pen.image.paste(colour, mask=mask.resize(pen.image.size, Image.Resampling.NEAREST))


def _band(pen: Pen, depth: float, colour: Colour, rng: random.Random) -> None:
    """Paint across the card's top, its edge running in drips that are longest at the sides."""
    edge: list[Point] = [(110, -10), (-10, -10), (-10, depth)]
    x = -3.0
    while x < 103:
        base = depth - 3 + 7 * (abs(x - 50) / 50) ** 2 + rng.uniform(-2, 1.5)
        width, drip, lean = rng.uniform(1.6, 4), rng.uniform(1.5, 7), rng.uniform(-2.5, 2.5)
        edge += [(x, base), (x + lean - 0.4, base + drip)]
        edge += [(x + lean + width, base + drip), (x + width - 0.4, base)]
        x += width + rng.uniform(1.2, 4)
    pen.paint(rounded([*edge, (110, depth)], 2), colour)


def _splash(pen: Pen, colour: Colour, rng: random.Random) -> None:
    arms = rng.randint(8, 15)
    core, edge = rng.uniform(13, 21), []
    for arm in range(arms):
        reach = core + rng.uniform(4, 17)
        for part, radius in (0, core), (0.3, core), (0.25, reach), (0.85, reach), (0.75, core):
            angle = 2 * math.pi * (arm + part + rng.uniform(-0.06, 0.06)) / arms
            edge.append((radius * math.cos(angle), 1.1 * radius * math.sin(angle)))
    pen.paint(rounded(edge), colour)
    for _ in range(rng.randint(0, 4)):
        pen.at(0, 0, turn=rng.uniform(0, 360)).dot(32, 0, rng.uniform(1, 3), colour)


def _numeral(
    pen: Pen, rank: int, height: float, stroke: float, dark: Colour, font: Path | None
) -> None:
    """A white numeral that casts a shadow."""
    shadow = pen.at(0.2 + height * 0.012, 0.3 + height * 0.022)
    for layer, colour in (shadow, mix(dark, BLACK, 0.45)), (pen, WHITE):
        if font:
            layer.text(str(rank), height, colour, font)
            continue
        for spine in _NUMERALS[rank]:
            layer.at(0, 0, height / 10).paint(ribbon(spine, [stroke]), colour)


def _icon(pen: Pen, rank: int, dark: Colour) -> None:
    """The sign of an odd card's optional power."""
    arrow = points("M 0 -.4 L 2 -.4 2 -1.3 3.8 0 2 1.3 2 .4 0 .4")
    if rank == 1:
        pen.paint(box(-1.8, -3, 2.6, 3), WHITE)
        pen.at(-2.3, 0, flip=True).paint(arrow, WHITE)
        for row in range(4):
            pen.paint(box(-12, row * 1.6 - 3, -6.6, row * 1.6 - 1.8), WHITE)
    elif rank == 3:
        pen.paint(box(-8.5, -4.5, -3.5, 2), WHITE)
        pen.paint(box(-2, -1.7, 3, -0.8), WHITE)
        pen.paint(box(0.05, -3.8, 0.95, 1.3), WHITE)
    elif rank == 5:
        pen.dot(1, -3.3, 2.4, WHITE)
        for finger in range(4):
            pen.at(1, -3.3, turn=20 + finger * 24).paint(box(-0.45, 0, 0.45, 4.6, 0.4), WHITE)
        pen.at(0, 0.6, 0.8, 90).paint(arrow, WHITE)
        pen.paint(box(-1.9, 4, 1.9, 9), WHITE)
    elif rank == 7:
        pen.paint(box(-2.7, -4, 2.7, 3), WHITE)
        for turn in 45, -45:
            pen.at(0, -0.5, turn=turn).paint(box(-0.5, -2.3, 0.5, 2.3), dark)

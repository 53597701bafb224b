"""Card backs."""

from __future__ import annotations

import random

from PIL import Image, ImageDraw

from handscan.datasets.art.paths import Points, arc, box, rosette, star
from handscan.datasets.art.pen import BLACK, WHITE, Colour, Pen, mix
from handscan.datasets.art.variety import Variety


def draw_back(
    rng: random.Random | None = None,
    *,
    height: float | None = None,
    colour: Colour = (156, 30, 44),
) -> Image.Image:
    """A back, ``height`` hundredths of its width high; ``rng`` varies its pattern and colour."""
    vary = Variety(rng)
    height = height or vary.number(140, 138, 158)
    colour = vary.shade(vary.pick(colour, (28, 58, 140), BLACK, *[vary.colour(colour)] * 2), 2)
    light = vary.pick(mix(colour, WHITE, 0.75), WHITE, WHITE, mix(colour, WHITE, 0.3))
    light = vary.pick(light, light, light, (226, 188, 90))
    ground, figure = (WHITE, colour) if vary.chance(0.25) else (colour, light)
    pen = Pen.blank(height, ground, 2).inked(figure, vary.number(0.35, 0.25, 0.9))
    plain = vary.chance(0.08)
    if not plain:
        _lattice(pen, figure, vary)
    margin = vary.number(5.5, 3.5, 9) if vary.chance(0.75, True) else 0
    radius = vary.pick(2.5, 0, 5)
    if margin:
        _border(pen, margin, radius)
        pen.inked(colour, 0.8).shape(
            box(margin, margin, 100 - margin, height - margin, radius), None
        )
    if vary.chance(0.6, True):
        inset = margin + 2.2
        frame = box(inset, inset, 100 - inset, height - inset, radius / 2)
        pen.inked(ground, 3.6).shape(frame, None)
        pen.inked(figure, 0.7).shape(frame, None)
    if vary.chance(0.3):
        size = vary.number(0, 5, 10)
        for end in pen.both_ends():
            for x in margin + size + 3, 97 - margin - size:
                _medallion(end.at(x, margin + size + 3, size), ground, figure, vary)
    count, size = vary.pick(1, 0, 0, 1, 2) or int(plain), vary.number(22, 13, 27)
    for end in pen.both_ends()[:count]:
        _medallion(end.at(50, height / (2 if count == 1 else 3.2), size), ground, figure, vary)
    return pen.finish()


def _lattice(pen: Pen, figure: Colour, vary: Variety) -> None:
    """Cover the card with one tile, centred so that both ends look the same."""
    motifs: list[Points] = [star(2, 0.5, 0.5), arc(0, 0, 0.5, 0.5), arc(0, 0, 0.7, 0.7)]
    motifs += [star(4, 0.5, 0.18), rosette(4, 0.5, 0.3), box(-0.3, -0.3, 0.3, 0.3)]
    motifs += [star(8, 0.5, 0.3), box(-2, -0.15, 2, 0.15)]
    outer, inner = vary.pick(*motifs), vary.pick(motifs[3], *motifs)
    cell = round(vary.number(9, 3, 16) * pen.image.width / 200) * 2
    tile = Pen(pen.image.crop((0, 0, cell, cell)), 1, pen.matrix / pen.matrix[0, 0] * cell, figure)
    tile = tile.inked(figure, pen.weight * pen.image.width / cell)
    solid, small = vary.chance(0.3), vary.number(0.5, 0.2, 0.7)
    for x in -0.5, 0.5, 1.5:
        for y in -0.5, 0.5, 1.5:
            tile.at(x, y).shape(outer, figure if solid and outer is not motifs[2] else None)
            tile.at(x + 0.5, y + 0.5, small).paint(inner, figure)
    tile.dot(0.5, 0.5, vary.pick(0.1, 0.02, 0.2), figure)
    width, height = pen.image.size
    for left in range(width // 2 % cell - cell, width, cell):
        for top in range(height // 2 % cell - cell, height, cell):
            pen.image.paste(tile.image, (left, top))


def _border(pen: Pen, margin: float, radius: float) -> None:
    width, height = pen.image.size
    inset = margin * width / 100
    mask = Image.new("1", (width, height), 1)
    window = (inset, inset, width - inset, height - inset)
    ImageDraw.Draw(mask).rounded_rectangle(window, radius * width / 100, 0)
    pen.image.paste(WHITE, mask=mask)


def _medallion(pen: Pen, ground: Colour, figure: Colour, vary: Variety) -> None:
    """Rings of ornament within a radius of one unit."""
    pen.shape(vary.pick(rosette(16, 1, 0.1), arc(0, 0, 1, 1), star(2, 1.2, 0.9)), ground)
    pen.disc(0, 0, 0.8, vary.pick(ground, figure))
    petals = vary.pick(12, 6, 8, 16)
    for petal in range(petals):
        leaf = pen.at(0, 0, turn=360 * petal / petals)
        leaf.shape("M 0 -.2 Q .22 -.55 0 -.74 Q -.22 -.55 0 -.2", (figure, ground)[petal % 2])
    pen.disc(0, 0, 0.27, ground)
    pen.paint(star(vary.pick(8, 4, 6), 0.22, 0.1), figure)

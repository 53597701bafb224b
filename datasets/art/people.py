"""The parts that jesters and court figures share. A face is 12 units high, around the origin."""

from __future__ import annotations

from handscan.datasets.art.paths import arc, mirrored
from handscan.datasets.art.pen import BLACK, WHITE, Colour, Pen, mix

SKIN = (250, 214, 178)
RED = (205, 40, 42)
GOLD = (247, 196, 40)
GREEN = (58, 150, 62)
BLUE = (44, 112, 190)
BROWN = (128, 76, 38)
SILVER = (226, 228, 232)


def hair(pen: Pen, colour: Colour, length: float = 6) -> None:
    """Hair that falls behind the face, to ``length`` below its middle."""
    end = length
    pen.shape(
        mirrored(
            f"M 0 -7.4 C 5 -7.4 6.6 -4 6.4 0 C 6.4 {end / 2} 8.2 {end - 2} 7.2 {end}"
            f" Q 6 {end + 1.6} 0 {end}"
        ),
        colour,
    )
    for side in pen.both_sides():
        side.line(f"M 5.5 -1 C 5.3 {end / 2} 6.8 {end - 2} 5.8 {end - 0.3}", weight=0.22)


def face(pen: Pen, skin: Colour = SKIN, *, grin: bool = False, lips: Colour = RED) -> None:
    """A neck and a face that looks a little to the left."""
    ink = pen.ink or BLACK
    pen.shape("M -2.2 3 L -2.4 8.2 Q 0 10.2 2.4 8.2 L 2.2 3", skin)
    pen.shape(mirrored("M 0 -6 C 3.6 -6 4.8 -3.6 4.7 -.6 C 4.6 3 2.6 6 0 6"), skin)
    for side in pen.at(-0.45, 0).both_sides():
        side.dot(2.55, 1.8, 1, mix(skin, lips, 0.22))
        side.paint("M .9 -.6 Q 2 -1.7 3.1 -.6 Q 2 .2 .9 -.6", WHITE)
        side.line("M .9 -.6 Q 2 -1.7 3.1 -.6", weight=0.28)
        side.line("M .8 -2.1 Q 2.1 -3 3.4 -2", weight=0.28)
    for x in -2.6, 1.4:
        pen.dot(x, -0.65, 0.52, ink)
    pen.line("M -.7 -.6 L -1.3 1.8 Q -.6 2.3 .3 1.9", weight=0.25)
    if grin:
        pen.shape("M -2.7 2.7 Q -.4 3.6 2 2.7 Q -.4 6.4 -2.7 2.7", lips)
    else:
        pen.paint("M -1.9 3.4 Q -.4 2.9 1.1 3.4 Q -.4 4.7 -1.9 3.4", lips)


def fringe(pen: Pen, colour: Colour) -> None:
    for side in pen.both_sides():
        side.shape("M 0 -7 C 4.4 -7 5.8 -4 5 0 C 4.2 -2.6 2 -3.4 0 -5.2", colour)


def beard(pen: Pen, colour: Colour) -> None:
    pen.shape(mirrored("M 0 4.8 Q 3.2 4.8 4.7 .2 C 5.8 5 4.4 8.4 2.6 10 Q 1.6 11.8 0 12.2"), colour)
    for side in pen.at(-0.3, 0).both_sides():
        side.line("M 1 6 Q 1.6 8 .8 10.2", weight=0.22)
        side.line("M 3.2 5 Q 3.6 7 2.6 8.4", weight=0.22)
        side.inked(pen.ink, 0.25).shape("M 0 2.3 Q 2.4 1.9 3.7 4.5 Q 1.4 4 0 3.1", colour)


def crown(pen: Pen, jewel: Colour) -> None:
    """A crown that sits on the face at the origin."""
    pen.shape(arc(0, -8, 5.2, 4, 180, 360), jewel)
    pen.shape(
        mirrored("M 0 -13.4 Q .6 -8.6 2 -8.6 Q 3.2 -8.6 3.9 -12.6 Q 4.4 -8 7.6 -11.4 L 5.5 -5"),
        GOLD,
    )
    pen.shape(mirrored("M 0 -6.8 Q 3 -6.8 5.9 -6 L 5.5 -3.6 Q 3 -4.4 0 -4.4"), GOLD)
    for x, y in (-7.6, -11.6), (-3.9, -12.8), (0, -13.7), (3.9, -12.8), (7.6, -11.6):
        pen.inked(pen.ink, 0.25).disc(x, y, 0.8, WHITE)
    for x in -3.4, 0, 3.4:
        pen.dot(x, -5.6 + abs(x) * 0.08, 0.7, jewel)


def fist(pen: Pen, skin: Colour = SKIN) -> None:
    """A hand closed around something upright at the origin."""
    pen.shape("M -2 -1.8 Q 0 -3 2 -2 Q 3.2 0 2 2 Q 0 3 -2 2 Q -2.9 0 -2 -1.8", skin)
    for y in -0.9, 0.2, 1.2:
        pen.line([(-2.2, y), (0.3, y)], weight=0.2)

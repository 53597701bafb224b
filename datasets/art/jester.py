"""The jester: his head, and his whole figure in any pose."""

from __future__ import annotations

import math
from dataclasses import dataclass

from handscan.datasets.art import people
from handscan.datasets.art.paths import Point, box, mirrored, points, star
from handscan.datasets.art.pen import BLACK, WHITE, Colour, Pen
from handscan.datasets.art.pips import pip_shapes
from handscan.datasets.art.variety import Variety


@dataclass(frozen=True)
class Motley:
    """A jester's colours."""

    left: Colour = people.RED
    right: Colour = people.GREEN
    trim: Colour = people.GOLD
    extra: Colour = people.BLUE
    skin: Colour = people.SKIN


def jester_cap(pen: Pen, motley: Motley, vary: Variety) -> None:
    horns = [(pen, motley.left), (pen.at(0, 0, flip=True), motley.right)]
    if vary.chance(0.8, True):
        x, y = vary.number(4, -6, 6), vary.number(-18, -21, -14)
        pen.band(f"M 0 -5 Q {-x / 2} {y + 2} {x} {y}", motley.extra, 7, 4.6, 0.4)
        pen.disc(x, y, 1.2, motley.trim)
    for side, colour in horns:
        x, y = vary.number(13, 10, 16), vary.number(-6, -14, 2)
        side.band(f"M 2 -4.6 C 4 -13 {x - 2} {y - 9} {x} {y}", colour, 6.4, 3.8, 0.4)
        side.disc(x, y + 0.6, 1.2, motley.trim)
    pen.band("M -5.3 -3.2 Q 0 -6 5.3 -3.2", motley.trim, 2)


def jester_head(pen: Pen, motley: Motley, vary: Variety) -> None:
    """The face in its cap and pointed collar, about 34 units high."""
    flaps = vary.pick(5, 4, 6, 7)
    for flap in range(flaps):
        tip = pen.at(0, 5, turn=-72 + 144 * flap / (flaps - 1))
        tip.shape("M 0 0 L -2.8 5.5 0 11 2.8 5.5", (motley.trim, motley.extra)[flap % 2])
        tip.disc(0, 11.4, 0.9, motley.trim)
    people.hair(pen.at(0, 0, 0.88), vary.pick(people.BROWN, motley.left, motley.trim), 3)
    people.face(pen, motley.skin, grin=True, lips=motley.left)
    jester_cap(pen, motley, vary)


def jester(pen: Pen, motley: Motley, vary: Variety) -> None:
    """The dancing figure, about 110 units high, with his waist at the origin."""
    sides = list(zip(pen.both_sides(), (motley.left, motley.right), strict=True))
    for (side, _), colour, usual in zip(
        sides, (motley.right, motley.left), ((72, -15), (8, -4)), strict=True
    ):
        thigh = vary.number(usual[0], -8, 95)
        _leg(side, colour, motley, thigh, vary.number(usual[1], thigh - 100, min(thigh, 55)))
    chequered = vary.chance(0.6, True)
    for (side, colour), usual in zip(sides, ((55, 150), (70, 170)), strict=True):
        upper = vary.number(usual[0], 20, 125)
        hand = _arm(side, colour, motley, upper, vary.number(usual[1], upper - 70, upper + 100))
        _toy(hand, motley, vary, "cards" if side is pen else "bauble")
        people.fist(hand, motley.skin)
        side.shape("M 0 -25 L 9.5 -23 Q 10 -10 7 -1 L 13 15 7.5 10 5 18 0 11", colour)
        for x, y in (13.0, 15.6), (5, 18.6):
            side.disc(x, y, 1.2, motley.trim)
        for x, y in ((4.3, -13), (3.8, -6.5), (5, 5.5)) if chequered else ():
            side.at(x, y).paint("M 0 -3 L 2.2 0 0 3 -2.2 0", motley.trim)
    pen.shape(box(-7.6, -2.2, 7.6, 1.2), motley.extra)
    pen.shape(box(-1.8, -2.6, 1.8, 1.6), motley.trim)
    head = pen.at(0, -32, vary.number(1.15, 0.95, 1.45), vary.number(-8, -22, 22))
    jester_head(head, motley, vary)


def _reach(start: Point, angle: float, length: float) -> Point:
    """Where a limb ends that leaves ``start`` at ``angle`` outwards from straight down."""
    radians = math.radians(angle)
    return start[0] + length * math.sin(radians), start[1] + length * math.cos(radians)


def _limb(start: Point, joint: Point, end: Point) -> str:
    a, b, c = points([start, joint, end])
    steps = (a, (a + 2 * b) / 3, b, (c + 2 * b) / 3, c)
    return "M {} L {} Q {} {} L {}".format(*(f"{x:.2f} {y:.2f}" for x, y in steps))


def _leg(pen: Pen, colour: Colour, motley: Motley, thigh: float, shin: float) -> None:
    hip = (4, 6)
    knee = _reach(hip, thigh, 23)
    ankle = _reach(knee, shin, 22)
    pen.band(_limb(hip, knee, ankle), colour, 9.5, 8.4, 5.8, 5.8, 3.2)
    foot = pen.at(*ankle, turn=15 - shin)
    foot.shape("M -3 -3 L 0 -1.4 3 -3 2 1 Q 8 4 11 -.6 Q 11.6 6 4 5.4 L -2.4 5 -2 1", motley.extra)
    foot.disc(11, -1.2, 1.1, motley.trim)


def _arm(pen: Pen, colour: Colour, motley: Motley, upper: float, lower: float) -> Pen:
    """Draw an arm, and return a pen at its hand."""
    shoulder = (7.5, -20)
    elbow = _reach(shoulder, upper, 15)
    wrist = _reach(elbow, lower, 13)
    pen.band(_limb(shoulder, elbow, wrist), colour, 7, 7.4, 5.2, 4.8, 3.6)
    pen.at(*wrist, turn=-lower).shape(mirrored("M 0 -2 L 2 -2 3.6 1.4 1.2 .4 0 1.8"), motley.trim)
    return pen.at(*_reach(wrist, lower, 2.6))


def _toy(hand: Pen, motley: Motley, vary: Variety, usual: str) -> None:
    toy = vary.pick(usual, "wand", "balls", "")
    held = hand.at(0, 0, turn=vary.number(5, -25, 25))
    if toy == "cards":
        for turn, suit in zip((-32, 0, 32), "shd", strict=True):
            leaf = held.at(0, 0, turn=turn)
            leaf.shape(box(-3.2, -11.5, 3.2, -1.5, 0.6), WHITE)
            colour = (hand.ink or BLACK) if suit == "s" else motley.left
            for shape in pip_shapes(suit):
                leaf.at(-0.6, -8.4, 3.2).paint(shape, colour)
    elif toy == "balls":
        for x, y, colour in (0, -7, motley.left), (-3, -16, motley.trim), (-10, -23, motley.extra):
            held.disc(x, y, 2.6, colour)
    elif toy:
        held.band("M 0 8 L 0 -14", motley.trim, 1.3)
        if toy == "wand":
            held.at(0, -16).shape(star(5, 5, 2.2), motley.trim)
        else:
            jester_head(held.at(0, -15, 0.4).inked(hand.ink, 0.25), motley, vary)

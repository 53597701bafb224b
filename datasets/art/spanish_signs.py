"""Coins, cups, swords and clubs, each upright and centred on the origin."""

from __future__ import annotations

from handscan.datasets.art.paths import arc, box, mirrored, rosette, star
from handscan.datasets.art.pen import BLACK, WHITE, Colour, Pen, mix
from handscan.datasets.art.people import BLUE, GOLD, GREEN, RED

AMBER = (222, 142, 24)
PALE_GOLD = (255, 228, 110)
STEEL = (150, 205, 238)
LEAF = (96, 172, 52)


def coin(pen: Pen) -> None:
    """Twenty units across."""
    fine = pen.inked(mix(AMBER, BLACK, 0.55), 0.25)
    pen.disc(0, 0, 10, GOLD)
    pen.paint([*arc(0, 0, 9.8, 9.8, -50, 140), *arc(-0.5, -0.5, 9.2, 9.2, 140, -50)], AMBER)
    for bead in range(24):
        fine.at(0, 0, turn=15 * bead).dot(0, 8.5, 0.42, mix(AMBER, BLACK, 0.4))
    fine.disc(0, 0, 7.4, AMBER)
    fine.at(0, 0, turn=22.5).shape(star(8, 6.2, 3.6), RED)
    fine.shape(star(8, 7, 3.2), PALE_GOLD)
    fine.shape(rosette(8, 3, 0.6), GOLD)
    fine.disc(0, 0, 1.2, RED)


def cup(pen: Pen, *, lid: bool = False) -> None:
    """Thirty units high and twenty wide; a lid adds ten above."""
    pen.shape(mirrored("M 0 2 L 1.7 2 C .8 8 2 11 7 12.6 L 7.6 15 Q 4 16 0 16"), GOLD)
    pen.band("M -6.6 13.2 Q 0 15 6.6 13.2", RED, 1.5)
    pen.shape(arc(0, 6.4, 3.2, 1.6), GREEN)
    pen.shape(mirrored("M 0 -13 L 9.6 -13 C 7.6 -9 9.4 -4 7.4 -.6 Q 5.4 3 0 3.4"), GOLD)
    pen.paint("M 5 1.4 Q 8.6 -1 8.2 -7 L 5.6 -7 Q 6.4 -1.6 2 2.9", AMBER)
    pen.shape(mirrored("M 0 -9 Q 5 -9 8.7 -10.4 Q 8.3 -8 8.4 -5 Q 5 -3.4 0 -3.4"), RED)
    for x in -5.6, -2, 2, 5.6:
        pen.at(x, -6.2 - abs(x) * 0.11).paint(star(2, 1.6, 1.1), PALE_GOLD)
        pen.line(f"M {x} {-3.4 - abs(x) * 0.1} Q {x} .5 {x * 0.4} 2.8", weight=0.25)
    pen.shape(arc(0, -13, 9.8, 2), PALE_GOLD)
    if lid:
        pen.shape(mirrored("M 0 -21 L 1.2 -21 C 2 -17 8 -19 8.6 -13.4 Q 5 -12 0 -12"), RED)
        for x in -5.4, -1.8, 1.8, 5.4:
            pen.line(f"M {x * 0.2} -19.6 Q {x} -17 {x} -12.8", GOLD, 0.9)
        pen.disc(0, -22, 1.8, GOLD)
    else:
        pen.paint(arc(0, -12.9, 8, 1.1), mix(RED, BLACK, 0.35))


def sword(pen: Pen, length: float) -> None:
    """Point up; the grip's middle is 7.5 units from the lower end."""
    top, guard = -length / 2, length / 2 - 13
    edge = f"M 0 {top} L 2.2 {top + 7} 3.2 {guard - 5} 2.5 {guard} 0 {guard}"
    pen.paint(mirrored(edge), STEEL)
    pen.paint(edge, BLUE)
    pen.shape(mirrored(edge), None)
    hilt = pen.at(0, guard)
    hilt.shape(mirrored("M 0 1 L 1.3 1 Q 2.4 5.5 1.2 10 L 0 10"), RED)
    for y in 3.4, 5.6, 7.8:
        hilt.line([(-1.5, y + 0.6), (1.5, y - 0.6)], PALE_GOLD)
    hilt.band("M -6.6 -1 Q -4 1.6 0 .6 Q 4 1.6 6.6 -1", GOLD, 1.3, 2.6, 1.3)
    for x, y, radius in (-6.6, -1.2, 1.4), (6.6, -1.2, 1.4), (0, 11, 2.1), (0, 0.5, 1.7):
        hilt.disc(x, y, radius, GOLD)
    hilt.dot(0, 0.5, 0.7, RED)


def club(pen: Pen, length: float, colour: Colour) -> None:
    """A knobbly cudgel twelve units wide, thick end up."""
    top, end = -length / 2, length / 2

    def down(share: float) -> float:
        return top + share * length

    for share, side in (0.26, 1), (0.42, -1), (0.57, 1), (0.72, -1):
        knot = pen.at(side * (6.1 - 5.6 * share), down(share), 1.15 - share / 2, side * 50)
        knot.shape("M -2.2 2 L -1.4 -2.6 1.4 -2.6 2.2 2", colour)
        knot.shape(arc(0, -2.6, 1.4, 0.7), PALE_GOLD)
    flank = (
        f"M 0 {top} C 4.4 {top} 6.2 {top + 4} 5.8 {down(0.2)}"
        f" C 5.4 {down(0.4)} 2.4 {down(0.6)} 1.9 {end - 1}"
    )
    pen.paint(mirrored(flank), colour)
    shadow = f"{flank} L .6 {end - 1} C 1 {down(0.6)} 6 {down(0.15)} 0 {top}"
    pen.paint(shadow, mix(colour, BLACK, 0.28))
    light = pen.inked(None)
    light.band(
        f"M -1.8 {top + 3} Q -2.8 {down(0.22)} -.6 {down(0.62)}",
        mix(colour, PALE_GOLD, 0.75),
        *(1, 2.6, 1.6, 0.9, 0.2),
    )
    pen.shape(mirrored(flank), None)
    for share, x in (0.2, 1.6), (0.36, 1), (0.66, 0):
        pen.at(x, down(share)).line("M -.8 -1.2 Q 1.4 -.8 .4 1.6", weight=0.25)
    pen.shape(arc(0, end - 1, 1.9, 1), PALE_GOLD)


def sprig(pen: Pen) -> None:
    """Three leaves on a twig that grows upwards from the origin."""
    fine = pen.inked(pen.ink, 0.3)
    pen.line("M 0 0 L 0 -6", weight=0.6)
    for y, turn in (-3, -55), (-4, 55), (-6, 0):
        leaf = fine.at(0, y, turn=turn)
        leaf.shape("M 0 0 Q 3.4 -3.5 0 -8 Q -3.4 -3.5 0 0", LEAF)
        leaf.line("M 0 0 L 0 -5.5", weight=0.2)


def bow(pen: Pen, colour: Colour) -> None:
    """A ribbon tied at the origin."""
    for side in pen.both_sides():
        side.band("M 0 0 C 9 3 8 14 19 15 Q 24 15.4 25 21", colour, 2, 3.6, 1.6, 3.8)
        side.shape("M 0 0 C 6 -11 19 -10 17 -3 C 16 2 6 1 0 0", colour)
        side.shape("M 4 -1.6 C 8 -6.6 14 -6 13 -3.6 Q 11 -1.4 4 -1.6", WHITE)
    pen.shape(box(-3.2, -2.8, 3.2, 2.8, 1.5), colour)

"""The sota, the caballo and the rey. Each stands on y = 142 of a card whose middle is x = 0."""

from __future__ import annotations

from dataclasses import dataclass

from handscan.datasets.art import people
from handscan.datasets.art import spanish_signs as signs
from handscan.datasets.art.paths import arc, box, mirrored, star
from handscan.datasets.art.pen import BLACK, WHITE, Colour, Pen, mix
from handscan.datasets.art.people import BLUE, BROWN, GOLD, GREEN, RED, SILVER

SKY = (96, 168, 220)
PLUM = (124, 56, 128)


@dataclass(frozen=True)
class Livery:
    coat: Colour
    cloak: Colour
    hose: Colour
    hair: Colour
    horse: Colour


LIVERIES = {
    "o": Livery(GREEN, RED, SKY, (214, 150, 50), (190, 122, 66)),
    "c": Livery(RED, GREEN, GOLD, BROWN, (240, 236, 226)),
    "e": Livery(GOLD, BLUE, RED, (70, 50, 44), (176, 180, 190)),
    "b": Livery(SKY, PLUM, GREEN, (170, 82, 36), (132, 84, 52)),
}


def sota(pen: Pen, suit: str) -> None:
    """The page, on foot."""
    wear = LIVERIES[suit]
    _ground(pen, 27)
    body = pen.at(4, 0)
    body.shape("M -9 44 L 11 43 C 20 54 22 78 27 99 Q 10 106 -12 96", wear.cloak)
    body.line("M 17 72 Q 19 88 20 100", weight=0.25)
    for side in body.both_sides():
        side.band("M 5.4 90 Q 6 108 6.2 112 Q 7.4 122 6.6 135", wear.hose, 10, 8, 6, 6.6, 4.2)
        side.shape("M 3.4 126 L 10.6 126 9 135 Q 12 138 17 140 Q 17 142 4.2 141", BROWN)
        side.shape("M 2.8 123.5 L 11.4 123.5 10.8 128 3.2 128", GOLD)
    body.shape(mirrored("M 0 70 L 9 70 Q 14 82 15.5 96 Q 8 99.5 0 99.5"), wear.coat)
    for x in -6.5, -2.2, 2.2, 6.5:
        body.line([(x, 74), (x * 1.5, 96)], weight=0.25)
    body.band("M -15.2 95 Q 0 101 15.2 95", wear.cloak, 3.2)
    _doublet(body.at(0, 43), wear)
    _sleeve(body, "M 11 48 Q 20 58 20.5 62 Q 19 66 12 70", wear.coat, wear.cloak)
    people.fist(body.at(10.5, 70.5))
    _sleeve(body, "M -11 48 Q -15 62 -18 64 Q -21 65 -27 62", wear.coat, wear.cloak)
    _capped_head(body.at(0, 32.5, 1.3), wear)
    _held(body.at(-29, 61), suit)


def caballo(pen: Pen, suit: str) -> None:
    """The knight, on a horse that steps to the right."""
    wear = LIVERIES[suit]
    _ground(pen, 35)
    _horse(pen, wear)
    rider = pen.at(-6, 38, 0.88)
    rider.shape("M -9 1 L 8 1 0 40 Q -14 50 -27 44 C -19 34 -18 14 -9 1", wear.cloak)
    rider.band("M -1 38 Q 10 46 12 52 Q 11 60 7 72", wear.hose, 12, 9, 7, 6.4, 5)
    rider.shape("M 6 61 L 13.6 63 10 74 Q 13 77 17 78.5 Q 16 81 4 78", mix(BROWN, BLACK, 0.3))
    rider.shape("M 5.6 58.5 L 14.8 60.6 13.8 64.6 4.8 62.4", GOLD)
    rider.shape("M -9 27 L 9 27 Q 13 34 14 41 Q 2 48 -13 44 Q -13 35 -9 27", wear.coat)
    for x in -6, -1, 4:
        rider.line([(x, 31), (x * 1.5 + 1, 44)], weight=0.25)
    _doublet(rider, wear)
    _sleeve(rider, "M 11 5 Q 14 18 15 21 Q 17 24 21 26", wear.coat, wear.cloak)
    pen.line("M 14 61.5 Q 22 78 35 76", RED, 0.9)
    people.fist(rider.at(22.5, 27))
    _sleeve(rider, "M -11 5 Q -14 20 -16 23 Q -19 26 -25 25", wear.coat, wear.cloak)
    _capped_head(rider.at(0, -10, 1.3, flip=True), wear)
    _held(rider.at(-27, 24.5), suit)


def rey(pen: Pen, suit: str) -> None:
    """The king, crowned and in ermine."""
    wear = LIVERIES[suit]
    _ground(pen, 35)
    body = pen.at(4, 0)
    body.shape(mirrored("M 0 44 L 13 45 C 22 60 24 104 30 137 Q 16 141 0 139"), wear.cloak)
    for side in body.both_sides():
        side.shape("M 2 135 L 8 135 Q 13 140 12 142 Q 4 143 2 140", BROWN)
        side.line("M 19 88 Q 22 115 25 137", weight=0.25)
    body.shape(mirrored("M 0 46 L 9 46 Q 11 95 16 136 Q 8 138 0 138"), wear.coat)
    body.shape(mirrored("M 0 76 L 3 76 4.4 137 0 137"), wear.hose)
    for jewel in range(85, 130, 8):
        body.at(0, jewel).inked(BLACK, 0.2).shape(star(4, 2.6, 1), WHITE)
    body.band("M -15.6 134 Q 0 138 15.6 134", signs.AMBER, 4.6)
    body.band("M -10 75 Q 0 79 10 75", signs.AMBER, 3.6)
    body.disc(0, 77, 2.6, GOLD)
    for side in body.both_sides():
        side.band("M 9 52 Q 11 96 18 138", WHITE, 4, 5, 7)
        for x, y in (10.1, 70.0), (11.3, 84), (12.8, 98), (14.4, 112), (16.2, 126):
            _ermine(side.at(x, y))
    _sleeve(body, "M 14 52 Q 22 66 22 71 Q 20 76 13 78", wear.cloak, wear.cloak)
    people.fist(body.at(11, 78.5))
    _sleeve(body, "M -14 52 Q -17 66 -20 69 Q -23 70 -28 66", wear.cloak, wear.cloak)
    body.shape(mirrored("M 0 41 L 7 42 Q 18 45 19.5 57 Q 10 64 0 62"), WHITE)
    for side in body.both_sides():
        for x, y in (14.5, 53), (10.5, 47.5), (9.5, 57.5):
            _ermine(side.at(x, y))
    body.line("M -8 44 Q -7 60 0 65 Q 7 60 8 44", signs.AMBER, 1.3)
    body.disc(0, 66.5, 2.6, GOLD)
    head, grey = body.at(0, 33, 1.3), wear.hair if suit in "ob" else SILVER
    people.hair(head, grey, 7)
    people.face(head)
    people.beard(head, grey)
    people.crown(head, wear.cloak)
    _held(body.at(-30, 65), suit)


def _ground(pen: Pen, reach: float) -> None:
    pen.paint(arc(2, 140, reach, 4.4), (206, 220, 130))
    for x in 4 - reach, reach - 3:
        pen.at(x, 140).line("M -2 -3 L -.6 0 0 -4 .6 0 2.2 -2.6", GREEN)


def _ermine(pen: Pen) -> None:
    pen.paint("M 0 -1.6 Q 1.4 1 0 1.8 Q -1.4 1 0 -1.6", BLACK)


def _doublet(pen: Pen, wear: Livery) -> None:
    """From the shoulders, at the origin, to the belt."""
    pen.shape(mirrored("M 0 -1 L 11.5 1.5 Q 12 16 8.8 29 L 0 30"), wear.coat)
    pen.shape(mirrored("M 0 0 L 5.6 0 2 28 0 28"), wear.hose)
    for y in 10, 15, 20:
        pen.inked(BLACK, 0.2).disc(0, y, 0.9, WHITE)
    pen.band("M -9.4 27.5 Q 0 30 9.4 27.5", BROWN, 3.2)
    pen.shape(box(-2, 26.6, 2, 30.8, 0.6), GOLD)
    pen.shape(mirrored("M 0 -2 L 5 -2 8.4 1.6 3.6 6 0 3.4"), WHITE)


def _sleeve(pen: Pen, spine: str, colour: Colour, puff: Colour) -> None:
    pen.band(spine, colour, 8, 7.6, 6.6, 5)
    x, y = (float(word) for word in spine.split()[1:3])
    shoulder = pen.at(x * 1.1, y + 1.5, turn=-1.8 * x)
    shoulder.shape(arc(0, 0, 5.2, 6.6), puff)
    for slash in -2.4, 0, 2.4:
        shoulder.line(f"M {slash * 0.7} -4.4 Q {slash * 1.4} 0 {slash * 0.7} 4.4", GOLD, 0.6)


def _capped_head(pen: Pen, wear: Livery) -> None:
    people.hair(pen, wear.hair, 5)
    people.face(pen)
    people.fringe(pen, wear.hair)
    pen.band("M 2 -7 C 5 -16 13 -14 14 -6", WHITE, 1, 3.6, 3.4, 0.4)
    pen.line("M 2 -7 C 5 -16 13 -14 14 -6", weight=0.2)
    pen.shape("M -5.6 -4.6 C -12 -7 -5 -11.6 1 -11 C 8 -11 10 -6 5.6 -4.4", wear.cloak)
    pen.band("M -5.9 -4.3 Q 0 -6.2 5.9 -4.1", GOLD, 1.7)


def _held(hand: Pen, suit: str) -> None:
    """The suit's sign, and the hand at the origin that holds it up."""
    if suit == "o":
        signs.coin(hand.at(-1, -14, 1.25))
    elif suit == "c":
        signs.cup(hand.at(-1, -16, 0.95))
    elif suit == "e":
        signs.sword(hand.at(0, 0, turn=3).at(0, -18.5), 52)
    else:
        signs.club(hand.at(0, 0, turn=3).at(0, -17), 50, signs.LEAF)
    people.fist(hand.at(0, 0, 1.15))


def _horse(pen: Pen, wear: Livery) -> None:
    coat, far, mane = wear.horse, mix(wear.horse, BLACK, 0.2), mix(wear.horse, BLACK, 0.62)
    pen.band("M -29 85 C -42 82 -36 104 -39 121", mane, 3, 6, 7, 5, 0.6)
    legs = (
        ("M -17 98 Q -13 110 -18 119 Q -18 126 -14 136", far, (-13.6, 136, -12)),
        ("M 17 96 Q 29 102 33 108 Q 33 112 28 121", far, (27.8, 121, 28)),
        ("M -23 94 Q -22 108 -29 118 Q -30 126 -28.5 137", coat, (-28.4, 137, -4)),
        ("M 14 96 Q 16 112 16 120 Q 15.4 128 16.4 137", coat, (16.5, 137, -4)),
    )
    for number, (spine, colour, (x, y, turn)) in enumerate(legs):
        pen.band(spine, colour, 15 - 3 * (number % 2), 9, 5, 3.5, 4)
        pen.at(x, y, turn=turn).shape("M -2.3 -.4 L 2.1 -.4 3.8 3.8 -2.6 3.8", mane)
    pen.band("M 28 50 C 15 48 12 64 5 77", mane, 4, 8, 7, 3)
    pen.shape(
        "M -31 95 C -35 82 -25 77 -15 80 Q -3 83 6 77 C 13 68 14 52 27 51 L 29.5 44.5 31.6 52"
        " C 36 56 38 66 41 73 Q 41.6 79 36 79 Q 33 78 32 73.6 Q 27 72 26.4 67"
        " C 24 76 28 86 24 96 Q 21 104 13 105 Q -2 110 -16 104 Q -28 106 -31 95",
        coat,
    )
    pen.shape("M 27 50 Q 34 50 34.6 58 Q 30 55.6 27 50", mane)
    pen.dot(32.6, 60.6, 1, BLACK)
    pen.dot(39, 74, 0.65, BLACK)
    pen.line("M 26.4 67 Q 25.6 64 26.6 62", weight=0.25)
    pen.line("M 26 53 Q 28 66 34.4 75", RED, 0.9)
    pen.line("M 32.4 73.6 L 38.8 69", RED, 0.9)
    pen.band("M 5 82 Q 15 92 25.6 89", RED, 3.2)
    for across, down in (11.0, 86.7), (16.5, 89.2), (22, 89.5):
        pen.dot(across, down, 0.9, GOLD)
    pen.shape("M -22 78.6 Q -8 82 7 76.6 L 8 101 Q -8 106 -23 100", GOLD)
    pen.shape("M -19.6 79 Q -8 82 4.6 77.6 L 5.6 99 Q -8 103 -20.4 98", mix(wear.cloak, BLACK, 0.2))
    pen.at(-13, 93).paint(star(8, 4, 1.8), GOLD)

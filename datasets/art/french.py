"""The French deck of 52, with English indices and two-headed courts."""

from __future__ import annotations

from PIL import Image

from handscan.datasets.art import people
from handscan.datasets.art.paths import Point, box, mirrored, rosette, star
from handscan.datasets.art.pen import BLACK, WHITE, Colour, Pen
from handscan.datasets.art.people import BLUE, BROWN, GOLD, GREEN, RED, SILVER
from handscan.datasets.art.pips import pip_shapes
from handscan.datasets.art.spanish_signs import sprig, sword
from handscan.scoring.cards import FRENCH_LETTERS, Card

HEIGHT = 140
NAVY = (36, 52, 104)
INKS = {"s": BLACK, "h": (206, 24, 36), "d": (206, 24, 36), "c": BLACK}
# A court's robe, its facings, and hair.
ROBES = {
    "s": (NAVY, RED, (70, 50, 44)),
    "h": (RED, BLUE, (226, 170, 60)),
    "d": ((230, 126, 34), RED, (170, 82, 36)),
    "c": (GREEN, NAVY, BROWN),
}

_CORNERS: list[Point] = [(-18, -44), (18, -44), (-18, 44), (18, 44)]
_SIX: list[Point] = [*_CORNERS, (-18, 0), (18, 0)]
_EIGHT: list[Point] = [*_CORNERS, (-18, -15), (18, -15), (-18, 15), (18, 15)]
_PLACES: dict[int, list[Point]] = {
    2: [(0, -44), (0, 44)],
    3: [(0, -44), (0, 0), (0, 44)],
    4: _CORNERS,
    5: [*_CORNERS, (0, 0)],
    6: _SIX,
    7: [*_SIX, (0, -22)],
    8: [*_SIX, (0, -22), (0, 22)],
    9: [*_EIGHT, (0, 0)],
    10: [*_EIGHT, (0, -29.5), (0, 29.5)],
}


def draw_french(card: Card) -> Image.Image:
    """The face of a French card other than the joker."""
    pen = Pen.blank(HEIGHT)
    middle, ink = pen.at(50, HEIGHT / 2), INKS[card.suit]
    if card.rank == 1:
        _pip(middle.at(0, 0, 52 if card.suit == "s" else 38), card.suit, ink)
        if card.suit == "s":
            middle.at(0, -2).paint(star(8, 9, 3.6), WHITE)
    elif card.rank <= 10:
        for x, y in _PLACES[card.rank]:
            _pip(middle.at(x, y, 21 if card.rank < 9 else 19, 180 if y > 0 else 0), card.suit, ink)
    else:
        for half in middle.both_ends():
            _court(half, card)
        middle.band("M -32 0 L 32 0", GOLD, 4.4)
        for x in range(-28, 29, 7):
            middle.at(x, 0).paint(star(2, 1.5, 2), ROBES[card.suit][1])
        middle.inked(NAVY, 0.6).shape(box(-32, -57, 32, 57), None)
    for end in pen.both_ends():
        index = FRENCH_LETTERS.get(card.rank, str(card.rank))
        end.at(9.8, 12.5).text(index, 12.5, ink, widest=12.5, bold=0.035)
        _pip(end.at(9.8, 27, 11), card.suit, ink)
    return pen.finish()


def _pip(pen: Pen, suit: str, colour: Colour) -> None:
    for shape in pip_shapes(suit):
        pen.paint(shape, colour)


def _court(pen: Pen, card: Card) -> None:
    """The upper half of a jack, queen or king, whose waist is at the origin."""
    robe, facing, hair = ROBES[card.suit]
    letter = FRENCH_LETTERS[card.rank]
    head = pen.at(1, -34, 1.5, flip=card.suit in "sd")
    if letter == "Q":
        head.shape(mirrored("M 0 -8 C 9 -8 8 4 12 13 L 0 13"), facing)
    people.hair(head, SILVER if letter == "K" else hair, 9 if letter == "Q" else 5.5)
    body = pen.at(1, 0)
    body.shape(mirrored("M 0 -23 L 9 -23 C 22 -20 28 -15 30 0 L 0 0"), robe)
    body.shape(mirrored("M 0 -22 L 11 -22 6 0 0 0"), facing)
    for side in body.both_sides():
        side.band("M 11.5 -22 L 7 0", WHITE if letter == "K" else GOLD, 4.6)
        for step in range(4):
            side.dot(10.9 - step, -19 + 4.8 * step, 0.8, BLACK)
        side.line("M 20 -17.6 Q 17 -9 18.5 0", GOLD, 1)
        for x, y in (23, -10), (24.5, -5), (14.5, -6):
            side.at(x, y).paint(star(4, 2, 0.7), WHITE)
    body.at(0, -9).shape(rosette(8, 3.6, 0.9), GOLD)
    body.shape(mirrored("M 0 -25 L 6 -25 10 -21.5 Q 6 -15 0 -15.5"), WHITE)
    people.face(head)
    tool = pen.at(22.5, -13)
    if letter == "K":
        people.beard(head, SILVER)
        people.crown(head, facing)
        sword(tool.at(0, -15.6, 0.8), 54)
    elif letter == "Q":
        people.fringe(head, hair)
        people.crown(head.at(0, -2.2, 0.78), robe)
        tool.band("M 0 5 L 0 -20", GREEN, 1)
        sprig(tool.at(0, -3, 0.85))
        tool.at(0, -22).shape(rosette(6, 5.4, 2), RED)
        tool.disc(0, -22, 1.7, GOLD)
    else:
        people.fringe(head, hair)
        head.band("M 1 -9 Q 4 -15.6 10 -12", WHITE, 1, 3, 0.4)
        head.shape(mirrored("M 0 -10.4 L 7.6 -10 5.6 -4.2 0 -4.8"), robe)
        head.band("M -5.8 -4.4 Q 0 -5.6 5.8 -4.4", GOLD, 1.8)
        tool.band("M 0 11 L 0 -32", BROWN, 1.5)
        tool.shape(mirrored("M 0 -42 Q 1 -36 3.6 -32 L 0 -28"), SILVER)
        tool.shape("M .7 -27 Q 4 -27 6 -30 Q 8 -24 6 -18 Q 4 -22 .7 -22", SILVER)
    people.fist(tool.at(0, 0, 1.25))
    _pip(pen.at(-22, -46, 15), card.suit, INKS[card.suit])

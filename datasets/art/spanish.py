"""The Spanish deck of 48, in the Castilian manner."""

from __future__ import annotations

from itertools import pairwise

from PIL import Image

from handscan.datasets.art import spanish_courts as courts
from handscan.datasets.art import spanish_signs as signs
from handscan.datasets.art.paths import Point, rosette
from handscan.datasets.art.pen import BLACK, Pen
from handscan.datasets.art.people import BLUE, GOLD, RED, crown
from handscan.scoring.cards import SUITS, Card, Family

HEIGHT = 155
PAPER = (254, 252, 246)
MARGIN = 6
PINTA_GAP = 8


def _rows(*rows: tuple[float, int]) -> list[Point]:
    """Places from the card's middle, for rows given as (y, how many)."""
    across = {1: [0], 2: [-21, 21], 3: [-27, 0, 27]}
    return [(x, y) for y, count in rows for x in across[count]]


# Coins and cups: the scale of a cup, and the places.
_ROUND: dict[int, tuple[float, list[Point]]] = {
    2: (1.7, _rows((-33, 1), (33, 1))),
    3: (1.28, [(-19, -43), (0, 0), (19, 43)]),
    4: (1.4, _rows((-35, 2), (35, 2))),
    5: (1.25, _rows((-39, 2), (0, 1), (39, 2))),
    6: (1.2, _rows((-41, 2), (0, 2), (41, 2))),
    7: (1.0, _rows((-45, 2), (-20, 1), (7, 2), (44, 2))),
    8: (0.92, _rows((-48, 2), (-16, 2), (16, 2), (48, 2))),
    9: (0.88, _rows((-48, 2), (-17, 2), (0, 1), (17, 2), (48, 2))),
}


def draw_spanish(card: Card) -> Image.Image:
    """The face of a Spanish card other than the joker."""
    pen = Pen.blank(HEIGHT, PAPER)
    middle = pen.at(50, HEIGHT / 2)
    if card.rank >= 10:
        figure = (courts.sota, courts.caballo, courts.rey)[card.rank - 10]
        figure(pen.at(50, 1.5, 0.94), card.suit)
    elif card.rank == 1:
        _ace(middle, card.suit)
    elif card.suit in "oc":
        scale, places = _ROUND[card.rank]
        for x, y in places:
            if card.suit == "o":
                signs.coin(middle.at(x, y, scale * 1.28))
            else:
                signs.cup(middle.at(x, y, scale))
    else:
        _long_signs(middle, card)
    for end in pen.both_ends():
        _frame(end, breaks=SUITS[Family.SPANISH].index(card.suit))
        x = 14.5 if card.rank >= 10 else 12
        end.at(x, 13).text(str(card.rank), 8.4, BLACK, widest=11.5)
    return pen.finish()


def _frame(pen: Pen, breaks: int) -> None:
    """One end's half of the frame, with the breaks that tell the suit (la pinta)."""
    weight, left, right = 0.8, MARGIN, 100 - MARGIN
    pen.line([(left, MARGIN - weight / 2), (left, HEIGHT - MARGIN + weight / 2)], BLACK, weight)
    cuts = [left + (right - left + PINTA_GAP) * i / (breaks + 1) for i in range(breaks + 2)]
    for start, end in pairwise(cuts):
        pen.line([(start, MARGIN), (end - PINTA_GAP, MARGIN)], BLACK, weight)


def _long_places(rank: int) -> list[tuple[float, float, float, float, float]]:
    """Swords and clubs, as (x, y, turn, scale, length); turn 0 is for the card's upper half."""
    if rank == 2:
        return [(-17, 0, 0, 1.5, 78), (17, 0, 180, 1.5, 78)]
    if rank == 3:
        return [(0, 0, 180, 1.3, 96), (0, 0, -24, 1.3, 96), (0, 0, 24, 1.3, 96)]
    half: list[tuple[float, float, float, float, float]]
    if rank <= 5:
        half = [(side * 18, -35, side * 20, 1.2, 46) for side in (-1, 1)]
    elif rank <= 7:
        half = [(x, -34, 0, 1.1, 52 if rank == 6 else 46) for x in (-24, 0, 24)]
    else:
        half = [(x, -33, 0, 0.95, 54 if rank == 8 else 50) for x in (-28.5, -9.5, 9.5, 28.5)]
    places = half + [(-x, -y, turn + 180, scale, length) for x, y, turn, scale, length in half]
    return [*places, (0, 0, -90, 1.1, 54)] if rank % 2 else places


def _long_signs(pen: Pen, card: Card) -> None:
    for number, (x, y, turn, scale, length) in enumerate(_long_places(card.rank)):
        place = pen.at(x, y, scale, turn)
        if card.suit == "e":
            signs.sword(place.at(0, 0, turn=180 if card.rank > 3 else 0), length)
        else:
            odd_one = card.rank % 2 and number == card.rank - 1
            signs.club(place, length, GOLD if odd_one else (signs.LEAF, RED)[number % 2])
    if card.rank == 3:
        signs.bow(pen, RED if card.suit == "e" else BLUE)


def _ace(pen: Pen, suit: str) -> None:
    if suit == "o":
        for side in pen.both_sides():
            for x, y, turn in (6.0, 44, 100), (17, 41, 75), (26, 33, 50):
                signs.sprig(side.at(x, y, 1.05, turn))
        signs.bow(pen.at(0, 42, 0.85), RED)
        pen.at(0, 2).shape(rosette(24, 33, 2.4), RED)
        signs.coin(pen.at(0, 2, 2.85))
        crown(pen.at(0, -25, 2.4), RED)
    elif suit == "c":
        for side in pen.at(0, 10, 2.7).both_sides():
            side.band("M 8 -8 C 15 -14 16 -1 6 .6", GOLD, 1.2, 1.7, 1)
        signs.cup(pen.at(0, 10, 2.7), lid=True)
    elif suit == "e":
        for side in pen.both_sides():
            signs.sprig(side.at(4, -12, 1.7, 48))
        signs.sword(pen.at(0, 0, 2.3), 56)
        signs.bow(pen.at(0, 4, 1.2), RED)
    else:
        cudgel = pen.at(0, 0, 2.1, 10)
        for x, y, turn in (3, -4, 55), (-2.5, 6, -55), (1.5, 16, 65), (-4.5, -13, -45):
            signs.sprig(cudgel.at(x, y, 0.8, turn))
        signs.club(cudgel, 60, signs.LEAF)
        for y, reach in (-9, 4.8), (1, 3.5), (11, 2.6):
            cudgel.band([(-reach, y + 1.2), (reach, y - 1.2)], RED, 2.2)

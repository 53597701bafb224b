"""Things that look like playing cards and are not: notes, books, tiles and other games' cards."""

from collections.abc import Callable
from pathlib import Path
from string import ascii_letters, ascii_uppercase

import cv2
import numpy as np

from handscan.synth.arrays import Array, Rng, Size
from training.designs import ink

Picture = Callable[[Size], Array]
"""Gives a part of some photo, in the size asked for."""
Maker = Callable[[Rng, Path, Picture], Array]

_BRIGHT = np.array([(30, 35, 225), (20, 200, 250), (50, 150, 30), (210, 100, 10), (25, 25, 25)])
_WHITE = np.full(3, 250)


def star(rng: Rng, side: int) -> Array:
    """The mask of a star, cog or flower: a sign that no French or Spanish suit has."""
    points, depth = int(rng.choice([5, 5, 5, 6, 8])), rng.uniform(0.35, 0.6)
    angles = np.arange(2 * points) * np.pi / points
    radii = np.where(np.arange(2 * points) % 2, depth, 1) * side / 2
    tips = side / 2 + np.column_stack([np.sin(angles), -np.cos(angles)]) * radii[:, None]
    mask = np.zeros((side, side), np.uint8)
    return cv2.fillPoly(mask, [tips.astype(np.int32)], 255, cv2.LINE_AA)


def _blank(width: int, height: int, colour: Array) -> Array:
    return np.full((height, width, 3), np.clip(colour, 0, 255), np.uint8)


def _bright(rng: Rng) -> Array:
    return np.asarray(np.clip(_BRIGHT[rng.integers(len(_BRIGHT))] + rng.normal(0, 20, 3), 0, 255))


def _centred(image: Array, mask: Array, colour: Array, x: float, y: float) -> None:
    ink.stamp(image, mask, colour, x - mask.shape[1] / 2, y - len(mask) / 2)


def _note(rng: Rng, font: Path, picture: Picture) -> Array:
    """A note, a packet or a window on a screen."""
    image = _blank(240, int(rng.integers(240, 400)), np.full(3, rng.uniform(215, 255)))
    for _ in range(rng.integers(5)):
        size = rng.integers(12, image.shape[1::-1])
        x, y = rng.integers(np.array(image.shape[1::-1]) + 1 - size)
        image[y : y + size[1], x : x + size[0]] = picture(tuple(size.tolist()))
    for _ in range(rng.choice([0, 2, 8])):
        text = str(rng.choice(list("123456789AJQK")))
        mask = ink.index_mask(rng, font, text, rng.uniform(10, 40), 60)
        ink.overprint(image, ink.inked(mask, ink.black(rng)), *rng.uniform(0, 220, 2))
    if rng.random() < 0.3:
        image = np.maximum(255 - image, rng.integers(0, 220, 3, np.uint8))
    return image


def _book(rng: Rng, font: Path, picture: Picture) -> Array:
    pale = rng.random() < 0.65
    image = _blank(240, 360, _WHITE - rng.uniform(0, 30, 3) if pale else rng.uniform(0, 255, 3))
    width, height, y = (int(rng.integers(*span)) for span in ((70, 240), (50, 180), (90, 180)))
    art = picture((width, height))
    if rng.random() < 0.45:
        art = emblem(rng, width, height, image[0, 0])
    elif rng.random() < 0.5:
        art[ink.resized(star(rng, 64), width, height) < 128] = image[0, 0]
    image[y : y + height, 120 - width // 2 :][:, :width] = art
    lines = np.arange(rng.integers(1, 4)) * 38 + rng.uniform(12, 35)
    for top in (*lines, *rng.uniform(280, 340, rng.integers(3))):
        word = "".join(rng.choice(list(ascii_letters), rng.integers(4, 12)))
        mask = ink.resized(ink.glyph.__wrapped__(font, word), *rng.uniform((90, 9), (220, 34)))
        _centred(image, mask, _bright(rng), 120, top + 10)
    return image


def emblem(rng: Rng, width: int, height: int, ground: Array) -> Array:
    """Strokes and dots in a few bright inks, as gaudy as a jester."""
    art, inks = _blank(width, height, ground), [_bright(rng) for _ in range(rng.integers(2, 5))]
    thick, turn = int(rng.integers(3, 12)), rng.choice([0, np.pi / 4, rng.uniform(0, np.pi)])
    for _ in range(rng.integers(8, 50)):
        start = rng.normal(0.5, 0.2, 2) * (width, height)
        angle = turn + np.pi / 2 * rng.integers(4)
        end = start + rng.uniform(0, 60) * np.array([np.cos(angle), np.sin(angle)])
        colour = inks[rng.integers(len(inks))].tolist()
        cv2.line(art, start.astype(int).tolist(), end.astype(int).tolist(), colour, thick, 16)
    return art


def _domino(rng: Rng, font: Path, picture: Picture) -> Array:
    ground, dots = (_WHITE, ink.black(rng))[:: 1 if rng.random() < 0.8 else -1]
    image = _blank(160, int(rng.integers(270, 330)), ground)
    half, radius = len(image) // 2, int(rng.integers(8, 17))
    cv2.line(image, (15, half), (145, half), dots.tolist(), int(rng.integers(2, 7)))
    for middle in (half // 2, half + half // 2):
        count = int(rng.integers(7))
        pairs = [(1, 1), (1, -1), (1, 0)][: count // 2]
        spots = [(0, 0)] * (count % 2) + pairs + [(-x, -y) for x, y in pairs]
        colour = dots if rng.random() < 0.75 else _bright(rng)
        for x, y in spots:
            cv2.circle(image, (80 + 45 * x, middle + 42 * y), radius, colour.tolist(), -1, 16)
    return image


def _tile(rng: Rng, font: Path, picture: Picture) -> Array:
    ground, colour = (_WHITE, _bright(rng))[:: rng.choice([1, -1])]
    image = _blank(200, int(rng.choice([200, 200, 270])), ground)
    letter = str(rng.choice(list(ascii_uppercase + "123456789abdeg")))
    mask = ink.index_mask(rng, font, letter, rng.uniform(80, 150), 160)
    _centred(image, mask, colour, 100, len(image) / 2)
    return image


def _shedding_card(rng: Rng, font: Path, picture: Picture) -> Array:
    """A numeral in an oval, on a bright ground with a white border."""
    image, colour, rim = _blank(240, 370, _WHITE), _bright(rng), int(rng.integers(10, 20))
    image[rim:-rim, rim:-rim] = colour
    filled = rng.random() < 0.5
    cv2.ellipse(image, (120, 185), (82, 150), 28, 0, 360, _WHITE.tolist(), -1 if filled else 8, 16)
    text = str(rng.integers(10))
    _centred(
        image, ink.index_mask(rng, font, text, 125, 110), colour if filled else _WHITE, 120, 185
    )
    small = ink.index_mask(rng, font, text, rng.uniform(30, 50), 45)
    for _ in range(2):
        ink.stamp(image, small, _WHITE, rim + 10, rim + 10)
        image = cv2.flip(image, -1)
    return image


def _trump(rng: Rng, font: Path, picture: Picture) -> Array:
    """A tarot's trump, or a card of a board game: a framed picture under a numbered band."""
    image, band = _blank(220, 400, _WHITE), int(rng.integers(55, 85))
    scene = cv2.convertScaleAbs(picture((188, 200 - band)), alpha=1.2, beta=20)
    number = ink.index_mask(rng, font, str(rng.integers(1, 22)), band * 0.5, 55)
    both = rng.random() < 0.6
    for _ in range(2):
        image[band:200, 16:204] = scene
        cv2.rectangle(image, (15, 15), (204, band), (30, 30, 30), 2)
        for x in (24, 196 - number.shape[1])[: 1 + both]:
            ink.stamp(image, number, ink.black(rng), x, 23)
        image = cv2.flip(image, -1)
    return image


def _other_suit(rng: Rng, font: Path, picture: Picture) -> Array:
    """Laid out like a French card, in a suit of stars."""
    image, colour, count = _blank(240, 350, _WHITE), _bright(rng), int(rng.integers(2, 10))
    sign = star(rng, 64)
    pip = ink.resized(sign, *[rng.uniform(42, 62)] * 2)
    for place in range(count):
        x = 120 if count < 4 or (count % 2 and place == count - 1) else 82 + 76 * (place % 2)
        row, rows = (place, count) if count < 4 else (place // 2, (count + 1) // 2)
        _centred(image, pip, colour, x, 75 + 200 * row / (rows - 1))
    number = ink.index_mask(rng, font, str(count), rng.uniform(24, 40), 34)
    small, columns = ink.resized(sign, 30, 30), (26, 214)[: rng.integers(1, 3)]
    for _ in range(2):
        for x in columns:
            _centred(image, number, colour, x, 32)
            _centred(image, small, colour, x, 72)
        image = cv2.flip(image, -1)
    return image


def _puzzle(rng: Rng, font: Path, picture: Picture) -> Array:
    image, colour = _blank(380, 380, _WHITE - rng.uniform(0, 40)), _bright(rng)
    for line, at in enumerate(range(10, 371, 40)):
        for view in (image, image.transpose(1, 0, 2)):
            view[at : at + (1 if line % 3 else 3), 10:371] = 40
    for x, y in rng.integers(9, size=(25, 2)) * 40 + 30:
        _centred(
            image, ink.resized(ink.glyph(font, str(rng.integers(1, 10))), 14, 22), colour, x, y
        )
    return image


def _mahjong_tile(rng: Rng, font: Path, picture: Picture) -> Array:
    """Rings or bamboo sticks in rows, or brush strokes."""
    image, inks = _blank(200, 270, _WHITE - rng.uniform(0, 25, 3)), _BRIGHT[[0, 2, 3, 4]].tolist()
    columns, rows, luck = int(rng.integers(1, 4)), int(rng.integers(1, 4)), rng.random()
    for x in (np.arange(1, 2 * columns, 2) * 85 // columns + 15).tolist():
        for y in (np.arange(1, 2 * rows, 2) * 115 // rows + 20).tolist():
            colour, reach = inks[rng.integers(4)], 75 // max(rows, columns)
            if luck < 0.35:
                cv2.circle(image, (x, y), reach, colour, 7, cv2.LINE_AA)
                cv2.circle(image, (x, y), reach // 2, colour, -1, cv2.LINE_AA)
            elif luck < 0.65:
                cv2.line(image, (x, y - reach), (x, y + reach), inks[1], 14, cv2.LINE_AA)
            else:
                strokes = (rng.normal((x, y), reach / 2, (5, 2, 2))).astype(np.int32)
                cv2.polylines(image, list(strokes), False, colour, 7, cv2.LINE_AA)
    return image


def _rummy_tile(rng: Rng, font: Path, picture: Picture) -> Array:
    image = _blank(190, 275, _WHITE - rng.uniform(0, 1) * np.array([70, 25, 5]))
    number = ink.index_mask(rng, font, str(rng.integers(1, 14)), rng.uniform(75, 110), 140)
    _centred(image, number, colour := _bright(rng), 95, 90)
    cv2.circle(image, (95, 205), int(rng.integers(8, 26)), colour.tolist(), 3, cv2.LINE_AA)
    return image


def _shapes_card(rng: Rng, font: Path, picture: Picture) -> Array:
    """One to three ovals or lozenges across a white card, with nothing in its corners."""
    image, colour, count = _blank(240, 370, _WHITE), _bright(rng).tolist(), int(rng.integers(1, 4))
    step, line = int(rng.choice([90, 10])), int(rng.choice([0, 5]))
    for place in range(count):
        centre = (120, round(185 + 105 * (place - (count - 1) / 2)))
        shape = np.array(cv2.ellipse2Poly(centre, (88, 40), 0, 0, 360, step), np.int32)
        cv2.drawContours(image, [shape], 0, colour, line or -1, cv2.LINE_AA)
    return image


def _trading_card(rng: Rng, font: Path, picture: Picture) -> Array:
    """A picture over lines of text, in a coloured border."""
    image = _blank(250, 350, _bright(rng))
    image[12:-12, 12:-12] = rng.uniform(130, 250, 3)
    image[48:180, 22:-22] = picture((206, 132))
    for top in (18, *range(196, 320, int(rng.integers(16, 40)))):
        text = "".join(rng.choice(list(ascii_letters + "0123456789  "), 18)) + "0"
        line = ink.resized(ink.glyph.__wrapped__(font, text), rng.uniform(120, 200), 13)
        ink.stamp(image, line, ink.black(rng), 24, top)
    return image


MAKERS: tuple[Maker, ...] = (
    _note, _note, _book, _book, _book, _domino, _tile, _shedding_card, _trump, _other_suit, _puzzle,
    _mahjong_tile, _rummy_tile, _shapes_card, _trading_card,
)  # fmt: skip

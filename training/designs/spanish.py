"""New Spanish cards: art cut from real designs, in a fresh frame with its pinta and numeral."""

from collections import defaultdict
from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np

from handscan.scoring.cards import Card
from handscan.synth.arrays import Array, Rng, smooth_noise
from handscan.synth.faces import NO_INDEX, TWO_INDICES, Face
from training.designs import ink
from training.designs.sources import FACE_WIDTH, Design

_BREAKS = {"o": 0, "c": 1, "e": 2, "b": 3}
_NO_ART = {"pixel-coarse", "drawn-aras", "drawn-cartoon"}
_ROWS = {
    1: [[1]], 2: [[1, 1], [2]], 3: [[1, 1, 1], [2, 1], [3]], 4: [[2, 2]], 5: [[2, 1, 2]],
    6: [[2, 2, 2], [3, 3]], 7: [[2, 1, 2, 2], [3, 1, 3], [2, 3, 2]],
    8: [[2, 2, 2, 2], [3, 2, 3], [4, 4]], 9: [[2, 2, 1, 2, 2], [3, 3, 3], [4, 1, 4]],
}  # fmt: skip


class SpanishPress:
    """Prints cards of decks that do not exist."""

    def __init__(self, designs: list[Design]) -> None:
        self._art: dict[Card, list[Array]] = defaultdict(list)
        self._pips: dict[str, list[Array]] = defaultdict(list)
        for design in designs:
            for card, face in design.faces.items():
                if design.name in _NO_ART or card.is_joker:
                    continue
                art = cut_art(face)
                self._art[card] += [art] * (1 if design.name.startswith(("pixel", "drawn")) else 2)
                if 2 <= card.rank <= 7:
                    self._pips[card.suit] += _cut_pips(art, card.rank)

    def art(self, rng: Rng, card: Card) -> Array:
        """The picture inside the frame."""
        arranged = 0.75 if card.rank > 7 else 0.12 if card.rank == 1 else 0.35
        if card.rank < 10 and self._pips[card.suit] and rng.random() < arranged:
            art = self._arranged_pips(rng, card)
        else:
            art = self._art[card][rng.integers(len(self._art[card]))]
        if rng.random() < 0.4:
            art = cv2.flip(art, 1)
        if rng.random() < 0.08:
            art = np.ascontiguousarray(art[..., rng.permutation(3)])
        return ink.recoloured(rng, art, rng.choice([5, 14]))

    def card(
        self,
        rng: Rng,
        font: Path,
        card: Card,
        figure: Array | None = None,
        hard: bool = False,
        pinta: bool = True,
    ) -> Face:
        """``card`` with its own art, that of another rank, or else ``figure``.

        A ``hard`` one has a faint frame with oddly placed breaks, often beside grass or a tint.
        Without a ``pinta`` the frame is unbroken whatever the suit, as in Italian decks.
        """
        width, height = FACE_WIDTH, round(FACE_WIDTH * 1.54)
        face: Array = np.full((height, width, 3), 255, np.uint8)
        margin = width * rng.uniform(0.028, 0.09) * np.array([1, rng.uniform(0.9, 1.35)])
        other = replace(card, rank=int(rng.integers(1, 13))) if rng.random() < 0.12 else card
        art = self.art(rng, other) if figure is None else figure
        room = (np.array([width, height]) - 2 * margin) * rng.uniform(0.86, 1.04, 2)
        ink.overprint(face, ink.resized(art, *room), *((width, height) - room) / 2)
        if other.rank > 9 and rng.random() < 0.3:
            _ground(rng, face, margin)
        elif hard and rng.random() < 0.6:
            _tufts(rng, face, margin)

        colour = ink.black(rng)
        if rng.random() < 0.96 or figure is not None:
            _frame(rng, face, margin, _BREAKS[card.suit] * pinta, colour, hard)
        honest = other == card and figure is None
        if rng.random() < 0.05 and figure is None:
            return Face(face, card, NO_INDEX, honest=honest)
        tall = width * rng.uniform(0.058, 0.125)
        numeral = ink.index_mask(rng, font, str(card.rank), tall, 0.17 * width)
        left, top = margin + width * rng.uniform(0.008, 0.04, 2)
        if rng.random() < 0.06:
            colour = np.array([(30, 30, 190), (130, 50, 20)][rng.integers(2)])
        underlined = card.rank in (6, 9) and rng.random() < 0.08
        x, y, (rows, columns) = round(left), round(top), numeral.shape
        cleared = rng.choice([1.0, 1.0, 0.35])
        for _ in range(2):
            behind = face[y - 1 : y + rows + 2, x - 1 : x + columns + 2]
            behind[:] = behind + (255 - behind) * cleared
            ink.overprint(face, ink.inked(numeral, colour), x, y)
            if underlined:
                face[y + rows + 3 : y + rows + 5, x : x + columns] = colour
            face = cv2.flip(face, -1)
        if rng.random() < (0.65 if hard else 0.28):
            _tint(rng, face, margin)
        box = (x / width, y / height, (x + columns) / width, (y + rows) / height)
        return Face(face, card, TWO_INDICES, box, honest=honest)

    def _arranged_pips(self, rng: Rng, card: Card) -> Array:
        width, height = 240, 380
        art = np.full((height, width, 3), 255, np.uint8)
        pips = self._pips[card.suit]
        first = int(rng.integers(len(pips)))
        rows = _ROWS[card.rank][rng.integers(len(_ROWS[card.rank]))]
        cell = np.array([width * 0.9 / max(*rows, 1.4), height * 0.88 / len(rows)])
        fill, fatness = rng.uniform(0.62, 0.98), rng.uniform(0.8, 1.4)
        inverted = card.suit in "eb" and rng.random() < 0.5
        for row, count in enumerate(rows):
            for column in range(count):
                pip = pips[min(first + column % 2 * (card.suit == "b"), len(pips) - 1)]
                if inverted != (card.suit in "eb" and row >= len(rows) / 2):
                    pip = cv2.flip(pip, 0)
                size = np.array(pip.shape[1::-1]) * (1 if card.suit == "o" else fatness, 1)
                size = size * fill * np.min(cell / size)
                centre = cell * (column - (count - 1) / 2, row - (len(rows) - 1) / 2)
                ink.overprint(
                    art, ink.resized(pip, *size), *(centre + ((width, height) - size) / 2)
                )
        return art


def _frame(rng: Rng, face: Array, margin: Array, breaks: int, colour: Array, hard: bool) -> None:
    height, width = face.shape[:2]
    x, y = np.round(margin).astype(int)
    thick = int(rng.choice([1, 1, 1, 2] if hard else [1, 1, 1, 2, 2, 2, 3, 3, 4]))
    line = np.ones(width - 2 * x, bool)
    gap = rng.uniform(0.045, (0.24, 0.24, 0.16, 0.12)[breaks] * (1.35 if hard else 1))
    pitch = rng.uniform(0.82, 1.3 if hard else 1.18) / (breaks + 1)
    for number in range(breaks):
        centre = 0.5 + pitch * (number - (breaks - 1) / 2)
        line[round((centre - gap / 2) * len(line)) : round((centre + gap / 2) * len(line))] = False
    colour = colour + (255 - colour) * 0.5 * rng.random() ** (1 if hard else 3)
    for view in (face, face[::-1, ::-1]):
        view[y : height - y, x : x + thick] = colour
        view[y : y + thick, x : width - x][:, line] = colour


def _tint(rng: Rng, face: Array, margin: Array) -> None:
    """A grey or cream field in the frame, whose edge runs on through the pinta's breaks."""
    x, y = np.round(margin).astype(int)
    shade = rng.uniform(0.74, 0.95) * (1 - rng.random() ** 3 * rng.uniform(0, (0.25, 0.08, 0.05)))
    face[y:-y, x:-x] = cv2.multiply(face[y:-y, x:-x], np.append(shade, 0))


def _ground(rng: Rng, face: Array, margin: Array) -> None:
    """Grass or earth under a figure, down to the frame."""
    x, y = np.round(margin).astype(int)
    size = (face.shape[1] - 2 * x, int(rng.integers(25, 70)))
    depth = np.linspace(-0.3, 1.2, size[1])[:, None]
    cover = depth + 0.25 * smooth_noise(rng, size, (6, 3)) + 0.2 * smooth_noise(rng, size, (70, 14))
    colour = rng.uniform((40, 130, 70), (140, 215, 220))
    art = ink.inked((np.clip(cover, 0, 1) * 255).astype(np.uint8), colour)
    ink.overprint(face, art, x, len(face) - y - size[1])


def _tufts(rng: Rng, face: Array, margin: Array) -> None:
    """Ragged ground in several inks, at both ends, close to the frame or across it."""
    x, y = np.round(margin).astype(int)
    size = (face.shape[1] - 2 * x, int(rng.integers(25, 60)))
    band = 1.1 - 2 * np.abs(np.linspace(-1, 1, size[1]))[:, None] ** 2
    for view in (face, face[::-1]):
        top = y + rng.integers(-6, 8)
        for _ in range(rng.integers(1, 4)):
            grain = smooth_noise(rng, size, (7, 3)) + smooth_noise(rng, size, (90, 22))
            cover = (np.clip(band + 0.5 * grain, 0, 1) * 255).astype(np.uint8)
            art = ink.inked(cover, rng.uniform((20, 110, 30), (200, 230, 245)))
            ink.overprint(view, art, x, top)


def cut_art(face: Array) -> Array:
    """The inside of the frame, less the frame and the numerals, which are grey near the rim."""
    rows, columns = face.shape[:2]
    coloured = (np.ptp(cv2.blur(face, (3, 3)), axis=2) > 48).astype(np.uint8)
    coloured = cv2.morphologyEx(coloured, cv2.MORPH_OPEN, np.ones((3, 3)))
    keep = cv2.dilate(cv2.morphologyEx(coloured, cv2.MORPH_CLOSE, np.ones((9, 9))), np.ones((7, 7)))
    keep[int(0.19 * rows) : int(0.81 * rows), int(0.14 * columns) : int(0.86 * columns)] = 1
    keep[int(0.1 * rows) : int(0.9 * rows), int(0.3 * columns) : int(0.7 * columns)] = 1
    paper = cv2.blur(cv2.dilate(face, np.ones((61, 61))), (41, 41))
    art = cv2.divide(face, np.maximum(paper, 170), scale=275)
    art[keep == 0] = 255
    x, y = round(0.075 * columns), round(0.055 * rows)
    return art[y:-y, x:-x].copy()


def _cut_pips(art: Array, rank: int) -> list[Array]:
    """Two upright pips of a number card whose pips stand apart; none otherwise."""
    drawn = cv2.morphologyEx((art.min(2) < 190).astype(np.uint8), cv2.MORPH_CLOSE, np.ones((3, 3)))
    _, parts, stats, _ = cv2.connectedComponentsWithStats(drawn)
    large = [number for number in range(1, len(stats)) if stats[number, 4] > 700]
    if len(large) != rank:
        return []
    pips = []
    for number in large[:2]:
        x, y, columns, rows = stats[number, :4]
        pip = art[y : y + rows, x : x + columns].copy()
        others = ~np.isin(parts[y : y + rows, x : x + columns], (0, number))
        pip[others] = 255
        if columns < 1.25 * rows:
            pips.append(pip)
    return pips

"""New French cards: pips and courts of real designs under fresh indices."""

import random
from collections import defaultdict
from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np

from handscan.datasets.art.pips import french_pip
from handscan.scoring.cards import Card
from handscan.synth.arrays import Array, Rng
from handscan.synth.faces import FOUR_INDICES, TWO_INDICES, Face
from training.designs import ink
from training.designs.sources import FACE_WIDTH, Design

_LETTERS = ["AJQK"] * 5 + ["1VDR"] * 3 + ["AVDR", "ABDK"] + ["ТВДК"] * 4
"""Few fonts have the Cyrillic ones; the others print the first in their place."""
_INKS = np.array(
    [(190, 70, 20), (220, 130, 30), (40, 130, 20), (20, 130, 240), (35, 35, 215), (30, 30, 30)]
)
"""Blue, sky, green, orange, red and black: in four-colour decks any suit may have any of them."""
_SIDES: dict[int, list[float]] = {
    4: [0, 1],
    5: [0, 1],
    6: [0, 0.5, 1],
    7: [0, 0.5, 1],
    8: [0, 0.5, 1],
    9: [0, 1 / 3, 2 / 3, 1],
    10: [0, 1 / 3, 2 / 3, 1],
}
_MIDDLE: dict[int, list[float]] = {
    1: [0.5],
    2: [0, 1],
    3: [0, 0.5, 1],
    5: [0.5],
    7: [0.25],
    8: [0.25, 0.75],
    9: [0.5],
    10: [1 / 6, 5 / 6],
}


class FrenchPress:
    """Prints cards of decks that do not exist."""

    def __init__(self, designs: list[Design]) -> None:
        self._courts: dict[Card, list[Array]] = defaultdict(list)
        self._pips: dict[str, list[Array]] = defaultdict(list)
        for design in designs:
            for card, face in design.faces.items():
                rows, columns = face.shape[:2]
                if card.rank > 10 and design.name != "jumbo":
                    x, y = round(0.19 * columns), round(0.08 * rows)
                    self._courts[card].append(face[y:-y, x:-x])
                elif card.rank == 3:
                    self._pips[card.suit] += _middle_pip(face)

    def card(self, rng: Rng, font: Path, card: Card) -> Face:
        width, height = FACE_WIDTH, round(FACE_WIDTH * 1.47)
        face: Array = np.full((height, width, 3), 255, np.uint8)
        red = np.array([rng.uniform(10, 75), rng.uniform(10, 70), rng.uniform(165, 250)])
        colour = red if card.suit in "hd" else ink.black(rng)
        if rng.random() < 0.25:
            colour = np.clip(_INKS[rng.integers(len(_INKS))] + rng.normal(0, 18, 3), 0, 255)
        if rng.random() < 0.14:
            return self._screen_card(rng, font, card, colour)
        jumbo = rng.random() < 0.22
        tall = width * (rng.uniform(0.18, 0.27) if jumbo else rng.uniform(0.07, 0.18))
        text = _index_text(rng, font, card)
        rank = ink.index_mask(
            rng, font, text, tall, width * (0.23 if jumbo else rng.uniform(0.11, 0.16))
        )
        pip = self._pip(rng, card.suit)
        side = min(tall * rng.uniform(0.55, 1.0), width * (0.2 if jumbo else 0.13))
        sign = ink.resized(pip, side * rng.uniform(0.75, 1), side)
        half = max(rank.shape[1], sign.shape[1]) / 2
        middle, top = half + width * rng.uniform(0.015, 0.07), width * rng.uniform(0.035, 0.125)
        below = top + tall + width * rng.uniform(0.012, 0.04)

        inset = middle + half + width * rng.uniform(-0.005, 0.04)
        indices = FOUR_INDICES if rng.random() < 0.45 else TWO_INDICES
        # Patterns differ in how they draw each court, so the figure must not outweigh the letter.
        figure = replace(card, rank=int(rng.integers(11, 14))) if rng.random() < 0.3 else card
        if card.rank > 10 and rng.random() < 0.35:
            # As in the Paris pattern: the figure fills the card, a large pip beside the index.
            self._court(rng, face, figure, width * rng.uniform(0.03, 0.1))
            large = ink.inked(ink.resized(pip, *width * rng.uniform(0.15, 0.22, 2)), colour)
            for view in (face, face[::-1, ::-1]):
                view[: round(below + side + 4), : round(inset + large.shape[1])] = 255
                if indices == FOUR_INDICES:
                    view[: round(below + side + 4), -round(middle + half + 3) :] = 255
            for _ in range(2):
                ink.overprint(face, large, inset + 2, top)
                face = cv2.flip(face, -1)
            inset = width * rng.uniform(0.005, 0.025)
        elif card.rank > 10:
            self._court(rng, face, figure, inset)
        else:
            _lay_pips(rng, face, ink.inked(pip, colour), card.rank, inset)
        if rng.random() < (0.6 if card.rank > 10 or jumbo else 0.04):
            x = round(inset)
            y = round(width * rng.uniform(0.08, 0.2)) if inset > middle else x
            line = [(30, 30, 30), (150, 80, 30), (40, 40, 190)][rng.integers(3)]
            cv2.rectangle(face, (x, y), (width - x, height - y), line, int(rng.integers(1, 3)))

        for _ in range(2):
            for x in (middle, width - middle)[: len(indices) // 2]:
                ink.overprint(face, ink.inked(rank, colour), x - rank.shape[1] / 2, top)
                ink.overprint(face, ink.inked(sign, colour), x - sign.shape[1] / 2, below)
            face = cv2.flip(face, -1)
        left, right = (middle - half) / width, (middle + half) / width
        rank_box = (left, top / height, right, (top + tall) / height)
        return Face(
            face, card, indices, rank_box, (left, below / height, right, (below + side) / height)
        )

    def _screen_card(self, rng: Rng, font: Path, card: Card, colour: Array) -> Face:
        """One large index and one large pip, as card programs and easy-to-read decks have."""
        width, height = FACE_WIDTH, round(FACE_WIDTH * 1.42)
        face: Array = np.full((height, width, 3), 255, np.uint8)
        tall, pip = width * rng.uniform(0.15, 0.36), self._pip(rng, card.suit)
        rank = ink.index_mask(rng, font, _index_text(rng, font, card), tall, 0.42 * width)
        left, top = width * rng.uniform(0.04, 0.12, 2)
        side = min(tall * rng.uniform(0.6, 1), 0.27 * width)
        x, y = left + (rank.shape[1] - side) / 2, top + tall + width * rng.uniform(0.02, 0.07)
        if rng.random() < 0.5:
            x, y = rng.choice([left + rank.shape[1] + 10, width - left - side]), top
        large = width * rng.uniform(0.4, 0.82)
        art = ink.inked(ink.resized(pip, large * rng.uniform(0.8, 1), large), colour)
        if card.rank > 10 and rng.random() < 0.45:
            courts = self._courts[card]
            court = courts[rng.integers(len(courts))]
            art = ink.resized(court[: len(court) // 2], large, large)
            art = ink.inked(255 - art.min(2), colour) if rng.random() < 0.4 else art
        across = (width - art.shape[1]) * rng.uniform(0.45, 0.9)
        ink.overprint(face, art, across, height - large - width * rng.uniform(0.03, 0.18))
        ink.overprint(face, ink.inked(rank, colour), left, top)
        ink.overprint(face, ink.inked(ink.resized(pip, side * 0.9, side), colour), x, y)
        rank_box = (
            left / width, top / height, (left + rank.shape[1]) / width, (top + tall) / height
        )  # fmt: skip
        suit_box = (x / width, y / height, (x + side) / width, (y + side) / height)
        return Face(face, card, (0,), rank_box, suit_box)

    def back(self, rng: Rng) -> Array:
        """A back whose pattern is of the four suits' signs, in a ruled border."""
        width, height = FACE_WIDTH, round(FACE_WIDTH * 1.5)
        back: Array = np.full((height, width, 3), 255, np.uint8)
        inks = [_INKS[rng.integers(len(_INKS))] for _ in range(2)]
        columns, rim = int(rng.integers(4, 9)), round(width * rng.uniform(0.05, 0.1))
        pitch = (width - 3 * rim) / columns
        signs = [
            ink.inked(ink.resized(self._pip(rng, suit), 0.7 * pitch, 0.75 * pitch), inks[n % 2])
            for n, suit in enumerate("hsdc")
        ]
        rows = int((height - 3 * rim) / pitch)
        gap = rows // 2 if rng.random() < 0.5 else -9
        for row, column in np.ndindex(rows, columns):
            if abs(row - gap) > rows // 8:
                x, y = 1.5 * rim + pitch * (np.array([column, row]) + 0.15)
                ink.overprint(back, signs[(row + column) % 4], x, y)
        far = (width - rim, height - rim)
        return cv2.rectangle(back, (rim, rim), far, inks[0].tolist(), int(rng.integers(2, 9)))

    def _pip(self, rng: Rng, suit: str) -> Array:
        if self._pips[suit] and rng.random() < 0.7:
            return self._pips[suit][rng.integers(len(self._pips[suit]))]
        drawn = french_pip(suit, 72, random.Random(rng.random()))
        return np.asarray(drawn.crop(drawn.getbbox()))

    def _court(self, rng: Rng, face: Array, card: Card, inset: float) -> None:
        art = ink.recoloured(rng, self._courts[card][rng.integers(len(self._courts[card]))], 5)
        top = face.shape[1] * rng.uniform(0.08, 0.2)
        art = ink.resized(art, face.shape[1] - 2 * inset, len(face) - 2 * top)
        ink.overprint(face, cv2.flip(art, 1) if rng.random() < 0.4 else art, inset, top)


def _index_text(rng: Rng, font: Path, card: Card) -> str:
    letters = _LETTERS[rng.integers(len(_LETTERS))]
    if not ink.can_print(font, letters):
        letters = _LETTERS[0]
    return dict(zip((1, 11, 12, 13), letters, strict=True)).get(card.rank, str(card.rank))


def _lay_pips(rng: Rng, face: Array, pip: Array, rank: int, inset: float) -> None:
    height, width = face.shape[:2]
    side = (width - 2 * inset) * rng.uniform(0.26, 0.36)
    side *= rng.uniform(1, 2.6) if rank == 1 else 1
    pip = ink.resized(pip, side, side * rng.uniform(1, 1.25))
    top = max(inset * 0.8, width * rng.uniform(0.1, 0.24))
    places = [(x, y) for y in _SIDES.get(rank, []) for x in (0.0, 1.0)]
    for x, y in places + [(0.5, y) for y in _MIDDLE.get(rank, [])]:
        left = inset + x * (width - 2 * inset - pip.shape[1])
        turned = cv2.flip(pip, 0) if y > 0.5 else pip
        ink.overprint(face, turned, left, top + y * (height - 2 * top - len(pip)))


def _middle_pip(three: Array) -> list[Array]:
    """The mask of the pip at the centre of a 3."""
    _, parts, stats, _ = cv2.connectedComponentsWithStats((three[..., 1] < 150).astype(np.uint8))
    number = parts[len(parts) // 2, parts.shape[1] // 2]
    x, y, columns, rows = stats[number, :4]
    if number == 0 or not 0.9 < rows / columns < 1.6:
        return []
    return [(parts[y : y + rows, x : x + columns] == number).astype(np.uint8) * 255]

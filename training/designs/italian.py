"""Italian regional cards: each pattern's art, printed again with other margins, frames and inks."""

from collections import defaultdict
from pathlib import Path

import cv2
import numpy as np

from handscan.scoring.cards import Card
from handscan.synth.arrays import Array, Rng
from handscan.synth.camera import Bend
from handscan.synth.faces import NO_INDEX, TWO_INDICES, Face
from training.designs import ink
from training.designs.sources import FACE_WIDTH, Design

_WITHOUT_MARGIN = {"napoletane-commons", "piacentine-athome", "romagnole-eliazv"}
_NUMBERED = {"triestine": (2, 3, 4, 5, 6, 7, 10, 11, 12), "trevisane": (2, 3, 4, 5, 6, 7)}
"""The ranks that have a corner index. A Triestine court's is one higher than its rank."""
_COMMON = {
    "napoletane": 3,
    "piacentine": 2,
    "piacentine-antique": 2,
    "triestine": 3,
    "trevisane": 2,
}
"""How many times these count. The old Piacentine courts, at full length, are a pattern apart."""
_LAST_PIP = 7
_INDEX = (0.07, 0.035, 0.17, 0.1)


class ItalianPress:
    """Gives every pattern its share, however many prints of it there are."""

    def __init__(self, designs: list[Design]) -> None:
        prints: dict[str, list[Design]] = defaultdict(list)
        for design in designs:
            prints[design.name if design.name in _COMMON else design.name.split("-")[0]] += [design]
        self._patterns = [it for it in prints.items() for _ in range(_COMMON.get(it[0], 1))]

    def card(self, rng: Rng, font: Path) -> Face:
        pattern, prints = self._patterns[rng.integers(len(self._patterns))]
        design = prints[rng.integers(len(prints))]
        cards = list(design.faces)
        card = cards[rng.integers(len(cards))]
        face = _printed(rng, pattern, design, card)
        if not face.indices and card.rank <= _LAST_PIP and rng.random() < 0.12:
            return _with_numerals(rng, font, face.image, card)
        return face


def _printed(rng: Rng, pattern: str, design: Design, card: Card) -> Face:
    art = design.faces[card]
    # Card programs draw a dark edge round their pictures, which a real card lacks.
    rim = 11 if design.name.endswith("-invido") else 2
    art = art[rim:-rim, rim:-rim].copy()
    if rim > 2:
        for rows in (np.s_[:9], np.s_[-9:]):
            art[rows, :9] = art[rows, -9:] = 250
    numbered = card.rank in _NUMBERED.get(pattern, ())
    if not numbered and rng.random() < 0.25:
        art = cv2.flip(art, 1)
    if rng.random() < 0.3:
        art = Bend.random(rng, art.shape[1::-1], 70, rng.uniform(0.015, 0.05)).image(art)
    art = ink.recoloured(rng, art, rng.choice([4, 8, 20]))
    bare = design.name in _WITHOUT_MARGIN
    margin = rng.uniform(0.05, 0.14) if bare else rng.uniform(0, 0.035 if numbered else 0.085)
    margin += rng.uniform(0, 0.08) * (not numbered and rng.random() < 0.2)
    x, y = (FACE_WIDTH * margin * np.array([1, rng.uniform(0.8, 1.5)])).astype(int).tolist()
    paper = np.percentile(art[::6, ::6].reshape(-1, 3), 85, axis=0).tolist()
    face: Array = cv2.copyMakeBorder(art, y, y, x, x, cv2.BORDER_CONSTANT, value=paper)
    if rng.random() < (0.4 if bare else 0.08):
        inset = round(FACE_WIDTH * rng.uniform(0.03, 0.06))
        far = (face.shape[1] - inset, len(face) - inset)
        cv2.rectangle(face, (inset, inset), far, ink.black(rng).tolist(), int(rng.integers(1, 3)))
    return Face(face, card, TWO_INDICES if numbered else NO_INDEX, _INDEX)


def _with_numerals(rng: Rng, font: Path, image: Array, card: Card) -> Face:
    """Some makers number any pattern. The corner reader must not take that for a Spanish deck."""
    height, width = image.shape[:2]
    numeral = ink.index_mask(rng, font, str(card.rank), width * rng.uniform(0.06, 0.11), width / 6)
    (x, y), (rows, columns) = (width * rng.uniform(0.05, 0.11, 2)).astype(int), numeral.shape
    colour, paper = ink.black(rng), np.percentile(image[::6, ::6].reshape(-1, 3), 85, axis=0)
    for _ in range(2):
        image[y - 2 : y + rows + 2, x - 2 : x + columns + 2] = paper
        ink.stamp(image, numeral, colour, x, y)
        image = cv2.flip(image, -1)
    box = (x / width, y / height, (x + columns) / width, (y + rows) / height)
    return Face(image, card, TWO_INDICES, box)

"""The supply of faces for training scenes: real designs, redrawn ones, jokers and backs."""

from __future__ import annotations

import copy
import random
from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np

from handscan.datasets.art.backs import draw_back
from handscan.datasets.art.red7 import draw_red7
from handscan.scoring.cards import Card, Family, full_deck
from handscan.synth import backdrops
from handscan.synth.arrays import Array, Rng
from handscan.synth.faces import FOUR_INDICES, ITALIAN, NO_INDEX, TWO_INDICES, Face
from handscan.synth.finishes import finished
from handscan.vision import poses
from handscan.vision.pyramid import Pyramid
from handscan.vision.read import labels
from handscan.vision.read.corners import read_at
from handscan.vision.weights import Weights
from training.designs import ink, others, sources
from training.designs.french import FrenchPress
from training.designs.italian import ItalianPress
from training.designs.jokers import joker
from training.designs.others import Picture
from training.designs.spanish import SpanishPress

Deal = tuple[str, list[Face]]
"""A deck's kind and its faces."""

_FRENCH_INDEX = (0.03, 0.04, 0.14, 0.14), (0.03, 0.16, 0.14, 0.24)
_FOUR_INDICES = {"kalkaran", "kalkaran-bdk", "predrag", "dondorf"}
_WITH_A_PINTA = ("castilian", "catalan")
"""How the names of such designs begin."""
_ONLY_AS_ART = {"pixel-frameless", "drawn-argento", "generated-castilian"}


def real_face(image: Array, card: Card, indices: tuple[int, ...]) -> Face:
    """A face that was not printed here, with its indices where decks usually have them."""
    if card.family == Family.FRENCH and not card.is_joker:
        return Face(image, card, indices, *_FRENCH_INDEX)
    return Face(image, card, indices)


def indices_of(weights: Weights, picture: Pyramid, outline: Array, card: Card) -> tuple[int, ...]:
    """The corners of a card at which the corner reader sees its rank."""
    seen = read_at(weights.reader, picture, poses.of_quad(outline), np.ones(4))
    mark, _ = labels.of_card(card)
    return tuple(turn for turn, corner in enumerate(seen) if corner.marks[mark] > 0.3)


class Stock:
    """Hands out faces. A drawn one is used a few times, since drawing costs more than laying.

    Without ``shared`` it has only what the project draws.
    """

    def __init__(self, shared: Path | None) -> None:
        self._designs = {
            family: sources.designs(shared, family) for family in (Family.SPANISH, Family.FRENCH)
        }
        self._spanish = SpanishPress(self._designs[Family.SPANISH])
        self._french = FrenchPress(self._designs[Family.FRENCH])
        self._italian = ItalianPress(
            sources.italian_designs(shared) or self._designs[Family.SPANISH]
        )
        self._fonts = sources.font_families()
        paths = sources.split_backgrounds(shared)[0] if shared else []
        self._photos = [np.asarray(cv2.imread(str(path))) for path in paths]
        every = [design for designs in self._designs.values() for design in designs]
        self._backs = [design.back for design in every if design.back is not None]
        self._jokers = [
            face for design in every for card, face in design.faces.items() if card.is_joker
        ]
        self._pools: dict[str, list[Face]] = defaultdict(list)
        self._dealing: dict[str, list[Face]] = {}

    def dealing(self, decks: dict[str, list[Face]]) -> Stock:
        """The same stock, but that most cards of each kind are these."""
        stock = copy.copy(self)
        stock._dealing = decks
        return stock

    def restart(self) -> None:
        """Forget the drawn faces, so that what follows depends on its seed alone."""
        self._pools.clear()

    def surface(self, rng: Rng) -> Array:
        if not self._photos or rng.random() < 0.15:
            return backdrops.drawn_surface(rng)
        photo = self._photos[rng.integers(len(self._photos))]
        if rng.random() < 0.3:
            return ink.recoloured(rng, photo, 60)
        return cv2.convertScaleAbs(photo, alpha=rng.uniform(0.3, 1.15))

    def face(self, rng: Rng, kind: str) -> Face:
        """A card of a family or `ITALIAN`, or at times a back or a joker."""
        luck = rng.random()
        if luck < 0.035:
            return self.back(rng)
        if kind in self._dealing and luck > 0.1:
            face = self._dealing[kind][rng.integers(len(self._dealing[kind]))]
            # A Red7 card's colour is its suit.
            image = face.image if kind == Family.RED7 else ink.recoloured(rng, face.image, 5)
            return self._worn(rng, replace(face, image=image))
        if kind == Family.RED7:
            return self._pooled(rng, kind, 0.3, lambda: self._red7(rng))
        if kind == ITALIAN:
            return self._worn(rng, self._italian.card(rng, self._font(rng)))
        if luck < 0.125:
            return self._pooled(rng, "joker", 0.5, lambda: self.joker(rng))
        return self._worn(rng, self._card(rng, Family(kind)))

    def framed(self, rng: Rng) -> tuple[Array, str]:
        """A Spanish face and the suit that its pinta tells. Mostly its art is another card's."""
        pack = full_deck(Family.SPANISH)
        card, other = (pack[number] for number in rng.integers(len(pack), size=2))
        real = [it for it in self._designs[Family.SPANISH] if it.name.startswith(_WITH_A_PINTA)]
        if (faces := [it.faces[card] for it in real if card in it.faces]) and rng.random() < 0.25:
            face = Face(ink.recoloured(rng, faces[rng.integers(len(faces))], 25), card)
        else:
            # Courts most, since their feet and the ground crowd the frame.
            rank = int(rng.integers(10, 13)) if rng.random() < 0.4 else other.rank
            art = self._spanish.art(rng, replace(other, rank=rank))
            hard = rng.random() < 0.5
            face = self._spanish.card(rng, self._font(rng), replace(card, rank=rank), art, hard)
        return self._worn(rng, face).image, card.suit

    def back(self, rng: Rng) -> Face:
        return self._pooled(rng, "back", 0.3, lambda: self._back(rng))

    def others(self, rng: Rng, count: int) -> list[Face]:
        maker = others.MAKERS[rng.integers(len(others.MAKERS))]
        images = [maker(rng, self._font(rng), self._pictures(rng)) for _ in range(count)]
        return [Face(image, None, NO_INDEX) for image in images]

    def _pictures(self, rng: Rng) -> Picture:
        return lambda size: backdrops.from_photo(rng, self.surface(rng), size)

    def _worn(self, rng: Rng, face: Face) -> Face:
        return replace(face, image=ink.worn(rng, face.image)) if rng.random() < 0.25 else face

    def _pooled(self, rng: Rng, kind: str, fresh: float, make: Callable[[], Face]) -> Face:
        pool = self._pools[kind]
        if len(pool) < 10 or rng.random() < fresh:
            pool.append(make())
            return pool[-1]
        return pool[rng.integers(len(pool))]

    def _font(self, rng: Rng) -> Path:
        family = self._fonts[rng.integers(len(self._fonts))]
        return family[rng.integers(len(family))]

    def _card(self, rng: Rng, family: Family) -> Face:
        card = full_deck(family)[rng.integers(len(full_deck(family)))]
        design = self._designs[family][rng.integers(len(self._designs[family]))]
        if card in design.faces and design.name not in _ONLY_AS_ART and rng.random() < 0.45:
            face = Face(ink.recoloured(rng, design.faces[card], 5), card)
            if family == Family.FRENCH:
                indices = FOUR_INDICES if design.name in _FOUR_INDICES else TWO_INDICES
                image = ink.recoloured(rng, face.image, 120) if rng.random() < 0.15 else face.image
                face = real_face(image, card, indices)
        elif family == Family.FRENCH:
            face = self._french.card(rng, self._font(rng), card)
        else:
            # A jester in a frame is a court card whose suit only the pinta gives.
            figure = self.joker(rng).image[50:-50, 45:-45] if rng.random() < 0.012 else None
            pinta = figure is not None or rng.random() < 0.88
            face = self._spanish.card(rng, self._font(rng), card, figure, pinta=pinta)
        return face

    def _red7(self, rng: Rng) -> Face:
        card = full_deck(Family.RED7)[rng.integers(len(full_deck(Family.RED7)))]
        font = self._font(rng) if rng.random() < 0.5 else None
        image = sources.to_face(draw_red7(card, random.Random(rng.random()), font))
        return Face(image, card, TWO_INDICES, (0.05, 0.04, 0.14, 0.125))

    def joker(self, rng: Rng) -> Face:
        def figure() -> Array:
            court = Card(Family.SPANISH, int(rng.choice([10, 10, 11, 12])), "oceb"[rng.integers(4)])
            return self._spanish.art(rng, court)

        return joker(rng, self._font(rng), self._jokers, figure, self._pictures(rng))

    def _back(self, rng: Rng) -> Face:
        """A real design's, a drawn one, or a picture in a white border."""
        luck = rng.random()
        if luck > 0.93:
            return Face(self._french.back(rng), None, NO_INDEX, back=True)
        if luck < 0.42:
            hue = rng.choice([5, 90])
            image = ink.recoloured(rng, self._backs[rng.integers(len(self._backs))], hue)
        elif luck < 0.57:
            picture = backdrops.from_photo(rng, self.surface(rng), (250, 390))
            image = np.pad(picture, ((15, 15), (15, 15), (0, 0)), constant_values=250)
        else:
            image = sources.to_face(draw_back(random.Random(rng.random())))
        if rng.random() < 0.15:
            image = cv2.cvtColor(cv2.cvtColor(image, cv2.COLOR_BGR2GRAY), cv2.COLOR_GRAY2BGR)
        if rng.random() < 0.25:
            # Printed to the edge and in bright ink, it is easily taken for a Red7 face.
            image = ink.recoloured(rng, image[36:-36, 34:-34], 60)
            image = cv2.convertScaleAbs(image, alpha=rng.uniform(1, 1.5), beta=rng.uniform(0, 25))
        if rng.random() < 0.08:
            image = finished(rng, image, "black")
        return Face(image, None, NO_INDEX, back=True)

"""Jokers: the project's jesters, real designs' jokers, and fine figures under a joker's marks."""

import random
from collections.abc import Callable
from pathlib import Path

import cv2
import numpy as np

from handscan.datasets.art.jokers import WORDS, draw_joker
from handscan.scoring.cards import Card, Family
from handscan.synth.arrays import Array, Rng
from training import ink, sources
from training.face import Face
from training.others import star

_SIZE = np.array([sources.FACE_WIDTH, 430])
_INDEX = (0.04, 0.04, 0.15, 0.2)


def joker(rng: Rng, font: Path, real: list[Array], figure: Callable[[], Array]) -> Face:
    """``figure`` draws a court card's figure, which stands in for a finely drawn jester."""
    luck = rng.random() if real else rng.uniform(0.35, 1)
    if luck < 0.2:
        image = ink.recoloured(rng, real[rng.integers(len(real))], 40)
    elif luck < 0.35:
        image = _marked(rng, font, real[rng.integers(len(real))][60:-60, 45:-45])
    elif luck < 0.5:
        image = _marked(rng, font, figure())
    else:
        image = sources.to_face(draw_joker(random.Random(rng.random()), font))
    rows, columns = image.shape[:2]
    corner = image[round(0.05 * rows) : round(0.2 * rows), columns // 13 : columns // 7]
    marked = (corner.min(2) < 150).mean() > 0.14
    return Face(image, Card.joker(Family.SPANISH), 2 if marked else 0, _INDEX)


def _marked(rng: Rng, font: Path, figure: Array) -> Array:
    image: Array = np.full((*_SIZE[::-1], 3), 255, np.uint8)
    size = _SIZE * rng.uniform(0.62, 0.85)
    ink.overprint(image, ink.resized(ink.recoloured(rng, figure, 60), *size), *(_SIZE - size) / 2)
    colour = ink.black(rng) if rng.random() < 0.6 else rng.uniform(0, 220, 3)
    left, top = rng.uniform(6, 20, 2)
    tall = rng.uniform(17, 38)
    word = str(rng.choice([*WORDS[:4], "JOKER", "JOLLY"]))
    marks = [ink.index_mask(rng, font, letter, tall, tall) for letter in word]
    if rng.random() < 0.4:
        marks = [star(rng, round(rng.uniform(24, 42))), *marks[: rng.choice([0, 5])]]
    for _ in range(2):
        for row, mark in enumerate(marks):
            x = left + (max(tall, marks[0].shape[1]) - mark.shape[1]) / 2
            y = top + (len(marks[0]) - tall if row else 0) + row * tall * 1.15
            ink.overprint(image, ink.inked(mark, colour), x, y)
        image = cv2.flip(image, -1)
    return image

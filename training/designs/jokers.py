"""Jokers: the project's jesters, real designs' jokers, and any art at all under a joker's marks."""

import random
from collections.abc import Callable
from pathlib import Path

import cv2
import numpy as np

from handscan.datasets.art.jokers import WORDS, draw_joker
from handscan.scoring.cards import Card, Family
from handscan.synth.arrays import Array, Rng, smooth_noise
from handscan.synth.faces import NO_INDEX, TWO_INDICES, Face
from training.designs import ink, sources
from training.designs.others import Picture, emblem, star

_SIZE = np.array([sources.FACE_WIDTH, 430])
_INDEX = (0.04, 0.04, 0.15, 0.2)


def joker(
    rng: Rng, font: Path, real: list[Array], figure: Callable[[], Array], picture: Picture
) -> Face:
    """``figure`` draws a court card's figure, which stands in for a finely drawn jester."""
    luck = rng.random() if real else rng.uniform(0.3, 1)
    if luck < 0.17:
        image = ink.recoloured(rng, real[rng.integers(len(real))], 40)
    elif luck < 0.3:
        image = _marked(rng, font, real[rng.integers(len(real))][60:-60, 45:-45])
    elif luck < 0.44:
        image = _marked(rng, font, figure())
    elif luck < 0.7:
        image = _marked(rng, font, _any_art(rng, picture))
    else:
        image = sources.to_face(draw_joker(random.Random(rng.random()), font))
    rows, columns = image.shape[:2]
    corner = image[round(0.05 * rows) : round(0.2 * rows), columns // 13 : columns // 7]
    marked = (corner.min(2) < 150).mean() > 0.14
    return Face(image, Card.joker(Family.SPANISH), TWO_INDICES if marked else NO_INDEX, _INDEX)


def _any_art(rng: Rng, picture: Picture) -> Array:
    """A maker's emblem, a photo or an engraving, in a blot or a box."""
    size, luck = (200, 300), rng.random()
    art = emblem(rng, *size, np.full(3, 255)) if luck < 0.25 else picture(size)
    if luck > 0.7:
        grey = cv2.cvtColor(art, cv2.COLOR_BGR2GRAY)
        lines = cv2.adaptiveThreshold(grey, 255, 0, cv2.THRESH_BINARY_INV, 11, rng.uniform(1, 6))
        art = ink.inked(lines, ink.black(rng) if rng.random() < 0.6 else rng.uniform(0, 200, 3))
    if rng.random() < 0.75:
        x, y = np.linspace(-1, 1, size[0]), np.linspace(-1, 1, size[1])[:, None]
        ragged = smooth_noise(rng, size, (6, 8)) * rng.uniform(0, 0.3)
        art[np.hypot(x, y) + ragged > rng.uniform(0.6, 1)] = 255
    return art


def _marked(rng: Rng, font: Path, figure: Array) -> Array:
    image: Array = np.full((*_SIZE[::-1], 3), 255, np.uint8)
    size = _SIZE * rng.uniform(0.55, 0.85)
    if rng.random() < 0.25:
        figure = cv2.cvtColor(cv2.cvtColor(figure, cv2.COLOR_BGR2GRAY), cv2.COLOR_GRAY2BGR)
    ink.overprint(image, ink.resized(ink.recoloured(rng, figure, 60), *size), *(_SIZE - size) / 2)
    colour = ink.black(rng) if rng.random() < 0.6 else rng.uniform(0, 220, 3)
    left, top = rng.uniform(6, 20, 2)
    tall = rng.uniform(17, 38)
    word = str(rng.choice([*WORDS[:4], "JOKER", "JOLLY"]))
    marks = [ink.index_mask(rng, font, letter, tall, tall) for letter in word]
    if rng.random() < 0.2:
        title = ink.resized(ink.glyph(font, word), *rng.uniform((90, 18), (190, 42)))
        place = (_SIZE[0] - title.shape[1]) / 2, rng.choice([25, 365])
        ink.overprint(image, ink.inked(title, colour), *place)
    if rng.random() < 0.4:
        marks = [star(rng, round(rng.uniform(24, 42))), *marks[: rng.choice([0, 5])]]
    for _ in range(2):
        for row, mark in enumerate(marks):
            x = left + (max(tall, marks[0].shape[1]) - mark.shape[1]) / 2
            y = top + (len(marks[0]) - tall if row else 0) + row * tall * 1.15
            ink.overprint(image, ink.inked(mark, colour), x, y)
        image = cv2.flip(image, -1)
    if rng.random() < 0.08:
        image = cv2.transform(image, np.diag(rng.uniform(0.55, 1, 3)))
    return image

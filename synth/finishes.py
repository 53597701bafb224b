"""Novelty finishes: a white card's face printed on black, on a dark colour, or on foil."""

import cv2
import numpy as np

from handscan.synth.arrays import Array, Rng, smooth_noise

FINISHES = ("black", "dark", "gold")

_GOLD, _SILVER, _WHITE = np.array([(70, 175, 225), (195, 195, 195), (245, 245, 245)])


def finished(rng: Rng, face: Array, finish: str) -> Array:
    """A BGR ``face`` in one of the `FINISHES`. The same seed gives the same inks to any face."""
    sheen = 1 + smooth_noise(rng, face.shape[1::-1], (3, 4)) * rng.uniform(0.02, 0.16)
    sheen += smooth_noise(rng, face.shape[1::-1], (70, 100)) * rng.uniform(0, 0.09)
    printed = _on_foil(rng, face) if finish == "gold" else _on_dark(rng, face, finish == "dark")
    return cv2.multiply(printed, cv2.merge([sheen] * 3), dtype=cv2.CV_8U)


def _on_foil(rng: Rng, face: Array) -> Array:
    metal = (_GOLD if rng.random() < 0.8 else _SILVER) * rng.uniform(0.75, 1.1) / 255
    depth = rng.uniform(0.6, 1)
    paler = cv2.convertScaleAbs(face, alpha=depth, beta=255 * (1 - depth))
    return cv2.transform(paler, np.diag(metal * rng.uniform(0.9, 1.1, 3)))


def _on_dark(rng: Rng, face: Array, coloured: bool) -> Array:
    """Black ink turns pale. Coloured ink keeps its hue, or turns to metal too."""
    ground = rng.uniform(10, 110, 3) if coloured else rng.uniform(8, 50) + rng.uniform(0, 8, 3)
    pale = (_WHITE, _SILVER, _GOLD)[rng.integers(3)] * rng.uniform(0.6, 1)
    blue, green, red = cv2.split(face)
    brightest, dimmest = cv2.max(cv2.max(blue, green), red), cv2.min(cv2.min(blue, green), red)
    ink = 255 - dimmest
    if rng.random() < 0.25:
        return cv2.transform(cv2.merge([ink] * 3), _between(ground, pale))
    colour = cv2.subtract(face, cv2.merge([dimmest] * 3))
    if rng.random() < 0.25:
        colour = cv2.transform(cv2.merge([brightest - dimmest] * 3), np.diag(_GOLD / 210))
    return cv2.add(cv2.transform(cv2.merge([255 - brightest] * 3), _between(ground, pale)), colour)


def _between(low: Array, high: Array) -> Array:
    """The colour matrix that takes black to ``low`` and white to ``high``."""
    return np.column_stack([np.diag((high - low) / 255), low])

"""One drawing routine serves the built-in card and its random variants for training."""

from __future__ import annotations

import colorsys
import random
from dataclasses import dataclass
from typing import TypeVar

from handscan.datasets.art.pen import Colour

T = TypeVar("T")


@dataclass(frozen=True)
class Variety:
    """Choices that are random with a generator, and the usual ones without."""

    rng: random.Random | None

    def number(self, usual: float, low: float, high: float) -> float:
        return self.rng.uniform(low, high) if self.rng else usual

    def pick(self, usual: T, *others: T) -> T:
        return self.rng.choice((usual, *others)) if self.rng else usual

    def chance(self, odds: float, usual: bool = False) -> bool:
        return self.rng.random() < odds if self.rng else usual

    def shade(self, colour: Colour, spread: float = 1) -> Colour:
        """The colour as another print run might have it."""
        if not self.rng:
            return colour
        hue, saturation, value = colorsys.rgb_to_hsv(*(part / 255 for part in colour))
        hue += self.rng.uniform(-0.008, 0.008) * spread
        saturation *= 1 + self.rng.uniform(-0.1, 0.08) * spread
        value *= 1 + self.rng.uniform(-0.1, 0.1) * spread
        return _rgb(hue, saturation, value)

    def colour(self, usual: Colour) -> Colour:
        """Any strong colour."""
        if not self.rng:
            return usual
        return _rgb(self.rng.random(), self.rng.uniform(0.5, 1), self.rng.uniform(0.3, 0.9))


def _rgb(hue: float, saturation: float, value: float) -> Colour:
    red, green, blue = colorsys.hsv_to_rgb(hue % 1, min(saturation, 1), min(value, 1))
    return round(255 * red), round(255 * green), round(255 * blue)

"""A picture at several sizes, each made when it is first needed."""

import math

import cv2
import numpy as np

from handscan.vision import quads
from handscan.vision.pixels import Array, Pixels


class Pyramid:
    """A picture at halving sizes, so that a card of any size is cut out without aliasing."""

    def __init__(self, pixels: Pixels) -> None:
        self._levels = [np.ascontiguousarray(pixels)]
        self.height, self.width = pixels.shape[:2]
        self.size = np.array([self.width, self.height])

    def level(self, shrink: float) -> tuple[Pixels, int]:
        """The smallest level that is reduced ``shrink`` times at most, and by how much it is."""
        index = max(0, int(math.log2(max(shrink, 1.0))))
        while len(self._levels) <= index and min(self._levels[-1].shape[:2]) >= 8:
            last = self._levels[-1]
            even = last[: last.shape[0] // 2 * 2, : last.shape[1] // 2 * 2]
            self._levels.append(
                cv2.resize(even, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
            )
        index = min(index, len(self._levels) - 1)
        return self._levels[index], 2**index

    def reduced(self, long_side: int) -> tuple[Pixels, float]:
        """The picture no longer than ``long_side``, and by how much it has shrunk."""
        shrink = max(1.0, max(self.width, self.height) / long_side)
        level, step = self.level(shrink)
        if shrink == step or min(level.shape[:2]) < 4:
            return level, step
        return cv2.resize(level, None, fx=step / shrink, fy=step / shrink), shrink

    def cut(self, corners: Array, width: int, height: int) -> Pixels:
        level, step = self.level(1.3 * quads.size(corners)[0] / width)
        return quads.rectify(level, (corners + 0.5) / step - 0.5, width, height)

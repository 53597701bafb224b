"""Things that are drawn once and then moved over a film's frames, blurred by their speed."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

import cv2
import numpy as np

from handscan.synth.arrays import Array, Rng, rotation
from handscan.synth.canvas import Canvas


class Pose(NamedTuple):
    """Where a sprite's centre is, in pixels, and by how many degrees it is turned."""

    x: float
    y: float
    degrees: float = 0.0

    def towards(self, other: Pose, share: float) -> Pose:
        return Pose(
            *(here + (there - here) * share for here, there in zip(self, other, strict=True))
        )


class Sprite:
    """What `draw` puts on a square canvas of `side` pixels, with its shadow.

    The canvas takes its paper and its sun from the seed `room`, and `draw` its chance from `seed`.
    """

    def __init__(
        self, side: int, room: int, seed: int, draw: Callable[[Rng, Canvas], None]
    ) -> None:
        def over(level: int) -> Array:
            canvas = Canvas(np.random.default_rng(room), np.full((side, side, 3), level, np.uint8))
            draw(np.random.default_rng(seed), canvas)
            return canvas.image

        colour = over(0)
        cover = 255 - cv2.subtract(over(255), colour)[..., 1]
        x, y, width, height = cv2.boundingRect(cover)
        self._layers = np.dstack([colour, cover])[y : y + height, x : x + width].copy()
        self._corner = np.array([x, y]) - side / 2

    def paint(self, image: Array, pose: Pose, streak: tuple[float, float] = (0, 0)) -> None:
        """Lay it on `image`, smeared over `streak` pixels."""
        turn, (rows, columns) = rotation(pose.degrees), self._layers.shape[:2]
        origin = turn @ self._corner + pose[:2]
        corners = np.array([[0, 0], [columns, 0], [0, rows], [columns, rows]]) @ turn.T + origin
        margin = np.abs(streak) / 2 + 2
        limit = np.array(image.shape[1::-1])
        low = np.maximum(corners.min(0) - margin, -margin).astype(int)
        high = np.minimum(corners.max(0) + margin, limit + margin).astype(int)
        first, last = np.maximum(low, 0), np.minimum(high, limit)
        if (last <= first).any():
            return
        warp = np.column_stack([turn, origin - low])
        layers = _smeared(cv2.warpAffine(self._layers, warp, tuple((high - low).tolist())), streak)
        layers = layers[first[1] - low[1] : last[1] - low[1], first[0] - low[0] : last[0] - low[0]]
        area = image[first[1] : last[1], first[0] : last[0]]
        clear = cv2.cvtColor(255 - cv2.extractChannel(layers, 3), cv2.COLOR_GRAY2BGR)
        area[:] = cv2.add(
            cv2.multiply(area, clear, scale=1 / 255), cv2.cvtColor(layers, cv2.COLOR_BGRA2BGR)
        )


def _smeared(layers: Array, streak: tuple[float, float]) -> Array:
    """Each pass averages two copies, half as far apart as the last pass's."""
    reach, (rows, columns) = np.array(streak) / 4, layers.shape[:2]
    while np.abs(reach).max() >= 0.5:
        x, y = np.round(reach).astype(int).tolist()
        padded = cv2.copyMakeBorder(layers, abs(y), abs(y), abs(x), abs(x), cv2.BORDER_CONSTANT)
        one, other = (
            padded[abs(y) + way * y :, abs(x) + way * x :][:rows, :columns] for way in (1, -1)
        )
        layers, reach = cv2.addWeighted(one, 0.5, other, 0.5, 0), reach / 2
    return layers

"""Lays cards on a backdrop and remembers which card owns each pixel."""

from functools import lru_cache

import cv2
import numpy as np

from handscan.synth.arrays import Array, Rng, blend, onto, project
from handscan.synth.camera import Bend

NOBODY = 255


class Canvas:
    """``image`` is BGR; ``owner`` holds the number of the card that shows at each pixel."""

    def __init__(self, rng: Rng, backdrop: Array) -> None:
        self.image = backdrop
        self.owner: Array = np.full(backdrop.shape[:2], NOBODY, np.uint8)
        self.quads: list[Array] = []
        self._rng = rng
        self._shadow = rng.choice([0.08, 0.2, 0.35, 0.55]) * rng.uniform(0.7, 1.2)
        self._sun = rng.normal(0, 0.009, 2)
        self._radius = round(rng.uniform(0.04, 0.085), 2)
        self._edge = rng.uniform(0.72, 1.0)
        self._paper = rng.uniform(0.84, 1.0) * (
            1 - rng.uniform(0, 1) ** 2 * np.array([0.16, 0.05, 0])
        )

    def lay(self, face: Array, quad: Array) -> None:
        """Put a BGR card image on top, its corners at the pixels ``quad``."""
        number = len(self.quads)
        self.quads.append(quad)
        width = float(np.linalg.norm(quad[1] - quad[0]))
        low, high = self.window(quad, 0.08 * width + 2)
        if (high <= low).any():
            return
        if face.shape[1] > 1.3 * width:
            shrink = 1.15 * width / face.shape[1]
            face = cv2.resize(face, None, fx=shrink, fy=shrink, interpolation=cv2.INTER_AREA)
        rows, columns = face.shape[:2]
        face = cv2.multiply(face, np.append(self._paper * self._rng.uniform(0.96, 1.02), 0))
        rim = np.asarray(face[rows // 2, 1]) * self._edge
        cv2.rectangle(face, (0, 0), (columns - 1, rows - 1), rim.tolist(), 1)
        to_unit = np.array([[1 / columns, 0, 0.5 / columns], [0, 1 / rows, 0.5 / rows], [0, 0, 1]])
        warp, size = onto(quad - low) @ to_unit, tuple((high - low).tolist())
        card = cv2.warpPerspective(face, warp, size, borderMode=cv2.BORDER_REPLICATE)
        alpha = cv2.warpPerspective(_rounded(columns, rows, self._radius), warp, size)
        self.cover(card, alpha, low, width * self._rng.uniform(0.4, 1.6), number)

    def window(self, points: Array, margin: float) -> tuple[Array, Array]:
        """The top left and bottom right of the part of the image around ``points``."""
        limit = self.image.shape[1::-1]
        return (
            np.clip(points.min(0) - margin, 0, limit).astype(int),
            np.clip(points.max(0) + margin, 0, limit).astype(int),
        )

    def cover(
        self, patch: Array, alpha: Array, low: Array, lift: float, owner: int = NOBODY
    ) -> None:
        """Blend a patch in at ``low``, with a shadow that grows with ``lift``."""
        area = np.s_[low[1] : low[1] + alpha.shape[0], low[0] : low[0] + alpha.shape[1]]
        dx, dy = self._sun * lift
        shade = cv2.warpAffine(alpha, np.array([[1, 0, dx], [0, 1, dy]]), alpha.shape[::-1])
        soft = 2 * round(lift * 0.012) + 3
        light = cv2.convertScaleAbs(cv2.blur(shade, (soft, soft)), alpha=-self._shadow, beta=255)
        under = cv2.multiply(self.image[area], cv2.merge([light] * 3), scale=1 / 255)
        blend(under, patch, alpha)
        self.image[area] = under
        self.owner[area][alpha > 127] = owner

    def bend(self, warp: Bend) -> None:
        self.image = warp.image(self.image)
        self.owner = warp.image(self.owner, cv2.INTER_NEAREST)
        self.quads = [warp.points(quad) for quad in self.quads]

    def reframe(self, homography: Array) -> None:
        """Follow a change of view that was made to the finished picture."""
        size, flags = self.owner.shape[::-1], cv2.INTER_NEAREST
        self.owner = cv2.warpPerspective(self.owner, homography, size, None, flags, 0, [NOBODY])
        self.quads = [project(homography, quad) for quad in self.quads]

    def shows(self, number: int, points: Array) -> Array:
        """Which (n, 2) points of a card, given in shares of its width and height, are in view."""
        x, y = np.round(project(onto(self.quads[number]), points)).astype(int).T
        rows, columns = self.owner.shape
        inside = (x >= 0) & (x < columns) & (y >= 0) & (y < rows)
        return np.asarray(inside & (self.owner[y % rows, x % columns] == number))


@lru_cache(maxsize=256)
def _rounded(columns: int, rows: int, radius: float) -> Array:
    reach = max(1.0, radius * columns)
    x, y = (
        np.maximum(np.abs(np.arange(side, dtype=np.float32) + 0.5 - side / 2) - side / 2 + reach, 0)
        for side in (columns, rows)
    )
    return np.asarray(np.clip(reach + 0.5 - np.hypot(x, y[:, None]), 0, 1) * 255, np.uint8)

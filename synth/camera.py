"""From the table plane to pixels: perspective, framing, and the bend of held cards."""

from dataclasses import dataclass

import cv2
import numpy as np

from handscan.synth.arrays import Array, Rng, Size, project, rotation, smooth_noise


def slant(rng: Rng, points: Array, roll: float, foreshortening: float) -> Array:
    """A homography that looks at ``points`` from a random side, and centres them on the origin."""
    centre = (points.min(0) + points.max(0)) / 2
    distance = max(1.5, np.abs(points - centre).max()) * rng.uniform(2.8, 6)
    side = rng.uniform(0, 360)
    before, after = np.eye(3), np.eye(3)
    before[:2, :2], after[:2, :2] = rotation(side), rotation(roll - side)
    before[:2, 2] = -before[:2, :2] @ centre
    depth = np.sqrt(1 - foreshortening**2) / distance
    tilt = np.array([[1, 0, 0], [0, foreshortening, 0], [0, depth, 1]])
    return np.asarray(after @ tilt @ before)


def zoom(view: Array, scale: float, centre: Array) -> Array:
    """``view`` at ``scale`` pixels per card width, its origin at the pixel ``centre``."""
    return np.asarray(np.array([[scale, 0, centre[0]], [0, scale, centre[1]], [0, 0, 1]]) @ view)


def frame(rng: Rng, view: Array, points: Array, size: Size, fill: float) -> Array:
    """``view`` zoomed so that all ``points`` show and span ``fill`` of the image."""
    seen = project(view, points)
    low, high = seen.min(0), seen.max(0)
    scale = fill * float(np.min(np.array(size) / (high - low)))
    slack = np.array(size) - scale * (high - low)
    return zoom(view, scale, slack * rng.uniform(0.3, 0.7, 2) - scale * low)


@dataclass(frozen=True)
class Bend:
    """A smooth warp that curves straight edges; ``shift`` is how far each pixel is fetched from."""

    shift: Array

    @classmethod
    def random(cls, rng: Rng, size: Size, card_width: float, strength: float) -> "Bend":
        across, down = (max(2, round(side / card_width / 1.3)) for side in size)
        return cls(smooth_noise(rng, size, (across, down), 2) * np.float32(card_width * strength))

    def image(self, pixels: Array, interpolation: int = cv2.INTER_LINEAR) -> Array:
        x = self.shift[..., 0] + np.arange(pixels.shape[1], dtype=np.float32)
        y = self.shift[..., 1] + np.arange(pixels.shape[0], dtype=np.float32)[:, None]
        return cv2.remap(pixels, x, y, interpolation, borderMode=cv2.BORDER_REPLICATE)

    def points(self, points: Array) -> Array:
        """Where (..., 2) points of the straight image end up."""
        limit = np.array(self.shift.shape[1::-1]) - 1
        moved = points
        for _ in range(3):
            cell = np.clip(moved, 0, limit).astype(int)
            moved = points - self.shift[cell[..., 1], cell[..., 0]]
        return moved

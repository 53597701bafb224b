"""Things that lie under and over cards: a hand, a thumb, coins."""

import cv2
import numpy as np

from handscan.synth.arrays import Array, Rng, project, rotation, smooth_noise
from handscan.synth.canvas import Canvas


def skin_tone(rng: Rng) -> Array:
    light, dark = np.array([170, 185, 235]), np.array([45, 65, 110])
    return np.asarray((light + (dark - light) * rng.random() ** 1.6) * rng.uniform(0.9, 1.08, 3))


def palm(rng: Rng, canvas: Canvas, view: Array, skin: Array) -> None:
    """The hand behind cards that are held at the origin of the plane."""
    side = rng.choice([-1, 1])
    wrist = np.array([side * rng.uniform(0.5, 1.2), 1.1])
    for number in range(4):
        tip = np.array([-side * rng.uniform(0.3, 0.95), -0.5 + 0.33 * number])
        limb(rng, canvas, view, np.array([side * 0.3, tip[1] + 0.4]), tip, 0.15, skin)
    limb(rng, canvas, view, wrist * 2.5, wrist * 0.55, 0.55, skin)


def thumb(rng: Rng, canvas: Canvas, view: Array, skin: Array, reach: float) -> None:
    """A thumb whose tip is ``reach`` card widths above the origin of the plane."""
    tip = np.array([rng.uniform(-0.1, 0.1), -reach])
    base = tip + rotation(rng.uniform(-65, 65)) @ (0, 1.4)
    limb(rng, canvas, view, base, tip, rng.uniform(0.14, 0.2), skin, nail=True)


def coin(rng: Rng, canvas: Canvas, view: Array, centre: Array) -> None:
    metal = np.array(
        [(60, 150, 190), (170, 170, 170), (60, 100, 170), (40, 40, 40)][rng.integers(4)]
    )
    limb(rng, canvas, view, centre, centre + 0.001, rng.uniform(0.12, 0.24), metal)


def limb(
    rng: Rng,
    canvas: Canvas,
    view: Array,
    base: Array,
    tip: Array,
    radius: float,
    colour: Array,
    nail: bool = False,
) -> None:
    """A shaded stroke with round ends, between two points of the plane."""
    start, end, aside = project(view, np.array([base, tip, tip + np.array([radius, 0])]))
    thick = float(np.linalg.norm(aside - end))
    low, high = canvas.window(np.array([start, end]), 1.7 * thick)
    if (high - low < 4).any():
        return
    size = (int(high[0] - low[0]), int(high[1] - low[1]))
    half = (size[0] // 2, size[1] // 2)
    x = (np.linspace(low[0], high[0], half[0]) - end[0]).astype(np.float32)
    y = (np.linspace(low[1], high[1], half[1]) - end[1]).astype(np.float32)[:, None]
    dx, dy = (start - end).tolist()
    along = np.clip((x * dx + y * dy) / (dx * dx + dy * dy), 0, 1)
    away = np.hypot(x - along * dx, y - along * dy) / (thick * (1 + 0.3 * along))
    shade = 0.62 + 0.4 * np.sqrt(np.clip(1 - away**2, 0, 1))
    shade += 0.04 * smooth_noise(rng, half, (6, 6)) + 0.02 * smooth_noise(rng, half, (30, 30))
    if nail:
        spot = np.hypot(x - 0.02 * dx, y - 0.02 * dy) / thick
        shade += 0.12 * (spot < 0.62) - 0.1 * (np.abs(spot - 0.65) < 0.05)
    patch = cv2.merge([cv2.convertScaleAbs(shade, alpha=float(level)) for level in colour])
    alpha = (np.clip((1 - away) * thick / 2, 0, 1) * 255).astype(np.uint8)
    canvas.cover(cv2.resize(patch, size), cv2.resize(alpha, size), low, thick * 14)

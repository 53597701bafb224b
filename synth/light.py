"""What the room and the phone do to a scene: tint, shadow, glare, blur, noise and JPEG."""

import cv2
import numpy as np

from handscan.synth.arrays import Array, Rng, smooth_noise

_MAP = (96, 96)


def photograph(rng: Rng, image: Array, card_width: float, harshness: float) -> Array:
    """``image`` as a phone might see it. ``harshness`` runs from 0 (a studio) to about 1."""
    size = (image.shape[1], image.shape[0])
    lamp = cv2.resize(_lamp(rng, harshness), size)
    image = cv2.multiply(image, lamp, scale=1 / 160)
    if rng.random() < 0.3 * harshness:
        image = cv2.add(image, cv2.cvtColor(cv2.resize(_glare(rng), size), cv2.COLOR_GRAY2BGR))
    image = _blurred(rng, image, card_width * harshness)
    if rng.random() < 0.3:
        image = cv2.addWeighted(image, 1.7, cv2.GaussianBlur(image, (5, 5), 0), -0.7, 0)
    image = _noisy(rng, image, rng.uniform(0, 1) ** 2 * 9 * harshness)
    quality = round(95 - harshness * rng.uniform(0, 50))
    _, packed = cv2.imencode(".jpg", image, [cv2.IMWRITE_JPEG_QUALITY, quality])
    return np.asarray(cv2.imdecode(packed, cv2.IMREAD_COLOR))


def _lamp(rng: Rng, harshness: float) -> Array:
    """A small BGR map of the light, 160 standing for white."""
    warmth = rng.uniform(-0.6, 1) * rng.random() * harshness
    tint = np.exp(warmth * np.array([-0.55, -0.12, 0.12]) + rng.normal(0, 0.035 * harshness, 3))
    level = 1.08 - harshness * (0.7 * rng.random() ** 2 - 0.15 * rng.random())
    field = np.exp(smooth_noise(rng, _MAP, (3, 3)) * rng.uniform(0.02, 0.2) * harshness)
    if rng.random() < 0.35 * harshness:
        edge = np.clip((smooth_noise(rng, _MAP, (4, 4)) - 0.3) * rng.uniform(2, 12), 0, 1)
        field *= 1 - rng.uniform(0.2, 0.72) * edge
    lit = field[..., None] * (160 * level * tint / tint.max())
    return np.asarray(np.clip(lit, 0, 255), np.uint8)


def _glare(rng: Rng) -> Array:
    x, y = (np.arange(side) / side - rng.random() for side in _MAP)
    spot = np.exp(-((x / rng.uniform(0.05, 0.4)) ** 2) - (y[:, None] / rng.uniform(0.05, 0.4)) ** 2)
    return np.asarray(spot * rng.uniform(40, 140), np.uint8)


def _blurred(rng: Rng, image: Array, card_width: float) -> Array:
    length = round(card_width * rng.uniform(0.01, 0.028))
    if rng.random() < 0.12 and length >= 3:
        streak = np.zeros((length, length), np.float32)
        offset = int(rng.integers(length))
        cv2.line(streak, (0, offset), (length - 1, length - 1 - offset), 1.0)
        return cv2.filter2D(image, -1, (streak.T if rng.random() < 0.5 else streak) / streak.sum())
    sigma = card_width * 0.008 * rng.random() ** 2
    return cv2.GaussianBlur(image, (0, 0), sigma) if sigma > 0.35 else image


def _noisy(rng: Rng, image: Array, spread: float) -> Array:
    rows, columns = image.shape[:2]
    tile = rng.standard_normal((157, 157, 1), np.float32) * spread + 128
    grain = np.repeat(np.clip(tile, 0, 255).astype(np.uint8), 3, axis=2)
    tiled = np.tile(grain, (rows // 157 + 1, columns // 157 + 1, 1))[:rows, :columns]
    return cv2.addWeighted(image, 1, tiled, 1, -127.5)

"""What cards lie on: the user's photos, or surfaces drawn here."""

from collections.abc import Callable
from string import ascii_letters, digits

import cv2
import numpy as np

from handscan.synth.arrays import Array, Rng, Size, rotation, smooth_noise

_DRAWN_SIDE = 640


def from_photo(rng: Rng, photo: Array, size: Size) -> Array:
    """A random part of a BGR photo, at any angle."""
    rows, columns = photo.shape[:2]
    scale = min(rows, columns) / max(size) * rng.uniform(0.55, 1.5)
    turn = rotation(rng.uniform(0, 360)) * scale
    centre = np.array([columns, rows]) * rng.uniform(0.35, 0.65, 2)
    warp = np.column_stack([turn, centre - turn @ size / 2])
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    return cv2.warpAffine(photo, warp, size, flags=flags, borderMode=cv2.BORDER_REFLECT)


def drawn_surface(rng: Rng, tidy: bool = False) -> Array:
    """A square of felt or wood; unless ``tidy``, also checks, a plain top, a keyboard or print."""
    kinds: list[Callable[[Rng], Array]] = [
        _felt,
        _felt,
        _wood,
        _wood,
        _checks,
        _plain,
        _keys,
        _print,
    ]
    return kinds[rng.integers(4 if tidy else len(kinds))](rng)


def _tinted(colour: Array, shade: Array) -> Array:
    return cv2.merge([cv2.convertScaleAbs(shade, alpha=float(level)) for level in colour])


def _grain(rng: Rng, across: int, down: int) -> Array:
    return smooth_noise(rng, (_DRAWN_SIDE, _DRAWN_SIDE), (across, down))


def _felt(rng: Rng) -> Array:
    cloths = [(60, 110, 30), (45, 35, 130), (120, 70, 30), (35, 35, 35), (70, 95, 45)]
    colour = np.array(cloths[rng.integers(len(cloths))]) * rng.uniform(0.7, 1.3, 3)
    return _tinted(colour, 1 + rng.uniform(0.02, 0.12) * _grain(rng, 300, 300))


def _wood(rng: Rng) -> Array:
    colour = np.array([70, 120, 175]) * rng.uniform(0.45, 1.25) * rng.uniform(0.9, 1.1, 3)
    return _tinted(colour, 1 + 0.09 * _grain(rng, 4, 45) + 0.04 * _grain(rng, 14, 260))


def _checks(rng: Rng) -> Array:
    stripes = (np.arange(_DRAWN_SIDE) // rng.integers(8, 50) % 2).astype(np.float32)
    share = (stripes + stripes[:, None]) / 2
    dye = rng.uniform(20, 200, 3)
    return np.asarray(225 + (dye - 225) * share[..., None], np.uint8)


def _plain(rng: Rng) -> Array:
    colour = rng.choice([15, 120, 195, 235]) * rng.uniform(0.92, 1.05, 3)
    return _tinted(colour, 1 + 0.015 * _grain(rng, 5, 5))


def _keys(rng: Rng) -> Array:
    body, key, ink = ((25, 50, 225), (170, 235, 40))[rng.integers(2)]
    image = np.full((_DRAWN_SIDE, _DRAWN_SIDE, 3), body, np.uint8)
    pitch = int(rng.integers(36, 80))
    for y in range(0, _DRAWN_SIDE, pitch):
        for x in range(-int(rng.integers(pitch)), _DRAWN_SIDE, pitch):
            cv2.rectangle(image, (x + 4, y + 4), (x + pitch - 4, y + pitch - 4), (key,) * 3, -1)
            letter = str(rng.choice(list(digits + "AJQKRDVBWESX")))
            cv2.putText(image, letter, (x + 9, y + pitch // 2), 0, pitch / 90, (ink,) * 3, 1, 16)
    return image


def _print(rng: Rng) -> Array:
    image = _tinted(np.full(3, rng.uniform(190, 240)), 1 + 0.02 * _grain(rng, 4, 4))
    y, letters = 0, list(ascii_letters + digits * 3 + " " * 18)
    while y < _DRAWN_SIDE:
        scale = rng.uniform(0.35, 1.2)
        y += round(scale * rng.uniform(30, 60))
        ink = (30, 30, 190) if rng.random() < 0.15 else (35, 35, 35)
        text = "".join(rng.choice(letters, 80))
        cv2.putText(image, text, (0, y), int(rng.integers(5)), scale, ink, 1, cv2.LINE_AA)
    return image

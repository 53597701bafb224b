"""Spoils a picture as cameras do. It serves a generated scene and a real photo alike."""

from collections.abc import Callable

import cv2
import numpy as np
from skimage.color import rgb2gray
from skimage.draw import disk, line_aa
from skimage.util import random_noise

from handscan.synth.arrays import Array, Rng, Size, onto, project
from handscan.synth.camera import zoom

Spoilt = tuple[Array, Array]
"""A BGR picture, and the homography that takes the old picture's pixels to it."""

_SAME = np.eye(3)
_NOISE_TILE = 211
_FINE = 5
"""Blur kernels are drawn this many times too large, so that small ones keep their shape."""
_INDEX = np.array([[0.11, 0.09]])


def spoil(rng: Rng, image: Array, outlines: Array, kind: str) -> Spoilt:
    """``image`` spoilt in one of the ways in `KINDS`, at the same size.

    ``outlines`` are its cards, n x 4 x 2, each starting at a corner with an index.
    """
    return _SPOILERS[kind](rng, image, outlines)


def darkened(rng: Rng, image: Array, light: float, noise: float) -> Array:
    """With this share of the light, and colour noise of standard deviation ``noise``."""
    rows, columns = image.shape[:2]
    middle = np.full((_NOISE_TILE, _NOISE_TILE, 3), 0.5, np.float32)
    noisy = random_noise(middle, rng=rng, var=(noise / 255) ** 2)
    tile = np.round(noisy * 255).astype(np.uint8)
    grain = np.tile(tile, (rows // _NOISE_TILE + 1, columns // _NOISE_TILE + 1, 1))
    return cv2.addWeighted(image, light, grain[:rows, :columns], 1, -127.5)


def defocused(image: Array, diameter: float) -> Array:
    side = _kernel_side(diameter)
    kernel = np.zeros((side, side), np.float32)
    centre, radius = ((side - 1) / 2,) * 2, max(diameter, 1) * _FINE / 2
    kernel[disk(centre, radius, shape=kernel.shape)] = 1
    return _filtered(image, kernel)


def shaken(image: Array, length: float, radians: float) -> Array:
    side = _kernel_side(length)
    reach = length * _FINE / 2 * np.array([np.sin(radians), np.cos(radians)])
    ends = np.round(side // 2 + np.concatenate([-reach, reach])).astype(int)
    rows, columns, weights = line_aa(*ends)
    kernel = np.zeros((side, side), np.float32)
    kernel[rows, columns] = weights
    return _filtered(image, kernel)


def dazzled(image: Array, centre: Array, radius: float) -> Array:
    """With a lamp's reflection, white out to ``radius`` and fading beyond it."""
    low = np.clip(centre - 3 * radius, 0, image.shape[1::-1]).astype(int)
    high = np.clip(centre + 3 * radius, 0, image.shape[1::-1]).astype(int)
    x, y = ((np.arange(low[axis], high[axis]) - centre[axis]) / radius for axis in (0, 1))
    glow = 520 * np.exp(-0.85 * (x**2 + y[:, None] ** 2))
    result = image.copy()
    area = result[low[1] : high[1], low[0] : high[0]]
    area[:] = np.minimum(area + glow[..., None], 255)
    return result


def distant(rng: Rng, image: Array, outlines: Array, frame: Size | None = None) -> Spoilt:
    """Cards 50 to 80 pixels wide, amid the picture's usual colour, in a ``frame`` of any size."""
    size = np.array(image.shape[1::-1])
    whole = np.array(frame or size)
    scale = min(rng.uniform(50, 80) / _card_width(outlines), *(whole / size))
    columns, rows = np.maximum(1, size * scale).astype(int).tolist()
    result = np.empty((*whole[::-1], 3), np.uint8)
    result[:] = np.median(image[::16, ::16], axis=(0, 1))
    x, y = ((whole - (columns, rows)) * rng.uniform(0.3, 0.7, 2)).astype(int)
    result[y : y + rows, x : x + columns] = cv2.resize(
        image, (columns, rows), interpolation=cv2.INTER_AREA
    )
    return result, np.array([[columns / size[0], 0, x], [0, rows / size[1], y], [0, 0, 1]])


def _kernel_side(extent: float) -> int:
    return (2 * int(extent / 2 + 1) + 1) * _FINE


def _filtered(image: Array, fine: Array) -> Array:
    kernel = cv2.resize(fine, None, fx=1 / _FINE, fy=1 / _FINE, interpolation=cv2.INTER_AREA)
    return cv2.filter2D(image, -1, kernel / kernel.sum())


def _card_width(outlines: Array) -> float:
    sides = np.linalg.norm(outlines - np.roll(outlines, 1, axis=1), axis=2)
    return float(np.median((sides[:, :2] + sides[:, 2:]).min(1) / 2))


def _grey(rng: Rng, image: Array, outlines: Array) -> Spoilt:
    grey = np.round(rgb2gray(image[..., ::-1].astype(np.float32))).astype(np.uint8)
    return cv2.merge([grey] * 3), _SAME


def _dark(rng: Rng, image: Array, outlines: Array) -> Spoilt:
    return darkened(rng, image, rng.uniform(0.25, 0.4), rng.uniform(8, 12)), _SAME


def _glare(rng: Rng, image: Array, outlines: Array) -> Spoilt:
    centre = project(onto(outlines[rng.integers(len(outlines))]), _INDEX)[0]
    return dazzled(image, centre, _card_width(outlines) * rng.uniform(0.12, 0.2)), _SAME


def _steep(rng: Rng, image: Array, outlines: Array) -> Spoilt:
    """The picture as a plane that is tilted away by 45 to 62 degrees."""
    size = np.array(image.shape[1::-1])
    angle = np.radians(rng.uniform(45, 62))
    depth = -np.sin(angle) / (1.8 * size.max())
    view = np.array([[1, 0, 0], [0, np.cos(angle), 0], [0, depth, 1]])
    view = view @ np.array([[1, 0, -size[0] / 2], [0, 1, -size[1] / 2], [0, 0, 1]])
    seen = project(view, np.array([[0, 0], [1, 0], [1, 1], [0, 1]]) * size)
    scale = float(np.min(size / np.ptp(seen, axis=0)))
    view = zoom(view, scale, (size - scale * (seen.min(0) + seen.max(0))) / 2)
    around = np.median(image[::16, ::16], axis=(0, 1)).tolist()
    smooth = cv2.GaussianBlur(image, (1, 3), 0.7)
    return cv2.warpPerspective(smooth, view, size.tolist(), borderValue=around), view


def _defocus(rng: Rng, image: Array, outlines: Array) -> Spoilt:
    return defocused(image, _card_width(outlines) * rng.uniform(0.025, 0.055)), _SAME


def _shake(rng: Rng, image: Array, outlines: Array) -> Spoilt:
    length = _card_width(outlines) * rng.uniform(0.03, 0.07)
    return shaken(image, length, rng.uniform(0, np.pi)), _SAME


_SPOILERS: dict[str, Callable[[Rng, Array, Array], Spoilt]] = {
    "grey": _grey,
    "dark": _dark,
    "far": distant,
    "glare": _glare,
    "steep": _steep,
    "defocus": _defocus,
    "shake": _shake,
}
KINDS = tuple(_SPOILERS)

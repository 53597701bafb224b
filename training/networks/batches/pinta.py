"""The pinta reader's batches: cards' short edges under other cards, drawn as they are needed.

Most have the art of another card, so that the network learns the frame and nothing else.
"""

from collections import deque
from collections.abc import Iterator

import cv2
import numpy as np

from handscan.scoring.cards import Family
from handscan.synth import backdrops, spoil
from handscan.synth.arrays import Array, Rng, rotation, smooth_noise
from handscan.vision import poses
from handscan.vision.read import pinta
from training.designs import ink
from training.designs.stock import Stock
from training.networks.batches.common import Batch, discoloured, tinted

_BATCH, _NEW = 96, 32
"""Drawing a strip costs twice as much as learning from it, so most of a batch is recent ones."""
_FRESH_FACES, _ENDS_KEPT, _STRIPS_KEPT = 3, 600, 12000
_PER_WIDTH = 2 * pinta.PER_WIDTH
_SIZE = (2 * pinta.SHAPE[1], 2 * pinta.SHAPE[0])
_BY_THE_CORNER = np.array([0.15, 0.09])
"""In card widths. A corner that was found shows this far at least."""
_MIDDLE = np.array([0.5, poses.ASPECT / 2])

_End = tuple[Array, int]
"""A face one way up, or a strip of one, and its suit."""


def batches(rng: Rng, stock: Stock) -> Iterator[Batch]:
    ends: deque[_End] = deque(maxlen=_ENDS_KEPT)
    strips: deque[_End] = deque(maxlen=_STRIPS_KEPT)
    while True:
        for _ in range(_FRESH_FACES if ends else _NEW):
            face, suit = stock.framed(rng)
            ends += [(it, pinta.SUITS.index(suit)) for it in (face, cv2.flip(face, -1))]
        table = backdrops.from_photo(rng, stock.surface(rng), (_SIZE[0], 4 * _SIZE[1]))
        drawn = (_drawn(rng, ends, table) for _ in range(_NEW))
        strips += (new := [(_photographed(rng, strip), suit) for strip, suit in drawn])
        chosen = new + [strips[n] for n in rng.integers(len(strips), size=_BATCH - _NEW)]
        inputs = [tinted(rng, (pinta.balanced(strip),))[0] for strip, _ in chosen]
        yield [np.stack(inputs), np.array([suit for _, suit in chosen])]


def _drawn(rng: Rng, ends: deque[_End], table: Array) -> _End:
    """A strip at twice the reader's size, and the suit of the card whose corner is at its left."""

    def lay(place: Array) -> int:
        face, suit = ends[rng.integers(len(ends))]
        _lay(rng, strip, cv2.flip(face, 1) if mirrored else face, view @ place)
        return suit

    strip = table[rng.integers(len(table) - _SIZE[1]) :][: _SIZE[1]]
    strip = cv2.convertScaleAbs(strip, alpha=rng.uniform(0.4, 1.6))
    mirrored, view, luck = rng.random() < 0.25, _view(rng), rng.random()
    step = _in_a_fan(rng)
    if luck < 0.45:
        lay(np.linalg.inv(step))
    elif luck > 0.8:
        lay(_anywhere(rng))
    suit = lay(np.eye(3))
    covers = [step, step @ step][: rng.integers(1, 3)] if luck < 0.6 else []
    for cover in [_anywhere(rng)] if luck > 0.75 else covers:
        spot = np.linalg.solve(cover, np.append(_BY_THE_CORNER, 1))[:2]
        if (np.abs(spot - _MIDDLE) > _MIDDLE).any():
            lay(cover)
    if rng.random() < 0.1:
        _thumb(rng, strip)
    return strip, suit


def _view(rng: Rng) -> Array:
    """From card widths to the strip's pixels, about as wrong as a covered card's outline is."""
    error = rng.choice([0.4, 1.0, 1.8], p=[0.45, 0.4, 0.15])
    axes = np.eye(2) + error * rng.normal(0, [[0.08, 0.05], [0.025, 0.08]])
    tip = pinta.TIP / pinta.PER_WIDTH + error * rng.normal(0, 0.014, 2)
    return np.vstack([np.column_stack([axes, tip]) * _PER_WIDTH, [0, 0, 1]])


def _in_a_fan(rng: Rng) -> Array:
    """Where the next card of a fan lies."""
    pivot = rng.uniform((0, 1.1), (0.6, 1.7))
    if rng.random() < 0.2:
        return _moved(rotation(rng.normal(0, 4)), pivot, rng.uniform((0.2, -0.1), (0.9, 0.1)))
    return _moved(rotation(rng.uniform(5, 32)), pivot, rng.uniform((0, -0.04), (0.2, 0.04)))


def _anywhere(rng: Rng) -> Array:
    return _moved(rotation(rng.uniform(0, 360)), _MIDDLE, rng.uniform((-0.2, -1.6), (1.1, 0.3)))


def _moved(turn: Array, pivot: Array, slide: Array) -> Array:
    return np.vstack([np.column_stack([turn, pivot - turn @ pivot + slide]), [0, 0, 1]])


def _lay(rng: Rng, strip: Array, face: Array, place: Array) -> None:
    warp = place[:2] * [1 / face.shape[1], poses.ASPECT / len(face), 1]
    radius, shape = int(rng.integers(8, 20)), np.zeros(_SIZE[::-1], np.uint8)
    inner = np.abs(poses.SLOTS * face.shape[1::-1] - radius)
    quad = ((inner @ warp[:, :2].T + warp[:, 2]) * 16).astype(np.int32)
    cv2.fillConvexPoly(shape, quad, 255, shift=4)
    cv2.polylines(shape, [quad], True, 255, 2 * radius, shift=4)
    reach = int(rng.integers(2, 10))
    light = 255 - cv2.convertScaleAbs(cv2.blur(shape, (reach, reach)), alpha=rng.uniform(0.1, 0.9))
    cv2.multiply(strip, cv2.merge([light] * 3), strip, 1 / 255)
    cv2.copyTo(cv2.warpAffine(face, warp, _SIZE, borderMode=cv2.BORDER_REPLICATE), shape, strip)


def _thumb(rng: Rng, strip: Array) -> None:
    centre, axes = rng.integers((130, -30), (330, 110)), rng.integers((30, 30), (60, 110))
    skin = np.array([0.58, 0.72, 1]) * rng.uniform(110, 240)
    cv2.ellipse(strip, centre.tolist(), axes.tolist(), rng.uniform(-40, 40), 0, 360, skin, -1)


def _photographed(rng: Rng, strip: Array) -> Array:
    """Bent and unevenly lit, by a camera that gives the card from 55 to 290 pixels."""
    scale = float(np.exp(rng.uniform(np.log(0.19), 0) * rng.uniform(0.6, 1)))
    small = ink.resized(strip, _SIZE[0] * scale, _SIZE[1] * scale)
    size, width, luck = small.shape[1::-1], scale * _PER_WIDTH, rng.random()
    if rng.random() < 0.5:
        x, y = np.meshgrid(*(np.arange(side, dtype=np.float32) for side in size))
        y += float(rng.normal(0, 0.01) * width) * np.sin(x * float(rng.uniform(2, 5) / width))
        small = cv2.remap(small, x, y, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
    if luck < 0.04:
        small = spoil.defocused(small, width * rng.uniform(0.015, 0.05))
    elif luck < 0.08:
        small = spoil.shaken(small, width * rng.uniform(0.02, 0.06), rng.uniform(0, np.pi))
    else:
        small = cv2.GaussianBlur(small, (0, 0), 0.2 + 0.9 * rng.random() ** 2)
    light = rng.uniform(0.55, 1.2) + rng.uniform(0, 0.2) * smooth_noise(rng, size, (4, 2))
    noise = rng.standard_normal(small.shape[:2], np.float32) * (8 * rng.random() ** 2)
    small = (small * light[..., None] + noise[..., None]).clip(0, 255).astype(np.uint8)
    quality = [cv2.IMWRITE_JPEG_QUALITY, int(rng.integers(55, 96))]
    stored = cv2.imencode(".jpg", discoloured(rng, small, Family.SPANISH), quality)[1]
    return cv2.resize(np.asarray(cv2.imdecode(stored, cv2.IMREAD_COLOR)), pinta.SHAPE[::-1])

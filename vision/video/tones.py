"""A reduced frame's colours on a scale of logarithms, where light adds and does not multiply."""

from __future__ import annotations

from functools import cached_property

import cv2
import numpy as np

from handscan.vision.pixels import Array, Pixels
from handscan.vision.video.places import CELL, Motion

_LONG_SIDE = 320
_LEAST_SIDE = 32
_SCALE, _BLACK = 60, 24
_DIFFERENT = 12
"""A fifth more light, or less."""
_MOST_GAIN = 3.0
_NEIGHBOURS = np.ones((3, 3), np.uint8)
_RARE = 3
"""A colour is rare where it has this many times less of the area."""


def reduced(frame: Pixels) -> Pixels:
    """The frame at a size that is quick to compare, in whole cells."""
    shrink = _LONG_SIDE / max(frame.shape[:2])
    size = tuple(max(_LEAST_SIDE, round(it * shrink / CELL) * CELL) for it in frame.shape[1::-1])
    while frame.shape[1] >= 2 * size[0] and frame.shape[0] >= 2 * size[1]:
        even = frame[: frame.shape[0] // 2 * 2, : frame.shape[1] // 2 * 2]
        frame = cv2.resize(even, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
    small = frame if frame.shape[1::-1] == size else cv2.resize(frame, size)
    # Unsmoothed, a thin line would change its tone as it crosses from one pixel to the next.
    return cv2.GaussianBlur(small, (3, 3), 0)


class Exposure:
    """Takes out the drift of the camera's exposure and white balance."""

    def __init__(self) -> None:
        self._gain = np.ones(3)
        self._samples: Array | None = None

    def tones(self, small: Pixels) -> Array:
        samples = small[6::16, 6::16].reshape(-1, 3) + 2.0
        if self._samples is not None:
            errors = np.log(self._samples / (samples * self._gain))
            # What a card or a hand now covers says nothing of the light. If the light jumped,
            # most samples agree on how far.
            near = np.abs(errors).max(1) < 0.2
            if near.mean() < 0.25:
                near = np.abs(errors - _middle(errors)).max(1) < 0.2
                near &= near.mean() > 0.6
            if near.any():
                self._gain = np.clip(
                    self._gain * np.exp(_middle(errors[near])), 1 / _MOST_GAIN, _MOST_GAIN
                )
        self._latest = samples * self._gain
        if self._samples is None:
            self.keep()
        table = _SCALE * np.log1p(np.arange(256)[:, None] * self._gain / _BLACK) + 0.5
        return cv2.LUT(small, table.astype(np.uint8)[None])

    def keep(self) -> None:
        """Measure from the latest frame on."""
        self._samples = self._latest


class Picture:
    """An earlier frame's tones, to hold later frames against."""

    def __init__(self, tones: Array) -> None:
        self.tones = tones
        self._bounds: list[tuple[Motion, Array, Array]] = []

    def differs(self, tones: Array, motion: Motion) -> Array:
        """Which pixels have a colour that it has nowhere within a pixel, once it has moved."""
        known = next((it for it in self._bounds if it[0].gap(motion, tones) < 0.3), None)
        if known is None:
            known = motion, _moved(self._range[0], motion), _moved(self._range[1], motion)
            self._bounds = [known, *self._bounds[:1]]
        _motion, low, high = known
        return np.asarray(cv2.inRange(tones, low, high) == 0)

    def moved(self, motion: Motion) -> Array:
        return _moved(self.tones, motion)

    @cached_property
    def _range(self) -> tuple[Array, Array]:
        low: Array = cv2.erode(self.tones, _NEIGHBOURS)
        high: Array = cv2.dilate(self.tones, _NEIGHBOURS)
        slack = ((high - low) >> 3) + np.uint8(_DIFFERENT)
        return low - np.minimum(low, slack), high + np.minimum(~high, slack)


def _moved(image: Array, motion: Motion) -> Array:
    return image if motion.gap(Motion(), image) < 0.3 else motion.warp(image)


def kinship(tones: Array, others: Array) -> float:
    """The share of n x 3 `tones` whose colour is not rare among the `others`."""
    ours, theirs = (
        np.bincount((it // _DIFFERENT).astype(int) @ (1024, 32, 1), minlength=32**3)
        / max(len(it), 1)
        for it in (tones, others)
    )
    return float(np.minimum(ours, _RARE * theirs).sum())


def white_of(tones: Array) -> Array:
    """The colour of the brightest among n x 3 tones."""
    order = np.argsort(tones.min(1), kind="stable")
    return np.asarray(tones[order[len(order) * 17 // 20 :]].mean(0), np.int16)


def skin(tones: Array, white: Array) -> Array:
    """Which pixels have a colour that skin may have. So may wood."""
    blue, green, red = _planes(tones, white)
    flush, warmth = red - green, green - blue
    return np.asarray((flush > 5) & (flush < 36) & (warmth > -5) & (warmth < 12 + flush))


def pale(tones: Array, white: Array) -> Array:
    """Which pixels have at least half of the paper's light in each colour."""
    blue, green, red = _planes(tones, white)
    return np.asarray(np.minimum(np.minimum(blue, green), red) > -35)


def bright(tones: Array, white: Array) -> Array:
    """Which have most of it in some colour."""
    blue, green, red = _planes(tones, white)
    return np.asarray(np.maximum(np.maximum(blue, green), red) > -25)


def _planes(tones: Array, white: Array) -> list[Array]:
    planes = cv2.split(tones) if tones.ndim == 3 else tones.T
    return [np.subtract(*pair, dtype=np.int16) for pair in zip(planes, white, strict=True)]


def _middle(values: Array) -> Array:
    """The median of each column; numpy's own imports 20 ms of masked arrays."""
    return np.asarray(np.partition(values, len(values) // 2, axis=0)[len(values) // 2])

"""What the corner reader sees, made the same way for training and for scanning."""

import cv2
import numpy as np

from handscan.vision import poses
from handscan.vision.pixels import Array, Pixels
from handscan.vision.pyramid import Pyramid

CORRECTION_UNIT = 0.1
"""Shares of the card per unit of the pose correction that the reader puts out."""
INDEX_SHAPE = (80, 64)
TOP_SHAPE = (96, 96)

_PER_WIDTH = 160
"""The index crop's pixels to a card's width. The top's are twice as large."""
_INDEX_FROM, _TOP_FROM = np.array([-8, -6]), np.array([-15.5, -15.5])
"""Each crop's first pixel, from the tip of the corner."""


def cut(pyramid: Pyramid, pose: Array, mirrored: bool = False) -> tuple[Array, Array]:
    """The index and the card's whole top, upright, as height x width x 3 floats.

    The top is flipped for a right corner, so that the corner in question is always at its left;
    the index only in a ``mirrored`` picture. Both are white-balanced on the brightest pixels of
    the card: the paper, or the white numerals of a Red7 card.
    """
    axes = pose[1:] / (np.array([[1], [poses.ASPECT]]) * _PER_WIDTH)
    tip, step = pose[0] - poses.INSET @ pose[1:], float(poses.width(pose)) / _PER_WIDTH
    index = _crop(pyramid.level(1.4 * step), tip + _INDEX_FROM @ axes, axes, INDEX_SHAPE)
    top = _crop(pyramid.level(2.4 * step), tip + _TOP_FROM @ axes, 2 * axes, TOP_SHAPE)
    white = np.maximum(_white(index[12:60:2, 14:52:2]), 0.9 * _white(top[12::3, 12:84:3]))
    curve = np.minimum(np.arange(256, dtype=np.float32)[:, None, None] / white, 1.25) * 3 - 2
    index = index if poses.is_left(pose) != mirrored else cv2.flip(index, 1)
    return cv2.LUT(index, curve), cv2.LUT(top, curve)


def _crop(level: tuple[Pixels, int], first: Array, axes: Array, shape: tuple[int, int]) -> Pixels:
    source, shrink = level
    warp = np.array([*axes, first - (shrink - 1) / 2]).T / shrink
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    return cv2.warpAffine(source, warp, shape[::-1], flags=flags)


def _white(pixels: Pixels) -> Array:
    """Each channel's level that only a few of the pixels pass."""
    sample = pixels.reshape(-1, 3)
    rank = len(sample) - 10
    return np.asarray(np.maximum(np.partition(sample, rank, axis=0)[rank], 16), np.float32)

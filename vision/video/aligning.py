"""Finds where a part of one frame has gone in a later one, by the optical flow of its corners."""

from __future__ import annotations

import cv2
import numpy as np

from handscan.vision.pixels import Array
from handscan.vision.video.places import Motion

_MOST_POINTS, _FEWEST_POINTS = 48, 5
_LEAST_SHARPNESS = 4e-5
_APART = np.ones((5, 5), np.uint8)
_WINDOW, _LEVELS = (9, 9), 2
_STEPS = 3, 8, 0.03  # TERM_CRITERIA_COUNT | TERM_CRITERIA_EPS, which OpenCV.js does not name
_ON_COURSE, _UNMOVED = 0.7, 0.12
"""In pixels: how far a point may stray from a motion, and the points from the guess that stays."""
_UNLIKE = 7
"""A point whose surroundings differ by more tones than this is covered."""


class Landmarks:
    """The sharpest corners of a grey picture, or of the part of it that is `within` a mask."""

    def __init__(self, grey: Array, within: Array | None = None) -> None:
        sharpness = cv2.cornerMinEigenVal(grey, 3) * (1 if within is None else within)
        peaks = (sharpness == cv2.dilate(sharpness, _APART)) & (sharpness > _LEAST_SHARPNESS)
        rows, columns = np.nonzero(peaks)
        best = np.sort(np.argsort(-sharpness[peaks])[: max(_MOST_POINTS, len(rows) // 2)])
        spread = best[:: -(-len(best) // _MOST_POINTS) or 1]
        self._grey, self._points = grey, (columns + 1j * rows)[spread]

    def find(self, grey: Array, guess: Motion, *, far: bool = True) -> tuple[Motion, float]:
        """Their motion, and the share of them that bear it out. It may be `far` from the guess."""
        if len(points := self._points) < _FEWEST_POINTS:
            return guess, 0.0
        flow = _WINDOW, _LEVELS * far, _STEPS, cv2.OPTFLOW_USE_INITIAL_FLOW
        found, status, error = cv2.calcOpticalFlowPyrLK(
            self._grey, grey, _pairs(points), _pairs(guess.of(points)), None, None, *flow
        )
        seen = ((status > 0) & (error < _UNLIKE)).ravel()
        old, new = points[seen], found.view(np.complex64).ravel()[seen]
        if len(old) < _FEWEST_POINTS:
            return guess, 0.0
        motion = guess
        if np.mean(np.abs(guess.of(old) - new) < _UNMOVED) < 0.6:
            affine, _ = cv2.estimateAffine2D(
                _pairs(old), _pairs(new), None, cv2.RANSAC, _ON_COURSE, 60
            )
            if affine is None:
                return guess, 0.0
            agree = (
                np.abs((1, 1j) @ affine @ (old.real, old.imag, np.ones(len(old))) - new)
                < _ON_COURSE
            )
            terms = np.column_stack([old, np.ones(len(old))])[agree]
            motion = Motion(*np.linalg.lstsq(terms, new[agree], rcond=None)[0].tolist())
        return motion, int(np.sum(np.abs(motion.of(old) - new) < _ON_COURSE)) / len(points)


def _pairs(points: Array) -> Array:
    return points.astype(np.complex64).view(np.float32).reshape(-1, 1, 2)

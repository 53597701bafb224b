"""Undoes what the light and the camera did to a card, so that it compares with its template."""

from __future__ import annotations

import cv2
import numpy as np

from handscan.vision.pixels import Array
from handscan.vision.templates.align import grey

MISMATCH = 38.0
"""Grey levels, of a card under full light, by which a pixel is not what the template shows."""


def relight(seen: Array, template: Array, weights: Array) -> tuple[Array, Array, Array]:
    """The relit card, each pixel's error, and where that is a mismatch.

    The light is judged by the pixels that have weight.
    """
    weights = weights + np.float32(1e-4)
    shades = grey(template)
    seen = seen / _shadow(seen, template, weights)[..., None]
    gains, haze, sharpness, saturation = _camera(seen, template, weights)
    expected = (
        template
        + sharpness * cv2.Laplacian(template, cv2.CV_32F)
        + saturation * (template - shades[..., None])
    )
    relit = (seen - haze) / gains

    # Glare, and what is left of the shadow: a gain and an offset that vary slowly over the card.
    def around(values: Array) -> Array:
        return cv2.blur(cv2.blur(values * weights, (21, 21)), (15, 15))

    want, have = grey(expected), grey(relit)
    total = around(np.ones_like(want)) + 0.01
    mean_want, mean_have = (around(want) + 1.5) / total, (around(have) + 1.5) / total
    spread = around(want * want) / total - mean_want**2
    shared = around(want * have) / total - mean_want * mean_have
    shadow = mean_have / np.maximum(mean_want, 1)
    gain = np.clip((shared + 400 * shadow) / (np.maximum(spread, 0) + 400), 0.55, 1.5)
    offset = np.clip(mean_have - gain * mean_want, -50, 110)
    relit = (relit - offset[..., None]) / gain[..., None]

    error = np.sqrt(grey(np.square(relit - expected)))
    edges = cv2.morphologyEx(shades, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8))
    return relit, error, error > MISMATCH + 0.2 * edges


def _shadow(seen: Array, template: Array, weights: Array) -> Array:
    """The light at each pixel, about 1. A median keeps a shadow's edge, but not a pip."""
    ratio = np.log((_brightest(seen) + 12) / (_brightest(template) + 12))
    ratio -= np.vdot(ratio, weights) / weights.sum()
    steps = cv2.convertScaleAbs(np.clip(ratio, -0.75, 0.75), alpha=160, beta=128)
    light: Array = np.exp((cv2.medianBlur(steps, 13).astype(np.float32) - 128) / 160)
    return light


def _brightest(image: Array) -> Array:
    brightest: Array = np.maximum(np.maximum(image[..., 0], image[..., 1]), image[..., 2])
    return brightest


def _camera(seen: Array, template: Array, weights: Array) -> tuple[Array, float, float, float]:
    """Each channel's gain, the haze, and how much blurrier and more colourful the picture is."""
    pick = np.s_[::2, ::2]
    base = template[pick]
    terms = np.zeros((6, *base.shape), np.float32)
    for channel in range(3):
        terms[channel, ..., channel] = base[..., channel]
    terms[3] = 100
    terms[4] = cv2.Laplacian(template, cv2.CV_32F)[pick]
    terms[5] = base - grey(base)[..., None]
    weighted = (terms * weights[pick][..., None]).reshape(6, -1)
    normal = weighted @ terms.reshape(6, -1).T
    ridge = np.diag([0, 0, 0, 20, 5, 100]) * weights[pick].sum() + np.eye(6)
    fitted = np.linalg.solve(normal + ridge, weighted @ seen[pick].ravel())
    gain = max(float(fitted[:3].mean()), 0.1)
    gains = np.clip(fitted[:3], 0.55 * gain, 1.5 * gain).astype(np.float32)
    haze = min(100 * float(fitted[3]), 220 * gain)
    sharpness = min(max(float(fitted[4]) / gain, -0.4), 0.9)
    return gains, haze, sharpness, min(max(float(fitted[5]) / gain, -0.4), 0.4)

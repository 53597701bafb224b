"""How well a card was photographed, measured on its cut."""

from typing import NamedTuple

import cv2
import numpy as np

from handscan.vision.faces.reader import Glance


class Quality(NamedTuple):
    light: float
    """The paper's level, of 255."""
    noise: float
    """The roughness of the smoothest parts, as a share of that level."""
    sharpness: float
    """How much of the print's contrast lies in its finest detail, in the more blurred direction."""
    colour: float
    """How far the most coloured print is from the paper's hue, as a share of the level."""


def quality_of(glance: Glance) -> Quality:
    light = float(glance.white.max())
    patch = glance.patch[6:-6, 4:-4] / glance.white
    grey = cv2.cvtColor(patch, cv2.COLOR_BGR2GRAY)
    detail = np.abs(grey - cv2.blur(grey, (3, 3)))
    sharpness = min(
        np.square(view[2:] + view[:-2] - 2 * view[1:-1]).sum()
        / (np.square(view[4:] - view[:-4]).sum() + 1e-3)
        for view in (grey, grey.T)
    )
    hues = np.abs(patch[::2, ::2] - grey[::2, ::2, None])
    return Quality(light, _quantile(detail, 0.3), float(np.sqrt(sharpness)), _quantile(hues, 0.98))


def _quantile(values: np.ndarray, share: float) -> float:
    rank = int(values.size * share)
    return float(np.partition(values.ravel(), rank)[rank])

"""Finds card images that show the same card, which no reader could tell apart."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

import cv2
import numpy as np

from handscan.vision import quads
from handscan.vision.pixels import Pixels
from handscan.vision.pyramid import Pyramid
from handscan.vision.templates.align import INNER, align, cut
from handscan.vision.templates.bank import as_template, signatures, softened, thumb
from handscan.vision.templates.light import relight

if TYPE_CHECKING:
    from PIL.Image import Image

LEAST_CORRELATION = 0.8
NEAREST = 3
MOST_DIFFERENCE = 5
"""Pixels of a template."""


def find_twins(images: Sequence[Image]) -> list[tuple[int, int]]:
    """Each image that repeats an earlier one, either way up, as the indices of the two."""
    if len(images) < 2:
        return []
    cards = [cv2.cvtColor(np.asarray(image), cv2.COLOR_RGB2BGR) for image in images]
    templates = [as_template(card) for card in cards]
    thumbs = np.stack([thumb(template) for template in templates])
    upright, turned = signatures(thumbs), signatures(thumbs[:, ::-1, ::-1])
    twins = []
    for second in range(1, len(cards)):
        alike = np.stack([upright[:second], turned[:second]], axis=1) @ upright[second]
        for index in np.argsort(-alike.ravel())[:NEAREST].tolist():
            first, is_turned = divmod(index, 2)
            template = templates[first][::-1, ::-1] if is_turned else templates[first]
            if alike.flat[index] > LEAST_CORRELATION and _shows(cards[second], template):
                twins.append((first, second))
                break
    return twins


def _shows(card: Pixels, template: Pixels) -> bool:
    picture, soft = Pyramid(card), softened(template)
    corners, alike = align(picture, quads.rectangle(picture.width, picture.height) - 0.5, soft)
    _, error, _ = relight(cut(picture, corners)[INNER], soft[INNER], np.ones_like(alike))
    return bool((error[1:-1, 1:-1] > 28).sum() <= MOST_DIFFERENCE)

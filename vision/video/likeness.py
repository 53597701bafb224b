"""Whether two cards look the same, whatever they are called."""

from __future__ import annotations

import cv2
import numpy as np

from handscan.vision.pixels import Array
from handscan.vision.video.places import Place

_THUMBNAIL = (28, 44)


def thumbnail(tones: Array, card: Place) -> Array:
    """A card's face, small and without its margin, as a vector of length 1."""
    columns, rows = _THUMBNAIL
    if abs(card[1] - card[0]) > abs(card[3] - card[0]):
        card = np.roll(card, 1)
    across = (card[1] - card[0] + card[2] - card[3]) / 2 * 0.84 / columns
    down = (card[3] - card[0] + card[2] - card[1]) / 2 * 0.88 / rows
    corner = card.mean() - across * (columns - 1) / 2 - down * (rows - 1) / 2
    matrix = np.array(
        [[across.real, down.real, corner.real], [across.imag, down.imag, corner.imag]]
    )
    face = cv2.warpAffine(
        tones,
        matrix,
        _THUMBNAIL,
        flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP,
        borderMode=cv2.BORDER_REPLICATE,
    )
    small = face.reshape(rows // 4, 4, columns // 4, 4, 3).mean((1, 3), dtype=np.float32)
    small -= small.mean((0, 1))
    return np.asarray(small / max(float(np.linalg.norm(small)), 1e-6))


def likeness(first: Array | None, second: Array) -> float:
    """The correlation of two thumbnails, either way up."""
    if first is None:
        return 0.0
    return max(float((first * it).sum()) for it in (second, second[::-1, ::-1]))

"""A cut under another card keeps a true mask."""

import cv2
import numpy as np

from handscan.vision.read import face_crops
from training.networks.batches.overlay import overlaid


def test_the_mask_loses_what_the_upper_card_hides():
    white, black = (np.full((*face_crops.SHAPE, 3), level, np.float32) for level in (1, -2))
    own, edge = (
        np.ones(face_crops.MASK_SHAPE, np.float32),
        face_crops.edge_in_the_cut(np.zeros((4, 2))),
    )
    rng, shown = np.random.default_rng(0), []
    for _ in range(100):
        cut, left = overlaid(rng, white, own, black, edge)
        hidden = (cut[..., 0] < -1.7).astype(np.float32)
        hidden = cv2.resize(hidden, face_crops.MASK_SHAPE[::-1], interpolation=cv2.INTER_AREA)
        assert np.abs(1 - hidden - left).max() < 0.3
        shown.append(left.mean())
    assert min(shown) >= 0.14
    assert np.median(shown) < 0.6

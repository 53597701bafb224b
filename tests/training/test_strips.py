"""The pinta reader's batches."""

import numpy as np

from handscan.vision.corners import pinta
from handscan.vision.weights import shipped
from training.batches.pinta import batches
from training.stock import Stock


def test_strips_are_labelled_with_the_suit_that_the_shipped_reader_sees():
    source = batches(np.random.default_rng(99), Stock(None))
    strips, suits = map(np.concatenate, zip(*(next(source) for _ in range(4)), strict=True))
    assert strips.shape[1:] == (*pinta.SHAPE, 3)
    assert set(suits) == {0, 1, 2, 3}
    assert np.mean(shipped().pinta(strip=strips)[0].argmax(1) == suits) > 0.7

"""The pinta reader's batches."""

from itertools import islice

import numpy as np

from handscan.vision.read import pinta
from handscan.vision.weights import shipped
from training.designs.stock import Stock
from training.networks.batches.pinta import batches


def test_strips_are_labelled_with_the_suit_that_the_shipped_reader_sees():
    """Many strips are too covered or blurred to read, so only those read boldly are compared.

    The strips change with the system's fonts, so the limits must hold for any seed.
    """
    source = islice(batches(np.random.default_rng(99), Stock(None)), 24)
    strips, suits = map(np.concatenate, zip(*source, strict=True))
    assert strips.shape[1:] == (*pinta.SHAPE, 3)
    assert set(suits) == {0, 1, 2, 3}
    odds = np.exp(shipped().pinta(strip=strips)[0])
    bold = odds.max(1) > 0.9 * odds.sum(1)
    assert bold.mean() > 0.3
    for suit, name in enumerate(pinta.SUITS):
        assert np.mean(suits[bold & (odds.argmax(1) == suit)] == suit) > 0.8, name

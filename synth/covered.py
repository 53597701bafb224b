"""Scenes in which one face-up card cannot be read by its index, to test what a reader admits."""

from collections.abc import Callable, Sequence

import numpy as np

from handscan.datasets.decks import Deck
from handscan.synth import layouts
from handscan.synth.arrays import Array, Rng, rotation
from handscan.synth.scenes import Scene, compose, deal, scene_rng

Hider = Callable[[Deck, int, int], Scene]


def hide_indices(deck: Deck, seed: int, index: int = 0) -> Scene:
    """Three cards; the lowest has each of its two indices under one of the others."""
    rng, aspect = scene_rng(seed, index), aspect_of(deck)
    covers = [
        layouts.card_at(
            side * rng.uniform((0.5, 0.62 * aspect), (0.68, 0.76 * aspect)),
            rng.uniform(-7, 7),
            aspect,
        )
        for side in (-1, 1)
    ]
    return _scene(rng, deck, [layouts.card_at(np.zeros(2), 0, aspect), *covers])


def hide_suit(deck: Deck, seed: int, index: int = 0) -> Scene:
    """Three cards; two of them leave of the lowest little but its numeral."""
    rng, aspect = scene_rng(seed, index), aspect_of(deck)
    beside = layouts.card_at(np.array([rng.uniform(0.21, 0.25), -0.04]), 0, aspect)
    below = layouts.card_at(np.array([-0.4, rng.uniform(0.23, 0.28)]), 0, aspect)
    return _scene(rng, deck, [layouts.card_at(np.zeros(2), 0, aspect), below, beside])


def aspect_of(deck: Deck) -> float:
    face = next(iter(deck.faces.values()))
    return face.height / face.width


def _scene(rng: Rng, deck: Deck, quads: Sequence[Array]) -> Scene:
    turn = rotation(rng.uniform(0, 360))
    dealt = deal(rng, deck, "stack", len(quads))
    return compose(rng, deck, dealt, [quad @ turn for quad in quads], "stack", (1280, 960))

"""Decks of a pattern that nobody prints, from which the calibration learns to doubt a face alone.

Every real design that it is fitted on has a relative that the networks know.
"""

from collections.abc import Iterable

import cv2
import numpy as np
from PIL import Image

from handscan.datasets.decks import Deck
from handscan.scoring.cards import Card
from handscan.synth.arrays import Array, Rng, smooth_noise
from handscan.synth.camera import Bend
from training.designs import ink, sources

_LOWEST_COURT = 10
_MISLEADING = 0.3
"""The share of cards drawn partly like another: one pattern's page may stand like a king."""
_INDEX = (0.16, 0.27)
"""The shares of a card's height and width, from its corner, within which an index lies."""


def strange_deck(rng: Rng, deck: Deck, cards: Iterable[Card], indexed: bool) -> Deck:
    """Those ``cards`` of a Spanish-suited deck without indices, misshapen, and in other inks.

    At times the courts are double-headed, and the pips mirrored about the middle too.
    """
    inks, bend, doubled = int(rng.integers(2**32)), rng.uniform(0.03, 0.16), rng.random() < 0.5
    channels = rng.permutation(3) if rng.random() < 0.5 else np.arange(3)
    width = round(sources.FACE_WIDTH * rng.uniform(0.72, 1))
    faces = {}
    for card in cards:
        face = sources.to_face(deck.faces[card])
        if rng.random() < _MISLEADING:
            face = _grafted(rng, face, sources.to_face(deck.faces[_look_alike(rng, deck, card)]))
        art = (_without_indices(face) if indexed else face)[12:-12, 12:-12]
        if doubled and (card.rank >= _LOWEST_COURT or card.rank % 2 == 0):
            art = _doubled(art)
        art = Bend.random(rng, art.shape[1::-1], 50, bend).image(art)
        art = ink.recoloured(np.random.default_rng(inks), art[..., channels].copy(), 25)
        art = cv2.copyMakeBorder(art, 12, 12, 12, 12, cv2.BORDER_CONSTANT, value=_paper(art))
        faces[card] = Image.fromarray(ink.resized(art, width, len(art))[..., ::-1])
    return Deck(deck.name, deck.family, faces)


def _look_alike(rng: Rng, deck: Deck, card: Card) -> Card:
    """One of its rank, or of its suit and nearly its rank."""
    alike = [
        it
        for it in deck.faces
        if it != card and abs(it.rank - card.rank) <= 2 * (it.suit == card.suit)
    ]
    return alike[rng.integers(len(alike))]


def _grafted(rng: Rng, face: Array, other: Array) -> Array:
    rows, columns = face.shape[:2]
    field = smooth_noise(rng, (columns, rows), (3, 4)).reshape(rows, columns, 1)
    theirs = field < np.quantile(field, rng.uniform(0.3, 0.62))
    return np.where(theirs, ink.resized(other, columns, rows), face)


def _paper(art: Array) -> list[float]:
    return list(np.percentile(art[::6, ::6].reshape(-1, 3), 85, axis=0))


def _without_indices(face: Array) -> Array:
    rows, columns = np.multiply(face.shape[:2], _INDEX).astype(int)
    face[:rows, :columns] = face[-rows:, -columns:] = _paper(face)
    return face


def _doubled(art: Array) -> Array:
    half = len(art) // 2
    return np.vstack([art[: len(art) - half], art[:half][::-1, ::-1]])

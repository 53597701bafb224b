"""Scenes in which a user's own decks are dealt among the others."""

from dataclasses import replace
from pathlib import Path

import numpy as np

from handscan.datasets.decks import read_deck_folder
from handscan.scoring.cards import Card, Family
from handscan.synth.arrays import Array, Rng
from handscan.vision import quads
from handscan.vision.corners import labels, poses, reader
from handscan.vision.pyramid import Pyramid
from handscan.vision.weights import shipped
from training import ink, sources
from training.face import Face
from training.material import Material
from training.scenes import TrainingScene, make_scene
from training.stock import ITALIAN, Stock


class OwnStock(Stock):
    def __init__(self, material: Material) -> None:
        super().__init__(material.shared)
        self._decks = [_faces_of(folder) for folder in material.own]
        self._share = material.own_share
        self._dealing: list[Face] = []

    def scene(self, rng: Rng) -> TrainingScene:
        kind, self._dealing = None, []
        if self._decks and rng.random() < self._share:
            kind, self._dealing = self._decks[rng.integers(len(self._decks))]
        return make_scene(rng, self, kind)

    def face(self, rng: Rng, kind: str) -> Face:
        if not self._dealing:
            return super().face(rng, kind)
        face = self._dealing[rng.integers(len(self._dealing))]
        # A Red7 card's colour is its suit.
        image = face.image if kind == Family.RED7 else ink.recoloured(rng, face.image, 5)
        return self._worn(rng, Face(image, face.card, face.indices))


def _faces_of(folder: Path) -> tuple[str, list[Face]]:
    """A deck's kind and its faces."""
    deck = read_deck_folder(folder)
    if deck.family == Family.RED7:
        images = {card: sources.to_face(image) for card, image in deck.faces.items()}
    else:
        images = sources.design_of(deck).faces
    faces = [Face(image, card, _indices(image, card)) for card, image in images.items()]
    bare = deck.family == Family.SPANISH and 2 * sum(it.indices > 0 for it in faces) < len(faces)
    if bare:  # on a few of its cards the corner reader only guessed the rank from the art
        return ITALIAN, [replace(it, indices=0) for it in faces]
    return deck.family, faces


def _indices(image: Array, card: Card) -> int:
    """How many of its corners show its rank, as the shipped corner reader sees them."""
    if card.is_joker:
        return 0
    found = poses.of_quad(quads.rectangle(*image.shape[1::-1]))
    corners = reader.read(shipped().reader, Pyramid(image), found, np.ones(4))
    shows = [it.marks[labels.MARK_OF[card.family, card.rank]] > 0.3 for it in corners]
    return 4 if all(shows) else 2 if shows[2] else int(shows[0])

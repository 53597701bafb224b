"""A user's own deck, from a folder of its card images."""

from dataclasses import replace
from pathlib import Path

from handscan.datasets.decks import read_deck_folder
from handscan.scoring.cards import Family
from handscan.synth.faces import ITALIAN, NO_INDEX, Face
from handscan.vision import quads
from handscan.vision.pyramid import Pyramid
from handscan.vision.weights import shipped
from training.designs import sources
from training.designs.stock import indices_of


def own_deck(folder: Path) -> tuple[str, list[Face]]:
    """A deck's kind and its faces."""
    deck = read_deck_folder(folder)
    if deck.family == Family.RED7:
        images = {card: sources.to_face(image) for card, image in deck.faces.items()}
    else:
        images = sources.design_of(deck).faces
    faces = []
    for card, image in images.items():
        whole = quads.rectangle(*image.shape[1::-1])
        faces.append(Face(image, card, indices_of(shipped(), Pyramid(image), whole, card)))
    indexed = sum(bool(face.indices) for face in faces)
    if deck.family == Family.SPANISH and 2 * indexed < len(faces):
        # On a few of its cards the corner reader only guessed the rank from the art.
        return ITALIAN, [replace(face, indices=NO_INDEX) for face in faces]
    return deck.family, faces

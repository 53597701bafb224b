"""A deck's art, and folders that hold one image per card."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from PIL import Image

from handscan.scoring.cards import Card, Family

SUIT_NAMES = {
    Family.SPANISH: {"oros": "o", "copas": "c", "espadas": "e", "bastos": "b"},
    Family.FRENCH: {"spades": "s", "hearts": "h", "diamonds": "d", "clubs": "c"},
    Family.RED7: {
        n: n[0] for n in ("red", "orange", "yellow", "green", "blue", "indigo", "violet")
    },
}


@dataclass(frozen=True, eq=False)
class Deck:
    """One design: upright RGB images cropped to the card's edge, corners not rounded.

    A ``fingerprint`` changes whenever the art does. With one, what is computed from the art can
    be kept on disk, and found again without drawing or decoding a single face.
    """

    name: str
    family: Family
    faces: Mapping[Card, Image.Image]
    back: Image.Image | None = None
    fingerprint: str | None = None


def read_deck_folder(folder: Path) -> Deck:
    """Read ``<rank>-<suit>.jpg`` files, with ``back`` and ``joker-1`` where they exist."""
    faces = {}
    for path in sorted(folder.iterdir()):
        rank, _, suit = path.stem.partition("-")
        for family, names in SUIT_NAMES.items():
            if suit in names:
                faces[Card.from_code(rank + names[suit], family)] = Image.open(path).convert("RGB")
    family = next(iter(faces)).family
    for path in folder.glob("joker-1.*"):
        faces[Card.joker(family)] = Image.open(path).convert("RGB")
    back = next((Image.open(path).convert("RGB") for path in folder.glob("back.*")), None)
    return Deck(folder.name, family, faces, back)

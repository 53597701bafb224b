"""A deck's art, and folders that hold one image per card."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from handscan.scoring.cards import Card, Family

if TYPE_CHECKING:
    from PIL.Image import Image

SUIT_NAMES = {
    Family.SPANISH: {"oros": "o", "copas": "c", "espadas": "e", "bastos": "b"},
    Family.FRENCH: {"spades": "s", "hearts": "h", "diamonds": "d", "clubs": "c"},
    Family.RED7: {
        n: n[0] for n in ("red", "orange", "yellow", "green", "blue", "indigo", "violet")
    },
}


class _LazyFaces(Mapping[Card, "Image"]):
    def __init__(self, cards: Iterable[Card], face: Callable[[Card], Image]) -> None:
        self._cards = dict.fromkeys(cards)
        self._face = cache(face)

    def __getitem__(self, card: Card) -> Image:
        if card not in self._cards:
            raise KeyError(card)
        return self._face(card)

    def __contains__(self, card: object) -> bool:
        return card in self._cards

    def __iter__(self) -> Iterator[Card]:
        return iter(self._cards)

    def __len__(self) -> int:
        return len(self._cards)


class _LazyBack:
    """A field that is given an image, or a function that makes it when it is first read."""

    def __get__(self, deck: object, owner: type) -> Image | None:
        if deck is None:
            return None
        if callable(vars(deck)["_back"]):
            vars(deck)["_back"] = vars(deck)["_back"]()
        back: Image | None = vars(deck)["_back"]
        return back

    def __set__(self, deck: object, back: Image | Callable[[], Image] | None) -> None:
        vars(deck)["_back"] = back


@dataclass(frozen=True, eq=False)
class Deck:
    """One design: upright RGB images cropped to the card's edge, corners not rounded.

    A ``fingerprint`` changes whenever the art does. With one, what is computed from the art can
    be kept on disk, and found again without drawing or decoding a single face.
    """

    name: str
    family: Family
    faces: Mapping[Card, Image]
    back: _LazyBack = _LazyBack()  # noqa: RUF009
    fingerprint: str | None = None

    @classmethod
    def lazy(
        cls,
        name: str,
        family: Family,
        cards: Iterable[Card],
        *,
        face: Callable[[Card], Image],
        back: Callable[[], Image] | None = None,
        fingerprint: str | None = None,
    ) -> Deck:
        """A deck whose images are each made once, when they are first asked for."""
        return cls(name, family, _LazyFaces(cards, face), back, fingerprint)


def read_deck_folder(folder: Path) -> Deck:
    """Read ``<rank>-<suit>.jpg`` files, with ``back`` and ``joker-1`` where they exist."""
    from PIL import Image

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

"""A deck's art, and folders that hold one image per card."""

from __future__ import annotations

import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from handscan.datasets.card_files import CardFiles, sort_card_files
from handscan.datasets.files import find_images
from handscan.datasets.images import as_rgb, image_in
from handscan.scoring.cards import Card, Family
from handscan.scoring.errors import Cause, Refusal
from handscan.scoring.messages import Message, Messages

if TYPE_CHECKING:
    from PIL.Image import Image

N_ = Messages("decks")

TALLEST = 640
"""Card images are shrunk to this height."""
MOST_PIXELS = 64_000_000


class DeckError(Refusal):
    """A deck that cannot be read, learnt or stored."""

    def __init__(self, message: Message) -> None:
        super().__init__(Cause.BAD_INPUT, message)

    def __reduce__(self) -> tuple[type[DeckError], tuple[Message]]:
        return DeckError, (self.message,)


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
    back: _LazyBack = _LazyBack()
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


def read_deck_folder(folder: Path, family: Family | None = None) -> Deck:
    """Read a folder of images named after their cards: ``7-espadas.jpg``, ``Qd.png``, ``back``."""
    files = find_card_files(folder, family)
    for card, paths in files.faces.items():
        if len(paths) > 1:
            raise DeckError(doubled_files(card, paths))
    return read_card_files(folder.resolve().name, files)


def find_card_files(folder: Path, family: Family | None = None) -> CardFiles:
    """A folder's images as cards of ``family``, or of the family that most of their names fit."""
    try:
        paths = find_images(folder)
    except OSError as error:
        message = N_("cannot open the folder {path}: {reason}", path=folder, reason=error.strerror)
        raise DeckError(message) from None
    sorts = [sort_card_files(paths, each) for each in ([family] if family else Family)]
    counts = [sum(not card.is_joker for card in files.faces) for files in sorts]
    if not max(counts):
        raise DeckError(
            N_(
                "no image in {path} is named after a card, as 7-espadas.jpg, 7e.png or Qd.png are",
                path=folder,
            )
        )
    if counts.count(max(counts)) > 1:
        raise DeckError(
            N_("the file names in {path} fit more than one family of cards", path=folder)
        )
    return sorts[counts.index(max(counts))]


def read_card_files(name: str, files: CardFiles) -> Deck:
    """The deck of these files; of a doubled card's, the first is taken."""
    faces = {card: _read_card_image(paths[0]) for card, paths in files.faces.items()}
    return Deck(name, files.family, faces, _read_card_image(files.back) if files.back else None)


def doubled_files(card: Card, paths: Sequence[Path]) -> Message:
    return N_("{card} is doubled: {first} and {second}", card=card, first=paths[0], second=paths[1])


def _read_card_image(path: Path) -> Image:
    """Upright and RGB, with what is transparent made white."""
    from PIL import Image, ImageOps, UnidentifiedImageError

    try:
        with warnings.catch_warnings(action="ignore"):
            if (image := image_in(path.read_bytes())) is None:
                raise UnidentifiedImageError
            image.draft(None, (TALLEST, TALLEST))
            if image.width * image.height > MOST_PIXELS:
                raise Image.DecompressionBombError
            image = as_rgb(ImageOps.exif_transpose(image), (255, 255, 255))
    except Image.DecompressionBombError:
        raise DeckError(N_("{path} is too large for the image of a card", path=path)) from None
    except Exception as error:  # each decoder has its own kinds of error
        reason = getattr(error, "strerror", None) or N_("it is damaged, or not an image")
        raise DeckError(N_("cannot read {path}: {reason}", path=path, reason=reason)) from None
    if min(image.size) < 16 or max(image.size) > 3 * min(image.size):
        raise DeckError(N_("{path} is too small or too narrow to show a card", path=path))
    if image.width > image.height:
        image = image.transpose(Image.Transpose.ROTATE_90)
    image.thumbnail((TALLEST, TALLEST))
    return image

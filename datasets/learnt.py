"""The decks that the user has taught: one zip archive each, in the data folder.

An archive holds ``deck.json`` (``format``, ``name``, ``family``, ``cards``, ``back``) and a JPEG
for each card, such as ``7e.jpg``.
"""

from __future__ import annotations

import hashlib
import io
import json
import os
import re
import unicodedata
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from handscan.datasets.builtin import builtin_deck
from handscan.datasets.decks import TALLEST, Deck, DeckError, read_deck_folder
from handscan.datasets.files import write_atomically
from handscan.datasets.home import data_home
from handscan.scoring.cards import Card, Family
from handscan.scoring.errors import quoted
from handscan.scoring.messages import Message, Messages

if TYPE_CHECKING:
    from PIL.Image import Image

N_ = Messages("decks")

FORMAT = 1
LONGEST_NAME = 48
_PREFIX = "deck-"  # keeps clear of the names that Windows reserves, such as "con"


@dataclass(frozen=True)
class StoredDeck:
    """A line of the list of decks. One that cannot be used has a ``problem`` and no family."""

    name: str
    path: Path
    family: Family | None = None
    cards: tuple[Card, ...] = ()
    problem: Message | None = None


def check_name(name: str) -> str:
    """The name as it will be stored. It must be safe as a file's on any system."""
    name = unicodedata.normalize("NFC", name).strip()
    letters = "".join("a" if unicodedata.category(c)[0] in "LMN" else c for c in name)
    if len(name) > LONGEST_NAME or not re.fullmatch(r"a[a ._-]*", letters):
        raise DeckError(
            N_(
                "{name} cannot name a deck: use up to {most} letters, digits, spaces, dots, "
                "dashes and underscores, starting with a letter or a digit",
                name=quoted(name),
                most=LONGEST_NAME,
            )
        )
    return name


def is_taken(name: str) -> bool:
    """Whether a deck has this name already. Letter case tells no two names apart."""
    return _stored(name) is not None


def sheet_path(name: str) -> Path:
    """Where the contact sheet of the last attempt to learn this deck is kept."""
    return _path(name).with_suffix(".png")


def list_decks() -> list[StoredDeck]:
    stored = []
    for path in _paths():
        try:
            deck = _open(path)
        except DeckError as error:
            stored.append(StoredDeck(path.stem.removeprefix(_PREFIX), path, problem=error.message))
        else:
            stored.append(StoredDeck(deck.name, path, deck.family, tuple(deck.faces)))
    return stored


def load_decks() -> list[Deck]:
    """Every learnt deck that can be used; `list_decks` says what is wrong with the others."""
    return [_open(stored.path) for stored in list_decks() if stored.problem is None]


def load_deck(name: str) -> Deck:
    """The learnt deck of that name: the same object for as long as its file is unchanged."""
    return _open(_existing(name))


def find_deck(name: str) -> Deck:
    """What ``--deck`` means: a learnt deck, a folder of card images, or a family's own deck."""
    if is_taken(name):
        return load_deck(name)
    family = next((family for family in Family if family == name.lower()), None)
    try:
        # Unlike Path.is_dir, this takes "" for no folder, and does not raise on an overlong name.
        return read_deck_folder(Path(name)) if os.path.isdir(name) else load_deck(name)  # noqa: PTH112
    except DeckError:  # a folder called "spanish" may well hold photos of hands
        if family is None:
            raise
    return builtin_deck(family)


def save_deck(deck: Deck, *, replace: bool = False) -> Path:
    """Store a deck under its name, wholly or not at all."""
    import zipfile

    name = check_name(deck.name)
    if not deck.faces:
        raise DeckError(N_("the deck has no cards to save"))
    if not replace and is_taken(name):
        raise DeckError(N_("there is already a deck called {name}", name=quoted(name)))
    images = {str(card): deck.faces[card] for card in sorted(deck.faces)}
    manifest = {
        "format": FORMAT,
        "name": name,
        "family": deck.family.value,
        "cards": list(images),
        "back": deck.back is not None,
    }
    if deck.back is not None:
        images["back"] = deck.back
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        archive.writestr("deck.json", json.dumps(manifest))
        for stem, image in images.items():
            archive.writestr(f"{stem}.jpg", _jpeg(image))
    path = _stored(name) or _path(name)
    try:
        write_atomically(path, data.getvalue())
    except OSError as error:
        message = N_("cannot write {path}: {reason}", path=path, reason=error.strerror)
        raise DeckError(message) from None
    return path


def remove_deck(name: str) -> None:
    path = _existing(name)
    try:
        path.unlink()
        path.with_suffix(".png").unlink(missing_ok=True)
    except OSError as error:
        message = N_("cannot remove {path}: {reason}", path=path, reason=error.strerror)
        raise DeckError(message) from None


def _jpeg(image: Image) -> bytes:
    small, data = image.convert("RGB"), io.BytesIO()
    small.thumbnail((TALLEST, TALLEST))
    small.save(data, "JPEG", quality=92, subsampling=0)
    return data.getvalue()


def _paths() -> list[Path]:
    return sorted((data_home() / "decks").glob(f"{_PREFIX}*.zip"))


def _key(name: str) -> str:
    return unicodedata.normalize("NFC", name.strip().casefold())


def _path(name: str) -> Path:
    return data_home() / "decks" / f"{_PREFIX}{_key(check_name(name))}.zip"


def _stored(name: str) -> Path | None:
    return next((path for path in _paths() if _key(path.stem) == _PREFIX + _key(name)), None)


def _existing(name: str) -> Path:
    if path := _stored(name):
        return path
    if names := ", ".join(stored.name for stored in list_decks()):
        raise DeckError(
            N_("there is no deck {name}; learnt decks: {names}", name=quoted(name), names=names)
        )
    raise DeckError(N_("there is no deck {name}; none has been learnt", name=quoted(name)))


def _open(path: Path) -> Deck:
    try:
        status = path.stat()
        return _read(path, (status.st_mtime_ns, status.st_size, status.st_ino))
    except OSError as error:
        message = N_("cannot read {path}: {reason}", path=path, reason=error.strerror)
        raise DeckError(message) from None


@lru_cache(maxsize=32)
def _read(path: Path, version: tuple[int, ...]) -> Deck:
    """``version`` only keys the cache. The images are held encoded until they are needed."""
    import zipfile

    data = path.read_bytes()
    damaged = DeckError(N_("the deck file {path} is damaged; learn the deck again", path=path))
    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
        manifest = json.loads(archive.read("deck.json"))
        if manifest["format"] > FORMAT:
            raise DeckError(N_("the deck file {path} needs a newer handscan", path=path))
        name, family = str(manifest["name"]), Family(manifest["family"])
        cards = [Card.from_code(code, family) for code in manifest["cards"]]
        stems = [*map(str, cards), *(["back"] if manifest["back"] else [])]
        encoded = {stem: archive.read(f"{stem}.jpg") for stem in stems}
    except DeckError:
        raise
    except Exception:  # a damaged archive fails in many ways
        raise damaged from None

    def decode(stem: object) -> Image:
        from PIL import Image

        try:
            return Image.open(io.BytesIO(encoded[str(stem)]), formats=["JPEG"]).convert("RGB")
        except (OSError, Image.DecompressionBombError):
            raise damaged from None

    # A file that was copied under another name is known by that name.
    stem = path.stem.removeprefix(_PREFIX)
    return Deck.lazy(
        name if _key(name) == _key(stem) else stem,
        family,
        cards,
        face=decode,
        back=(lambda: decode("back")) if manifest["back"] else None,
        fingerprint=hashlib.sha256(data).hexdigest(),
    )

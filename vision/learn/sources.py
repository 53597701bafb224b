"""Works out what the paths that a user gives to learn from are: card images, or which suits."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

from handscan.datasets.card_files import named_suits, sort_card_files
from handscan.datasets.decks import DeckError
from handscan.datasets.files import find_images
from handscan.scoring.cards import RANKS, SUITS, Family
from handscan.scoring.messages import Messages
from handscan.vision.learn.cutting import Cutout, cut_cards
from handscan.vision.learn.lessons import (
    Lesson,
    check_photo_count,
    learn_from_cutouts,
    learn_from_folder,
)
from handscan.vision.learn.naming import count_places
from handscan.vision.load.photo import PhotoError, load_photo

N_ = Messages("decks")

MOST_PHOTOS = max(map(len, SUITS.values()))


def learn_from_files(
    name: str, paths: Sequence[Path], family: Family | None = None, size: int | None = None
) -> Lesson:
    """Learn from a folder of card images, a folder of photos, or photos.

    Photos that are all named after different suits may come in any order.
    """
    if len(paths) == 1 and paths[0].is_dir():
        images = find_images(paths[0])
        if not 0 < len(images) <= MOST_PHOTOS or any(
            sort_card_files(images, each).faces for each in Family
        ):
            return learn_from_folder(name, paths[0], family, size)
        paths = images
    if len(paths) > MOST_PHOTOS:
        raise DeckError(
            N_("give one photo of each suit, or the folder that holds the images of single cards")
        )
    for each in [family] if family else Family:
        suits = named_suits(paths, each)
        if suits is not None:
            photos = [_cut(suits[suit]) if suit in suits else [] for suit in SUITS[each]]
            return learn_from_cutouts(name, each, photos, size)
    if family is not None:
        check_photo_count(family, len(paths))
    photos = [_cut(path) for path in paths]
    return learn_from_cutouts(name, family or _family_of(photos), photos, size)


def _cut(path: Path) -> list[Cutout]:
    try:
        cutouts = cut_cards(load_photo(path).pixels)
    except PhotoError as error:
        raise DeckError(
            N_("cannot read {path}: {reason}", path=path, reason=error.message)
        ) from None
    if not cutouts:
        raise DeckError(
            N_("no cards were found in {path}: lay them apart on a plain, dark surface", path=path)
        )
    return cutouts


def _family_of(photos: Sequence[Sequence[Cutout]]) -> Family:
    """By the corner indices where most are read, else by the length of a suit."""
    cutouts = [cutout for photo in photos for cutout in photo]
    for family in Family:
        if 2 * sum(bool(c.reads_as and c.reads_as.family == family) for c in cutouts) > len(
            cutouts
        ):
            return family
    length = sorted(map(count_places, photos))[len(photos) // 2]
    if len(photos) > len(SUITS[Family.SPANISH]) or length == len(RANKS[Family.RED7]):
        return Family.RED7
    return Family.FRENCH if length >= len(RANKS[Family.FRENCH]) else Family.SPANISH

"""Puts a deck together, and finds what it lacks or has twice."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from handscan.datasets.decks import Deck, DeckError, doubled_files, find_card_files, read_card_files
from handscan.scoring.cards import FAMILIES, RANKS, SUITS, Card, Family
from handscan.scoring.messages import Message, Messages
from handscan.vision.learn.cutting import Cutout, cut_cards
from handscan.vision.learn.naming import count_places, name_cards
from handscan.vision.pixels import Pixels
from handscan.vision.templates.twins import find_twins

N_ = Messages("decks")

DECK_SIZES = {Family.SPANISH: (40, 48), Family.FRENCH: (52, 40), Family.RED7: (49,)}
"""The usual size first."""

Suits = tuple[tuple[Card, ...], ...]


@dataclass(frozen=True)
class Lesson:
    """What was understood: a deck that is ready to be saved, and what is amiss with it."""

    deck: Deck
    expected: Suits
    missing: tuple[Card, ...]
    doubled: tuple[tuple[Card, Card], ...]
    """Pairs of cards that show the same picture."""
    problems: tuple[Message, ...]
    """Everything amiss, in sentences."""
    doubtful: tuple[Card, ...]
    """Cards that may have the wrong name: a person should check them before the deck is saved."""


def suits_to_learn(family: Family, size: int | None = None) -> Suits:
    """The cards of each photo, in the order in which to lay them out."""
    if size is not None and size not in DECK_SIZES[family]:
        raise DeckError(
            N_(
                "{family} cannot have {size} cards; its sizes are: {sizes}",
                family=FAMILIES[family].name,
                size=size,
                sizes=DECK_SIZES[family],
            )
        )
    left_out = FAMILIES[family].left_out if (size or DECK_SIZES[family][0]) == 40 else ()
    ranks = [rank for rank in RANKS[family] if rank not in left_out]
    return tuple(tuple(Card(family, rank, suit) for rank in ranks) for suit in SUITS[family])


def learn_from_photos(
    name: str, family: Family, photos: Iterable[Pixels], size: int | None = None
) -> Lesson:
    """Learn from one photo of each suit, laid out as `suits_to_learn` says."""
    return learn_from_cutouts(name, family, [cut_cards(pixels) for pixels in photos], size)


def learn_from_cutouts(
    name: str, family: Family, photos: Sequence[Sequence[Cutout]], size: int | None = None
) -> Lesson:
    """Learn from the cards cut out of each suit's photo. A suit without any is missing."""
    check_photo_count(family, len(photos))
    if size is None:
        counts = [count_places(cutouts) for cutouts in photos if cutouts]
        suits = len(SUITS[family])
        size = min(DECK_SIZES[family], key=lambda n: sum(abs(n / suits - c) for c in counts))
    expected = suits_to_learn(family, size)
    named = [
        name_cards(cutouts, suit, number)
        for number, (cutouts, suit) in enumerate(zip(photos, expected, strict=False), 1)
        if cutouts
    ]
    deck = Deck(name, family, {card: face for photo in named for card, face in photo.faces.items()})
    problems = [problem for photo in named for problem in photo.doubts + photo.notes]
    doubtful = [card for photo in named if photo.doubts for card in photo.faces]
    return _lesson(deck, expected, problems, doubtful)


def check_photo_count(family: Family, count: int) -> None:
    if count > len(SUITS[family]):
        raise DeckError(
            N_(
                "{count} photos are too many: {family} has {suits} suits, one to a photo",
                count=count,
                family=FAMILIES[family].name,
                suits=len(SUITS[family]),
            )
        )


def learn_from_folder(
    name: str, folder: Path, family: Family | None = None, size: int | None = None
) -> Lesson:
    """Learn from images that are named after their cards."""
    files = find_card_files(folder, family)
    if size is None:
        cards = {card for card in files.faces if not card.is_joker}
        size = next(
            size
            for size in sorted(DECK_SIZES[files.family])
            if cards <= {card for suit in suits_to_learn(files.family, size) for card in suit}
        )
    expected = suits_to_learn(files.family, size)
    doubled = {card: paths for card, paths in files.faces.items() if len(paths) > 1}
    problems = [doubled_files(card, paths) for card, paths in doubled.items()]
    if files.ignored:
        names = ", ".join(path.name for path in files.ignored[:8])
        problems.append(
            N_(
                "Left out, as not named after a card: {names}",
                names=names + (", …" if len(files.ignored) > 8 else ""),
            )
        )
    return _lesson(read_card_files(name, files), expected, problems, list(doubled))


def _lesson(deck: Deck, expected: Suits, problems: list[Message], doubtful: list[Card]) -> Lesson:
    cards = sorted(deck.faces)
    doubled = [(cards[a], cards[b]) for a, b in find_twins([deck.faces[card] for card in cards])]
    problems += [
        N_(
            "{first} and {second} show the same picture: one is doubled and the other missing.",
            first=first,
            second=second,
        )
        for first, second in doubled
    ]
    missing = tuple(card for suit in expected for card in suit if card not in deck.faces)
    if missing:
        problems.append(N_("Missing: {cards}", cards=missing))
    doubtful += [card for pair in doubled for card in pair if card not in doubtful]
    return Lesson(deck, expected, missing, tuple(doubled), tuple(problems), tuple(doubtful))

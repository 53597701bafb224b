"""Cards over several photos, as a player corrects them. Every front end counts them this way.

Photos of one pile may overlap, so a card counts as often as the photo that shows it most often.
A doubtful sighting of a card that another photo shows adds no card. It may be a different card,
so the pile stays unsure until a player settles it. Photos of melds do not overlap, so there the
cards are `adding` up.
"""

from __future__ import annotations

import statistics
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, NamedTuple

from handscan.scoring.cards import Card
from handscan.vision.reading import (
    Back,
    FoundCard,
    Judgement,
    Outline,
    Reading,
    UnreadCard,
    width_of,
)

if TYPE_CHECKING:
    from handscan.vision.load.photo import Photo

Mark = FoundCard | UnreadCard
"""A card of a pile. One that the player added without pointing at it has an empty outline."""


@dataclass(frozen=True, eq=False)
class Picture:
    """`file` holds the bytes that the photo was loaded from, if it came from a file."""

    photo: Photo
    name: str
    file: bytes | None = field(default=None, repr=False)


@dataclass(frozen=True)
class Shot:
    """A picture and its cards, or cards with no picture. `marks` is None until it is read.

    `melds` numbers the group of each mark, once the player has grouped them anew.
    """

    picture: Picture | None
    marks: tuple[Mark, ...] | None = None
    corrected: bool = False
    judgement: Judgement | None = None
    backs: tuple[Back, ...] = ()
    melds: tuple[int | None, ...] = ()

    @property
    def reading(self) -> Reading:
        cards = tuple(mark for mark in self.marks or () if isinstance(mark, FoundCard))
        unread = tuple(mark for mark in self.marks or () if isinstance(mark, UnreadCard))
        family = cards[0].card.family if cards else None
        return Reading(family, cards, unread, self.judgement, self.backs)

    def outline_at(self, x: float, y: float) -> Outline:
        """An upright card around a point, as large as the others in the picture."""
        if self.picture is None:
            return ()
        outlines = [mark.outline for mark in self.marks or () if mark.outline]
        widths = [width_of(outline) for outline in outlines]
        across = statistics.median(widths or [min(self.picture.photo.size) / 4]) / 2
        corners = ((-1, -1.5), (1, -1.5), (1, 1.5), (-1, 1.5))
        return tuple((x + right * across, y + down * across) for right, down in corners)


Pile = tuple[Shot, ...]


@dataclass(frozen=True)
class Sighting:
    """One mark, and where its pile keeps it."""

    shot: int
    position: int
    mark: Mark

    @property
    def card(self) -> Card | None:
        return self.mark.card if isinstance(self.mark, FoundCard) else None

    @property
    def sure(self) -> bool:
        return isinstance(self.mark, FoundCard) and self.mark.sure

    @property
    def guesses(self) -> tuple[Card, ...]:
        """What the card may be, best first."""
        return tuple(dict.fromkeys(filter(None, (self.card, *self.mark.guesses))))


class Layout(NamedTuple):
    """How the cards of `joined` lie, by their indices."""

    groups: tuple[tuple[int, ...], ...]
    photos: tuple[int, ...]
    """For each group, the number of its photo."""
    shown: tuple[tuple[int, ...], ...]
    """For each photo, which card each of its own is."""


def shot_of(reading: Reading, picture: Picture | None = None) -> Shot:
    return Shot(picture, reading.cards + reading.unread, False, reading.judgement, reading.backs)


def chosen(cards: Iterable[Card], outline: Outline = ()) -> tuple[Mark, ...]:
    """Cards on the player's word."""
    return tuple(FoundCard(card, 1.0, outline) for card in cards)


def pile_of(readings: Iterable[Reading]) -> Pile:
    return tuple(map(shot_of, readings))


def sightings(pile: Pile) -> Iterator[Sighting]:
    for number, shot in enumerate(pile):
        for position, mark in enumerate(shot.marks or ()):
            yield Sighting(number, position, mark)


def joined(pile: Pile, *, adding: bool = False) -> Reading:
    """The pile as one reading: each card as it was best seen, as sure as the worst photo."""
    best = (max(same, key=_confidence).mark for same in _by_card(pile, adding))
    whole = Shot(None, tuple(best)).reading
    judged = [(shot.reading, shot.judgement) for shot in pile if shot.judgement]
    if not judged:
        return whole
    return whole.judged(
        min(reading.confidence for reading, _judgement in judged),
        [each for reading, _judgement in judged for each in reading.advice],
        min(judgement.complete for _reading, judgement in judged),
    )


def layout_of(pile: Pile, *, adding: bool = False) -> Layout:
    """A card that several photos show is in the group of the photo that shows it best."""
    cards = [same for same in _by_card(pile, adding) if same[0].card]
    index = {(each.shot, each.position): n for n, same in enumerate(cards) for each in same}
    best = [max(same, key=_confidence).shot for same in cards]
    groups: dict[object, list[int]] = {}
    shown = []
    for number, shot in enumerate(pile):
        named = [n for n, mark in enumerate(shot.marks or ()) if isinstance(mark, FoundCard)]
        shown.append(tuple(index[number, position] for position in named))
        for group in shot.reading.groups:
            for position in (named[card] for card in group):
                meld = dict(enumerate(shot.melds)).get(position)
                if best[card := index[number, position]] == number:
                    groups.setdefault((number, group) if meld is None else meld, []).append(card)
    laid = tuple(map(tuple, groups.values()))
    return Layout(laid, tuple(best[group[0]] for group in laid), tuple(shown))


def regrouped(pile: Pile, melds: Iterable[Sequence[Sighting]]) -> Pile:
    """The pile with its cards in these groups, on the player's word."""
    numbers = {(each.shot, each.position): n for n, meld in enumerate(melds) for each in meld}
    return tuple(
        replace(shot, corrected=True, melds=tuple(numbers.get((n, at)) for at in range(len(marks))))
        if (marks := shot.marks)
        else shot
        for n, shot in enumerate(pile)
    )


def listed(pile: Pile, *, adding: bool = False) -> list[Sighting]:
    """One sighting for each card of `joined`, to show a player: a doubtful one, if it has any."""
    return [min(same, key=lambda each: each.sure) for same in _by_card(pile, adding)]


def removed_with(pile: Pile, wrong: Sighting, *, adding: bool = False) -> list[Sighting]:
    """What goes when a player removes a sighting. A sure card leaves all photos that show it."""
    same = next(same for same in _by_card(pile, adding) if wrong in same)
    return [each for each in same if each == wrong or (wrong.sure and each.sure)]


def corrected(
    pile: Pile, shot: int, position: int, card: Card | None, *, adding: bool = False
) -> Pile:
    """The pile with one mark named on the player's word, or with no `card` removed."""
    wrong = Sighting(shot, position, (pile[shot].marks or ())[position])
    named = [] if card is None else [FoundCard(card, 1.0, wrong.mark.outline, wrong.guesses)]
    for each in [wrong] if card else removed_with(pile, wrong, adding=adding):
        marks, melds = list(pile[each.shot].marks or ()), list(pile[each.shot].melds)
        marks[each.position : each.position + 1] = named
        del melds[each.position + len(named) : each.position + 1]
        pile = _with_marks(pile, each.shot, tuple(marks), tuple(melds))
    return pile


def vouched_for(pile: Pile) -> Pile:
    """The pile, on the player's word that no card is missing from a photo that has some."""
    return tuple(
        replace(shot, judgement=None, corrected=True)
        if shot.marks and shot.reading.doubts_the_whole
        else shot
        for shot in pile
    )


def with_cards(pile: Pile, marks: tuple[Mark, ...], picture: Picture | None = None) -> Pile:
    """Add cards to `picture` if it is of this pile, else to the pile's last read shot."""
    ready = [number for number, shot in enumerate(pile) if shot.marks is not None]
    if not ready:
        return (*pile, Shot(None, marks))
    number = next((n for n in ready if picture and pile[n].picture is picture), ready[-1])
    return _with_marks(pile, number, (pile[number].marks or ()) + marks, pile[number].melds)


def _with_marks(
    pile: Pile, number: int, marks: tuple[Mark, ...], melds: tuple[int | None, ...]
) -> Pile:
    """A correction does not tell whether a card is missing, so the photo's judgement stays."""
    judgement = pile[number].judgement if marks else None
    shot = replace(pile[number], marks=marks, corrected=True, judgement=judgement, melds=melds)
    return (*pile[:number], shot, *pile[number + 1 :])


def _by_card(pile: Pile, adding: bool) -> Iterable[list[Sighting]]:
    """The sightings of each card. Those that were not read are each a card of their own."""
    copies: Counter[tuple[int, Card | None]] = Counter()
    cards: dict[object, list[Sighting]] = {}
    for each in sightings(pile):
        copies[each.shot, each.card] += 1
        which = (each.card, copies[each.shot, each.card]) if each.card and not adding else each
        cards.setdefault(which, []).append(each)
    return cards.values()


def _confidence(sighting: Sighting) -> float:
    return sighting.mark.confidence if isinstance(sighting.mark, FoundCard) else 0

"""Gathers corners into the cards that they belong to."""

from dataclasses import dataclass, field

import numpy as np

from handscan.scoring.cards import Family
from handscan.vision.corners import poses
from handscan.vision.corners.reader import Corner
from handscan.vision.corners.triage import stacked
from handscan.vision.pixels import Array
from handscan.vision.reading import SURE_CONFIDENCE

# How far a corner may be from where another corner of its card expects it, in card widths.
_IF_THEY_AGREE = 0.6
_IF_THEY_DIFFER = 0.13
_IF_IN_DOUBT = 0.25
_IF_BLANK = 0.4
_IF_SEEN_TWICE = 0.11

_LEAST_AGREEMENT = 0.02
CLEAR = 0.5
"""The support of a corner that needs no other to be believed."""


@dataclass(eq=False)
class Group:
    """The corners of one card by their `poses.SLOTS`.

    ``named`` holds the chances of each card, for every corner that names one.
    """

    corners: dict[int, Corner]
    named: list[Array] = field(default_factory=list)

    @property
    def support(self) -> float:
        return sum(corner.support for corner in self.corners.values())

    @property
    def is_joker(self) -> bool:
        return bool(self.named) and _joker_like(self.named[0])

    @property
    def width(self) -> float:
        return float(np.mean(poses.width(stacked(list(self.corners.values())))))

    def outline(self) -> Array:
        """4x2, clockwise. A corner that was not seen is placed by those that were."""
        own = {
            slot: poses.points(corner.pose, np.abs(poses.SLOTS - poses.SLOTS[slot]))
            for slot, corner in self.corners.items()
        }
        quad = np.mean(list(own.values()), axis=0)
        seen = {slot: points[slot] for slot, points in own.items()}
        for slot in range(4):
            beside = [own[other][slot] for other in own if (other - slot) % 2]
            quad[slot] = seen.get(slot, np.mean(beside, axis=0) if beside else quad[slot])
        return np.asarray(quad if poses.is_left(self.corners[0].pose) else quad[[1, 0, 3, 2]])


def join(corners: list[Corner], family: Family) -> list[Group]:
    """Indices make cards, then jokers' corners do; blank ones join those, or make nameless ones."""
    joiner = _Joiner(corners, family)
    order = sorted(range(len(corners)), key=lambda n: -corners[n].support * (0.3 + corners[n].named))
    speaking = [number for number in order if joiner.chances[number].sum() > 0.5]
    jokers = [number for number in speaking if _joker_like(joiner.chances[number])]
    for number in speaking:
        if number not in jokers:
            joiner.place_index(number)
    joiner.merge_lone_indices()
    for number in jokers:
        joiner.place_joker(number)
    for number in order:
        if number not in speaking:
            joiner.place_blank(number)
    return joiner.groups()


_Card = dict[int, int]
"""The number of the corner in each slot."""


class _Joiner:
    def __init__(self, corners: list[Corner], family: Family) -> None:
        self.chances = [corner.cards(family) for corner in corners]
        self._corners = corners
        self._misfits, self._slots = poses.fits(stacked(corners), stacked(corners))
        self._cards: list[_Card] = []

    def place_index(self, number: int) -> None:
        # A second clear index beside the first is a second copy, however well they agree.
        twice = _IF_SEEN_TWICE if self._corners[number].support > CLEAR else _IF_THEY_AGREE
        self._place(
            number,
            [
                (misfit, card, slot)
                for misfit, card, slot in self._near(number)
                if (slot not in card or misfit < twice) and self._agrees(number, card)
            ],
        )

    def merge_lone_indices(self) -> None:
        """An index just where another card lacks one is that card's, and one of them is misread."""
        for lone in [card for card in reversed(self._cards) if len(card) == 1]:
            sure = self.chances[lone[0]].max() > SURE_CONFIDENCE
            reach = _IF_THEY_DIFFER if sure else _IF_IN_DOUBT
            options = [it for it in self._near(lone[0]) if it[0] < reach and it[2] not in it[1]]
            if options and len(lone) == 1:
                self._cards.remove(lone)
                self._place(lone[0], options)

    def place_joker(self, number: int) -> None:
        """A bare corner of any card can look like a joker's, so an index overrules it."""
        self._place(
            number,
            [
                (misfit, card, slot)
                for misfit, card, slot in self._near(number)
                if _joker_like(self.chances[card[0]])
                or misfit < (_IF_SEEN_TWICE if slot in card else _IF_IN_DOUBT)
            ],
        )

    def place_blank(self, number: int) -> None:
        self._place(number, [it for it in self._near(number) if it[0] < _IF_BLANK])

    def groups(self) -> list[Group]:
        groups = []
        for card in self._cards:
            joker = _joker_like(self.chances[card[0]])
            chances = [self.chances[number] for number in card.values()]
            named = [it for it in chances if it.sum() > 0.5 and _joker_like(it) == joker]
            groups.append(Group({slot: self._corners[n] for slot, n in card.items()}, named))
        return groups

    def _near(self, number: int) -> list[tuple[float, _Card, int]]:
        """The cards that the corner may belong to, each with the misfit and the slot."""
        close = set(np.flatnonzero(self._misfits[number] < _IF_THEY_AGREE).tolist())
        near = []
        for card in self._cards:
            # Slots are reflections, which combine as exclusive or.
            ways = [
                (float(self._misfits[other, number]), slot ^ int(self._slots[other, number]))
                for slot, other in card.items()
                if other in close
            ]
            if ways:
                misfit, slot = min(ways)
                near.append((misfit, card, slot))
        return near

    def _agrees(self, number: int, card: _Card) -> bool:
        ours = self.chances[number] / self.chances[number].sum()
        theirs = (self.chances[other] for other in card.values())
        return any(ours @ each / each.sum() > _LEAST_AGREEMENT for each in theirs)

    def _place(self, number: int, options: list[tuple[float, _Card, int]]) -> None:
        """Give the corner to the card that it fits best, or begin a new one."""
        if options:
            _, card, slot = min(options, key=lambda it: it[0] + 0.2 * (it[2] in it[1]))
            card.setdefault(slot, number)
        else:
            self._cards.append({0: number})


def _joker_like(chances: Array) -> bool:
    return bool(chances.argmax() == len(chances) - 1)

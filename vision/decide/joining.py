"""Gathers corners into the cards that they belong to."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from handscan.scoring.cards import Family
from handscan.vision.corners import labels, poses
from handscan.vision.corners.reader import Corner, stacked
from handscan.vision.pixels import Array
from handscan.vision.reading import SURE_CONFIDENCE

# How far a corner may be from where another corner of its card expects it, in card widths.
_IF_THEY_AGREE = 0.6
_IF_THEY_DIFFER = 0.13
_IF_IN_DOUBT = 0.25
_IF_BLANK = 0.33
_IF_SEEN_TWICE = 0.11
_IF_NEVER_SEEN_TOGETHER = 0.28

_RANKS = slice(labels.JOKER + 1, None)
_LEAST_AGREEMENT = 0.02
_TRUST = np.array([1000, 1, 0.01, 0.5])
"""How well a corner knows where each corner of its card is."""
_CLEAR = 0.4
"""The support of a corner whose place is to be trusted."""


@dataclass(eq=False)
class Group:
    """The corners of one card by their `poses.SLOTS`.

    ``named`` holds the chances of each card, for every corner that names one.
    """

    corners: dict[int, Corner]
    named: list[Array]

    @cached_property
    def support(self) -> float:
        return sum(corner.support for corner in self.corners.values())

    @cached_property
    def clarity(self) -> float:
        """The chance of the likeliest card at its clearest index."""
        return max((float(named[:-1].max()) for named in self.named), default=0.0)

    @property
    def indexed(self) -> list[int]:
        """The corners of the `outline` at which a rank was read, one for each end at most."""
        turn = 0 if poses.is_left(self.corners[0].pose) else 1
        slots = [slot for slot, it in self.corners.items() if it.marks[_RANKS].sum() > 0.5]
        return list({slot // 2: slot ^ turn for slot in reversed(slots)}.values())

    @cached_property
    def outline(self) -> Array:
        """4x2, clockwise. A corner that was not seen is placed by the nearest that were."""
        slots = np.array(list(self.corners))
        steps = slots[:, None] ^ np.arange(4)
        views = poses.points(stacked(list(self.corners.values())), poses.SLOTS[steps])
        weights = _TRUST[steps][..., None]
        quad = ((views * weights).sum(0) / weights.sum(0)).astype(np.float32)
        return np.asarray(quad if poses.is_left(self.corners[0].pose) else quad[[1, 0, 3, 2]])


def join(corners: list[Corner], family: Family) -> list[Group]:
    """Indices make cards, then jokers' corners do; blank ones join those, or make nameless ones."""
    joiner = _Joiner(corners, family)
    order = sorted(
        range(len(corners)), key=lambda n: -corners[n].support * (0.3 + corners[n].named)
    )
    speaking = [number for number in order if joiner.chances[number].sum() > 0.5]
    jokers = [number for number in speaking if _joker_like(joiner.chances[number])]
    for number in speaking:
        if number not in jokers:
            joiner.place_index(number)
    joiner.merge_lone_indices()
    for number in jokers:
        joiner.place_joker(number)
    for number in sorted((n for n in order if n not in speaking), key=joiner.best_misfit):
        joiner.place_blank(number)
    return joiner.groups()


_Card = dict[int, int]
"""The number of the corner in each slot."""


class _Joiner:
    def __init__(self, corners: list[Corner], family: Family) -> None:
        self.chances = [corner.cards(family) for corner in corners]
        self._corners = corners
        misfits, slots = poses.fits(stacked(corners), stacked(corners))
        anchors = poses.as_complex(stacked(corners)[:, 0])
        self._apart = np.abs(anchors[:, None] - anchors) / poses.width(stacked(corners))
        self._misfits = misfits
        self._neighbours: list[list[tuple[float, int, int]]] = [[] for _ in corners]
        close = misfits < _IF_THEY_AGREE
        pairs = zip(
            misfits[close].tolist(), slots[close].tolist(), np.argwhere(close).tolist(), strict=True
        )
        for misfit, slot, (one, other) in sorted(pairs):
            if one != other:
                self._neighbours[one].append((misfit, other, slot))
        self._places: dict[int, tuple[_Card, int]] = {}
        self._cards: list[_Card] = []

    def place_index(self, number: int) -> None:
        """A second index beside the first is another card, however well they agree.

        The card's other corners then go with the one that they fit better.
        """
        beside = np.flatnonzero(self._apart[number] < _IF_NEVER_SEEN_TOGETHER).tolist()
        if any(other in self._places and self._is_again(number, other) for other in beside):
            return
        near = [it for it in self._near(number) if self._agrees(number, it[1])]
        options = [(misfit, card, slot) for misfit, card, slot in near if slot not in card]
        for misfit, card, slot in [] if options else near:
            rest = [other for other in card.values() if other != card[slot]]
            if rest and misfit < self._misfits[card[slot], rest].min():
                ousted = card.pop(slot)
                self._place(number, [(misfit, card, slot)])
                self._place(ousted, [])
                return
        self._place(number, options)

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
        sure = self.chances[number].max() > SURE_CONFIDENCE
        reach = _IF_THEY_DIFFER if sure else _IF_IN_DOUBT
        self._place(
            number,
            [
                (misfit, card, slot)
                for misfit, card, slot in self._near(number)
                if _joker_like(self.chances[card[0]])
                or misfit < (_IF_SEEN_TWICE if slot in card else reach)
            ],
        )

    def place_blank(self, number: int) -> None:
        twice = self._twice(number) + 0.05
        near = self._near(number)
        self._place(number, [it for it in near if it[0] < (twice if it[2] in it[1] else _IF_BLANK)])

    def best_misfit(self, number: int) -> float:
        return min((misfit for misfit, _, _ in self._near(number)), default=_IF_THEY_AGREE)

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
        near: dict[int, tuple[float, _Card, int]] = {}
        for misfit, other, step in self._neighbours[number]:
            if other in self._places:
                card, slot = self._places[other]
                # Slots are reflections, which combine as exclusive or.
                near.setdefault(id(card), (misfit, card, slot ^ step))
        return list(near.values())

    def _twice(self, number: int) -> float:
        """How far from a corner in the same slot this one is still the same, seen twice."""
        return _IF_SEEN_TWICE * (1 if self._corners[number].support > _CLEAR else 1.6)

    def _is_again(self, number: int, other: int) -> bool:
        """Whether two indices are one. Two copies would both show in one look."""
        together = self._corners[number].looks & self._corners[other].looks
        reach = self._twice(number) if together else _IF_NEVER_SEEN_TOGETHER
        return bool(self._apart[number, other] < reach) and self._agrees(number, {0: other})

    def _agrees(self, number: int, card: _Card) -> bool:
        ours = self.chances[number] / self.chances[number].sum()
        theirs = (self.chances[other] for other in card.values())
        return any(ours @ each / each.sum() > _LEAST_AGREEMENT for each in theirs)

    def _place(self, number: int, options: list[tuple[float, _Card, int]]) -> None:
        """Give the corner to the card that it fits best, or begin a new one."""
        if options:
            _, card, slot = min(options, key=lambda it: it[0] + 0.2 * (it[2] in it[1]))
        else:
            card, slot = {}, 0
            self._cards.append(card)
        if card.setdefault(slot, number) == number:
            self._places[number] = card, slot


def _joker_like(chances: Array) -> bool:
    return bool(chances.argmax() == len(chances) - 1)

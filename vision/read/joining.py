"""Gathers corners into the cards that they belong to, the best fitting pairs first."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from handscan.scoring.cards import Family
from handscan.vision import poses
from handscan.vision.pixels import Array
from handscan.vision.read import labels
from handscan.vision.read.corners import Corner, stacked
from handscan.vision.reading import SURE_CONFIDENCE

# How far a corner may be from where another corner of its card expects it, in card widths.
_IF_THEY_AGREE = 0.6
_IF_BLANK = 0.33
_IF_IN_DOUBT = 0.25
_IF_THEY_DIFFER = 0.13
_IF_SEEN_TWICE = 0.11

_LEAST_AGREEMENT = 0.02
_TRUST = np.array([1000, 1, 0.01, 0.5])
"""How well a corner knows where each corner of its card is."""


@dataclass(eq=False)
class Joined:
    """The corners of one card by their `poses.SLOTS`. That in slot 0 is the clearest."""

    corners: dict[int, Corner]

    @cached_property
    def support(self) -> float:
        return sum(corner.support for corner in self.corners.values())

    def named(self, family: Family) -> list[Array]:
        """The chances of each card, for every corner that names one.

        A bare corner of any card can look like a joker's, so an index overrules it.
        """
        chances = [corner.cards(family) for corner in self.corners.values()]
        speaking = [each for each in chances if each.sum() > 0.5]
        return [each for each in speaking if each.argmax() < len(each) - 1] or speaking

    @property
    def indexed(self) -> list[int]:
        """The corners of the `outline` at which a rank was read, one for each end at most."""
        turn = 0 if poses.is_left(self.corners[0].pose) else 1
        slots = [
            slot for slot, each in self.corners.items() if each.marks[labels.RANKS].sum() > 0.5
        ]
        return list({slot // 2: slot ^ turn for slot in reversed(slots)}.values())

    @cached_property
    def outline(self) -> Array:
        """A corner that was not seen is placed by the nearest that were."""
        steps = np.array(list(self.corners))[:, None] ^ np.arange(4)
        views = poses.points(stacked(list(self.corners.values())), poses.SLOTS[steps])
        weights = _TRUST[steps][..., None]
        quad = ((views * weights).sum(0) / weights.sum(0)).astype(np.float32)
        return np.asarray(quad if poses.is_left(self.corners[0].pose) else quad[[1, 0, 3, 2]])


def join(corners: list[Corner], family: Family) -> list[Joined]:
    """Indices that agree make cards. Lone indices and blank corners join those, or make others.

    Two indices side by side are two cards, however well they agree.
    """
    if not corners:
        return []
    chances = np.array([corner.cards(family) for corner in corners])
    speaks = chances.sum(1) > 0.5
    beliefs = chances / (chances.sum(1, keepdims=True) + 1e-9)
    agree = np.outer(speaks, speaks) & (beliefs @ beliefs.T > _LEAST_AGREEMENT)
    sure, blanks = chances.max(1) > SURE_CONFIDENCE, np.add.outer(1 - speaks, 1 - speaks)
    differ = np.where(np.outer(sure, sure), _IF_THEY_DIFFER, _IF_IN_DOUBT)
    reach = np.where(agree, _IF_THEY_AGREE, np.where(blanks, _IF_BLANK, differ))
    misfits, slots = poses.fits(stacked(corners), stacked(corners))
    strong = np.array([corner.support > 0.4 for corner in corners])
    twice = _IF_SEEN_TWICE * np.where(agree & np.outer(strong, strong), 1, 1.6)
    close = np.triu(misfits < np.where(slots == 0, twice * (agree | (blanks > 0)), reach), 1)
    turns = np.where(agree, 0, 1 + blanks) + misfits

    # For each corner, its card: the slot of every member.
    cards = [{number: 0} for number in range(len(corners))]
    for one, other in np.argwhere(close)[np.argsort(turns[close])].tolist():
        ours, theirs = cards[one], cards[other]
        if ours is theirs:
            continue
        # Slots are reflections, which combine as exclusive or.
        step = ours[one] ^ int(slots[one, other]) ^ theirs[other]
        pairs = [(a, b, ours[a] == theirs[b] ^ step) for a in ours for b in theirs]
        clash = any(same and not close[min(a, b), max(a, b)] for a, b, same in pairs)
        named = min(speaks[list(ours)].sum(), speaks[list(theirs)].sum())
        if clash or (named and not agree[one, other] and (named > 1 or blanks[one, other])):
            continue
        for number, slot in theirs.items():
            ours[number], cards[number] = slot ^ step, ours
    return [_joined(card, corners) for number, card in enumerate(cards) if number == min(card)]


def _joined(slots: dict[int, int], corners: list[Corner]) -> Joined:
    """Of two corners in one slot, the clearer stays."""
    kept: dict[int, Corner] = {}
    order = sorted(slots, key=lambda n: -corners[n].support * (0.3 + corners[n].named))
    for number in order:
        kept.setdefault(slots[number] ^ slots[order[0]], corners[number])
    return Joined(kept)

"""Gathers corners into the cards that they belong to."""

from dataclasses import dataclass, field

import numpy as np

from handscan.scoring.cards import Family
from handscan.vision.corners import poses
from handscan.vision.corners.reader import Corner
from handscan.vision.pixels import Array

# How far a corner may be from where another corner of its card expects it, in card widths.
_IF_THEY_AGREE = 0.6
_IF_THEY_DIFFER = 0.11
_IF_BLANK = 0.4
_LEAST_AGREEMENT = 0.02

_SLOTS = np.array([[0, 0], [1, 0], [1, 1], [0, 1]])
_ANCHORS = np.abs(_SLOTS - poses.INSET)


@dataclass(eq=False)
class Group:
    """The corners of one card, by slot: 0 is the first, 1 lies across, 2 opposite and 3 down.

    ``named`` holds the chances of each card, for every corner that has an index.
    """

    corners: dict[int, Corner]
    named: list[Array] = field(default_factory=list)

    def outline(self) -> Array:
        """4x2, clockwise. A corner that was not seen is placed by those that were."""
        own = {
            slot: poses.points(corner.pose, np.abs(_SLOTS - _SLOTS[slot]))
            for slot, corner in self.corners.items()
        }
        quad = np.mean(list(own.values()), axis=0)
        seen = {slot: points[slot] for slot, points in own.items()}
        for slot in range(4):
            beside = [own[other][slot] for other in own if (other - slot) % 2]
            quad[slot] = seen.get(slot, np.mean(beside, axis=0) if beside else quad[slot])
        return np.asarray(quad if poses.is_left(self.corners[0].pose) else quad[[1, 0, 3, 2]])


def join(corners: list[Corner], family: Family) -> list[Group]:
    """Corners with an index found cards; blank ones then join those, or make nameless ones."""
    chances = [corner.cards(family) for corner in corners]
    order = sorted(range(len(corners)), key=lambda n: -chances[n].max() - 0.1 * corners[n].score)
    misfits, slots = _fits(np.array([corner.pose for corner in corners]).reshape(-1, 3, 2))
    groups: list[Group] = []
    members: list[dict[int, int]] = []
    for number in order:
        corner, named = corners[number], chances[number]
        speaks = named.sum() > 0.5
        options = []
        for place, (group, held) in enumerate(zip(groups, members, strict=True)):
            misfit, slot = min(
                (misfits[other, number], _beyond(at, slots[other, number]))
                for at, other in held.items()
            )
            if misfit > _IF_THEY_AGREE:
                continue
            agrees = speaks and any(
                _agreement(named, other) > _LEAST_AGREEMENT for other in group.named
            )
            if agrees:
                options.append((misfit - 1, place, slot))
            elif misfit < (
                _IF_THEY_DIFFER if speaks and not _joker_like(named) else _IF_BLANK
            ) and (slot not in held or not speaks):
                options.append((misfit + (slot in held), place, slot))
        if options:
            _, place, slot = min(options)
        else:
            place, slot = len(groups), 0
            groups.append(Group({}))
            members.append({})
        if slot not in members[place]:
            members[place][slot] = number
            groups[place].corners[slot] = corner
            if speaks and not (_joker_like(named) and _has_index(groups[place])):
                groups[place].named.append(named)
    return groups


def _joker_like(named: Array) -> bool:
    """A bare corner of any card can look like a joker's, so an index elsewhere overrules it."""
    return bool(named.argmax() == len(named) - 1)


def _has_index(group: Group) -> bool:
    return any(not _joker_like(named) for named in group.named)


def _agreement(first: Array, second: Array) -> float:
    return float(first @ second / first.sum() / second.sum())


def _beyond(slot: int, step: int) -> int:
    """The slot that lies ``step`` from ``slot``; these reflections combine as exclusive or."""
    return int(slot ^ step)


def _fits(found: Array) -> tuple[Array, Array]:
    """For each pair of poses, how badly they fit one card, and in which relative slot they do best."""
    expected = poses.points(found, _ANCHORS)
    gap = np.linalg.norm(expected[:, None] - found[None, :, None, 0], axis=-1)
    width = poses.width(found)
    gap = (gap + gap.transpose(1, 0, 2)) / (width[:, None] + width)[..., None]
    axes = found[:, 1:] / np.linalg.norm(found[:, 1:], axis=-1, keepdims=True)
    cosines = np.einsum("iak,jak->ija", axes, axes)[:, :, None] * (1 - 2 * _SLOTS)
    turn = np.arccos(np.clip(cosines, -1, 1)).mean(-1)
    misfit = gap + 0.5 * np.maximum(0, turn - 0.05)
    return misfit.min(-1), misfit.argmin(-1)

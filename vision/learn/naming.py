"""Names the cards of one photo by their order, and says when that order cannot be trusted."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import combinations, pairwise

import numpy as np
from PIL import Image, ImageFilter, ImageStat

from handscan.scoring.cards import Card
from handscan.scoring.messages import Message, Messages
from handscan.vision.learn.cutting import Cutout, rows
from handscan.vision.templates.twins import find_twins

N_ = Messages("decks")


@dataclass
class NamedPhoto:
    """``notes`` leave the names certain; ``doubts`` do not."""

    faces: dict[Card, Image.Image] = field(default_factory=dict)
    notes: list[Message] = field(default_factory=list)
    doubts: list[Message] = field(default_factory=list)


def name_cards(cutouts: Sequence[Cutout], suit: Sequence[Card], number: int) -> NamedPhoto:
    """Name the cutouts of photo ``number``, which should show ``suit`` in order."""
    named = NamedPhoto()
    if _is_sideways(cutouts):
        cutouts, clear = _court_cards_last(cutouts)
        if not clear:
            named.doubts.append(
                N_("Photo {number} lies on its side: turn it upright.", number=number)
            )
    shown = len(cutouts)
    repeats = find_twins([cutout.image for cutout in cutouts]) if shown > len(suit) else []
    spare = {second for _, second in repeats}
    kept = [cutout for index, cutout in enumerate(cutouts) if index not in spare]

    slots = list(range(len(kept))) if len(kept) == len(suit) else None
    if len(kept) < len(suit):
        slots = _slots_by_gaps(kept, len(suit)) or _slots_by_indices(kept, suit)
    if slots is None:
        slots = list(range(len(kept)))
        named.doubts.append(_miscount(number, shown, suit))
    cards = {
        cutout: suit[slot] for cutout, slot in zip(kept, slots, strict=True) if slot < len(suit)
    }
    named.faces = {card: cutout.image for cutout, card in cards.items()}
    named.notes += [
        N_("Photo {number} shows {card} twice.", number=number, card=cards[cutouts[first]])
        for first, _ in repeats
        if cutouts[first] in cards
    ]
    misplaced = [(c.reads_as, card) for c, card in cards.items() if c.reads_as not in (None, card)]
    if _has_indices(kept) and len(misplaced) > 1:
        named.doubts.append(
            N_(
                "Photo {number} seems out of order: {read} lie in the places of {expected}.",
                number=number,
                read=tuple(read for read, _ in misplaced),
                expected=tuple(card for _, card in misplaced),
            )
        )
    return named


def count_places(cutouts: Sequence[Cutout]) -> int:
    """How many cards a photo has room for: those that it shows, and the gaps between them."""
    return _slots(cutouts, leading=False)[-1] + 1


def _miscount(number: int, shown: int, suit: Sequence[Card]) -> Message:
    if shown > len(suit):
        return N_(
            "Photo {number} shows {shown} cards, not {expected}: it should show only {cards}.",
            number=number,
            shown=shown,
            expected=len(suit),
            cards=tuple(suit),
        )
    return N_(
        "Photo {number} shows only {shown} of {expected} cards. They were named in order, which "
        "is right only if the last are missing. Leave a gap where a card is missing, and lay the "
        "cards apart on a plain, dark surface.",
        number=number,
        shown=shown,
        expected=len(suit),
    )


def _is_sideways(cutouts: Sequence[Cutout]) -> bool:
    across, down = np.abs([np.subtract(c.outline[3], c.outline[0]) for c in cutouts]).sum(axis=0)
    return bool(across > down)


def _court_cards_last(cutouts: Sequence[Cutout]) -> tuple[Sequence[Cutout], bool]:
    """Turn a photo so that it ends with its busiest cards, and say whether they clearly are."""

    def busyness(cutout: Cutout) -> float:
        edges = cutout.image.convert("L").resize((64, 96)).filter(ImageFilter.FIND_EDGES)
        return ImageStat.Stat(edges.crop((4, 4, 60, 92))).mean[0]

    first, last = (sum(map(busyness, end)) for end in (cutouts[:3], cutouts[-3:]))
    if first > last:
        cutouts = [
            replace(c, image=c.image.rotate(180), outline=c.outline[2:] + c.outline[:2])
            for c in reversed(cutouts)
        ]
    return cutouts, max(first, last) > 1.25 * min(first, last)


def _slots(cutouts: Sequence[Cutout], *, leading: bool) -> list[int]:
    """Each card's place in the order, counting gaps within rows and, if asked, before them."""
    lines = [list(row.values()) for row in rows([np.array(c.outline) for c in cutouts])]
    steps = [right - left for line in lines for left, right in pairwise(line)]
    if not steps:
        return list(range(len(cutouts)))
    pitch = float(np.percentile(steps, 40))
    start = min(line[0] for line in lines)
    slots = [-1]
    for line in lines:
        indent = (line[0] - start) / pitch
        aligned = leading and abs(indent - round(indent)) < 0.25
        slots.append(slots[-1] + 1 + (round(indent) if aligned else 0))
        for left, right in pairwise(line):
            slots.append(slots[-1] + max(1, int((right - left) / pitch + 0.35)))
    return slots[1:]


def _slots_by_gaps(cutouts: Sequence[Cutout], count: int) -> list[int] | None:
    options = (_slots(cutouts, leading=leading) for leading in (False, True))
    return next((slots for slots in options if slots[-1] == count - 1), None)


def _has_indices(cutouts: Sequence[Cutout]) -> bool:
    return 2 * sum(cutout.reads_as is not None for cutout in cutouts) >= len(cutouts)


def _slots_by_indices(cutouts: Sequence[Cutout], suit: Sequence[Card]) -> list[int] | None:
    """The one way to skip cards of the suit that agrees with every index read, if there is one."""
    ways = [
        list(slots)
        for slots in combinations(range(len(suit)), len(cutouts))
        if all(c.reads_as in (None, suit[slot]) for c, slot in zip(cutouts, slots, strict=True))
    ]
    return ways[0] if len(ways) == 1 and _has_indices(cutouts) else None

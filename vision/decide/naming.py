"""Names the cards that joined corners make, and says which stay unread."""

from collections import Counter

import numpy as np

from handscan.scoring.cards import Card, Family, full_deck
from handscan.vision import quads
from handscan.vision.corners import labels
from handscan.vision.corners.finder import Sighting
from handscan.vision.corners.reader import Corner
from handscan.vision.decide.colour import shows_a_colour
from handscan.vision.decide.joining import Group, join
from handscan.vision.decide.weeding import nearly_kept, unclaimed, weed
from handscan.vision.pixels import Array
from handscan.vision.pyramid import Pyramid
from handscan.vision.reading import FoundCard, Reading, UnreadCard

LEAST_CONFIDENCE = 0.55
"""Below this a card is not named, but shown as unread."""

_GUESSES = 4
_SLIP = 2e-4
"""The least chance that a corner leaves to any card, so that none can overrule another."""
_SECOND_COPY = 0.03
"""How much less likely a card is once every copy of it has been seen."""
_CLEARLY_THERE = 0.45
"""The support below which a card gets a closer look."""
_FROM_ONE_CORNER = 0.8
"""The least chance that names a card from one corner: a key or a label can pass for one."""
_DOUBTFUL_JOKER = 0.8
"""The confidence in a faint joker, or in jokers alone: decks without indices look like that."""


def family_of(corners: list[Corner]) -> Family:
    marks = np.array([corner.marks for corner in corners]).reshape(-1, labels.MARK_COUNT)
    supports = np.array([corner.support for corner in corners])
    return max(Family, key=lambda it: supports @ marks[:, labels.marks_of(it)].sum(1) ** 2)


def decide(
    corners: list[Corner], sighting: Sighting, pyramid: Pyramid, family: Family, copies: int
) -> tuple[Reading, bool]:
    """The reading for a pack with ``copies`` of each card, and whether to look again."""
    joined = join(corners, family)
    groups = weed(joined, sighting)
    pack = (*full_deck(family), Card.joker(family) if family != Family.RED7 else None)
    jokers = sum(group.is_joker for group in groups)
    usual = jokers <= 2 * copies and any(group.named and not group.is_joker for group in groups)
    beliefs = [(_belief(group), group) for group in groups if group.named]
    cards: list[FoundCard] = []
    unread = [UnreadCard(quads.as_outline(it.outline)) for it in groups if not it.named]
    taken: Counter[int] = Counter()
    for belief, group in sorted(beliefs, key=lambda pair: -pair[0].max()):
        spent = [number for number, count in taken.items() if count >= copies]
        doubt = 1 - belief.sum()
        belief[spent] *= _SECOND_COPY
        belief /= belief.sum() + doubt
        ranking = np.argsort(-belief)[: _GUESSES + 1].tolist()
        best, *others = (card for number in ranking if (card := pack[number]))
        confidence = min(float(belief[ranking[0]]), _ceiling(group, best, usual))
        if family == Family.RED7 and not shows_a_colour(pyramid, group):
            confidence = 0.0
        outline = quads.as_outline(group.outline)
        if confidence < LEAST_CONFIDENCE or ranking[0] in spent:
            unread.append(UnreadCard(outline, (best, *others[:-1])))
        else:
            cards.append(FoundCard(best, confidence, outline, tuple(others)))
            taken[ranking[0]] += not best.is_joker
    if groups:
        patches = unclaimed(sighting, groups, pyramid, family)
        unread += [UnreadCard(quads.as_outline(patch)) for patch in patches]
    reading = Reading(family if cards else None, tuple(cards), tuple(unread))
    faint = any(group.support < _CLEARLY_THERE for group in groups)
    return reading, bool(groups) and (not reading.sure or faint or nearly_kept(joined, groups))


def _ceiling(group: Group, card: Card, jokers_are_usual: bool) -> float:
    """The most confidence that the group's corners can bear."""
    if card.is_joker:
        return 0.9999 if jokers_are_usual and group.support >= _CLEARLY_THERE else _DOUBTFUL_JOKER
    corners = group.corners.values()
    mark = labels.MARK_OF[card.family, card.rank]
    if group.clarity < 0.9 and max(it.score * it.marks[mark] for it in corners) < _CLEARLY_THERE:
        return 0.0
    if len(corners) == 1 and group.clarity < _FROM_ONE_CORNER:
        return 0.0
    # Corners that share a doubt share its cause, so the rank is little surer than at the best.
    return min(1 - 0.85 * (1 - max(float(it.marks[mark]) for it in corners)), 0.9999)


def _belief(group: Group) -> Array:
    """The chance of each card. What it lacks of 1 is the chance that it is none of them."""
    belief = np.prod([named / named.sum() + _SLIP for named in group.named], axis=0)
    # The corners of one card share its design and light, so their doubts do not multiply in full.
    doubts = sorted(1 - float(named.sum()) for named in group.named)
    doubt = doubts[0] * float(np.prod(np.sqrt(np.maximum(doubts[1:], 0.01))))
    return np.asarray(belief / belief.sum() * (1 - max(doubt, 1e-6)))

"""Weighs the judge's names for a Spanish court card against the breaks in its frame.

A covered court shows little but its feet, by which the networks guess at a suit too boldly in a
design that they have not seen. Pips are better evidence than the frame, so other cards are left.

The frame's weights are set, and not fitted with the judge: few of the judge's designs have breaks,
so a fit on them all but ignores the frame, and reads printed decks worse.
"""

from dataclasses import replace

import numpy as np

from handscan.scoring.cards import Card, Family
from handscan.vision.corners import labels, pinta
from handscan.vision.decide.candidates import Candidate
from handscan.vision.decide.naming import Ruling
from handscan.vision.pixels import Array
from handscan.vision.pyramid import Pyramid
from handscan.vision.weights import Weights

_LOWEST_COURT = 10
_PLAIN = 0.99
"""A suit that both a corner and the face give with this chance needs no third witness."""
_TEMPER = 0.6
"""The power to which the judge's chances are raised: they too rest partly on the frame."""
_MISREAD = 0.12
"""The least weight that a frame leaves to any suit: a wrong outline moves its breaks."""
_UNBROKEN = 0.1
"""The chance that a deck has no breaks, and so shows the frame of coins on every card."""
_OVERRULED = 0.85
"""A name that wins only by its frame is never sure."""


def with_its_pinta(weights: Weights, pyramid: Pyramid, ruling: Ruling) -> Ruling:
    group = ruling.candidate.group
    named = max(ruling.chances, key=ruling.chances.__getitem__, default=None)
    if not (named and group and group.indexed and _in_doubt(ruling.candidate, named)):
        return ruling
    strips = [pinta.strip(pyramid, group.outline, corner) for corner in group.indexed]
    return weighed(ruling, named, pinta.read(weights.pinta, strips))


def weighed(ruling: Ruling, named: Card, frame: Array) -> Ruling:
    """Share the chance of the ``named`` card's rank anew among the `pinta.SUITS`."""
    rivals = [replace(named, suit=suit) for suit in pinta.SUITS]
    judged = np.array([ruling.chances.get(card, 0.0) for card in rivals])
    of_rank = ruling.candidate.by_both[[card in rivals for card in labels.PACKS[named.family]]]
    other_ranks = sum(ruling.chances.values()) - judged.sum()
    total = max(judged.sum(), min(ruling.real * of_rank.sum(), ruling.real - other_ranks))
    others = np.array([card != named for card in rivals])
    before = judged + others * (total - judged.sum()) / others.sum()
    odds = before**_TEMPER * (frame + _UNBROKEN * frame[0] + _MISREAD)
    after = np.minimum(total * odds / odds.sum(), np.where(others, _OVERRULED, 1))
    return replace(ruling, chances=ruling.chances | dict(zip(rivals, after.tolist(), strict=True)))


def _in_doubt(candidate: Candidate, card: Card) -> bool:
    if card.family != Family.SPANISH or card.is_joker or card.rank < _LOWEST_COURT:
        return False
    suit = labels.SUIT_OF[card.family, card.suit]
    by_corners = max(it.suits[suit] for it in candidate.corners)
    return bool(min(by_corners, candidate.face.suits[suit]) < _PLAIN)

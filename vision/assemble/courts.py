"""Weighs the ranker's names for a Spanish court card against the breaks in its frame.

A covered court shows little but its feet, by which the networks guess at a suit too boldly in a
design that they have not seen. Pips are better evidence than the frame, so other cards are left.

The frame's weights are set, and not fitted with the ranker: few of the ranker's designs have
breaks, so a fit on them all but ignores the frame, and reads printed decks worse.
"""

from dataclasses import replace

import numpy as np

from handscan.scoring.cards import Card, Family
from handscan.vision.pixels import Array
from handscan.vision.pyramid import Pyramid
from handscan.vision.read import labels, pinta
from handscan.vision.read.candidates import Candidate
from handscan.vision.weights import Weights

Chances = dict[Card, float]

_LOWEST_COURT = 10
_PLAIN = 0.99
"""A suit that both a corner and the face give with this chance needs no frame."""
_TEMPER = 0.6
"""The power to which the ranker's chances are raised: they too rest partly on the frame."""
_MISREAD = 0.12
"""The least weight that a frame leaves to any suit: a wrong outline moves its breaks."""
_UNBROKEN = 0.1
"""The chance that a deck has no breaks, and so shows the frame of coins on every card."""


def with_its_pinta(
    weights: Weights, picture: Pyramid, candidate: Candidate, real: float, chances: Chances
) -> Chances:
    joined, named = candidate.joined, max(chances, key=chances.__getitem__)
    if not (joined and _in_doubt(candidate, named) and joined.indexed):
        return chances
    strips = [pinta.strip(picture, joined.outline, corner) for corner in joined.indexed]
    ranks = [card.rank if card else 0 for card in labels.PACKS[named.family]]
    of_rank = real * candidate.by_both[np.equal(ranks, named.rank)].sum()
    other_ranks = sum(chance for card, chance in chances.items() if card.rank != named.rank)
    frame = pinta.read(weights.pinta, strips)
    return weighed(chances, named, min(of_rank, real - other_ranks), frame)


def weighed(chances: Chances, named: Card, of_rank: float, frame: Array) -> Chances:
    """Share the chance ``of_rank`` of the ``named`` card anew among the `pinta.SUITS`."""
    rivals = [replace(named, suit=suit) for suit in pinta.SUITS]
    ranked = np.array([chances.get(card, 0.0) for card in rivals])
    total, others = max(ranked.sum(), of_rank), np.array([card != named for card in rivals])
    before = ranked + others * (total - ranked.sum()) / others.sum()
    odds = before**_TEMPER * (frame + _UNBROKEN * frame[0] + _MISREAD)
    return chances | dict(zip(rivals, (total * odds / odds.sum()).tolist(), strict=True))


def _in_doubt(candidate: Candidate, card: Card) -> bool:
    if card.family != Family.SPANISH or card.is_joker or card.rank < _LOWEST_COURT:
        return False
    _, suit = labels.of_card(card)
    by_corners = max(corner.suits[suit] for corner in candidate.corners)
    return bool(min(by_corners, candidate.face.suits[suit]) < _PLAIN)

"""Weighs the judge's names for a Spanish court card against the breaks in its frame.

A covered court shows little but its feet, by which the networks guess at a suit too boldly in a
design that they have not seen. Pips are better evidence than the frame, so other cards are left.
"""

from dataclasses import replace

import numpy as np

from handscan.scoring.cards import Card, Family
from handscan.vision.corners import labels, pinta
from handscan.vision.decide.candidates import Candidate
from handscan.vision.decide.joining import Group
from handscan.vision.decide.judge import Weighing, judge_of
from handscan.vision.decide.naming import Ruling
from handscan.vision.pixels import Array
from handscan.vision.pyramid import Pyramid
from handscan.vision.weights import Weights

_LOWEST_COURT = 10
_PLAIN = 0.99
"""A suit that both a corner and the face give with this chance needs no third witness."""
_OVERRULED = 0.85
"""A name that wins only by its frame is never sure."""


def with_its_pinta(weights: Weights, pyramid: Pyramid, ruling: Ruling) -> Ruling:
    group, named = ruling.candidate.group, court_in_doubt(ruling)
    if not (group and named):
        return ruling
    return weighed(ruling, named, frame_of(weights, pyramid, group), judge_of(weights).pinta)


def court_in_doubt(ruling: Ruling) -> Card | None:
    """The likeliest name, if that is a court with an index whose suit the readers doubt."""
    group = ruling.candidate.group
    named = max(ruling.chances, key=ruling.chances.__getitem__, default=None)
    doubted = named and group and group.indexed and _in_doubt(ruling.candidate, named)
    return named if doubted else None


def frame_of(weights: Weights, pyramid: Pyramid, group: Group) -> Array:
    """The chance of each of the `pinta.SUITS`, by the edges that have an index."""
    strips = [pinta.strip(pyramid, group.outline, corner) for corner in group.indexed]
    return pinta.read(weights.pinta, strips)


def weighed(ruling: Ruling, named: Card, frame: Array, weighing: Weighing) -> Ruling:
    """Share the chance of the ``named`` card's rank anew among the `pinta.SUITS`."""
    rivals, before = in_each_suit(named), chances_of_suits(ruling, named)
    most = [1 if card == named else _OVERRULED for card in rivals]
    after = np.minimum(before.sum() * weighing(before, frame), most)
    return replace(ruling, chances=ruling.chances | dict(zip(rivals, after.tolist(), strict=True)))


def in_each_suit(named: Card) -> list[Card]:
    return [replace(named, suit=suit) for suit in pinta.SUITS]


def chances_of_suits(ruling: Ruling, named: Card) -> Array:
    """Of `in_each_suit`. What the judge left of the rank's chance goes to the other suits."""
    rivals = in_each_suit(named)
    judged = np.array([ruling.chances.get(card, 0.0) for card in rivals])
    of_rank = ruling.candidate.by_both[[card in rivals for card in labels.PACKS[named.family]]]
    other_ranks = sum(ruling.chances.values()) - judged.sum()
    total = max(judged.sum(), min(ruling.real * of_rank.sum(), ruling.real - other_ranks))
    others = np.array([card != named for card in rivals])
    return np.asarray(judged + others * (total - judged.sum()) / others.sum())


def _in_doubt(candidate: Candidate, card: Card) -> bool:
    if card.family != Family.SPANISH or card.is_joker or card.rank < _LOWEST_COURT:
        return False
    suit = labels.SUIT_OF[card.family, card.suit]
    by_corners = max(it.suits[suit] for it in candidate.corners)
    return bool(min(by_corners, candidate.face.suits[suit]) < _PLAIN)

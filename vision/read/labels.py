"""The label space of the corner and face readers, as the weights' manifest gives it.

The *mark* says what a corner or a face shows: one of four special cases, or a family and a rank.
The *suit* is predicted apart, among the suits of that family.
"""

import numpy as np

from handscan.scoring.cards import Card, Family
from handscan.vision.pixels import Array
from handscan.vision.weights import shipped

NOT_A_CORNER = 0
"""For the face reader, no face-up card."""
BLANK = 1
"""A face-up card's corner where no index can be seen."""
BACK = BLANK
"""What the face reader says of a face-down card. Only the corner reader says `BLANK`."""
MIRRORED = 2
JOKER = 3
RANKS = slice(JOKER + 1, None)

_TEMPERATURE = 1.15
"""Softens the logits: a network is surer than it should be of designs that it has not seen."""

_STATED = {Family(name): it for name, it in shipped().manifest["labels"]["families"].items()}
_RANKED = [(family, rank) for family, it in _STATED.items() for rank in it["ranks"]]
_SUITED = [(family, suit) for family, it in _STATED.items() for suit in it["suits"]]

FAMILIES = tuple(_STATED)
MARK_OF = {key: number for number, key in enumerate(_RANKED, JOKER + 1)}
SUIT_OF = {key: number for number, key in enumerate(_SUITED)}
MARK_COUNT = JOKER + 1 + len(MARK_OF)
SUIT_COUNT = len(SUIT_OF)
PACKS: dict[Family, tuple[Card | None, ...]] = {
    family: (
        *(Card(family, rank, suit) for suit in it["suits"] for rank in it["ranks"]),
        Card.joker(family) if it["joker"] else None,
    )
    for family, it in _STATED.items()
}
"""Each family's cards in the order of `card_chances`. The last is its joker, if it has one."""


NUMBER_OF = {card: number for pack in PACKS.values() for number, card in enumerate(pack) if card}


def of_card(card: Card) -> tuple[int, int]:
    """Its mark and its suit, which for a joker is -1."""
    if card.is_joker:
        return JOKER, -1
    return MARK_OF[card.family, card.rank], SUIT_OF[card.family, card.suit]


def marks_of(family: Family) -> slice:
    ranks = _STATED[family]["ranks"]
    return slice(MARK_OF[family, ranks[0]], MARK_OF[family, ranks[-1]] + 1)


def suits_of(family: Family) -> slice:
    suits = _STATED[family]["suits"]
    return slice(SUIT_OF[family, suits[0]], SUIT_OF[family, suits[-1]] + 1)


SPANS = {family: (marks_of(family), suits_of(family)) for family in FAMILIES}


def chances(logits: Array) -> tuple[Array, Array]:
    """For each row of logits the chance of each mark, and of each suit within its family."""
    suits = logits[:, MARK_COUNT:]
    return (
        _softmax(logits[:, :MARK_COUNT]),
        np.hstack([_softmax(suits[:, span]) for _, span in SPANS.values()]),
    )


def card_chances(marks: Array, suits: Array, family: Family) -> Array:
    """The chance of each card in ``PACKS[family]``."""
    ranked = (suits[SPANS[family][1], None] * marks[SPANS[family][0]]).ravel()
    return np.concatenate([ranked, [marks[JOKER] if PACKS[family][-1] else 0]])


def _softmax(logits: Array) -> Array:
    weights = np.exp((logits - logits.max(1, keepdims=True)) / _TEMPERATURE)
    return np.asarray(weights / weights.sum(1, keepdims=True))

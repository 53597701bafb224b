"""The reader's label space, shared with training.

The *mark* says what a corner shows: one of four special cases, or a family and a rank. The *suit*
is predicted apart, among the suits of that family.
"""

from handscan.scoring.cards import RANKS, SUITS, Family

NOT_A_CORNER = 0
BLANK = 1
"""A face-up card's corner where no index can be seen."""
MIRRORED = 2
JOKER = 3

_RANKED = [(family, rank) for family in Family for rank in RANKS[family]]
_SUITED = [(family, suit) for family in Family for suit in SUITS[family]]

MARK_OF = {key: number for number, key in enumerate(_RANKED, JOKER + 1)}
SUIT_OF = {key: number for number, key in enumerate(_SUITED)}
MARK_COUNT = JOKER + 1 + len(MARK_OF)
SUIT_COUNT = len(SUIT_OF)


def marks_of(family: Family) -> slice:
    first = MARK_OF[family, 1]
    return slice(first, first + len(RANKS[family]))


def suits_of(family: Family) -> slice:
    first = SUIT_OF[family, SUITS[family][0]]
    return slice(first, first + len(SUITS[family]))

"""What kind of meld some cards make, and the ways to split touching melds."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import combinations

from handscan.scoring.cards import Card
from handscan.scoring.games.buraco.rules import Rules

Split = tuple[tuple[int, ...], ...]
"""Melds, as indices into a group."""

_HIGH_ACE = 14
_CANASTRA = 7
_CLEAN_RUNS = {13: "quinhentos", 14: "real"}


def kind_of(cards: Sequence[Card], rules: Rules) -> str | None:
    """The kind of a meld by its best reading, in any order. None if the cards make no meld."""
    size = len(cards)
    if not 3 <= size <= _HIGH_ACE:
        return None
    if _fit(cards, size, rules):
        return "plain" if size < _CANASTRA else _CLEAN_RUNS.get(size, "limpa")
    for place, card in enumerate(cards):
        if _may_be_wild(card) and _fit((*cards[:place], *cards[place + 1 :]), size, rules):
            return "plain" if size < _CANASTRA else "suja"
    return None


def _may_be_wild(card: Card) -> bool:
    return card.is_joker or card.rank == 2


def _fit(plain: Sequence[Card], size: int, rules: Rules) -> bool:
    """Whether these cards, each as itself, have room in a meld of `size`."""
    ranks = [card.rank for card in plain]
    if rules.has_sets and len(set(ranks)) == 1 and not _may_be_wild(plain[0]):
        return True
    if 0 in ranks or len({card.suit for card in plain}) > 1:
        return False
    others = [rank for rank in ranks if rank != 1]
    aces = combinations((1, _HIGH_ACE), len(ranks) - len(others))
    return len(set(others)) == len(others) and any(
        max((*others, *places)) - min((*others, *places)) < size for places in aces
    )


def splits(group: Sequence[Card], rules: Rules) -> list[Split]:
    """Up to two ways to part a group into as few melds as can be.

    Cuts in the order in which the cards lie come first. Two melds that lie side by side have
    their cards mixed in that order, so failing a cut, any two melds will do.
    """
    return _cuts(group, rules) or _sortings(group, rules)


def _cuts(group: Sequence[Card], rules: Rules) -> list[Split]:
    best: list[list[Split]] = [[()]]  # for the first 0, 1, 2... cards
    for end in range(1, len(group) + 1):
        ways = [
            (*before, tuple(range(start, end)))
            for start in range(max(0, end - _HIGH_ACE), end - 2)
            if best[start] and kind_of(group[start:end], rules)
            for before in best[start]
        ]
        fewest = min(map(len, ways), default=0)
        best.append([way for way in ways if len(way) == fewest][:2])
    return best[-1]


def _sortings(group: Sequence[Card], rules: Rules) -> list[Split]:
    first = next((card for card in group if not _may_be_wild(card)), None)
    if first is None or len(group) > 2 * _HIGH_ACE:
        return []
    pool = Counter(group)
    found: dict[frozenset[tuple[Card, ...]], Split] = {}
    for meld in _melds_with(first, pool, rules):
        rest = sorted((pool - Counter(meld)).elements())
        if kind_of(rest, rules):
            found[frozenset((tuple(sorted(meld)), tuple(rest)))] = _located(meld, group)
    return list(found.values())[:2]


def _melds_with(first: Card, pool: Counter[Card], rules: Rules) -> Iterator[tuple[Card, ...]]:
    """Every meld from the pool that holds the card `first` as itself."""
    wilds = [(), *((card,) for card in pool if _may_be_wild(card))]
    same = [card for card in pool.elements() if card.rank == first.rank and rules.has_sets]
    sets = {chosen for size in range(2, len(same) + 1) for chosen in combinations(same, size)}
    for plain in (*sorted(sets), *_runs(first)):
        if first in plain and all(card in pool for card in plain):
            melds = (plain + wild for wild in wilds if Counter(plain + wild) <= pool)
            yield from (meld for meld in melds if kind_of(meld, rules))


@cache
def _runs(card: Card) -> tuple[tuple[Card, ...], ...]:
    """The stretches of a card's suit, whole or with one card left out."""
    suit = [Card(card.family, place % 13 + 1, card.suit) for place in range(_HIGH_ACE)]
    whole = [tuple(suit[start:end]) for start, end in combinations(range(_HIGH_ACE + 1), 2)]
    holed = [run[:hole] + run[hole + 1 :] for run in whole for hole in range(1, len(run) - 1)]
    return (*whole, *holed)


def _located(meld: Sequence[Card], group: Sequence[Card]) -> Split:
    """The places in the group of a meld's cards, and of the others."""
    rest = list(range(len(group)))
    for card in meld:
        rest.remove(next(index for index in rest if group[index] == card))
    return tuple(index for index in range(len(group)) if index not in rest), tuple(rest)

"""Sets and runs: which cards meld, the best ways to meld a hand, and its outs.

A part of a hand is a bit mask over its cards. Melds are built, not filtered from all subsets, and
each part is solved once, which is what makes trying every possible draw cheap.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from handscan.scoring.cards import Card
from handscan.scoring.games.pife.rules import Rules, wild_card

_SHORTEST = 3
_HIGH_ACE = 14

_Order = tuple[int, ...]
"""A meld as its cards' bits, in the order in which a player lays them down."""


class Partition(NamedTuple):
    melds: tuple[tuple[Card, ...], ...]
    leftover: tuple[Card, ...]


def is_meld(cards: Sequence[Card], wild: Card | None = None) -> bool:
    """Whether all the cards make one set or one run."""
    return len(cards) <= _HIGH_ACE and (1 << len(cards)) - 1 in _melds(cards, wild)


def melded_count(hand: Sequence[Card], wild: Card | None = None) -> int:
    """How many cards a best partition melds."""
    return _Solver(hand, wild).most((1 << len(hand)) - 1)


def go_out(melded: int) -> int | None:
    """9 or 10 if that many melded cards go out."""
    return melded if melded >= 9 else None


def best_partitions(hand: Iterable[Card], wild: Card | None = None) -> tuple[Partition, ...]:
    """One best partition for each different leftover, whatever the order of the hand."""
    cards = sorted(hand)
    solver = _Solver(cards, wild)
    whole = (1 << len(cards)) - 1
    found: dict[tuple[Card, ...], Partition] = {}
    for masks in sorted(solver.best(whole), key=len):
        leftover = tuple(card for index, card in enumerate(cards) if not sum(masks) >> index & 1)
        if leftover not in found:
            melds = (tuple(cards[bit.bit_length() - 1] for bit in solver.melds[m]) for m in masks)
            found[leftover] = Partition(tuple(melds), leftover)
    return tuple(found[leftover] for leftover in sorted(found))


def outs(hand: Sequence[Card], rules: Rules, vira: Card | None = None) -> dict[Card, int]:
    """Each card that can still be drawn and lets nine cards go out, and with how many."""
    wild = wild_card(vira)
    solver = _Solver(hand, wild)
    drawn_bit = 1 << len(hand)
    whole = drawn_bit - 1
    seen = [*hand, vira]
    found = {}
    for card in sorted(rules.deck()):
        if seen.count(card) >= rules.copies:
            continue
        # A plain card melds only with its own rank or suit.
        melds = _melds([*hand, card], wild, None if card == wild else card)
        with_card = (m.bit_count() + solver.most(whole & ~m) for m in melds if m & drawn_bit)
        if goes_out := go_out(max([solver.most(whole), *with_card])):
            found[card] = goes_out
    return found


class _Solver:
    def __init__(self, cards: Sequence[Card], wild: Card | None) -> None:
        self.melds = _melds(cards, wild)
        self._by_lowest: dict[int, list[int]] = {}
        for mask in self.melds:
            self._by_lowest.setdefault(mask & -mask, []).append(mask)
        self._most = {0: 0}

    def most(self, part: int) -> int:
        """The most cards of `part` that can be melded."""
        if part not in self._most:
            without_lowest = self.most(part & part - 1)
            with_lowest = (m.bit_count() + self.most(part ^ m) for m in self._first_melds(part))
            self._most[part] = max([without_lowest, *with_lowest])
        return self._most[part]

    def best(self, part: int) -> Iterator[tuple[int, ...]]:
        """Every choice of melds that reaches `most`."""
        most = self.most(part)
        if not most:
            yield ()
            return
        for mask in self._first_melds(part):
            if mask.bit_count() + self.most(part ^ mask) == most:
                for rest in self.best(part ^ mask):
                    yield (mask, *rest)
        if self.most(part & part - 1) == most:
            yield from self.best(part & part - 1)

    def _first_melds(self, part: int) -> list[int]:
        """The melds within `part` that use its lowest card."""
        return [mask for mask in self._by_lowest.get(part & -part, ()) if mask & part == mask]


def _melds(cards: Sequence[Card], wild: Card | None, like: Card | None = None) -> dict[int, _Order]:
    """Every meld by its mask; with `like`, only those of its rank or suit."""
    wilds = [] if wild is None else [1 << i for i, card in enumerate(cards) if card == wild]
    by_rank: dict[int, list[tuple[int, str]]] = {}
    by_suit: dict[str, dict[int, list[int]]] = {}
    for index, card in enumerate(cards):
        if like is None or card.rank == like.rank:
            by_rank.setdefault(card.rank, []).append((1 << index, card.suit))
        if like is None or card.suit == like.suit:
            by_suit.setdefault(card.suit, {}).setdefault(card.rank, []).append(1 << index)
    melds: dict[int, _Order] = {}
    # Without wilds first, so that a wild that fits as itself is shown in its own place.
    for standing_in in ([], wilds) if wilds else ([],):
        found = [order for same in by_rank.values() for order in _sets(same, standing_in)]
        found += (order for places in by_suit.values() for order in _runs(places, standing_in))
        for order in found:
            melds.setdefault(sum(order), order)
    return melds


def _sets(same_rank: Sequence[tuple[int, str]], wilds: Sequence[int]) -> Iterator[_Order]:
    """Three different suits, of which a wild may be one; further cards may repeat them."""
    for size in range(_SHORTEST - bool(wilds), len(same_rank) + 1):
        for chosen in combinations(same_rank, size):
            bits, suits = zip(*chosen, strict=True)
            different = len(set(suits))
            if different >= _SHORTEST:
                yield bits
            if different >= _SHORTEST - 1:
                yield from ((*bits, wild) for wild in wilds if wild not in bits)


def _runs(by_rank: dict[int, list[int]], wilds: Sequence[int]) -> list[_Order]:
    """Grow runs upwards one place at a time. The ace has the places 1 and 14."""
    runs: list[_Order] = []
    if len(by_rank) + bool(wilds) < _SHORTEST:
        return runs
    growing: list[tuple[_Order, bool]] = []  # each with whether a wild stands in it
    for place in range(1, _HIGH_ACE + 1):
        here = by_rank.get(1 if place == _HIGH_ACE else place, ())
        stems = [*growing, ((), False)]
        growing = [((*run, bit), used) for run, used in stems for bit in here if bit not in run]
        if wilds:
            plain = (run for run, used in stems if not used)
            growing += [((*run, bit), True) for run in plain for bit in wilds if bit not in run]
        runs += [run for run, _used in growing if len(run) >= _SHORTEST]
    return runs

"""Thousands of ways in which the hidden cards may lie, all at once: each deal is a bit of an int.

A set of deals is a *mask*, so one ``&`` or ``|`` does a step of a search for all of them. Between
two players the deals are every hand that the rival may hold. With four they are a fixed sample.
"""

from __future__ import annotations

import hashlib
from bisect import bisect_left
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache, reduce
from itertools import accumulate, chain, combinations
from operator import and_, or_, xor

from handscan.scoring.games.truco import signs
from handscan.scoring.games.truco.rules import SUIT_BONUS, Worth
from handscan.scoring.games.truco.seen import Seen

Mask = int
Ladder = Sequence[Mask]
"""A hidden card: for each number, the deals in which it is at least that."""
Held = int | Ladder
"""A strength, or a ladder of strengths."""

_SAMPLE = 4096  # of which a third or more deal no card twice
_BITS = 8


class Deals:
    """What the seats may hold, as far as one of them knows.

    `hands` has four seats' unplayed cards, strongest first; one that has folded or is empty holds
    cards of strength 0. `possible` are the deals that can be, and `likely` those of them that also
    fit what was sung.
    """

    def __init__(self, seen: Seen, *, read_signs: bool = True) -> None:
        self._seen, self.pool = seen, seen.unseen()
        self.hands: list[list[Held]] = [[0, 0, 0] for _seat in range(4)]
        hidden = {}
        for seat in set(range(seen.players)) - seen.folded:
            self.hands[seat] = [seen.worths[card].strength for card in seen.hands.get(seat, ())]
            if seat not in seen.hands:
                hidden[seat] = 3 - len(seen.played.get(seat, ()))
        signed = read_signs and seen.signs is not None and seen.partner in hidden
        if signed:
            hidden[seen.seat ^ 2] -= self._take_signed()
        strengths = [worth.strength for worth in self.pool]
        low = bisect_left(strengths, signs.weakest_shown(seen.rules)) if signed else len(strengths)
        sizes = tuple(
            low if seat == seen.partner else len(strengths)
            for seat, count in hidden.items()
            for _card in range(count)
        )
        if seen.players == 2:
            copies = 2 if seen.rules.last_hand else 1
            self.every, self._places = _every_hand(len(strengths), len(sizes), copies)
            self.possible = self.every
        else:
            self.every, self._places = (1 << _SAMPLE) - 1, list(map(_drawn, range(9), sizes))
            self.possible = _without_twins(sizes)

        starts = [bisect_left(strengths, n) for n in range(max(strengths) + 1)]
        ladders = ([places[min(at, len(places) - 1)] for at in starts] for places in self._places)
        for seat, count in hidden.items():
            self.hands[seat] += _strongest_first([next(ladders) for _card in range(count)])
        self.likely = self._fitting() if seen.players == 2 else self.possible

    @property
    def ties(self) -> Mask:
        """The deals in which three pardas count as won. In Brazil they are half a win."""
        if self._seen.rules.last_hand:
            return (1 << self.every.bit_length() // 2) - 1
        return 0 if self._seen.side else self.every

    def beats(self, card: Held, other: Held) -> Mask:
        if isinstance(card, int):
            if isinstance(other, int):
                return self.every if card > other else 0
            return self.every ^ other[card] if card < len(other) else self.every
        if isinstance(other, int):
            return card[other + 1] if other + 1 < len(card) else 0
        return _any(map(and_, card, map(xor, card, other)))

    def _take_signed(self) -> int:
        """Move the cards that the partner has shown from the pool to their hand; how many."""
        seen = self._seen
        table = signs.signs_under(seen.rules.name)
        for strength in (table[name].strength for name in seen.signs or () if name in table):
            if shown := next((one for one in self.pool if one.strength == strength), None):
                self.pool.remove(shown)
                self.hands[seen.seat ^ 2].append(strength)
        return len(self.hands[seen.seat ^ 2])

    def _fitting(self) -> Mask:
        """The deals in which the one rival has the flor or the envido that they sang."""
        seen, rival = self._seen, 1 - self._seen.seat
        if rival not in seen.flores and rival not in seen.sung:
            return self.possible
        held = [(seen.worths[card], self.every) for card in seen.played.get(rival, ()) if card]
        held += (
            (worth, _any(places[at] ^ places[at + 1] for places in self._places))
            for at, worth in enumerate(self.pool)
        )
        if rival in seen.flores:
            plain = [(worth.suit, mask) for worth, mask in held if not worth.is_pieza]
            return _any(
                self.every ^ _any(mask for suit, mask in plain if suit != one) for one in "oceb"
            )
        sung = seen.sung[rival]
        return _with_envido(held, sung) & ~_with_envido(held, sung + 1)


def _any(masks: Iterable[Mask]) -> Mask:
    return reduce(or_, masks, 0)


def _with_envido(held: Sequence[tuple[Worth, Mask]], least: int) -> Mask:
    """The deals with an envido of `least` or more, given those in which each card is held."""
    pairs = (
        mask & other_mask
        for (one, mask), (other, other_mask) in combinations(held, 2)
        if (one.suit == other.suit or one.is_pieza or other.is_pieza)
        and SUIT_BONUS + one.points + other.points >= least
    )
    return _any(chain(pairs, (mask for worth, mask in held if worth.points >= least)))


def _strongest_first(cards: list[Ladder]) -> list[Ladder]:
    for at in ((), (), (0,), (0, 1, 0))[len(cards)]:
        pair = cards[at : at + 2]
        cards[at : at + 2] = list(map(or_, *pair)), list(map(and_, *pair))
    return cards


@cache
def _every_hand(pool: int, cards: int, copies: int) -> tuple[Mask, list[Ladder]]:
    """A deal for each of `combinations`, from the lowest bit on: each card's place in the pool."""
    hands = list(combinations(range(pool), cards)) * copies
    columns = (bytes(column)[::-1] for column in zip(*hands, strict=True))
    return (1 << len(hands)) - 1, [
        [int(column.translate(b"0" * at + b"1" * (256 - at)), 2) for at in range(pool + 1)]
        for column in columns
    ]


@cache
def _lots(card: int) -> Ladder:
    """A random number of `_BITS` in each deal of the sample."""
    equal = [(1 << _SAMPLE) - 1]
    for bit in range(_BITS):
        plane = int.from_bytes(hashlib.shake_256(f"{card}/{bit}".encode()).digest(_SAMPLE // 8))
        equal = [half for mask in equal for half in (mask & ~plane, mask & plane)]
    return list(accumulate(equal, or_, initial=0))[::-1]


@cache
def _drawn(card: int, pool: int) -> Ladder:
    """The place in a pool from which one of the hidden cards is drawn."""
    return [_lots(card)[(at << _BITS) // pool] for at in range(pool + 1)]


@lru_cache(maxsize=2048)
def _without_twins(pools: tuple[int, ...]) -> Mask:
    """The deals of the sample in which no card is drawn twice."""
    taken, twins = [0] * max(pools, default=0), 0
    for card, pool in enumerate(pools):
        places = _drawn(card, pool)
        for at, here in enumerate(map(xor, places, places[1:])):
            twins |= taken[at] & here
            taken[at] |= here
    return ((1 << _SAMPLE) - 1) ^ twins

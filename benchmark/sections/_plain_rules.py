"""The rules by brute force, sharing no logic with `handscan.scoring`.

These are the benchmark's baselines, and what the property tests compare the fast code with.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import combinations

from handscan.scoring.cards import Card, Family, full_deck

Cards = tuple[Card, ...]


def subsets(cards: Sequence[Card], smallest: int = 1) -> Iterator[Cards]:
    for size in range(smallest, len(cards) + 1):
        yield from combinations(cards, size)


def envido_and_flor(hand: Sequence[Card]) -> tuple[int, int | None]:
    """Under ``argentino``."""

    def count(card: Card) -> int:
        return card.rank if card.rank < 10 else 0

    pairs = [20 + count(a) + count(b) for a, b in combinations(hand, 2) if a.suit == b.suit]
    flor = 20 + sum(map(count, hand)) if len(pairs) == 3 else None
    return max(pairs or map(count, hand)), flor


def captures(hand: Sequence[Card], table: Sequence[Card]) -> set[tuple[Card, frozenset[Card]]]:
    pictures = {"Q": 8, "J": 9, "K": 10, "10": 8, "11": 9, "12": 10}
    counts = {card: pictures.get(str(card)[:-1], card.rank) for card in (*hand, *table)}
    found = set()
    for take in subsets(table):
        total = sum(counts[card] for card in take)
        found |= {(play, frozenset(take)) for play in hand if counts[play] + total == 15}
    return found


@cache
def is_meld(cards: Cards, wild: Card | None = None) -> bool:
    if wild is not None and wild in cards:
        rest = list(cards)
        rest.remove(wild)
        return any(_is_plain_meld((*rest, card)) for card in full_deck(Family.FRENCH))
    return _is_plain_meld(cards)


def _is_plain_meld(cards: Cards) -> bool:
    ranks, suits = sorted(card.rank for card in cards), {card.suit for card in cards}
    if len(cards) < 3:
        return False
    if ranks[0] == ranks[-1]:
        return len(suits) >= 3
    readings = [ranks, [*ranks[1:], 14]] if ranks[0] == 1 else [ranks]
    return len(suits) == 1 and any(r == list(range(r[0], r[0] + len(r))) for r in readings)


def leftovers(hand: Sequence[Card], wild: Card | None = None) -> set[Cards]:
    """What each best partition leaves over."""
    cards = sorted(hand)
    melds = [
        frozenset(places)
        for size in range(3, len(cards) + 1)
        for places in combinations(range(len(cards)), size)
        if is_meld(tuple(cards[place] for place in places), wild)
    ]
    used: set[frozenset[int]] = {frozenset()}
    for meld in melds:
        used |= {places | meld for places in used if not places & meld}
    most = max(map(len, used))
    best = (places for places in used if len(places) == most)
    return {tuple(card for i, card in enumerate(cards) if i not in places) for places in best}


def outs(
    hand: Sequence[Card], copies: int = 1, vira: Card | None = None, wild: Card | None = None
) -> dict[Card, int]:
    found = {}
    for card in full_deck(Family.FRENCH):
        if [*hand, vira].count(card) < copies:
            melded = 10 - len(next(iter(leftovers([*hand, card], wild))))
            if melded >= 9:
                found[card] = melded
    return found


def red7_group(palette: Sequence[Card], rule: str) -> Cards:
    def fits(cards: Cards) -> bool:
        numbers, colours = sorted(c.rank for c in cards), {c.suit for c in cards}
        return {
            "r": len(cards) == 1,
            "o": numbers[0] == numbers[-1],
            "y": len(colours) == 1,
            "g": all(number % 2 == 0 for number in numbers),
            "b": len(colours) == len(cards),
            "i": numbers == list(range(numbers[0], numbers[0] + len(cards))),
            "v": numbers[-1] < 4,
        }[rule]

    ordered = sorted(palette, key=red7_height, reverse=True)
    groups = filter(fits, subsets(ordered))
    return max(groups, key=lambda cards: (len(cards), [*map(red7_height, cards)]), default=())


def red7_height(card: Card) -> tuple[int, int]:
    return card.rank, "vibgyor".index(card.suit)

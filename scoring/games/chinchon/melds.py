"""The ways to meld a hand of Chinchón. Nothing here checks its input."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from handscan.scoring.cards import Card
from handscan.scoring.games.chinchon.rules import Rules


class Melding(NamedTuple):
    """Melds and the cards left over, as indices into a hand. The least of them is the best."""

    points: int
    count_left: int
    count_melds: int
    melds: tuple[tuple[int, ...], ...]
    left: tuple[int, ...]


def is_meld(cards: Sequence[Card], rules: Rules) -> bool:
    plain = [card for card in cards if not card.is_joker]
    if len(cards) < 3 or len(cards) - len(plain) > 1:
        return False
    if len({card.rank for card in plain}) == 1:
        return len(cards) <= 4
    places = [rules.place(card) for card in plain]
    return len({card.suit for card in plain}) == 1 and max(places) - min(places) < len(cards)


def meldings(hand: Sequence[Card], rules: Rules) -> Iterator[Melding]:
    """Every way, that with no meld included. Seven cards have room for two melds at most."""
    order = sorted(range(len(hand)), key=hand.__getitem__)
    melds = [
        chosen
        for size in range(3, len(hand) + 1)
        for chosen in combinations(order, size)
        if is_meld([hand[index] for index in chosen], rules)
    ]
    pairs = [(one, other) for one, other in combinations(melds, 2) if not set(one) & set(other)]
    for laid in ((), *((meld,) for meld in melds), *pairs):
        left = tuple(index for index in order if not any(index in meld for meld in laid))
        points = sum(rules.points(hand[index]) for index in left)
        yield Melding(points, len(left), len(laid), laid, left)

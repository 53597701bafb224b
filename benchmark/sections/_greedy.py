"""Players who take the most points that they can now, and otherwise give away the least."""

from __future__ import annotations

from collections.abc import Callable

from handscan.scoring.cards import Card
from handscan.scoring.play import Move, View


def _scopa(view: View) -> Move:
    """A sweep and the seven of coins are points; sevens, coins and cards are shares of one."""

    def worth(card: Card) -> float:
        coin, seven = card.suit == "o", card.rank == 7
        return 1 / 21 + coin / 6 + seven / 4 + (coin and seven)

    def taken(move: Move) -> float:
        if move.kind == "discard":
            return -worth(move.cards[0])
        return sum(map(worth, move.cards)) + (len(move.cards) > len(view.cards("table")))

    return max(view.moves, key=taken)


def _brisca(view: View) -> Move:
    """The trick at its richest if a card wins it; or else the cheapest card, trumps last."""
    order = (2, 4, 5, 6, 7, 10, 11, 12, 3, 1)
    points = dict(zip(order, (0, 0, 0, 0, 0, 2, 3, 4, 10, 11), strict=True))
    trump = next(fact.value for fact in view.facts if fact.name == "trump")

    def taken(move: Move) -> tuple[int, bool, int]:
        (card,), gain = move.cards, -points[move.cards[0].rank]
        for led in view.cards("trick"):
            higher = order.index(card.rank) > order.index(led.rank)
            wins = higher if card.suit == led.suit else card.suit == trump
            gain = (points[led.rank] - gain) * (1 if wins else -1)
        return gain, card.suit != trump, -order.index(card.rank)

    return max(view.moves, key=taken)


GREEDY: dict[str, Callable[[View], Move]] = {"scopa": _scopa, "brisca": _brisca}

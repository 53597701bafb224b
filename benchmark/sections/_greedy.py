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


GREEDY: dict[str, Callable[[View], Move]] = {"scopa": _scopa}

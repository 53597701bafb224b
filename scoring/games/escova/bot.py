"""Escova's computer player: take what scores, and leave the next player little."""

from __future__ import annotations

from collections import Counter
from math import comb

from handscan.scoring.cards import Card
from handscan.scoring.games.escova.rules import CAPTURE_SUM, RULE_SETS, count, is_coin
from handscan.scoring.play import Move, View

# Rough shares of a point.
_CARD = 0.08
_COIN = 0.16
_SETENTA = {7: 0.25, 6: 0.1, 1: 0.05}
_SEVEN_OF_COINS = 1.0
_SWEEP = 1.0


def choose(view: View) -> Move:
    has_setenta = RULE_SETS[view.setup.rules].has_setenta
    table = view.cards("table")
    seen = set().union(*(zone.cards for zone in view.zones))
    unseen = Counter(count(card) for card in view.setup.pack if card not in seen)
    next_seat = ((view.seat or 0) + 1) % view.setup.players
    held = next(z.size for z in view.zones if z.name == "hand" and z.seat == next_seat) or 3

    def value(card: Card) -> float:
        worth = _CARD + _SETENTA.get(card.rank, 0) * has_setenta
        return worth + is_coin(card) * (_COIN + _SEVEN_OF_COINS * (card.rank == 7))

    def threat(left: list[Card]) -> float:
        """What the next player can expect to take from this table."""
        richest = {0: 0.0}  # the most valuable group for each sum
        for card in left:
            for total, worth in list(richest.items()):
                if (grown := total + count(card)) < CAPTURE_SUM:
                    richest[grown] = max(richest.get(grown, 0), worth + value(card))
        whole = sum(map(count, left))
        gains = [
            (worth + _CARD + _SWEEP * (total == whole), unseen[CAPTURE_SUM - total])
            for total, worth in richest.items()
        ]
        expected, pool = 0.0, unseen.total()
        hands = comb(pool, held)
        for gain, copies in sorted(gains, reverse=True):
            # The hands that hold such a card, and none that gains more.
            expected += gain * (comb(pool, held) - comb(pool - copies, held)) / max(hands, 1)
            pool -= copies
        return expected

    def worth(move: Move) -> float:
        if move.kind == "discard":
            return -threat([*table, *move.cards])
        left = [card for card in table if card not in move.cards]
        return sum(map(value, move.cards)) + _SWEEP * (not left) - threat(left)

    return max(view.moves, key=worth)

"""Escova's computer player: take what scores, and leave the next player little.

Between two players the last cards of a round are all known, and it plays them out exactly.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Sequence

from handscan.scoring.cards import Card
from handscan.scoring.games.escova.endgame import best_move
from handscan.scoring.games.escova.referee import sides
from handscan.scoring.games.escova.rules import (
    CAPTURE_SUM,
    RULE_SETS,
    Rules,
    count,
    discards,
    is_coin,
    wanted,
)
from handscan.scoring.messages import Message, Messages
from handscan.scoring.play import Move, View
from handscan.scoring.play.computer import expected_best

N_ = Messages("play")

# Rough shares of a point.
_CARD = 0.1
_COIN = 0.25
_SETENTA = {7: 0.35, 6: 0.12, 1: 0.06}
_SEVEN_OF_COINS = 1.0
_SWEEP = 0.6  # it is won or not, whereas a card that one side misses goes to the other
_NEXT_TURN = 0.4  # the chance that a capture will still be there
_KEPT = 0.3  # of a card's worth, while it is in the hand


def choose(view: View) -> Move:
    rules, table, unseen = RULE_SETS[view.setup.rules], view.cards("table"), view.unseen()
    if view.setup.players == 2 and not view.size("stock"):
        return best_move(view, rules)
    value = _values(view, rules)
    held = view.size("hand", ((view.seat or 0) + 1) % view.setup.players)
    rivals = Counter((wanted(card, rules), value(card)) for card in _likely(view, rules, unseen))

    def worth(move: Move) -> float:
        taken = move.cards if move.kind == "capture" else ()
        left = [card for card in (*table, move.cards[0]) if card not in taken]
        gains = _gains(left, value, rules)

        def gain(total: int, own: float) -> float:
            return gains[total] + own * (1 - _KEPT) if total in gains else 0

        threat = expected_best(((gain(*card), n) for card, n in rivals.items()), held or 3)
        kept = [card for card in view.hand if card != move.cards[0]]
        later = max((gain(wanted(card, rules), value(card)) for card in kept), default=0)
        now = sum(map(value, taken)) + _SWEEP * (not left) + _KEPT * sum(map(value, kept))
        return now - threat + _NEXT_TURN * later

    return max(view.moves, key=worth)


def reason(view: View, move: Move) -> Message:
    if view.setup.players == 2 and not view.size("stock"):
        return N_("Every card is known by now, and this move ends the round best.")
    if move.kind != "capture":
        return N_("It leaves the next player little, and keeps your useful cards.")
    if len(move.cards) > len(view.cards("table")):
        return N_("It clears the table.")
    if any(is_coin(card) and card.rank == 7 for card in move.cards):
        return N_("It wins the seven of coins, which is a point.")
    return N_(
        "It gains the most for what it leaves (cards: {cards}, coins: {coins}, sevens: {sevens}).",
        cards=len(move.cards),
        coins=sum(map(is_coin, move.cards)),
        sevens=sum(card.rank == 7 for card in move.cards),
    )


def _values(view: View, rules: Rules) -> Callable[[Card], float]:
    """What a card is worth, given the points that a side has already made sure of."""
    piles = [view.cards("pile", side) for side in range(sides(view.setup))]
    each = _CARD * all(len(pile) <= 20 for pile in piles)
    coin = _COIN * all(sum(map(is_coin, pile)) <= 5 for pile in piles)

    def value(card: Card) -> float:
        worth = each + _SETENTA.get(card.rank, 0) * rules.has_setenta
        return worth + is_coin(card) * (coin + _SEVEN_OF_COINS * (card.rank == 7))

    return value


def _gains(table: Sequence[Card], value: Callable[[Card], float], rules: Rules) -> dict[int, float]:
    """For each sum that can be taken from the table, the most that it is worth."""
    richest = {0: 0.0}
    for card in table:
        for total, worth in list(richest.items()):
            if (grown := total + count(card)) < CAPTURE_SUM:
                richest[grown] = max(richest.get(grown, 0), worth + value(card))
    if rules.matches_count:  # a single card has to be taken before any group
        richest |= {count(card): value(card) for card in sorted(table, key=value)}
    whole = sum(map(count, table))
    return {total: worth + _SWEEP * (total == whole) for total, worth in richest.items()}


def _likely(view: View, rules: Rules, unseen: Sequence[Card]) -> Iterable[Card]:
    """The cards that the next player may hold. One who has just discarded had no capture."""
    last = view.events[-1]
    if view.setup.players != 2 or last.kind != "discard":
        return unseen
    table = [card for card in view.cards("table") if card not in last.cards]
    return [card for card in unseen if discards([card], table, rules)] or unseen

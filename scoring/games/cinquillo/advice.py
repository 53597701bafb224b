"""Which card to lay: open the way to one's own cards, and keep the others' shut."""

from __future__ import annotations

from collections.abc import Collection, Sequence

from handscan.scoring.cards import Card
from handscan.scoring.games.cinquillo.rules import ACE_OF_COINS, Rules, needed_before

_FREED_RIVAL = 1.0
_BLOCKER_OF_OWN = 2.0
_ACE = 30.0


def best_card(
    legal: Sequence[Card], held: Collection[Card], table: Collection[Card], rules: Rules
) -> Card:
    hand = set(held)
    known = hand.union(table)
    unseen = [card for card in rules.deck() if card not in known]
    paths = {card: set(needed_before(card, rules)) for card in (*hand, *unseen)}

    def worth(card: Card) -> float:
        if rules.has_points and card == ACE_OF_COINS:
            return _ACE
        # The longer an own card must wait for others, the sooner its row has to be started.
        waits = set().union(*(paths[own] - known for own in hand if card in paths[own]))
        freed = sum(paths[other] & hand == {card} for other in unseen)
        return _BLOCKER_OF_OWN * len(waits) - _FREED_RIVAL * (freed - len(waits))

    return max(legal, key=worth)

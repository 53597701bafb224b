"""Cinquillo's computer player: open the way to its own cards, and keep the others' shut."""

from __future__ import annotations

from handscan.scoring.games.cinquillo.rules import ACE_OF_COINS, RULE_SETS, needed_before
from handscan.scoring.play import Move, View

_FREED_RIVAL = 1.0
_BLOCKER_OF_OWN = 2.0
_ACE = 30.0


def choose(view: View) -> Move:
    rules, hand = RULE_SETS[view.setup.rules], set(view.hand)
    known = hand.union(*(zone.cards for zone in view.zones))
    unseen = view.unseen()
    paths = {card: set(needed_before(card, rules)) for card in (*hand, *unseen)}

    def worth(move: Move) -> float:
        (card,) = move.cards
        if rules.has_points and card == ACE_OF_COINS:
            return _ACE
        # The longer an own card must wait for others, the sooner its row has to be started.
        waits = set().union(*(paths[own] - known for own in hand if card in paths[own]))
        freed = sum(paths[other] & hand == {card} for other in unseen)
        return _BLOCKER_OF_OWN * len(waits) - _FREED_RIVAL * (freed - len(waits))

    return max(view.moves, key=worth)

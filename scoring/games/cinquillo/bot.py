"""Cinquillo's computer player."""

from __future__ import annotations

from handscan.scoring.games.cinquillo.advice import best_card
from handscan.scoring.games.cinquillo.rules import RULE_SETS
from handscan.scoring.play import Move, View


def choose(view: View) -> Move:
    moves = {move.cards[0]: move for move in view.moves}
    seen = [card for zone in view.zones for card in zone.cards]
    return moves[best_card(list(moves), view.hand, seen, RULE_SETS[view.setup.rules])]

"""Cinquillo's computer player."""

from __future__ import annotations

from handscan.scoring.games.cinquillo.advice import best_card
from handscan.scoring.games.cinquillo.rules import ACE_OF_COINS, RULE_SETS, needed_before
from handscan.scoring.messages import Message, Messages
from handscan.scoring.play import Move, View

N_ = Messages("play")


def choose(view: View) -> Move:
    moves = {move.cards[0]: move for move in view.moves}
    seen = [card for zone in view.zones for card in zone.cards]
    return moves[best_card(list(moves), view.hand, seen, RULE_SETS[view.setup.rules])]


def reason(view: View, move: Move) -> Message:
    rules, (card,) = RULE_SETS[view.setup.rules], move.cards
    if rules.has_points and card == ACE_OF_COINS:
        return N_("It takes the pot.")
    if behind := tuple(own for own in view.hand if card in needed_before(own, rules)):
        return N_("It opens the way to your {cards}.", cards=behind)
    return N_("It frees the fewest cards for the others.")

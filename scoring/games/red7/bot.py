"""Red7's computer player."""

from __future__ import annotations

from handscan.scoring.games.red7.advice import judge
from handscan.scoring.games.red7.referee import parts, rule_of
from handscan.scoring.games.red7.rules import RULE_NAMES, RULE_SETS
from handscan.scoring.messages import Message, Messages
from handscan.scoring.play import Move, View

N_ = Messages("play")


def choose(view: View) -> Move:
    assert view.seat is not None
    players = view.setup.players
    order = ((view.seat + step) % players for step in range(1, players))
    rivals = [seat for seat in order if seat not in view.out]
    worth = judge(
        view.hand,
        [view.cards("palette", seat) for seat in (view.seat, *rivals)],
        rule_of(view.cards("canvas")),
        RULE_SETS[view.setup.rules],
        view.unseen(),
        view.size("hand", rivals[0]),
    )
    return max((move for move in view.moves if move.cards), key=lambda move: worth(*parts(move)))


def reason(view: View, move: Move) -> Message:
    if len(move.cards) == len(view.hand) and RULE_SETS[view.setup.rules].empty_hand_wins:
        return N_("It empties your hand, which wins.")
    rule = RULE_NAMES[rule_of((*view.cards("canvas"), *parts(move)[1]))]
    return N_("You lead under {rule}, with the best prospect of leading again.", rule=rule)

"""Red7's computer player."""

from __future__ import annotations

from handscan.scoring.games.red7.advice import judge
from handscan.scoring.games.red7.referee import parts, rule_of
from handscan.scoring.games.red7.rules import RULE_SETS
from handscan.scoring.play import Move, View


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

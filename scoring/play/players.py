"""Players that need no person. Each gets a seat's view, and so cannot cheat."""

from __future__ import annotations

from collections.abc import Sequence
from random import Random

from handscan.scoring.errors import Cause, Refusal
from handscan.scoring.messages import Messages
from handscan.scoring.play.moves import Move
from handscan.scoring.play.setup import part_of
from handscan.scoring.play.view import View

N_ = Messages("play")

_WINNING = ("go-out", "claim")
_RESIGNING = "give-up"


def hint(view: View) -> Move:
    """The move that the computer player makes from this view: always the same for one view."""
    if not view.moves:
        raise Refusal(Cause.ILLEGAL_MOVE, N_("It is not your turn."))
    if len(view.moves) == 1:
        return view.moves[0]
    move: Move = part_of(view.setup.game, "bot").choose(view)
    return move


def random_move(moves: Sequence[Move], chance: Random) -> Move:
    """Any of `moves`, except that it goes out when it can and gives up only when it must."""
    return chance.choice(
        [move for move in moves if move.kind in _WINNING]
        or [move for move in moves if move.kind != _RESIGNING]
        or moves
    )

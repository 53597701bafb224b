"""The computer player. It gets only a seat's view, and so cannot cheat."""

from __future__ import annotations

from handscan.scoring.errors import Cause, Refusal
from handscan.scoring.messages import Messages
from handscan.scoring.play.moves import Move
from handscan.scoring.play.view import View

N_ = Messages("play")


def hint(view: View) -> Move:
    """The move that the computer player makes from this view: always the same for one view."""
    if not view.moves:
        raise Refusal(Cause.ILLEGAL_MOVE, N_("It is not your turn."))
    if len(view.moves) == 1:
        return view.moves[0]
    return view.setup.parts.choose(view)

"""The computer player. It gets only a seat's view, and so cannot cheat."""

from __future__ import annotations

from collections.abc import Iterable
from math import comb

from handscan.scoring.errors import Cause, Refusal
from handscan.scoring.messages import Message, Messages
from handscan.scoring.play.moves import Move
from handscan.scoring.play.view import View

N_ = Messages("play")


def hint(view: View) -> Move:
    """The computer player's best move from this view: always the same for one view."""
    if not view.moves:
        raise Refusal(Cause.ILLEGAL_MOVE, N_("It is not your turn."))
    if len(view.moves) == 1:
        return view.moves[0]
    return view.setup.parts.choose(view)


def hint_reason(view: View, move: Move) -> Message:
    """Why `move`, the hint for this view, is made: one line."""
    if len(view.moves) == 1:
        return N_("It is the only move.")
    return view.setup.parts.reason(view, move)


def computer_move(view: View) -> Move:
    """The move of a computer's seat, at the level that the table chose."""
    easy = view.setup.parts.easy
    if easy and view.moves and view.setup.options.get("level") == "easy":
        return easy(view)
    return hint(view)


def expected_best(gains: Iterable[tuple[float, int]], held: int) -> float:
    """What the best card gains in a hand of `held`, drawn from cards given as (gain, copies)."""
    ranked = sorted(gains, reverse=True)
    expected, pool = 0.0, sum(copies for _gain, copies in ranked)
    held = min(held, pool)
    hands = comb(pool, held)
    for gain, copies in ranked:
        # The hands that hold such a card, and none that gains more.
        expected += gain * (comb(pool, held) - comb(pool - copies, held)) / hands
        pool -= copies
    return expected

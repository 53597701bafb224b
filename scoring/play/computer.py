"""The computer player. It gets only a seat's view, and so cannot cheat."""

from __future__ import annotations

from collections.abc import Collection, Iterable
from dataclasses import replace
from math import comb

from handscan.scoring.errors import Cause, Refusal
from handscan.scoring.messages import Message, Messages
from handscan.scoring.play.moves import Move
from handscan.scoring.play.parts import play_of
from handscan.scoring.play.view import View

N_ = Messages("play")


def hint(view: View) -> Move:
    """The computer player's best move from this view: always the same for one view."""
    return _best(replace(view, salt=""))


def hint_reason(view: View, move: Move) -> Message:
    """Why `move`, the hint for this view, is made: one line."""
    if len(view.moves) == 1:
        return N_("It is the only move.")
    return play_of(view.setup.game).reason(view, move)


def computer_move(view: View, people: Collection[int] = ()) -> Move:
    """The move of a computer's seat, at the level that the table chose.

    `people` are the seats that persons play. An answer for a pair is left to its person.
    """
    play = play_of(view.setup.game)
    is_easy = view.moves and view.setup.options.get("level") == "easy"
    move = play.easy(view) if play.easy and is_easy else _best(view)
    return play.consult(view, move, people) if play.consult and people else move


def _best(view: View) -> Move:
    if not view.moves:
        raise Refusal(Cause.ILLEGAL_MOVE, N_("It is not your turn."))
    if len(view.moves) == 1:
        return view.moves[0]
    return play_of(view.setup.game).choose(view)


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

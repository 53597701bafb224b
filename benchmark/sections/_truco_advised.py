"""Asks for advice at a turn of a two-player match, as a person would, and sees what happens."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from itertools import count
from random import Random
from typing import Any

from handscan.api.score import score
from handscan.scoring.games.truco import brazil
from handscan.scoring.games.truco.referee import Referee
from handscan.scoring.games.truco.rules import RULE_SETS
from handscan.scoring.play import Match, Move, Setup, computer_move

_ASKED = {True: 0.4, False: 0.1}  # how often, by whether a call waits; never by what comes later


def advised_hands(first_seed: int) -> Iterator[tuple[str, float, bool]]:
    """The bet that advice is about, the chance that it states, and whether that bet is won."""
    for seed in count(first_seed):
        rules = list(RULE_SETS)[seed % len(RULE_SETS)]
        match, chance = Match.deal(Setup.of("truco", rules), seed), Random(seed)
        while match.turn is not None:
            if chance.random() < _ASKED[Move("quiero") in match.legal_moves()]:
                advice = score(**question(match)).value.advice.to_json()
                step = advice["steps"][-1]
                if step["bet"] != "flor" and (won := _outcome(match, step)) is not None:
                    yield step["bet"], step["chance"], won
            match = match.play(computer_move(match.view(match.turn)))


def question(match: Match) -> dict[str, Any]:
    """The arguments of `score` for the seat in turn."""
    state, setup = match.state, match.setup
    assert isinstance(state, Referee)
    seat, events = state.mover, [e for e in match.events if e.round == state.round]
    said = [e for e in events if e.kind in (*brazil.CALLS, "quiero", "no-quiero")]
    sung = {} if state.flores else dict(state.sung)
    return {
        "cards": state.dealt[seat],
        "rules": setup.rules,
        "mano": "me" if state.mano == seat else "rival",
        "calls": ", ".join(f"{'me' if e.seat == seat else 'rival'} {e.kind}" for e in said),
        "played": [laid.card for laid in (*state.past, *state.trick)] or None,
        "sung": sung.get(1 - seat),
        "mine": state.scores[seat],
        "theirs": state.scores[1 - seat],
        **{"vira" if state.rules.last_hand else "muestra": card for card in state.turned},
    }


def _outcome(match: Match, step: dict[str, Any]) -> bool | None:
    """The bet is accepted and played out. None if a flor cancels it."""
    state = match.state
    assert isinstance(state, Referee)
    seat = state.mover
    if step["bet"] == "envido":
        if state.unsung:
            return None
        own, other = (state._value(each).envido or 0 for each in (seat, 1 - seat))
        return own >= other + (state.mano != seat)
    if step["bet"] == "card" and Move("quiero") not in match.legal_moves():
        cards = (move for move in match.legal_moves() if move.kind == "play")
        match = match.play(next(move for move in cards if str(move.cards[0]) == step["choice"]))
    while match.turn is not None and match.state.round == state.round:
        view = match.view(match.turn)
        calm = tuple(move for move in view.moves if move.kind in ("play", "quiero"))
        answers = Move("quiero") in calm or not calm
        match = match.play(
            (calm or view.moves)[0] if answers else computer_move(replace(view, moves=calm))
        )
    ends = [e.seat for e in match.events if e.kind == "hand-won" and e.round == state.round]
    return ends[0] == seat if ends else None

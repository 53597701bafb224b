"""Wins of each computer player against random players, and against a greedy one."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from random import Random

from benchmark.frame import Figure, Run
from benchmark.sections._audit import RULE_SETS
from benchmark.sections._greedy import GREEDY
from handscan.scoring.play import Match, Move, Setup, View, hint

_AT_FOUR_SEATS = ("oro-48", "classic-40", "single-deck", "two-deck", "basic")
TABLES = tuple(
    Setup.of(game, rules, 4 if rules in _AT_FOUR_SEATS else 2)
    for game, rules in RULE_SETS
    if game != "truco"  # which has a section of its own
)
MARGIN = 15  # percentage points over the fair share


def random_move(moves: Sequence[Move], chance: Random) -> Move:
    """Any of `moves`, except that it goes out when it can and gives up only when it must."""
    return chance.choice(
        [move for move in moves if move.kind in ("go-out", "claim")]
        or [move for move in moves if move.kind != "give-up"]
        or moves
    )


def win_rate(setup: Setup, matches: int) -> float:
    """In percent, the computer moving on one seat each match. Tied winners share the win."""
    wins = 0.0
    for seed in range(matches):
        match, chance, seat = Match.deal(setup, seed), Random(seed), seed % setup.players
        while match.turn is not None:
            if match.turn == seat:
                match = match.play(hint(match.view(seat)))
            else:
                match = match.play(random_move(match.legal_moves(), chance))
        wins += (seat in match.winners) / len(match.winners)
    return 100 * wins / matches


def mirrored_win_rate(setup: Setup, rival: Callable[[View], Move], matches: int) -> float:
    """In percent. Each seed is played twice, with the two players' seats exchanged."""
    wins = 0
    for number in range(matches):
        match, seat = Match.deal(setup, number // 2), number % 2
        while match.turn is not None:
            match = match.play((hint if match.turn == seat else rival)(match.view(match.turn)))
        wins += seat in match.winners
    return 100 * wins / matches


def measure(run: Run) -> Iterator[Figure]:
    for setup in TABLES:
        rate, fair = win_rate(setup, run.count(1000, quick=20)), 100 / setup.players
        name = f"{setup.game} {setup.rules}, {setup.players} seats"
        yield Figure(name, rate, "%", fair, "fair share", at_least=fair + MARGIN)
        if greedy := GREEDY.get(setup.rules):
            rate = mirrored_win_rate(setup, greedy, run.count(1000, quick=20))
            yield Figure(
                f"{name}, against a greedy player", rate, "%", fair, "fair share", at_least=60
            )

"""Wins of each computer player against random players."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from random import Random

from benchmark.frame import Figure, Run
from handscan.scoring.play import Match, Move, Setup, hint

TABLES = (
    Setup.of("escova", "escova", 2),
    Setup.of("escova", "escoba", 2),
    Setup.of("cinquillo", "oro-48", 4),
    Setup.of("cinquillo", "classic-40", 4),
    Setup.of("pife", "single-deck", 4),
    Setup.of("pife", "two-deck", 4),
    Setup.of("pife", "cacheta", 2),
    Setup.of("red7", "duel", 2),
    Setup.of("red7", "basic", 4),
    Setup.of("red7", "advanced", 2),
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


def measure(run: Run) -> Iterator[Figure]:
    for setup in TABLES:
        rate, fair = win_rate(setup, run.count(1000, quick=20)), 100 / setup.players
        name = f"{setup.game} {setup.rules}, {setup.players} seats"
        yield Figure(name, rate, "%", fair, "fair share", at_least=fair + MARGIN)

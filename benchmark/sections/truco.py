"""Truco's computer player against other players and a best response, and the time of a move."""

from __future__ import annotations

import time
from collections.abc import Iterator
from random import Random

from benchmark.frame import Figure, Run, Skipped
from benchmark.sections._truco_players import Player, RuleBased, always_raising, at_random
from handscan.scoring.games.truco import bot, easy
from handscan.scoring.games.truco.rules import RULE_SETS
from handscan.scoring.games.truco.strategy import Strategy
from handscan.scoring.play import Match, Setup, hint
from training.truco.plan import RESPONSE, RUN

FIRST_SEED = 1_000_000  # nothing was tuned on these


def duel(setup: Setup, rival: Player, matches: int, first: int = FIRST_SEED) -> tuple[float, float]:
    """The percentage that the computer wins, and its slowest move in seconds of processor time.

    Each seed is played twice, with the sides exchanged.
    """
    wins, slowest = 0, 0.0
    for number in range(matches):
        seed, side = first + number // 2, number % 2
        match, chance = Match.deal(setup, seed), Random(seed)
        while match.turn is not None:
            view = match.view(match.turn)
            if match.turn % 2 == side:
                start = time.process_time()
                move = hint(view)
                slowest = max(slowest, time.process_time() - start)
            else:
                move = rival(view, chance)
            match = match.play(move)
        wins += side in match.winners
    return 100 * wins / matches, slowest


def measure(run: Run) -> Iterator[Figure]:
    usual, many, fewer = Setup.of("truco"), run.count(2000, quick=20), run.count(1000, quick=10)
    duels: list[tuple[str, Setup, Player, int, int | None]] = [
        ("random moves", usual, at_random, many, 85),
        ("always raising", usual, always_raising, many, 85),
        ("rule-based", usual, RuleBased(), many, 65),
        ("its easy level", usual, lambda view, _chance: easy.choose(view), fewer // 2, None),
    ]
    others = (Setup.of("truco", rules, players) for rules in RULE_SETS for players in (2, 4))
    duels += (("rule-based", setup, RuleBased(), fewer, 58) for setup in others if setup != usual)
    slowest = 0.0
    for name, setup, rival, matches, goal in duels:
        rate, seconds = duel(setup, rival, matches)
        slowest = max(slowest, seconds)
        name = f"{setup.rules}, {setup.players} seats, against {name}"
        yield Figure(name, rate, "%", 50, "fair share", at_least=goal)
    yield Figure("the slowest of those moves", 1000 * slowest, "ms", at_most=50)

    if not (RUN / RESPONSE).exists():
        raise Skipped(
            "the best response needs `python -m training.truco`, and its strategy shipped"
        )
    response = Strategy((RUN / RESPONSE).read_bytes())
    rate = duel(usual, lambda view, _chance: bot.choose(view, response), many)[0]
    yield Figure("won by a best response", 100 - rate, "%", 50, "fair share", at_most=56)

"""Truco's computer player: its wins, its time for a move, its blunders and its stated chances."""

from __future__ import annotations

import sys
import time
from collections.abc import Iterator
from dataclasses import replace
from itertools import count, islice
from random import Random
from statistics import fmean

from benchmark.frame import Figure, Run, Skipped
from benchmark.sections._truco_advised import advised_hands
from benchmark.sections._truco_blunders import blunder
from benchmark.sections._truco_players import Player, RuleBased, always_raising, at_random
from handscan.scoring.games.truco import bot, easy
from handscan.scoring.games.truco.rules import RULE_SETS
from handscan.scoring.games.truco.strategy import Strategy
from handscan.scoring.play import Match, Move, Setup, View, computer_move
from training.truco.plan import RESPONSE, RUN

TABLES = [Setup.of("truco", rules, players) for rules in RULE_SETS for players in (2, 4)]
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
                move = computer_move(view)
                slowest = max(slowest, time.process_time() - start)
            else:
                move = rival(view, chance)
            match = match.play(move)
        wins += side in match.winners
    return 100 * wins / matches, slowest


def without_signs(view: View, _chance: Random) -> Move:
    """The computer player, in a pair that gives no señas."""
    return computer_move(replace(view, facts=tuple(f for f in view.facts if f.name != "signs")))


def audited(setup: Setup, hands: int) -> tuple[int, int, int]:
    """Whole matches of computers: their hands, their blunders and their calls of falta envido."""
    played = blunders = faltas = 0
    seeds = count(FIRST_SEED)
    while played < hands:
        match = Match.deal(setup, seed := next(seeds))
        while match.turn is not None:
            move = computer_move(match.view(match.turn))
            if fault := blunder(match, move):
                print(
                    f"{setup.rules}, seed {seed}, move {len(match.moves)}: {fault}", file=sys.stderr
                )
                blunders += 1
            faltas += move.kind == "falta-envido"
            match = match.play(move)
        played += match.state.round
    return played, blunders, faltas


def measure(run: Run) -> Iterator[Figure]:
    yield from _blunders(run)
    yield from _chances(run)
    yield from _duels(run)


def _blunders(run: Run) -> Iterator[Figure]:
    for setup in TABLES:
        hands, blunders, faltas = audited(setup, run.count(20_000, quick=50))
        name = f"{setup.rules}, {setup.players} seats"
        yield Figure(f"{name}, beaten moves", blunders, "moves", hands, "hands", at_most=0)
        if not RULE_SETS[setup.rules].last_hand:
            yield Figure(f"{name}, hands with a falta envido", 100 * faltas / hands, "%")


def _chances(run: Run) -> Iterator[Figure]:
    advised = list(islice(advised_hands(FIRST_SEED), run.count(10_000, quick=100)))
    for fifth in range(5):
        within = [
            (chance, won) for _bet, chance, won in advised if min(int(5 * chance), 4) == fifth
        ]
        stated, won = (100 * fmean(column) for column in zip(*within, strict=True))
        name = f"won, of {len(within)} bets given {20 * fifth}% to {20 * fifth + 20}%"
        yield Figure(name, won, "%", stated, "stated", at_least=stated - 5, at_most=stated + 5)


def _duels(run: Run) -> Iterator[Figure]:
    usual, many, fewer = Setup.of("truco"), run.count(2000, quick=20), run.count(1000, quick=10)
    duels: list[tuple[str, Setup, Player, int, int | None]] = [
        ("random moves", usual, at_random, many, 85),
        ("always raising", usual, always_raising, many, 85),
        ("rule-based", usual, RuleBased(), many, 65),
        ("its easy level", usual, lambda view, _chance: easy.choose(view), fewer // 2, None),
    ]
    duels += (("rule-based", setup, RuleBased(), fewer, 58) for setup in TABLES if setup != usual)
    duels += (("itself without señas", setup, without_signs, fewer, 55) for setup in TABLES[1::2])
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

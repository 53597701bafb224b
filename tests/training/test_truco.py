"""The solver in miniature. It runs without Numba too."""

import numpy as np
import pytest

from handscan.scoring.games.truco import bot, spots
from handscan.scoring.games.truco.rules import RULE_SETS
from handscan.scoring.games.truco.strategy import Strategy
from handscan.scoring.games.truco.tantos import CHAINS, KINDS, MANO, Chain
from handscan.scoring.play import Match, Setup
from training.truco import scores, tantos
from training.truco.plan import RESPONSE, STRATEGY, Plan, Tables
from training.truco.steps import OtherPlanError, Run
from training.truco.tricks import FIXED, REGRETS, SUMS, VISITS, Table

RULES = RULE_SETS["flor-cap-33"]
PAYOFFS = scores.point_payoffs(RULES)
DECK = [3, 3, 3, 1, 1, 1]
EVEN = np.array([[0.5, 0, 0, 0], [0.5, 0, 0, 0], [0, 0, 0, 0]])


def answer_key(hand):
    spot = spots.new_spot(2, DECK)
    spot[spots.RAISES], spot[spots.HANDS + 3 : spots.HANDS + 6] = 1, hand
    return spots.key(spot, 1, spots.ANSWER)


def test_self_play_learns_to_decline_with_a_lost_hand_alone():
    table = Table.empty()
    table.learn(2, DECK, PAYOFFS[:, :2], 1200, respond=False)
    rows = dict(zip(*table.contents(), strict=True))
    assert rows[answer_key([1, 1, 1])][SUMS:FIXED].argmax() == 1
    assert rows[answer_key([3, 3, 3])][SUMS:FIXED].argmax() == 0


def test_a_response_calls_with_nothing_against_one_who_always_declines():
    hands = ([1, 1, 1], [3, 1, 1], [3, 3, 1], [3, 3, 3])
    keys = np.unique([answer_key(hand) for hand in hands])
    rows = np.zeros((len(keys), VISITS + 1))
    rows[:, FIXED + 1] = 1
    table = Table(keys, rows)
    table.learn(2, DECK, PAYOFFS[:, :2], 400, respond=True)
    spot = spots.new_spot(2, DECK)
    spot[spots.HANDS : spots.HANDS + 3] = 1, 1, 1
    learnt = dict(zip(*table.contents(), strict=True))[spots.key(spot, 0, spots.CALL)]
    assert learnt[REGRETS:SUMS].argmax() == 1


def test_the_best_response_to_an_envido_that_is_always_a_falta():
    chances, settled = scores.match_chances(RULES, EVEN, ())
    assert chances[30, 30] == pytest.approx(0.5) and chances[1, 2] == pytest.approx(0.75)
    shape = len(KINDS), settled.size
    last = {c: np.eye(len(c.choices))[-1][:, None, None] * np.ones(shape) for c in CHAINS}
    best = tantos.respond(last, settled)
    accepts = best[Chain(MANO, ("falta-envido",))][1, :, -1]  # at the start of a match
    assert accepts[KINDS.index(24) :].all() and not accepts[: KINDS.index(6)].any()


def test_a_plan_writes_strategies_that_play_and_a_second_run_makes_nothing(tmp_path):
    plan, made = Plan((Tables("flor-cap-33", 2, 40, 2, 40),), 1, 40, 40), []
    Run(plan, tmp_path, made.append).finish()
    for name in (STRATEGY, RESPONSE):
        strategy, match = Strategy((tmp_path / name).read_bytes()), Match.deal(Setup.of("truco"), 1)
        while match.turn is not None:
            match = match.play(bot.choose(match.view(match.turn), strategy))
    first = (tmp_path / STRATEGY).read_bytes()
    (tmp_path / "spanish-2-1.npz").unlink()
    made.clear()
    Run(plan, tmp_path, made.append).finish()
    assert (made, (tmp_path / STRATEGY).read_bytes()) == (["spanish-2-1"], first)
    with pytest.raises(OtherPlanError, match="another plan"):
        Run(Plan(plan.tables, 2, 40, 40), tmp_path, made.append)

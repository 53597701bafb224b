"""Monte Carlo CFR, with external sampling and linear weights, for the tricks and the truco bet."""

from __future__ import annotations

import random
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from handscan.scoring.games.truco import spots
from handscan.scoring.games.truco.spots import ANSWER, CALL, CARD, FRESH, RAISES, RIGHT
from training.truco.compiled import WHOLE, compiled, inlined, share

Array = NDArray[Any]

REGRETS, SUMS, FIXED, VISITS = 0, 3, 6, 9
"""The columns of a table's rows. `FIXED` has a strategy that no longer learns."""

TREMBLE = 0.03
"""How often the other seats choose at random, so that no line of play goes unanswered."""

_ROWS = 1 << 17
_EMPTY = -1
_DEPTH = 48
_BATCHES = 40
_NOBODY = -1
# A choice whose regret is far below what noise could explain is seldom tried again.
_HOPELESS = 8.0
_RETRIED = 0.05

share(spots.weigh, spots.to_play, spots.take, spots.lay, spots.advance)
share(spots.level, spots.danger_to, spots.key)


class Table:
    """What is known of each key, in an open hash table."""

    def __init__(self, keys: Array, rows: Array) -> None:
        self._keys = np.full(_ROWS, _EMPTY, np.int64)
        self._rows = np.zeros((_ROWS, VISITS + 1), np.float32)
        self._rows[[_find(self._keys, key) for key in keys]] = rows

    @classmethod
    def empty(cls) -> Table:
        return cls(np.zeros(0, np.int64), np.zeros((0, VISITS + 1)))

    def contents(self) -> tuple[Array, Array]:
        """The keys in order, and their rows."""
        used = np.flatnonzero(self._keys != _EMPTY)
        used = used[np.argsort(self._keys[used])]
        return self._keys[used], self._rows[used]

    def learn(
        self, players: int, deck: Sequence[int], payoffs: Array, deals: int, *, respond: bool
    ) -> None:
        """Play against itself, or `respond` to the fixed strategy.

        `payoffs` are the mano's side's, by winner (2 for three pardas) and number of raises.
        """
        for batch in range(1, _BATCHES + 1):
            self._run(players, deck, payoffs, deals // _BATCHES, batch, respond, players)
            self._rows[:, :FIXED] *= (batch + 1) / (batch + 2)

    def endings(self, players: int, deck: Sequence[int], payoffs: Array, deals: int) -> Array:
        """How often the average strategy's hands end in each place of `payoffs`."""
        self._rows[:, FIXED:VISITS] = self._rows[:, SUMS:FIXED]
        return self._run(players, deck, payoffs, deals, 0, True, 0) / deals

    def _run(
        self,
        players: int,
        deck: Sequence[int],
        payoffs: Array,
        deals: int,
        seed: int,
        respond: bool,
        learners: int,
    ) -> Array:
        ends = np.zeros_like(payoffs)
        stack = np.zeros((_DEPTH, spots.SIZE), WHOLE)
        stack[0] = spots.new_spot(players, deck)
        game = (stack, self._keys, self._rows, payoffs, ends, respond)
        _deal(game, np.array(deck, WHOLE), deals, seed, learners)
        return ends


@inlined
def _find(keys: Array, key: int) -> int:
    at = (int(key) * 2654435761 >> 13) % _ROWS
    for _probe in range(_ROWS):
        if keys[at] == _EMPTY:
            keys[at] = key
        if keys[at] == key:
            return at
        at = (at + 1) % _ROWS
    raise MemoryError("the abstraction has more keys than a table has rows")


@compiled
def _deal(game: Any, deck: Array, deals: int, seed: int, learners: int) -> None:
    random.seed(seed)
    spot = game[0][0]
    for number in range(deals):
        for seat in range(spot[spots.PLAYERS]):
            for at in range(3 * seat, 3 * seat + 3):
                other = at + int(random.random() * (len(deck) - at))
                deck[at], deck[other] = deck[other], deck[at]
            a, b, c = deck[3 * seat], deck[3 * seat + 1], deck[3 * seat + 2]
            high, low, at = max(a, b, c), min(a, b, c), spots.HANDS + 3 * seat
            spot[at], spot[at + 1], spot[at + 2] = high, a + b + c - high - low, low
        _walk(game, 0, number % learners if learners else _NOBODY, CALL, 0, 0)


@inlined
def _shares(rows: Array, row: int, column: int, count: int) -> tuple[float, float, float]:
    """The positive parts of three columns, as chances."""
    a, b = max(float(rows[row, column]), 0.0), max(float(rows[row, column + 1]), 0.0)
    c = max(float(rows[row, column + 2]), 0.0) if count == 3 else 0.0
    if a + b + c <= 0:
        a, b, c = 1.0, 1.0, count - 2.0
    return a / (a + b + c), b / (a + b + c), c / (a + b + c)


@compiled
def _walk(game: Any, depth: int, learner: int, decision: int, seat: int, asker: int) -> float:
    """What the spot at `depth` is worth to the mano's side. `asker` made the call to answer."""
    stack, keys, rows, payoffs, ends, respond = game
    spot, after = stack[depth], stack[depth + 1]
    if spot[spots.WINNER] != spots.UNDECIDED:
        ends[spot[spots.WINNER], spot[RAISES]] += 1
        return float(payoffs[spot[spots.WINNER], spot[RAISES]])
    may_raise = spot[RAISES] < payoffs.shape[1] - 1
    if decision == CALL and not (may_raise and spot[RIGHT] != 1 - seat % 2):
        decision = CARD
    count = 3 - spot[spots.TRICK] if decision == CARD else 2 + (decision == ANSWER and may_raise)

    row, first, last = 0, 0, count
    shares = (1.0, 0.0, 0.0)
    if count > 1:
        row = _find(keys, spots.key(spot, seat, decision))
        shares = _shares(rows, row, FIXED if respond and seat != learner else REGRETS, count)
        if seat != learner:
            draw = random.random()
            first = min(count - 1, (draw >= shares[0]) + (draw >= shares[0] + shares[1]))
            if not respond:
                for choice in range(count):
                    rows[row, SUMS + choice] += shares[choice]
                if random.random() < TREMBLE:
                    first = int(random.random() * count)
            last = first + 1

    value = a = b = c = 0.0
    tried = 0
    for choice in range(first, last):
        if last - first > 1 and shares[choice] == 0:
            regret = rows[row, REGRETS + choice]
            hopeless = regret * regret > _HOPELESS * (rows[row, VISITS] + 10)
            if hopeless and random.random() > _RETRIED:
                continue
        tried |= 1 << choice
        for place in range(spots.SIZE):
            after[place] = spot[place]
        then, mover = CALL, seat
        if decision == CARD:
            spots.lay(after, spots.take(after, choice))
            mover = spots.to_play(after)
        elif decision == CALL and choice == 0:
            then = CARD
        elif decision == CALL or choice == 2:
            after[RAISES] += 1
            after[FRESH] |= decision == ANSWER
            then, mover = (
                ANSWER,
                (seat + 1) & (spot[spots.PLAYERS] - 1) if decision == CALL else asker,
            )
        elif choice == 0:
            after[RIGHT], after[FRESH] = seat % 2, 1
            mover = spots.to_play(after)
        else:
            after[spots.WINNER] = asker % 2
            after[RAISES] -= 1
        value = _walk(game, depth + 1, learner, then, mover, seat)
        a, b, c = (value, b, c) if choice == 0 else (a, value, c) if choice == 1 else (a, b, value)
    if seat != learner or count == 1:
        return value

    values = (a, b, c)
    value = shares[0] * a + shares[1] * b + shares[2] * c
    for choice in range(count):
        if tried >> choice & 1:
            rows[row, REGRETS + choice] += (values[choice] - value) * (1 - 2 * (seat % 2))
    rows[row, VISITS] += 1
    return value

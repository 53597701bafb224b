"""Discounted CFR for the envido and the flor, over every kind of hand and every score at once.

A bet pays the chance of the match at the score that it leads to, and those chances are worked out
again from the average strategy as it improves. The two hands are taken to be independent.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator

import numpy as np

from handscan.scoring.games.truco import bets
from handscan.scoring.games.truco.rules import RULE_SETS
from handscan.scoring.games.truco.tantos import CHAINS, KINDS, MANO, MANO_LATE, PIE, QUIET, Chain
from training.truco import hands, scores
from training.truco.scores import Award
from training.truco.tricks import Array

Policy = dict[Chain, Array]
"""For each chain: choices by kinds of hand by scores."""

TREMBLE = 0.01
"""How often the other side chooses at random, so that no chain goes unanswered."""

_LATE = 0.15  # how often the pie's truco gives the mano a second chance to open
_PASSES_PER_REVIEW = 50
_RULES = RULE_SETS[hands.SOLVED]
_SIZE = scores.size(_RULES)
_FALTA = np.indices((_SIZE, _SIZE)).min(0)


class _Game:
    def __init__(self) -> None:
        found = hands.counts(hands.SOLVED)
        dealt = found["envido"] / found["envido"].sum()
        kinds = np.searchsorted(KINDS, range(len(dealt)), "right") - 1
        members = (kinds == np.arange(len(KINDS))[:, None]) * dealt
        prior = members.sum(1)
        wins = members @ np.tri(len(dealt)) @ members.T / np.outer(prior, prior)
        self.wins = (wins.astype(np.float32), 1 - wins.T.astype(np.float32))
        """For each side, the chance that a kind of hand beats another. The mano takes ties."""
        self.prior = np.repeat(prior[:, None], _SIZE**2, 1).astype(np.float32)
        self.flor = found["flor"].sum() / found["no-flor"].sum()
        self.roots = {
            Chain(MANO): (1 - self.flor) ** 2,
            Chain(MANO, ("flor",)): self.flor**2 / 2,
            Chain(PIE, ("flor",)): self.flor**2 / 2,
        }
        self.points = {
            (chain, choice): _points(chain, choice)
            for chain in CHAINS
            for choice in chain.choices
            if choice in ("quiero", "no-quiero")
        }

    def pay(self, settled: Array) -> None:
        """Take the chances of the match after the bet, as gains over no bet at all."""

        def gain(mano: Array | int, pie: Array | int) -> Array:
            return (scores.shifted(settled, mano, pie) - settled).astype(np.float32).ravel()

        self.gains = {end: (gain(n, 0), -gain(0, n)) for end, n in self.points.items()}

    def walk(
        self,
        chain: Chain,
        side: int,
        own: Array,
        other: Array,
        policy: Callable[[Chain], Array],
        decide: Callable[[Chain, Array, Array], Array],
    ) -> Array:
        """What each kind of hand gains for `side`, weighed by the `other` side's reach.

        `decide` gets the values of the side's choices and its own reach, and returns the chain's.
        """
        values, mine, shares = [], chain.side == side, policy(chain)
        for choice, share in zip(chain.choices, shares, strict=True):
            reach = (own * share, other) if mine else (own, other * share)
            if choice in bets.CALLS:
                values.append(self.walk(chain.then(choice), side, *reach, policy, decide))
            elif choice != QUIET:
                values.append(self._end(chain, choice, side, reach[1]))
            elif chain.opening == MANO:
                values.append(self.walk(Chain(PIE), side, *reach, policy, decide))
            elif chain.opening == PIE:
                values.append(_LATE * self.walk(Chain(MANO_LATE), side, *reach, policy, decide))
            else:
                values.append(np.zeros_like(other))
        return decide(chain, np.stack(values), own) if mine else sum(values[1:], values[0])

    def _end(self, chain: Chain, choice: str, side: int, other: Array) -> Array:
        won, lost = self.gains[chain, choice][side], self.gains[chain, choice][1 - side]
        if choice == "quiero":
            value: Array = (won + lost) * (self.wins[side] @ other) - lost * other.sum(0)
            return value
        return np.broadcast_to((-lost if chain.side == side else won) * other.sum(0), other.shape)

    def awards(self, policy: Policy) -> list[Award]:
        """Every way in which the bets end, and how often."""
        alone = np.array(self.flor * (1 - self.flor))
        found: list[Award] = [(alone, bets.FLOR, 0), (alone, 0, bets.FLOR)]
        for root, chance in self.roots.items():
            found += self._awards(root, [chance * self.prior, self.prior], policy)
        return [*found, (1 - sum(award[0] for award in found) + np.zeros((_SIZE, _SIZE)), 0, 0)]

    def _awards(self, chain: Chain, before: list[Array], policy: Policy) -> Iterator[Award]:
        for choice, share in zip(chain.choices, policy[chain], strict=True):
            mano, pie = (r * share if side == chain.side else r for side, r in enumerate(before))
            if choice in bets.CALLS:
                yield from self._awards(chain.then(choice), [mano, pie], policy)
            elif choice != QUIET:
                reached = mano.sum(0) * pie.sum(0)
                won = reached * chain.side
                if choice == "quiero":
                    won = (mano * (self.wins[0] @ pie)).sum(0)
                yield won.reshape(_SIZE, _SIZE), self.points[chain, choice], 0
                yield (reached - won).reshape(_SIZE, _SIZE), 0, self.points[chain, choice]
            elif chain.opening == MANO:
                yield from self._awards(Chain(PIE), [mano, pie], policy)
            elif chain.opening == PIE:
                yield from self._awards(Chain(MANO_LATE), [_LATE * mano, pie], policy)


def _points(chain: Chain, answer: str) -> Array | int:
    accepted = answer == "quiero"
    if accepted and chain.calls[-1] in bets.FALTAS:
        return _FALTA
    return bets.settle(chain.calls, accepted, (0, 0), _SIZE).points


def _normalised(weights: Array) -> Array:
    positive = np.maximum(weights, 1e-30)
    shares: Array = positive / positive.sum(0)
    return shares


def solve(endings: Array, passes: int) -> tuple[Policy, Array, Array]:
    """The strategy and the two results of `match_chances`, given how the tricks end by score."""
    game = _Game()
    regrets = {c: np.zeros((len(c.choices), *game.prior.shape), np.float32) for c in CHAINS}
    sums = {chain: np.zeros_like(regrets[chain]) for chain in CHAINS}
    current = {chain: _normalised(regrets[chain]) for chain in CHAINS}

    def trembling(chain: Chain) -> Array:
        return (1 - TREMBLE) * current[chain] + TREMBLE / len(chain.choices)

    def learn(chain: Chain, values: Array, own: Array) -> Array:
        value: Array = (values * current[chain]).sum(0)
        sums[chain] += number**2 * own * current[chain]
        regret = regrets[chain] + values - value
        regrets[chain] = regret * np.where(regret > 0, kept, np.float32(0.5))
        current[chain] = _normalised(regrets[chain])
        return value

    game.pay(scores.match_chances(_RULES, endings, ())[1])
    for number in range(1, passes + 1):
        kept = np.float32(number**1.5 / (number**1.5 + 1))
        for side in (0, 1):
            for root in game.roots:
                game.walk(root, side, np.ones_like(game.prior), game.prior, trembling, learn)
        if number % _PASSES_PER_REVIEW == 0 or number == passes:
            average = {chain: _normalised(sums[chain]) for chain in CHAINS}
            chances, settled = scores.match_chances(_RULES, endings, game.awards(average))
            game.pay(settled)
    return average, chances, settled


def respond(rival: Policy, settled: Array) -> Policy:
    """The exact best response of each side to the `rival`."""
    game, best = _Game(), {}

    def choose(chain: Chain, values: Array, _own: Array) -> Array:
        best[chain] = (values.argmax(0) == np.arange(len(values))[:, None, None]).astype(np.float32)
        value: Array = values.max(0)
        return value

    game.pay(settled)
    for side in (0, 1):
        for root in game.roots:
            game.walk(root, side, game.prior, game.prior, rival.__getitem__, choose)
    return best

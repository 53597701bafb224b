"""Discounted CFR for the envido and the flor, over every kind of hand and every score at once.

A bet pays the chance of the match at the score that it leads to, and those chances are worked out
again from the average strategy as it improves. The two hands are taken to be independent.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import partial

import numpy as np

from handscan.scoring.games.truco import bets
from handscan.scoring.games.truco.rules import RULE_SETS
from handscan.scoring.games.truco.tantos import CHAINS, KINDS, MANO, MANO_LATE, PIE, QUIET, Chain
from training.truco import hands, scores
from training.truco.rivals import AIMLESS, CANDID, RECKLESS, Rival
from training.truco.scores import Award
from training.truco.tricks import Array

Policy = dict[Chain, Array]
"""For each chain: choices by kinds of hand by scores."""

End = tuple[Chain, str]

TREMBLE = 0.01
"""How often the other side chooses at random, so that no chain goes unanswered."""

FALTA_PRICE = 0.012
"""What a falta envido must gain over every other choice, in chance of the match.

Without it the falta is called for the least gain, which is in one hand of four.
"""

_LATE = 0.15  # how often the pie's truco gives the mano a second chance to open
_PASSES_PER_REVIEW = 50
_RULES = RULE_SETS[hands.SOLVED]
_SIZE = scores.size(_RULES)
_LENGTH = np.sqrt(np.indices((_SIZE, _SIZE)).mean(0) / (_SIZE - 1))
_FALTA = np.indices((_SIZE, _SIZE)).min(0)


class _Game:
    """Beside the other side's own strategy, which has the rest of the weight, stand `rivals`."""

    def __init__(self, rivals: Sequence[Rival] = (), falta_price: float = 0) -> None:
        self.rivals, self._falta_price = rivals, falta_price
        self.fixed = {
            chain: [rival.shares(chain).astype(np.float32) for rival in rivals] for chain in CHAINS
        }
        found = hands.counts(hands.SOLVED)
        dealt = found["envido"] / found["envido"].sum()
        kinds = np.searchsorted(KINDS, range(len(dealt)), "right") - 1
        members = (kinds == np.arange(len(KINDS))[:, None]) * dealt
        prior = members.sum(1)
        wins = members @ np.tri(len(dealt)) @ members.T / np.outer(prior, prior)
        self.wins = (wins.astype(np.float32), 1 - wins.T.astype(np.float32))
        """For each side, the chance that a kind of hand beats another. The mano takes ties."""
        self.prior = np.repeat(prior[:, None], _SIZE**2, 1).astype(np.float32)
        shares = (1 - sum(rival.share for rival in rivals), *(rival.share for rival in rivals))
        self.others = [share * self.prior for share in shares[:1]]
        self.others += (share * self.prior[:, :1] for share in shares[1:])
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

        def stakes(side: int, edge: float) -> dict[End, tuple[Array, Array]]:
            own = 1 - settled if side else settled
            favoured = own * np.exp(edge * _LENGTH)
            worth = (favoured / (favoured + 1 - own)).astype(np.float32)

            def gain(winner: int, points: Array | int) -> Array:
                after = scores.shifted(worth, points * (1 - winner), points * winner)
                gained: Array = (after - worth).ravel()
                return gained

            return {end: (gain(side, n), -gain(1 - side, n)) for end, n in self.points.items()}

        edges = (0, *(rival.edge for rival in self.rivals))
        self.stakes = [[stakes(side, edge) for edge in edges] for side in (0, 1)]

    def walk(
        self,
        chain: Chain,
        side: int,
        own: Array,
        others: list[Array],
        policy: Callable[[Chain], Array],
        decide: Callable[[Chain, Array, Array], Array],
    ) -> Array:
        """What each kind of hand gains for `side`, weighed by the reach of the `others`.

        `decide` gets the values of the side's choices and its own reach, and returns the chain's.
        """
        values, mine, shares = [], chain.side == side, policy(chain)
        for index, choice in enumerate(chain.choices):
            each = zip(others, (shares, *self.fixed[chain]), strict=True)
            mine_then = own * shares[index] if mine else own
            theirs = others if mine else [r * s[index] for r, s in each]
            if choice in bets.CALLS:
                values.append(
                    self.walk(chain.then(choice), side, mine_then, theirs, policy, decide)
                )
                if mine and choice == "falta-envido":
                    values[-1] = values[-1] - self._falta_price * sum(r.sum(0) for r in others)
            elif choice != QUIET:
                values.append(self._end(chain, choice, side, theirs))
            elif chain.opening == MANO:
                values.append(self.walk(Chain(PIE), side, mine_then, theirs, policy, decide))
            elif chain.opening == PIE:
                values.append(
                    _LATE * self.walk(Chain(MANO_LATE), side, mine_then, theirs, policy, decide)
                )
            else:
                values.append(np.zeros_like(own))
        return decide(chain, np.stack(values), own) if mine else sum(values[1:], values[0])

    def _end(self, chain: Chain, choice: str, side: int, others: list[Array]) -> Array:
        value = np.zeros(1, np.float32)
        for other, stakes in zip(others, self.stakes[side], strict=True):
            won, lost = stakes[chain, choice]
            if choice == "quiero":
                value = value + (won + lost) * (self.wins[side] @ other)
            value = value + (
                -lost if choice == "quiero" or chain.side == side else won
            ) * other.sum(0)
        return np.broadcast_to(value, self.prior.shape)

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
        falta: Array = _FALTA
        return falta
    return bets.settle(chain.calls, accepted, (0, 0), _SIZE).points


def _normalised(weights: Array) -> Array:
    positive = np.maximum(weights, 1e-30)
    shares: Array = positive / positive.sum(0)
    return shares


class _Learner:
    """Learns both sides, against itself or against a `foe` that learns in turn to exploit it."""

    def __init__(self, game: _Game, foe: _Learner | None = None) -> None:
        self._game, self._passes = game, 0
        self._foe = foe or self
        self._foe._foe = self
        self._regrets = {
            c: np.zeros((len(c.choices), *game.prior.shape), np.float32) for c in CHAINS
        }
        self._sums = {chain: np.zeros_like(each) for chain, each in self._regrets.items()}
        self._current = {chain: _normalised(each) for chain, each in self._regrets.items()}

    def after(self, passes: int) -> Policy:
        """The average strategy, so many passes further on."""
        for _pass in range(passes):
            self._pass()
            if self._foe is not self:
                self._foe._pass()
        return {chain: _normalised(each) for chain, each in self._sums.items()}

    def _pass(self) -> None:
        game, whole = self._game, np.ones_like(self._game.prior)
        self._passes += 1
        for side in (0, 1):
            for root in game.roots:
                game.walk(
                    root, side, whole, game.others, partial(self._trembling, side), self._learn
                )

    def _trembling(self, side: int, chain: Chain) -> Array:
        chooser = self if chain.side == side else self._foe
        return (1 - TREMBLE) * chooser._current[chain] + TREMBLE / len(chain.choices)

    def _learn(self, chain: Chain, values: Array, own: Array) -> Array:
        value: Array = (values * self._current[chain]).sum(0)
        self._sums[chain] += self._passes**2 * own * self._current[chain]
        regret = self._regrets[chain] + values - value
        kept = np.float32(self._passes**1.5 / (self._passes**1.5 + 1))
        self._regrets[chain] = regret * np.where(regret > 0, kept, np.float32(0.5))
        self._current[chain] = _normalised(self._regrets[chain])
        return value


def equilibrium_chances(endings: Array, passes: int) -> tuple[Array, Array]:
    """The two results of `match_chances` between solved players, given how the tricks end."""
    game = _Game()
    learner = _Learner(game)
    chances, settled = scores.match_chances(_RULES, endings, ())
    for done in range(0, passes, _PASSES_PER_REVIEW):
        game.pay(settled)
        average = learner.after(min(_PASSES_PER_REVIEW, passes - done))
        chances, settled = scores.match_chances(_RULES, endings, game.awards(average))
    return chances, settled


def solve(
    settled: Array, passes: int, rivals: Sequence[Rival] = (RECKLESS, AIMLESS, CANDID)
) -> Policy:
    """The restricted Nash response to the `rivals`."""
    game, plain = _Game(rivals, FALTA_PRICE), _Game()
    game.pay(settled)
    plain.pay(settled)
    return _Learner(game, _Learner(plain)).after(passes)


def against_reckless(settled: Array) -> Policy:
    """The best response to a rival who is known to raise with anything."""
    shares = {chain: RECKLESS.shares(chain) for chain in CHAINS}
    return respond(shares, settled, [RECKLESS._replace(share=0.999)])


def respond(rival: Policy, settled: Array, fixed: Sequence[Rival] = ()) -> Policy:
    """The exact best response of each side to the `rival`."""
    game, best = _Game(fixed), {}

    def choose(chain: Chain, values: Array, _own: Array) -> Array:
        best[chain] = (values.argmax(0) == np.arange(len(values))[:, None, None]).astype(np.float32)
        value: Array = values.max(0)
        return value

    game.pay(settled)
    for side in (0, 1):
        for root in game.roots:
            game.walk(root, side, game.prior, game.others, rival.__getitem__, choose)
    return best

"""The envido and the flor as the strategy knows them: every chain of calls, and kinds of hand.

A change here needs the strategy to be solved again.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from handscan.scoring.games.truco import bets

QUIET = "quiet"
"""The choice not to open the envido."""

MANO, PIE, MANO_LATE = range(3)
"""Who has the chance to open. The mano gets a second one when the pie calls truco."""

KINDS = (0, 4, 6, 20, 22, 24, 25, 26, 27, 28, 29, 30, 31, 32, 33)
"""The lowest envido of each kind of hand. Other rules, and flores, go by their percentile."""


class Chain(NamedTuple):
    """A decision: whose opening it is, and the calls since."""

    opening: int
    calls: tuple[str, ...] = ()

    @property
    def side(self) -> int:
        """The side that decides; 0 is the mano's."""
        return (self.opening + len(self.calls)) % 2

    @property
    def choices(self) -> tuple[str, ...]:
        if not self.calls:
            return (QUIET, *bets.ENVIDO_CALLS)
        answers = ("no-quiero",) if self.calls == ("flor",) else ("no-quiero", "quiero")
        return (*answers, *bets.raises(self.calls))

    def then(self, call: str) -> Chain:
        return Chain(self.opening, (*self.calls, call))


def _from(chain: Chain) -> Iterator[Chain]:
    yield chain
    for choice in chain.choices:
        if choice in bets.CALLS:
            yield from _from(chain.then(choice))


_ROOTS = (*map(Chain, (MANO, PIE, MANO_LATE)), Chain(MANO, ("flor",)), Chain(PIE, ("flor",)))
CHAINS = tuple(chain for root in _ROOTS for chain in _from(root))

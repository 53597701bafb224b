"""Reads a solved strategy: a zip file that ``python -m training.truco`` writes.

``index.json`` has the format, the class of each score, and each rule set's envidos and flores.
``keys-P`` has the steps between the sorted keys of `spots` for P players, and a table of tricks
has one byte for each key. ``tantos-N`` has the envido and flor of a mano who needs N points,
and ``reckless-N`` has those against a rival who raises with anything.
"""

from __future__ import annotations

import io
import json
import struct
import zipfile
from bisect import bisect_left, bisect_right
from functools import cache
from importlib.resources import files
from itertools import accumulate, pairwise

from handscan.scoring.games.truco.rules import BrazilianRules, Rules
from handscan.scoring.games.truco.tantos import CHAINS, KINDS, Chain

FORMAT = 1
PARTS = 15
"""A byte of a table of tricks has the shares of the first two choices, out of so many."""
UNKNOWN = 255
"""The byte of a key that the solver met too seldom."""
ANY_SCORE = "any"
"""The class whose table was solved for points, with no end of the match in sight."""

Needs = tuple[int, int]
"""The points that the mano's side and the pie's still need."""

_ENDS = tuple(accumulate(len(chain.choices) * len(KINDS) for chain in CHAINS))
_STARTS = dict(zip(CHAINS, (0, *_ENDS), strict=False))


def ladder_of(rules: Rules) -> str:
    """Rule sets with the same stakes share their tables."""
    return rules.name if isinstance(rules, BrazilianRules) else "spanish"


class Strategy:
    """Each part is unpacked when it is first needed."""

    def __init__(self, packed: bytes) -> None:
        self._zip = zipfile.ZipFile(io.BytesIO(packed))
        self.part = cache(self._zip.read)
        self.keys = cache(self._keys)
        self.index = json.loads(self.part("index.json"))
        if self.index["format"] != FORMAT:
            raise ValueError(f"this strategy has format {self.index['format']}, not {FORMAT}")

    def _keys(self, players: int) -> list[int]:
        steps = self._zip.read(f"keys-{players}")
        return list(accumulate(struct.unpack(f"<{len(steps) // 4}I", steps)))

    def tricks(self, rules: Rules, players: int, needs: Needs, key: int) -> tuple[int, ...] | None:
        """The shares of a decision's three choices, or None if the solver hardly met it."""
        keys, name = self.keys(players), f"{ladder_of(rules)}-{players}"
        at = bisect_left(keys, key)
        if keys[at : at + 1] != [key]:
            return None
        for score in (self.index["classes"][name][needs[0] - 1][needs[1] - 1], ANY_SCORE):
            if (code := self.part(f"{name}-{score}")[at]) != UNKNOWN:
                first, second = divmod(code, PARTS + 1)
                return first, second, PARTS - first - second
        return None

    def tantos(self, needs: Needs, chain: Chain, kind: int, *, reckless: bool) -> dict[str, int]:
        """The weight of each of the chain's choices, for one kind of hand."""
        start = (needs[1] - 1) * _ENDS[-1] + _STARTS[chain] + kind
        part = self.part(f"{'reckless' if reckless else 'tantos'}-{needs[0]}")
        weights = part[start : start + 5 * len(KINDS) : len(KINDS)]
        return dict(zip(chain.choices, weights, strict=False))

    def percentile(self, rules: Rules, counted: str, value: int) -> float:
        """Where a value stands among those `counted`: ``envido``, ``no-flor`` or ``flor``."""
        below: list[float] = self.index["below"][rules.name][counted]
        return (below[value] + below[value + 1]) / 2

    def shares(self, rules: Rules, counted: str) -> list[float]:
        """How often each value is dealt."""
        return [high - low for low, high in pairwise(self.index["below"][rules.name][counted])]

    def kind(self, percentile: float) -> int:
        return bisect_right(self.index["kinds"], percentile) - 1

    def match_chance(self, rules: Rules, needs: Needs) -> float:
        """The chance that the mano of a new hand wins the match."""
        chance: float = self.index["chances"][ladder_of(rules)][max(needs[0], 0)][max(needs[1], 0)]
        return chance


@cache
def shipped() -> Strategy:
    return Strategy((files(__package__) / "strategy.zip").read_bytes())

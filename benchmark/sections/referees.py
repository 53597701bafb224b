"""Random matches that end, keep every card, and whose points add up."""

from __future__ import annotations

import sys
from collections.abc import Iterator

from benchmark.frame import Figure, Run
from benchmark.sections._audit import RULE_SETS, Unsound, audit, random_match, varied_setup


def measure(run: Run) -> Iterator[Figure]:
    for game, rules in RULE_SETS:
        sound, played = 0, run.count(1000, quick=10) * (2 if game == "truco" else 1)  # of each size
        for seed in range(played):
            try:
                audit(random_match(varied_setup(game, rules, seed), seed))
                sound += 1
            except Unsound as fault:
                print(f"{rules}, seed {seed}: {fault}", file=sys.stderr)
        yield Figure(f"{game} {rules}", sound, "sound", played, "played", at_least=played)

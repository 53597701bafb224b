"""What a confidence is worth, on designs that no network and no calibration has seen."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from statistics import fmean

from benchmark.counts import Counts, with_interval
from benchmark.frame import Figure, Run
from benchmark.sections._reading import LEFT_OUT, counts, read_all, scenes
from handscan.vision.measure import Outcome

SEEDS = (7007, 7008, 7009)
"""For this measurement only. Once a miss of theirs has guided a change, take three others."""
BANDS = (0, 0.5, 0.7, 0.9, 0.99, 1)


def measure(run: Run) -> Iterator[Counts | Figure]:
    run.shared("decks")
    count = run.count(1000, quick=8)
    outcomes = read_all(
        [it for seed in SEEDS for it in scenes(count, LEFT_OUT, ("table", "fan"), seed=seed)]
    )
    name = "two left-out Spanish designs, `table` and `fan`"
    yield counts(name, outcomes, sure=0.75, wrong_while_sure=0.005)
    yield from bands("Cards", "right", [it for outcome in outcomes for it in _cards(outcome)])
    yield from bands("Photos", "exact", [(it.reading.confidence, it.exact) for it in outcomes])


def bands(things: str, right: str, cases: Sequence[tuple[float, bool]]) -> Iterator[Figure]:
    for low, high in pairwise(BANDS):
        if band := [case for case in cases if low <= case[0] < high]:
            stated, good = fmean(it[0] for it in band), sum(it[1] for it in band)
            name = f"{things} of {low} to {high}: of {len(band):,}, {right} are "
            name += with_interval(good, len(band))
            yield Figure(name, 100 * good / len(band), "%", 100 * stated, "stated")


def _cards(outcome: Outcome) -> Iterator[tuple[float, bool]]:
    extra = Counter(outcome.extra)
    for found in outcome.reading.cards:
        yield found.confidence, not extra[str(found.card)]

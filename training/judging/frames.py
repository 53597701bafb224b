"""Fits how much a court's frame weighs against the judge's name for it."""

from collections.abc import Sequence
from itertools import product

import numpy as np

from handscan.synth.arrays import Array
from handscan.vision.decide import courts, naming
from handscan.vision.decide.judge import Model, Weighing
from training import truth
from training.judging.marking import cards_meant
from training.judging.records import Record

_TEMPERS = np.arange(0.3, 1.25, 0.05).round(2).tolist()
_WEIGHTS = np.geomspace(0.002, 2, 31).round(3).tolist()
_FLOOR = 1e-3
"""Keeps a suit that the judge ruled out, and that was right, from deciding the fit alone."""


def courts_heard(records: Sequence[Record], card: Model) -> tuple[Array, Array, Array]:
    """A row for each court in doubt whose rank is right: its suits as judged, its suits by its
    frame, and which is true."""
    rows = []
    for record in records:
        for case in (record.first, record.second):
            if not any(it in record.frames for it in case.candidates):
                continue
            meant = cards_meant(case, record.cards)
            for ruling, true in zip(naming.rule(case, card), meant, strict=True):
                if named := courts.court_in_doubt(ruling):
                    right = [truth.label(it) == true for it in courts.in_each_suit(named)]
                    judged = courts.chances_of_suits(ruling, named)
                    rows += [(judged, record.frames[ruling.candidate], right)] * any(right)
    judged, frames, truths = np.array(rows).reshape(-1, 3, 4).transpose(1, 0, 2)
    return judged, frames, truths > 0


def fit_weighing(judged: Array, frames: Array, truths: Array) -> Weighing:
    """The weighing under which the true suits are likeliest."""
    return max(
        (Weighing(*it) for it in product(_TEMPERS, _WEIGHTS, _WEIGHTS)),
        key=lambda weighing: np.log(weighing(judged, frames)[truths] + _FLOOR).sum(),
    )

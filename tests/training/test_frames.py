"""The fit of how much a court's frame weighs."""

from dataclasses import astuple

import numpy as np
import pytest

from handscan.vision.decide.judge import Weighing
from training.judging.frames import fit_weighing


def test_it_finds_the_weighing_by_which_the_suits_were_drawn():
    rng, true = np.random.default_rng(0), Weighing(0.5, 0.2, 0.5)
    judged, frames = rng.dirichlet([0.4] * 4, (2, 3000))
    truths = rng.multinomial(1, true(judged, frames)) > 0
    assert astuple(fit_weighing(judged, frames, truths)) == pytest.approx(astuple(true), rel=0.4)

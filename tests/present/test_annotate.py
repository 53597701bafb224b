"""What the annotated picture shows of groups, backs and the score."""

from dataclasses import replace

import numpy as np

import handscan
from handscan.present.annotate import SURE, annotate, draw_reading
from handscan.present.overlays import BACK, FAULT, GROUP
from handscan.scoring.cards import Family
from handscan.vision.reading import Back
from tests.readings import columns, reading

FELT = np.full((480, 1200, 3), 60, np.uint8)


def where(picture, colour):
    """The box around the pixels of exactly this colour."""
    ys, xs = np.nonzero((picture == colour).all(-1))
    return (xs.min(), ys.min(), xs.max(), ys.max()) if len(xs) else None


def test_a_group_is_framed_and_a_back_is_outlined():
    back = Back(((400, 250), (500, 250), (500, 400), (400, 400)))
    picture = draw_reading(FELT, replace(columns("3h 4h", "9s"), backs=(back,)))
    left, _top, right, bottom = where(picture, GROUP)
    assert left < 20 and 120 < right < 150 and bottom > 240
    assert np.allclose(where(picture, BACK), (400, 250, 500, 400), atol=3)
    assert where(draw_reading(FELT, reading("7e 6e")), GROUP) is None


def test_only_the_group_that_is_no_meld_is_pointed_out():
    def drawn(*groups):
        return annotate(FELT, handscan.scan(columns(*groups), game="buraco"))

    assert where(drawn("3h 4h 5h", "9s 10s Js"), FAULT) is None
    left, _top, right, _bottom = where(drawn("3h 4h 5h", "9s Qd Js"), FAULT)
    assert 120 < left < 150 and 250 < right < 280


def test_the_score_hides_no_name():
    row = reading("7e 6e 3o", Family.SPANISH, width=320)
    row = row.redrawn(lambda outline: tuple((x, 60 + (y > 200) * 385) for x, y in outline))
    names = (draw_reading(FELT, row) == SURE).all(-1)[:58]
    assert names.any()
    assert (annotate(FELT, handscan.scan(row))[:58][names] == SURE).all()

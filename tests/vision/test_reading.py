"""The chance that a whole photo is exact, and what rests on it."""

from dataclasses import replace

import pytest

from handscan.vision.reading import SURE_PHOTO, Advice
from tests.readings import reading

DOUBTED = reading("7e 6e").judged(0.6, [Advice.SPREAD_CARDS])


def test_sure_cards_do_not_make_a_doubted_photo_sure():
    assert (DOUBTED.sure, DOUBTED.confidence, DOUBTED.advice) == (False, 0.6, ("spread-cards",))


def test_a_sure_photo_needs_no_advice():
    judged = reading("7e 6e").judged(SURE_PHOTO, [Advice.MORE_LIGHT])
    assert (judged.sure, judged.advice) == (True, ())


@pytest.mark.parametrize("text", ["7e 6e?", "7e ?", ""])
def test_a_good_chance_does_not_outweigh_a_card_in_doubt(text):
    assert not reading(text).judged(0.999).sure


def test_the_judgement_outlives_scaling_and_sorting():
    moved = replace(DOUBTED.scaled(2), cards=DOUBTED.scaled(2).cards[::-1])
    assert (moved.sure, moved.confidence) == (False, 0.6)


def test_renaming_a_card_leaves_the_doubt_that_one_is_missing():
    corrected = replace(DOUBTED, cards=reading("7e 5e").cards)
    assert (corrected.sure, corrected.advice) == (False, ("spread-cards",))
    assert corrected.confidence == pytest.approx(0.6)


def test_renaming_the_one_doubtful_card_of_a_complete_photo_makes_it_sure():
    doubted = reading("7e 6e?").judged(0.6, [Advice.HOLD_STILL], complete=0.99)
    assert replace(doubted, cards=reading("7e 5e").cards).sure


def test_a_confirmed_reading_rests_on_its_cards():
    corrected = replace(DOUBTED, cards=reading("7e 6e 1o").cards).confirmed()
    assert (corrected.sure, corrected.advice) == (True, ())
    assert corrected.confidence == pytest.approx(0.999**3)

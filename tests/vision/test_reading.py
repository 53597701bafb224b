"""The chance that a whole photo is exact, and what rests on it."""

from dataclasses import replace

import pytest

from handscan.vision.reading import SURE_PHOTO, Advice
from handscan.vision.voting import Voter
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


def test_a_corrected_reading_rests_on_its_cards():
    corrected = replace(DOUBTED, cards=reading("7e 6e 1o").cards)
    assert (corrected.sure, corrected.advice) == (True, ())
    assert corrected.confidence == pytest.approx(0.999**3)


@pytest.mark.parametrize(("doubted", "sure"), [(2, True), (4, False), (9, False)])
def test_a_steady_reading_is_as_sure_as_two_thirds_of_its_frames(doubted, sure):
    voter = Voter()
    frames = [DOUBTED] * doubted + [reading("7e 6e").judged(0.99)] * (9 - doubted)
    steady = [voter.add(frame) for frame in frames][-1]
    assert (steady.sure, steady.advice) == (sure, () if sure else ("spread-cards",))

"""The confidence of the final cards, and of the whole."""

import copy
import math
from dataclasses import replace

import pytest

from handscan.vision.calibrate.confidence import calibrate
from handscan.vision.calibrate.features import card_features, photo_features
from handscan.vision.perceptron import sigmoid
from handscan.vision.reading import Advice
from handscan.vision.recognise import recognise
from handscan.vision.weights import Weights, shipped
from tests.vision import stages
from tests.vision.stages import assembled


def test_the_confidence_that_users_get_is_the_one_that_was_fitted():
    assembly, fitted = assembled("fan"), 1
    for model, features in (("card", card_features), ("photo", photo_features)):
        slope, shift = shipped().calibration["scale"][model]
        fitted *= sigmoid(slope * shipped().model(model)(features(assembly)) + shift).prod()
    assert recognise(stages.scene("fan").image).confidence == pytest.approx(fitted)


def test_weights_use_their_own_scale():
    timid = Weights(shipped().folder)
    timid.calibration = copy.deepcopy(shipped().calibration)
    timid.calibration["scale"]["card"] = [0, 0]
    reading = calibrate(timid, assembled("flat"))
    assert ([found.confidence for found in reading.cards], reading.sure) == ([0.5] * 3, False)


def test_a_photo_is_no_surer_than_its_cards_together():
    reading = calibrate(shipped(), assembled("fan"))
    assert reading.confidence < math.prod(found.confidence for found in reading.cards)


def test_face_that_nothing_explains_makes_the_photo_unsure():
    whole = assembled("flat")
    reading = calibrate(shipped(), replace(whole, named=whole.named[1:]))
    assert all(found.sure for found in reading.cards) and reading.doubts_the_whole


def test_a_card_that_is_missed_within_a_fan_leaves_another_covered_by_nothing():
    fan = assembled("fan")
    without = replace(fan, named=[named for named in fan.named if str(named.card) != "3o"])
    whole, missed = (
        photo_features(each)["covered by nothing listed"][0] for each in (fan, without)
    )
    assert len(without.named) == 3
    assert whole < 0.2 < 0.35 < missed


def test_a_plausible_candidate_that_is_dropped_makes_the_photo_unsure():
    whole = assembled("flat")
    doubted = replace(whole, dropped=[replace(whole.named[0].source, real=0.4, chances={})])
    reading = calibrate(shipped(), doubted)
    assert all(found.sure for found in reading.cards) and reading.doubts_the_whole


def test_it_is_told_what_a_name_owes_to_the_pack_and_to_the_pinta():
    flat = assembled("flat")
    card = flat.named[0].card
    source = replace(flat.named[0].source, ranked={card: 0.2}, chances={card: 0.5})
    told = card_features(replace(flat, named=[replace(flat.named[0], chance=0.8, source=source)]))
    assert told["owed to the pinta"] == pytest.approx([math.log(4)])
    assert told["owed to elimination"] == pytest.approx([math.log(4)])
    assert set(told) == set(shipped().calibration["card"]["features"])


def test_two_decks_are_not_advised_for_one_card_that_is_outlined_twice():
    copies = assembled("copies")
    assert calibrate(shipped(), copies).advice == (Advice.TWO_DECK,)
    (five,) = (named.source for named in copies.named if str(named.card) == "5s")
    ghost = replace(five, candidate=replace(five.candidate, joined=None))
    reading = calibrate(shipped(), replace(copies, unread=[ghost], surplus=[ghost]))
    assert reading.advice and Advice.TWO_DECK not in reading.advice

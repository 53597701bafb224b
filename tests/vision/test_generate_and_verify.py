"""Deal, compose, scan, and compare the cards and their score."""

import random

import cv2
import pytest

import handscan
from handscan.datasets.builtin import builtin_deck
from handscan.scoring.cards import Card, Family, full_deck
from handscan.scoring.registry import find_rules
from handscan.synth.covered import hide_indices, hide_suit
from handscan.synth.scenes import LAYOUTS, make_scene
from handscan.vision.recognise import recognise

SPANISH = builtin_deck(Family.SPANISH)
ONE_IN_DOUBT = {("spanish", "fan"), ("spanish", "melds"), ("french", "melds"), ("red7", "stack")}
"""In each, one covered card is not read: in deep shadow, by its feet, or with no edge to see."""


def codes(entries):
    return sorted(str(entry.card) for entry in entries)


def hands(cards, size):
    cards = random.Random(1).sample(cards, len(cards))
    return [cards[start : start + size] for start in range(0, len(cards), size)]


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("family", list(Family))
def test_every_card_in_every_layout(family, layout):
    per_scene = {"flat": 3, "table": 7, "fan": 4, "stack": 4, "spread": 26, "melds": 7}[layout]
    size = (2400, 1800) if layout == "spread" else (1280, 960)
    sure, misread = [], []
    for index, hand in enumerate(hands(full_deck(family), per_scene)):
        scene = make_scene(builtin_deck(family), 3, index, layout=layout, cards=hand, size=size)
        scan = handscan.scan(scene.image, channels="bgr")
        if (scan.family, codes(scan.cards)) != (family, codes(scene.cards)):
            assert not scan.sure, index
            misread.append(index)
        sure.append(scan.sure)
    assert len(misread) <= ((family, layout) in ONE_IN_DOUBT), misread
    assert 5 * sum(sure) >= 4 * len(sure) - 3


@pytest.mark.parametrize("layout", ["flat", "fan"])
def test_a_photographed_hand_scores_as_its_typed_cards(layout):
    for index, hand in enumerate(hands(find_rules("truco")[1].deck(), 3)[:13]):
        value = handscan.scan(make_scene(SPANISH, 4, index, layout=layout, cards=hand).image).value
        typed = handscan.score(hand).value
        assert (value.envido, value.flor) == (typed.envido, typed.flor)


@pytest.mark.parametrize("family", list(Family))
def test_the_template_reader_alone_reads_every_card_lying_flat(family):
    deck = builtin_deck(family)
    for index, hand in enumerate(hands(full_deck(family), 3)):
        scene = make_scene(deck, 5, index, cards=hand)
        reading = recognise(scene.image, decks=[deck], networks=False)
        assert codes(reading.cards) == codes(scene.cards), index


def test_outlines_lie_on_their_cards():
    scene = make_scene(SPANISH, 6, cards=3)
    outlines = {found.card: found.outline for found in handscan.scan(scene.image).cards}
    for dealt in scene.cards:
        width = cv2.norm(dealt.outline[0] - dealt.outline[1])
        for corner in dealt.outline:
            assert min(cv2.norm(corner - point) for point in outlines[dealt.card]) < 0.1 * width


@pytest.mark.parametrize("family", [Family.SPANISH, Family.FRENCH])
def test_a_joker_is_listed_once_and_leaves_no_score(family):
    hand = [full_deck(family)[6], Card.joker(family), full_deck(family)[20]]
    for index in range(3):
        scan = handscan.scan(make_scene(builtin_deck(family), 7, index, cards=hand).image)
        assert codes(scan.cards) == sorted(map(str, hand))
        assert scan.value is None and scan.problem


@pytest.mark.parametrize("hide", [hide_indices, hide_suit])
def test_a_card_that_cannot_be_read_is_never_passed_over(hide):
    for index in range(12):
        scene = hide(SPANISH, 8, index)
        scan = handscan.scan(scene.image)
        assert codes(scan.cards) == codes(scene.cards) or not scan.sure, index


def test_two_copies_are_two_cards_only_where_the_rules_have_two_decks():
    hand = handscan.parse_cards("7h 7h Ks")
    for index, layout in enumerate(["flat", "fan", "table"]):
        image = make_scene(builtin_deck(Family.FRENCH), 9, index, layout=layout, cards=hand).image
        assert codes(handscan.scan(image, game="pife", rules="two-deck").cards) == [
            "7h",
            "7h",
            "Ks",
        ]
        single = handscan.scan(image)
        assert (codes(single.cards), len(single.unread), single.sure) == (["7h", "Ks"], 1, False)


def test_a_card_that_fills_the_photo():
    for family in Family:
        scene = make_scene(builtin_deck(family), 10, cards=1, size=(900, 1300))
        assert codes(handscan.scan(scene.image).cards) == codes(scene.cards)


def test_cards_of_another_family_than_the_one_forced_are_not_named():
    scan = handscan.scan(make_scene(builtin_deck(Family.FRENCH), 11).image, family="spanish")
    assert not scan.cards and not scan.sure


def test_red7_without_its_colours_is_unsure():
    for index in range(4):
        image = make_scene(builtin_deck(Family.RED7), 12, index).image
        grey = cv2.cvtColor(image, cv2.COLOR_BGR2GRAY)
        assert not handscan.scan(grey, channels="bgr").sure
        assert not handscan.scan(cv2.merge([grey // 3, grey // 2, grey]), channels="bgr").sure

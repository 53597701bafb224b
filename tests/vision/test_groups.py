"""Cards that lie together, and cards that lie face down."""

import random

import numpy as np
import pytest

import handscan
from handscan.datasets.art.backs import draw_back
from handscan.datasets.builtin import builtin_deck
from handscan.scoring.cards import Card, Family
from handscan.synth import layouts
from handscan.synth.scenes import compose, make_scene, scene_rng
from handscan.vision.reading import FoundCard, Reading, UnreadCard

FRENCH = builtin_deck(Family.FRENCH)
ACE = Card.from_code("As", Family.FRENCH)


def at(x, y, degrees=0):
    return tuple(map(tuple, 100 * layouts.card_at(np.array([x, y]), degrees, 1.5)))


def groups(*outlines, unread=()):
    cards = tuple(FoundCard(ACE, 1, outline) for outline in outlines)
    return Reading(Family.FRENCH, cards, tuple(map(UnreadCard, unread))).groups


def test_cards_two_millimetres_apart_are_not_together():
    assert groups(at(0, 0), at(1.035, 0), at(0, 1.535)) == ((0,), (1,), (2,))


def test_a_row_runs_from_the_left_and_a_column_from_the_top():
    assert groups(at(0.8, 0), at(0, 0.05), at(0.4, -0.05)) == ((1, 2, 0),)
    assert groups(at(-0.05, 0.9), at(0, 0, 180), at(0.05, 0.45)) == ((1, 2, 0),)


def test_slanted_cards_whose_boxes_overlap_are_apart():
    assert groups(at(0, 0, 45), at(0.8, 0.8, 45)) == ((0,), (1,))


def test_an_unread_card_holds_its_group_together():
    assert groups(at(0, 0), at(1.6, 0)) == ((0,), (1,))
    assert groups(at(0, 0), at(1.6, 0), unread=[at(0.8, 0)]) == ((0, 1),)


def test_a_card_that_was_added_without_an_outline_is_alone():
    assert groups(at(0, 0), (), ()) == ((0,), (1,), (2,))


@pytest.mark.parametrize("index", range(4))
def test_a_table_of_melds_is_read_in_its_groups_and_order(index):
    scene = make_scene(FRENCH, 40, index, layout="melds", cards=14, size=(1600, 1200))
    reading = handscan.read(scene.image, game="none")
    laid, read = (
        sorted([str(each.cards[number].card) for number in group] for group in each.groups)
        for each in (scene, reading)
    )
    assert (read, len(reading.backs)) == (laid, len(scene.backs))


def with_backs(index, backs):
    hand = handscan.parse_cards("Ah 9c")
    pictures = [draw_back(random.Random(10 * index + number)) for number in range(len(backs))]
    quads = [layouts.card_at(np.array([-1.3 * number - 1.4, 0]), 0, 1.4) for number in range(2)]
    scene = compose(
        scene_rng(41, index), FRENCH, [*hand, *pictures], quads + backs, "flat", (1280, 960)
    )
    reading = handscan.read(scene.image)
    assert sorted(str(found.card) for found in reading.cards) == ["9c", "Ah"] or not reading.sure
    return reading


def test_backs_that_overlap_are_mostly_two_and_leave_the_reading_sure():
    pair = [layouts.card_at(np.array([0.55 * number, 0]), 12 * number, 1.4) for number in range(2)]
    readings = [with_backs(index, pair) for index in range(15)]
    counts = [len(reading.backs) for reading in readings]
    assert set(counts) <= {1, 2} and 3 * counts.count(2) >= 2 * len(counts)
    sure = [reading.sure for reading in readings]
    assert all(sure[:3]) and sure.count(False) <= 1


def test_a_squared_stack_is_one_back():
    stack = [layouts.card_at(np.full(2, 0.012 * number), 0, 1.4) for number in range(5)]
    reading = with_backs(3, stack)
    assert (len(reading.backs), reading.sure) == (1, True)

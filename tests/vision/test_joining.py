"""Corners become cards."""

import numpy as np
import pytest

from handscan.scoring.cards import Family
from handscan.vision import poses, quads
from handscan.vision.read.joining import join
from tests.vision import stages
from tests.vision.stages import saying

CARD = poses.of_quad(quads.rectangle(200, 300) + 100)


def moved(pose, x):
    return pose + np.array([[x, 0], [0, 0], [0, 0]])


def members(cards):
    return {frozenset(card.corners.values()) for card in cards}


@pytest.mark.parametrize("name", stages.SCENES)
def test_corners_join_into_the_cards_that_were_dealt(name):
    dealt = stages.scene(name).cards
    family = dealt[0].card.family
    cards = join(stages.corners(name), family)
    cards = [card for card in cards if any(each[:-1].max() > 0.6 for each in card.named(family))]
    names = sorted(stages.name_of(card.named(family)[0], family) for card in cards)
    assert names == stages.dealt(name)
    apart = poses.gaps([laid.outline for laid in dealt], [card.outline for card in cards])
    assert apart.min(1).max() < 0.2


def test_a_card_in_full_view_has_its_four_corners_and_two_indices():
    cards = join(stages.corners("flat"), Family.SPANISH)
    counts = [(sorted(card.corners), len(card.named(Family.SPANISH))) for card in cards]
    assert [count for count in counts if count[1]] == [([0, 1, 2, 3], 2)] * 3


@pytest.mark.parametrize(("shift", "cards"), [(36, 2), (18, 1)])
def test_two_like_indices_are_two_copies_unless_they_all_but_coincide(shift, cards):
    indices = [saying("6c", CARD[0]), saying("6c", moved(CARD[0], shift))]
    assert len(join(indices, Family.SPANISH)) == cards


def test_two_indices_that_differ_are_two_cards_however_tight_the_fan():
    assert len(join([saying("6c", CARD[0]), saying("3e", moved(CARD[0], 18))], Family.SPANISH)) == 2


def test_the_far_index_goes_with_the_copy_that_it_fits_better():
    under, upper = saying("6c", moved(CARD[0], -50), 0.9), saying("6c", CARD[0], 0.7)
    far = saying("6c", CARD[2])
    cards = join([under, far, upper], Family.SPANISH)
    assert members(cards) == {frozenset({far, upper}), frozenset({under})}


@pytest.mark.parametrize(("shift", "cards"), [(5, 1), (60, 2)])
def test_an_index_that_differs_joins_only_the_card_that_lacks_one_just_there(shift, cards):
    indices = [saying("6c", CARD[0]), saying("3e", moved(CARD[2], shift))]
    assert len(join(indices, Family.SPANISH)) == cards


def test_the_order_of_the_corners_does_not_matter():
    corners = stages.corners("fan")
    assert members(join(corners, Family.SPANISH)) == members(join(corners[::-1], Family.SPANISH))

import numpy as np
import pytest

from handscan.synth.layouts import card_at
from handscan.vision.corners.inputs import VECTOR_UNIT
from handscan.vision.poses import gaps
from handscan.vision.faces import bodies


def maps_for(voters):
    maps = np.full((7, 20, 20), -9.0, np.float32)
    for (x, y), outline in voters.items():
        vote = bodies.encoded(outline)
        vote[0] -= (np.array([x, y]) + 0.5) * bodies.STRIDE - 0.5
        maps[:, y, x] = [3, *(vote / VECTOR_UNIT).ravel()]
    return maps


@pytest.mark.parametrize("degrees", [0, 44, 90, 135, 180, 269])
def test_votes_for_a_card_either_way_up_give_its_outline_once(degrees):
    card, turned = (card_at(np.full(2, 2.0), degrees + turn, 1.8) * 70 for turn in (0, 180))
    (body,) = bodies.bodies_in(maps_for({(8, 8): card, (9, 7): turned}), 1)
    assert gaps([card], [body.outline]).item() < 0.01


def test_two_cards_of_a_fan_stay_apart():
    first, second = card_at(np.full(2, 2.0), 0, 1.6) * 70, card_at(np.array([2.4, 2]), 20, 1.6) * 70
    found = bodies.bodies_in(maps_for({(7, 8): first, (10, 8): second}), 1)
    assert gaps([first, second], [it.outline for it in found]).min(1) == pytest.approx(0, abs=0.01)

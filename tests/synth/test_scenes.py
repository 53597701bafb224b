import cv2
import numpy as np
import pytest

from handscan.datasets.builtin import builtin_deck
from handscan.scoring.cards import Family
from handscan.synth.scenes import LAYOUTS, make_scene

DECK = builtin_deck(Family.SPANISH)


def scenes(layout, count=10):
    return [make_scene(DECK, 1, index, layout=layout, size=(640, 480)) for index in range(count)]


@pytest.mark.parametrize(
    ("layout", "counts", "least_visible"),
    [("flat", range(3, 4), 0.95), ("table", range(4, 13), 0.47), ("fan", range(2, 10), 0.1)],
)
def test_a_layout_keeps_its_promises(layout, counts, least_visible):
    for scene in scenes(layout):
        assert len({each.card for each in scene.cards}) == len(scene.cards)
        assert len(scene.cards) in counts
        assert min(each.visible for each in scene.cards) >= least_visible


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_card_has_an_index_in_the_picture_and_under_no_other_card(layout):
    for scene in scenes(layout, 5):
        for number, each in enumerate(scene.cards):
            quad = each.outline
            indices = [
                q[0] + 0.13 * (q[1] - q[0]) + 0.09 * (q[3] - q[0])
                for q in (quad, quad[[2, 3, 0, 1]])
            ]
            above = [other.outline.astype(np.float32) for other in scene.cards[number + 1 :]]
            assert any(
                0 <= x < 640
                and 0 <= y < 480
                and all(cv2.pointPolygonTest(it, (x, y), False) < 0 for it in above)
                for x, y in indices
            )


def test_a_scene_depends_on_its_seed_and_index_alone():
    keys = [(1, 5), (1, 6), (2, 5), (-1, 5), (1, 5)]
    images = [make_scene(DECK, *key, size=(320, 240)).image.tobytes() for key in keys]
    assert len(set(images)) == 4 and images[0] == images[-1]

"""Outlines stop at the cards on top, and names keep clear of each other."""

from itertools import combinations

import cv2
import numpy as np
import pytest

from handscan.datasets.builtin import builtin_deck
from handscan.present.lettering import font_of
from handscan.present.overlaps import place_tags, visible_parts
from handscan.synth.scenes import make_scene


@pytest.mark.parametrize("family", ["spanish", "french", "red7"])
def test_a_fan(family):
    scene = make_scene(builtin_deck(family), 2, layout="fan", cards=7, size=(960, 720))
    lowest_first = [card.outline.astype(np.float32) for card in scene.cards]
    parts = visible_parts(scene.image, lowest_first[::-1])[::-1]
    for place, part in enumerate(parts):
        points = np.concatenate([np.linspace(*line, 9) for line in part.lines]).tolist()
        above = lowest_first[place + 1 :]
        depths = [cv2.pointPolygonTest(card, point, True) for card in above for point in points]
        assert max(depths, default=0) < 2
    assert len(parts[-1].lines) == 4

    centres = place_tags(parts, [(110, 24)] * 7, (960, 720))
    assert all((abs(a - b) >= (110, 24)).any() for a, b in combinations(centres, 2))


def test_the_font_has_the_suits_and_the_accents():
    def drawn(letter):
        return bytes(font_of(20).getmask(letter))

    assert [letter for letter in "♠♥♦♣¿«“ªñãçé–−" if drawn(letter) == drawn("語")] == []

"""Outlines stop at the cards on top, and names keep clear of each other."""

from itertools import combinations

import cv2
import numpy as np
import pytest

from handscan.datasets.builtin import builtin_deck
from handscan.present.lettering import font_of
from handscan.present.overlaps import place_tags, shown_areas, visible_parts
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


@pytest.mark.parametrize("layout", ["fan", "stack"])
def test_what_shows_is_what_the_generator_labels(layout):
    shares, gaps = [], []
    for index in range(4):
        scene = make_scene(builtin_deck("french"), 2, index, layout=layout, size=(640, 480))
        cards = scene.cards[::-1]
        areas = shown_areas(scene.image, [card.outline for card in cards])
        shares += [(card.visible, area.visible) for card, area in zip(cards, areas, strict=True)]
        gaps += [np.subtract(card.box, area.box) for card, area in zip(cards, areas, strict=True)]
    labelled, found = np.array(shares).T
    assert np.median(labelled) < 0.6
    assert np.median(abs(labelled - found)) < 0.02
    assert np.median(np.abs(gaps)) < 4  # an outline has sharp corners, and a card round ones


def test_in_a_column_each_name_is_on_its_own_card():
    deck, picture = builtin_deck("french"), np.full((700, 400, 3), 70, np.uint8)
    tops = range(60, 360, 60)
    for card, top in zip(deck.faces, tops, strict=False):
        picture[top : top + 280, 100:300] = deck.faces[card].convert("RGB").resize((200, 280))
        cv2.rectangle(picture, (100, top, 200, 280), (120, 120, 120), 2)
    outlines = [((100, top), (300, top), (300, top + 280), (100, top + 280)) for top in tops]
    first, *others = place_tags(visible_parts(picture, outlines), [(60, 32)] * 5, (400, 700))
    assert first[1] < 60
    for (x, y), top, end in zip(others, tops[1:], [*tops[2:], 580], strict=True):
        assert 130 <= x <= 270
        assert top + 16 <= y <= end - 16


def test_the_font_has_the_suits_and_the_accents():
    def drawn(letter):
        return bytes(font_of(20).getmask(letter))

    assert [letter for letter in "♠♥♦♣¿«“ªñãçé–−" if drawn(letter) == drawn("語")] == []

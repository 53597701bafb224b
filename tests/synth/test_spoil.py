import json

import cv2
import numpy as np
import pytest

from handscan.datasets.builtin import builtin_deck
from handscan.scoring.cards import Family
from handscan.synth import spoil
from handscan.synth.scenes import LEAST_IN_A_HEAP, SPOILS, make_scene
from handscan.synth.sets import Recipe
from handscan.vision import quads

DECK = builtin_deck(Family.SPANISH)
CLEAN = make_scene(DECK, 1)


def spoilt(kind):
    return make_scene(DECK, 1, spoil=kind)


def face_of(scene, number=0):
    outline = scene.cards[number].outline.astype(np.float32)
    return cv2.blur(quads.rectify(scene.image, outline, 160, 240), (9, 9)).astype(float)


def test_every_way_to_spoil_a_picture_is_a_way_to_spoil_a_scene():
    assert set(SPOILS) == {*spoil.KINDS, "heap"}


@pytest.mark.parametrize("kind", spoil.KINDS)
def test_the_labels_still_lie_on_their_cards(kind):
    scene = spoilt(kind)
    assert scene.image.shape == CLEAN.image.shape
    assert not np.array_equal(scene.image, CLEAN.image)
    assert np.array_equal(scene.image, spoilt(kind).image)
    assert [it.card for it in scene.cards] == [it.card for it in CLEAN.cards]
    for number, each in enumerate(scene.cards):
        ours, clean = (face_of(it, number).mean(2).ravel() for it in (scene, CLEAN))
        assert np.corrcoef(ours, clean)[0, 1] > 0.8
        assert each.box == pytest.approx([*each.outline.min(0), *each.outline.max(0)], abs=12)


def test_grey_has_no_colour():
    assert np.ptp(spoilt("grey").image, axis=2).max() == 0


def test_dark_has_a_part_of_the_light_and_noise_that_differs_by_channel():
    flat = np.full((400, 400, 3), 200, np.uint8)
    dark = spoil.darkened(np.random.default_rng(0), flat, 0.3, 10).reshape(-1, 3)
    assert dark.mean() == pytest.approx(60, abs=1)
    assert dark.std(0) == pytest.approx([10] * 3, abs=0.5)
    assert abs(np.corrcoef(dark.T)[0, 1]) < 0.05


def test_far_cards_are_50_to_80_pixels_wide():
    assert all(48 < quads.size(np.float32(it.outline))[0] < 83 for it in spoilt("far").cards)


def test_glare_whitens_an_index():
    scene = spoilt("glare")
    assert max(face_of(scene, number)[12:30, 10:26].min() for number in range(3)) > 250


def test_steep_cards_are_foreshortened():
    width, height = quads.size(np.float32(spoilt("steep").cards[1].outline))
    assert 0.45 * 1.5 < height / width < 0.75 * 1.6


def test_a_point_of_light_becomes_a_disc_or_a_streak():
    point = np.zeros((41, 41), np.float32)
    point[20, 20] = 1
    for image, size in ((spoil.defocused(point, 9), (9, 9)), (spoil.shaken(point, 9, 0), (9, 1))):
        assert image.sum() == pytest.approx(1, abs=1e-3)
        assert cv2.boundingRect(np.uint8(image > image.max() / 2))[2:] == pytest.approx(size, abs=1)


def test_a_heap_labels_its_top_card_and_only_those_that_show():
    cards = sorted(DECK.faces)[1:9]
    scene = make_scene(DECK, 1, cards=cards, spoil="heap")
    assert (scene.cards[-1].card, scene.cards[-1].visible > 0.95) == (cards[-1], True)
    assert len(scene.cards) < len(cards)
    assert min(it.visible for it in scene.cards) >= LEAST_IN_A_HEAP


def test_an_unknown_way_is_refused_by_name():
    with pytest.raises(ValueError, match="'wet'; choose from grey"):
        spoilt("wet")


def test_each_way_meets_each_layout(monkeypatch):
    monkeypatch.setattr(
        "handscan.synth.sets.make_scene", lambda *_, layout, spoil, **more: (layout, spoil)
    )
    for ways in (SPOILS, SPOILS[:3], SPOILS[:6]):
        met = {Recipe(spoil=ways).scene(index) for index in range(3 * len(ways))}
        assert len(met) == 3 * len(ways)


def test_the_command_spoils_and_keeps_unlike_sets_apart(cli, tmp_path):
    options = ["synth", "-n", "2", "-o", str(tmp_path), "--size", "320x240", "--jobs", "1"]
    assert cli(*options, "--spoil", "Grey, dark")[0] == 0
    assert np.ptp(cv2.imread(str(tmp_path / "images" / "000000.jpg")), axis=2).max() == 0
    recipe = json.loads((tmp_path / "coco.json").read_bytes())["info"]["recipe"]
    assert recipe["spoil"] == ["grey", "dark"]
    assert "already holds other images" in cli(*options, "--spoil")[2]
    status, _, errors = cli(*options, "--spoil", "wet")
    assert (status, "wet" in errors, "glare" in errors) == (2, True, True)

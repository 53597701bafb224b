"""The same hand gives the same cards, however its file was saved. Uses the real recogniser."""

from pathlib import Path

import cv2
import numpy as np
import pytest

import handscan
from handscan.datasets.builtin import builtin_deck
from handscan.synth.scenes import make_scene
from tests.image_forms import FORMS, saved

SAMPLES = Path(__file__).parents[1] / "samples"
CARDS = handscan.parse_cards("7e 6e 11o")


@pytest.fixture(scope="module")
def hand():
    return make_scene(builtin_deck("spanish"), 1, cards=CARDS, size=(960, 720)).image


def assert_read(source):
    scan = handscan.scan(source)
    assert sorted(found.card for found in scan.cards) == sorted(CARDS)
    assert scan.sure
    return scan


@pytest.mark.parametrize("form", FORMS)
def test_every_form_of_file(hand, form):
    assert assert_read(FORMS[form](hand)).size == (960, 720)


def test_heic():
    assert_read(SAMPLES / "7e-6e-11o.heic")


def test_a_phones_screenshot(hand):
    screen = np.zeros((2340, 1080, 3), np.uint8)
    screen[760:1570] = cv2.resize(hand, (1080, 810))
    for text, place in (("12:47", (40, 80)), ("4G 76%", (800, 80)), ("3 of 10", (420, 260))):
        cv2.putText(screen, text, place, (255, 255, 255), cv2.FontFace("sans"), 48)
    assert_read(saved(screen, "PNG", "RGBA", compress_level=1))


def test_a_white_table(tmp_path):
    cv2.imwrite(tmp_path / "white.png", np.full((720, 960, 3), 248, np.uint8))
    deck = builtin_deck("spanish")
    assert_read(make_scene(deck, 1, cards=CARDS, backgrounds=[tmp_path / "white.png"]).image)


@pytest.mark.parametrize("family", list(handscan.Family))
@pytest.mark.parametrize("layout", ["flat", "fan"])
def test_a_mirrored_picture_is_never_wrong_while_sure(family, layout):
    for index in range(4):
        scene = make_scene(builtin_deck(family), 2, index, layout=layout, cards=3, size=(960, 720))
        scan = handscan.scan(scene.image[:, ::-1])
        exact = sorted(it.card for it in scan.cards) == sorted(it.card for it in scene.cards)
        assert exact or not scan.sure


@pytest.mark.parametrize("shape", [(1, 1), (1, 5000), (5000, 2), (17, 23)])
def test_an_image_of_any_shape_can_be_scanned_and_annotated(cli, tmp_path, shape):
    cv2.imwrite(tmp_path / "odd.png", np.full((*shape, 3), 200, np.uint8))
    status, output, errors = cli(tmp_path / "odd.png", "--annotate", tmp_path / "out.png")
    assert (status, errors, "no cards were found" in output) == (1, "", True)
    assert cv2.imread(tmp_path / "out.png").shape[:2] == shape

import numpy as np
import pytest

from handscan.vision import passes
from handscan.vision.load.photo import PhotoError, load_photo
from handscan.vision.passes import read_photo
from tests.image_forms import saved
from tests.readings import reading

PHOTO = load_photo(saved(np.zeros((100, 4000, 3), np.uint8), "JPEG"))


@pytest.fixture(autouse=True)
def upright_only(monkeypatch):
    monkeypatch.setattr(passes, "_TURNS", ())


def read(coarse, fine=None, width=100):
    """With no `fine` reading, a second pass is an error."""
    answers = {2000: reading(coarse, width=width)}
    if fine is not None:
        answers[4000] = reading(fine, width=2 * width)
    return read_photo(PHOTO, lambda pixels: answers[pixels.shape[1]])


def test_outlines_are_in_pixels_of_the_full_image():
    assert read("7e 6e") == reading("7e 6e", width=200)


def test_large_cards_in_doubt_get_no_second_pass():
    assert read("7e ?", width=400) == reading("7e ?", width=800)


def test_small_cards_in_doubt_are_read_again():
    assert read("7e 5e? ?", "7e 6e 1o") == reading("7e 6e 1o", width=200)


def test_a_second_pass_that_reads_no_more_is_dropped():
    assert read("7e ?", "7e") == reading("7e ?", width=200)


def test_a_card_that_the_second_pass_overlooks_keeps_the_reading_unsure():
    assert read("7e? 6e? ?", "7e 6e") == reading("7e 6e ?", width=200)


@pytest.mark.parametrize(
    ("cards", "width", "sizes"),
    [
        ("7e", 90, [1000]),
        ("7e ?", 300, [1000]),
        ("7e ?", 150, [1000, 2000]),
        ("7e ?", 90, [1000, 4000]),
        ("7e", 50, [1000, 2000]),
        ("7e ?", 50, [1000, 2000, 4000]),
        ("", 50, [1000, 2000]),
    ],
)
def test_no_more_of_a_photo_is_decoded_than_its_cards_need(cards, width, sizes):
    asked = []

    def recognise(pixels):
        asked.append(pixels.shape[1])
        return reading(cards, width=width * pixels.shape[1] // 1000)

    assert read_photo(load_photo(PHOTO.encoded, coarse=True), recognise) == reading(
        cards, width=4 * width
    )
    assert asked == sizes


def test_more_than_120_cards_are_refused():
    assert len(read("7e " * 120).cards) == 120
    with pytest.raises(PhotoError, match="limit of 120 cards"):
        read("7e " * 121)

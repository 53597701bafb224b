"""A photo in doubt is read turned too."""

from dataclasses import replace

import numpy as np
import pytest

from handscan.vision.load.photo import load_photo
from handscan.vision.passes import read_photo
from handscan.vision.reading import Advice
from tests.readings import reading

WIDTH, HEIGHT = 500, 300
PIXELS = np.zeros((HEIGHT, WIDTH, 3), np.uint8)
PIXELS[0, 0] = 255


def read(*answers):
    """Each answer is given as the networks would: in the pixels of the picture that they saw."""
    left = [reading(it) if isinstance(it, str) else it for it in answers]

    def recognise(pixels):
        origin = tuple(np.argwhere(pixels[..., 0])[0])
        turned = {
            (0, 0): lambda x, y: (x, y),
            (WIDTH - 1, 0): lambda x, y: (y, WIDTH - 1 - x),
            (HEIGHT - 1, WIDTH - 1): lambda x, y: (WIDTH - 1 - x, HEIGHT - 1 - y),
        }[origin]
        return left.pop(0).redrawn(lambda outline: tuple(turned(*it) for it in outline))

    result = read_photo(load_photo(PIXELS), recognise)
    assert not left
    return result


def names(result):
    return " ".join(str(it.card) + "?" * (not it.sure) for it in result.cards)


def test_a_sure_or_empty_photo_is_read_once():
    assert read("7e 6e").sure
    assert not read("").cards


@pytest.mark.parametrize("turned", [["7e 6e"], ["7e? 6e", "7e 6e"]])
def test_a_sure_reading_of_the_same_cards_settles_a_doubt(turned):
    result = read("7e 6e?", *turned)
    assert result.sure
    outlines = [[it.outline for it in each.cards] for each in (result, reading("7e 6e"))]
    np.testing.assert_allclose(*outlines)


def test_a_card_that_was_unread_does_not_vanish():
    assert read("7e 6e ?", "7e 6e") == reading("7e 6e ?")


@pytest.mark.parametrize(("chance", "sure"), [(0.6, False), (0.87, True)])
def test_only_a_faint_sign_of_one_more_card_is_dispelled(chance, sure):
    assert read(reading("7e 6e").judged(chance), "7e 6e").sure == sure


def test_two_names_for_one_card_leave_it_in_doubt():
    result = read("7e 5e? 0.4:hold-still", "7e 6e")
    assert names(result) == "7e 6e?"
    assert [str(it) for it in result.cards[1].guesses] == ["5e"]
    assert result.advice == (Advice.HOLD_STILL,)


def test_a_card_that_only_a_turned_reading_names_is_listed_but_nothing_is_sure():
    result = read("7e ?", "7e 6e")
    assert (names(result), result.unread, result.sure) == ("7e 6e", (), False)


def test_a_card_that_a_turned_reading_lacks_stays_unread():
    result = read("7e 6e?", "7e")
    assert (names(result), len(result.unread), result.sure) == ("7e", 1, False)


def test_a_doubtful_card_that_the_other_reading_does_not_see_is_not_named():
    first = reading("6e?")
    result = read(replace(first, cards=(replace(first.cards[0], confidence=0.7),)), "")
    assert (result.family, result.cards) == (None, ())
    assert [str(it.guesses[0]) for it in result.unread] == ["6e"]

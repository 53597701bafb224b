"""A film of another deck is spared the built-in decks' templates; a photo never is."""

from types import SimpleNamespace

import numpy as np
import pytest

import handscan
from handscan.vision import recognise as recognising
from handscan.vision import templates
from handscan.vision.patience import Patience
from handscan.vision.reading import Reading, UnreadCard
from tests.readings import reading

PICTURE = np.zeros((60, 60, 3), np.uint8)


def test_after_three_failures_every_twelfth_chance_is_taken_until_one_succeeds():
    patience = Patience()
    assert [n for n in range(1, 30) if patience.take_a_chance()] == [1, 2, 3, 15, 27]
    patience.succeeded()
    assert [patience.take_a_chance() for _ in range(4)] == [True, True, True, False]


@pytest.mark.parametrize(
    ("film", "matched", "expected"), [(True, "", 3), (True, "7e", 10), (False, "", 10)]
)
def test_doubts_go_to_the_templates_unless_a_film_shows_another_deck(
    monkeypatch, film, matched, expected
):
    doubt = Reading(None, (), (UnreadCard(((0, 0), (20, 0), (20, 30), (0, 30))),))
    hearing = SimpleNamespace(
        reading=doubt,
        flipped=False,
        suffices=False,
        decision=SimpleNamespace(reading=doubt),
        judged=lambda it: it,
    )
    tries = []

    def match_cards(pixels, decks, features):
        tries.append(decks)
        return reading(matched) if matched else Reading(None)

    monkeypatch.setattr(recognising, "hear", lambda *_: hearing)
    monkeypatch.setattr(recognising, "advise", lambda *_: ())
    monkeypatch.setattr(templates, "match_cards", match_cards)
    recognise = handscan.Scanner().recogniser(film=film)
    for _ in range(10):
        recognise(PICTURE)
    assert len(tries) == expected

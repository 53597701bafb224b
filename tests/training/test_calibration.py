"""The calibration's scenes, and their right answers."""

from types import SimpleNamespace

import numpy as np
import pytest

from handscan import parse_cards
from handscan.datasets.builtin import builtin_deck
from handscan.scoring.cards import Family, full_deck
from handscan.vision import quads
from handscan.vision.read import labels
from training.calibration.marking import cards_meant, in_full_view, marked
from training.designs.strange import strange_deck

OUTLINE = quads.rectangle(100, 150)


def test_a_strange_deck_has_any_cards_asked_for_in_one_size():
    pack = full_deck(Family.SPANISH)
    deck = strange_deck(np.random.default_rng(0), builtin_deck(Family.SPANISH), pack, indexed=True)
    assert set(deck.faces) == set(pack)
    assert len({face.size for face in deck.faces.values()}) == 1


@pytest.mark.parametrize(
    ("shown", "said", "meant"), [(0.05, "7e", True), (0.05, "3o", False), (0.5, "3o", True)]
)
def test_a_hidden_card_goes_only_to_an_outline_that_names_it(shown, said, meant):
    (seven,) = parse_cards("7e")
    cards = in_full_view([(seven, OUTLINE)])
    cards["shown"] = shown
    belief = np.array([str(card) == said for card in labels.PACKS[Family.SPANISH]])
    one = SimpleNamespace(outline=OUTLINE, named=[], family=Family.SPANISH, by_both=belief)
    assert cards_meant([one], cards) == [labels.of_card(seven) if meant else None]


@pytest.mark.parametrize(
    ("listed", "right", "complete"),
    [
        ("6e 7e", [True, True], True),
        ("7e", [True], False),
        ("7e 6e 7e", [True, True, False], True),
        ("7e 1o", [True, False], False),
    ],
)
def test_each_listed_card_is_marked_and_then_the_whole(listed, right, complete):
    cards = in_full_view((card, OUTLINE) for card in parse_cards("7e 6e"))
    assert marked(parse_cards(listed), cards) == (right, complete)


@pytest.mark.parametrize(("shown", "complete"), [(0, True), (0.05, None), (0.2, False)])
def test_a_photo_that_lacks_only_a_sliver_is_neither_complete_nor_not(shown, complete):
    cards = in_full_view((card, OUTLINE) for card in parse_cards("7e 6e"))
    cards["shown"][1] = shown
    assert marked(parse_cards("7e"), cards) == ([True], complete)

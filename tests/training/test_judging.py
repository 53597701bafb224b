"""The judge's scenes, and their right answers."""

from types import SimpleNamespace

import numpy as np
import pytest

from handscan.datasets.builtin import builtin_deck
from handscan.scoring.cards import Card, Family, full_deck
from handscan.vision.corners import labels
from handscan.vision.decide.by_networks import hear
from handscan.vision.weights import shipped
from training import truth
from training.judging.marking import cards_meant
from training.judging.scenes import JudgeStock, strange_scene
from training.judging.strange import strange_deck


def test_a_strange_deck_has_any_cards_asked_for_in_one_size():
    pack = full_deck(Family.SPANISH)
    deck = strange_deck(np.random.default_rng(0), builtin_deck(Family.SPANISH), pack, indexed=True)
    assert set(deck.faces) == set(pack)
    assert len({it.size for it in deck.faces.values()}) == 1


def test_a_strange_scene_leaves_its_cards_to_the_face_reader():
    rng, stock = np.random.default_rng(0), JudgeStock(None)
    hearings = [hear(shipped(), strange_scene(rng, stock)[0], None, 1) for _ in range(12)]
    seen = [it.candidate for each in hearings for it in each.decision.listed + each.decision.unread]
    assert len(seen) >= 20
    assert np.mean([it.group.clarity > 0.9 for it in seen if it.group]) < 0.1


@pytest.mark.parametrize(
    ("shown", "said", "meant"), [(0.05, "7e", True), (0.05, "3o", False), (0.5, "3o", True)]
)
def test_a_hidden_card_goes_only_to_an_outline_that_names_it(shown, said, meant):
    outline = np.array([[0, 0], [100, 0], [100, 150], [0, 150]], np.float32)
    label = truth.label(Card.from_code("7e", Family.SPANISH))
    belief = np.array([str(it) == said for it in labels.PACKS[Family.SPANISH]])
    one = SimpleNamespace(outline=outline, group=None, family=Family.SPANISH, by_both=belief)
    cards = np.array([(outline, *label, shown, True)], truth.CARD)
    assert cards_meant(SimpleNamespace(candidates=[one]), cards) == [label if meant else None]

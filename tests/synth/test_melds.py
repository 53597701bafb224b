from collections import Counter

import numpy as np
import pytest

from handscan.datasets.builtin import builtin_deck
from handscan.scoring.cards import Family
from handscan.synth.melds import deal_melds
from handscan.synth.scenes import make_scene

FRENCH = builtin_deck(Family.FRENCH)


@pytest.mark.parametrize("count", [3, 4, 5, 25, 60])
def test_melds_are_runs_from_two_packs_with_one_joker_at_most(count):
    for seed in range(20):
        melds = deal_melds(np.random.default_rng(seed), FRENCH.faces, count)
        dealt = Counter(card for meld in melds for card in meld)
        assert dealt.total() == count
        assert all(times <= (4 if card.is_joker else 2) for card, times in dealt.items())
        for meld in melds:
            natural = [(place, card) for place, card in enumerate(meld) if not card.is_joker]
            assert len(meld) >= 3 and len(natural) >= len(meld) - 1
            assert len({(card.suit, card.rank - place) for place, card in natural}) == 1


def test_no_run_jumps_over_a_card_that_the_deck_lacks():
    pack = [card for card in FRENCH.faces if card.rank != 6 and not card.is_joker]
    for meld in deal_melds(np.random.default_rng(0), pack, 40):
        assert meld[-1].rank - meld[0].rank == len(meld) - 1


@pytest.mark.parametrize("count", [2, 200])
def test_a_count_that_makes_no_melds_is_refused(count):
    with pytest.raises(ValueError, match=f"no melds of {count} cards"):
        make_scene(FRENCH, 1, layout="melds", cards=count)


def test_each_meld_is_one_group_and_some_tables_have_backs_jokers_and_copies():
    scenes = [make_scene(FRENCH, 2, index, layout="melds", size=(640, 480)) for index in range(6)]
    for scene in scenes:
        assert sorted(sum(scene.groups, ())) == list(range(len(scene.cards)))
        for group in scene.groups:
            cards = [scene.cards[number].card for number in group]
            assert len(cards) >= 3 and len({card.suit for card in cards if not card.is_joker}) == 1
    hands = [[laid.card for laid in scene.cards] for scene in scenes]
    assert any(scene.backs for scene in scenes)
    assert any(card.is_joker for hand in hands for card in hand)
    assert any(hand.count(card) == 2 for hand in hands for card in hand if not card.is_joker)

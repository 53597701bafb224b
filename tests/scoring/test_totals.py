"""Sums over every hand, which no hand-picked case can stand in for."""

from collections import Counter
from itertools import combinations

import pytest

from handscan import Family, parse_cards
from handscan.scoring.cards import full_deck
from handscan.scoring.games.cinquillo import rules as cinquillo
from handscan.scoring.games.escova import rules as escova
from handscan.scoring.games.pife import melds
from handscan.scoring.games.red7 import rules as red7
from handscan.scoring.games.truco import rules as truco
from handscan.scoring.games.truco.values import hand_value


@pytest.mark.parametrize(
    ("name", "muestra", "totals"),
    [
        ("flor-cap-33", None, (9_880, 480, 171_528, 13_496, 171_672)),
        ("argentino", None, (9_880, 480, 171_528, 13_632, 171_808)),
        ("uruguayo", "3o", (9_139, 1_419, 167_662, 48_019, 215_681)),
        ("uruguayo", "2o", (9_139, 1_419, 168_262, 48_103, 216_365)),
    ],
)
def test_truco(name, muestra, totals):
    rules = truco.RULE_SETS[name]
    muestra = muestra and parse_cards(muestra, "spanish")[0]
    deck = [card for card in rules.deck() if card != muestra]
    values = [hand_value(hand, rules, muestra) for hand in combinations(deck, 3)]
    assert totals == (
        len(values),
        sum(one.flor is not None for one in values),
        sum(one.envido or 0 for one in values),
        sum(one.flor or 0 for one in values),
        sum(one.value for one in values),
    )


@pytest.mark.parametrize("family", [Family.SPANISH, Family.FRENCH])
def test_escova_sets_that_add_to_15(family):
    deck = escova.RULE_SETS["escova"].deck(family)
    sizes = Counter(
        1 + len(capture.take)
        for index, card in enumerate(deck)
        for capture in escova.captures([card], deck[index + 1 :])
    )
    assert [sizes[size] for size in (2, 3, 4, 5)] == [48, 740, 3_120, 5_532]


@pytest.mark.parametrize(
    ("name", "totals"), [("oro-48", (5_175, 126_105)), ("classic-40", (3_515, 54_978))]
)
def test_cinquillo(name, totals):
    rules, table = cinquillo.RULE_SETS[name], [cinquillo.FIVE_OF_COINS]
    hands = list(combinations([card for card in rules.deck() if card not in table], 3))
    assert totals == (
        sum(len(cinquillo.playable(hand, table, rules)) for hand in hands),
        sum(len(cinquillo.blockers(hand, table, rules)) for hand in hands),
    )


@pytest.mark.slow
def test_pife():
    deck = full_deck(Family.FRENCH)
    kinds = [[card for card in deck if card.rank == rank] for rank in range(1, 14)]
    kinds += [deck[:13]]  # one suit is searched, and stands for all four
    found = [
        sum(1 << deck.index(card) for card in cards)
        for kind in kinds
        for size in range(len(kind) + 1)
        for cards in combinations(kind, size)
        if melds.is_meld(cards)
    ]
    found += [mask << shift for mask in found if mask < 1 << 13 for shift in (13, 26, 39)]
    by_size = {size: [m for m in found if m.bit_count() == size] for size in range(3, 14)}
    assert (len(found), len(by_size[3])) == (369, 100)

    full = {0: {0}}
    for size in (3, 4, 5, 6, 7, 9, 10):
        full[size] = {
            hand | meld
            for part in by_size
            for hand in full.get(size - part, ())
            for meld in by_size[part]
            if not hand & meld
        }
    assert (len(full[9]), len(full[10])) == (110_420, 160_056)
    for mask in sorted(full[9])[::101] + sorted(full[10])[::101]:
        hand = [card for index, card in enumerate(deck) if mask >> index & 1]
        assert melds.melded_count(hand) == len(hand)


def test_red7():
    palettes = list(combinations(full_deck(Family.RED7), 3))
    totals = [sum(red7.points(red7.group(p, rule)) for p in palettes) for rule in "roygbiv"]
    assert totals == [105_938, 124_362, 120_932, 94_752, 203_154, 137_837, 47_376]

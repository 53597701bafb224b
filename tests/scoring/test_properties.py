"""Seeded random hands, against brute force and in any order."""

import random
from itertools import combinations

import pytest

from benchmark.sections import _plain_rules as plain
from handscan import Card, Family, score
from handscan.scoring.cards import full_deck
from handscan.scoring.games.pife import melds
from handscan.scoring.games.red7 import rules as red7
from handscan.scoring.registry import GAMES, find_rules

PIFE_RULES = ["single-deck", "two-deck", "cacheta"]


def shuffled(chance, cards):
    return chance.sample(list(cards), len(cards))


def rich_pife_hand(chance, name, size):
    """Drawn from a few neighbouring ranks, as hands from the whole pack seldom meld."""
    rules = find_rules(rules=name)[1]
    start, width = chance.randrange(13), chance.randint(3, 12)
    ranks = [(start + step) % 13 + 1 for step in range(width)]
    suits = chance.sample("shdc", min(4, max(chance.randint(1, 4), 11 // width + 1)))
    pack = [Card(Family.FRENCH, rank, suit) for rank in ranks for suit in suits] * rules.copies
    pack = shuffled(chance, pack)
    if name != "cacheta":
        return pack[:size], None, None
    vira = pack.pop()
    wild = Card(Family.FRENCH, 1 if vira.rank == 13 else vira.rank + 1, vira.suit)
    hand = [wild] * chance.randint(0, 2) + [card for card in pack if card != wild]
    return shuffled(chance, hand[:size]), vira, wild


@pytest.mark.parametrize("rules", ["escova", "escoba"])
@pytest.mark.parametrize("family", [Family.SPANISH, Family.FRENCH])
def test_escova_captures_are_those_of_brute_force(rules, family):
    chance = random.Random(f"{rules} {family}")
    for _ in range(100):
        deck = shuffled(chance, find_rules(rules=rules)[1].deck(family))
        hand, table = deck[: chance.randint(1, 3)], deck[3 : 3 + chance.randint(0, 10)]
        value = score(hand, rules=rules, table=table).value
        expected = plain.captures(hand, table)
        assert len(value.captures) == len(expected)
        assert {(one.play, frozenset(one.take)) for one in value.captures} == expected
        assert all(one.sweep == (set(one.take) == set(table)) for one in value.captures)
        idle = set(hand) - {play for play, _take in expected}
        assert set(value.discards) == (set() if expected and rules == "escova" else idle)


@pytest.mark.parametrize("rules", PIFE_RULES)
@pytest.mark.slow
def test_pife_partitions_are_those_of_brute_force(rules):
    chance = random.Random(rules)
    sizes = set()
    for _ in range(100):
        hand, vira, wild = rich_pife_hand(chance, rules, chance.choice((9, 10)))
        value = score(hand, rules=rules, vira=vira).value
        assert list(value.leftovers) == sorted(plain.leftovers(hand, wild))
        for partition in value.partitions:
            assert all(plain.is_meld(meld, wild) for meld in partition.melds)
            assert sorted(sum(partition.melds, partition.leftover)) == sorted(hand)
        sizes.add(value.melded)
    assert sizes >= {6, 7, 8, 9}, "the hands are too poor to prove much"


@pytest.mark.parametrize("rules", PIFE_RULES)
def test_pife_melds_are_those_of_brute_force(rules):
    chance = random.Random(rules)
    for _ in range(8):
        hand, _vira, wild = rich_pife_hand(chance, rules, 9)
        for cards in plain.subsets(hand, 0):
            assert melds.is_meld(cards, wild) == plain.is_meld(cards, wild), (cards, wild)


@pytest.mark.parametrize("name", PIFE_RULES)
@pytest.mark.slow
def test_pife_outs_are_those_of_brute_force(name):
    chance, rules = random.Random(name), find_rules(rules=name)[1]
    deals = (rich_pife_hand(chance, name, 9) for _ in range(200))
    nearly_out = [deal for deal in deals if melds.melded_count(deal[0], deal[2]) >= 6][:30]
    kinds = set()
    for hand, vira, wild in nearly_out:
        left = [card for card in rules.deck() if [*hand, vira].count(card) < rules.copies]
        melded = {card: melds.melded_count([*hand, card], wild) for card in left}
        found = melds.outs(hand, rules, vira)
        assert found == {card: count for card, count in melded.items() if count >= 9}
        kinds |= set(found.values())
    assert kinds == {9, 10}
    hand, vira, wild = next(deal for deal in nearly_out if melds.outs(deal[0], rules, deal[1]))
    assert melds.outs(hand, rules, vira) == plain.outs(hand, rules.copies, vira, wild)


def test_red7_groups_are_those_of_brute_force():
    chance = random.Random(7)
    for _ in range(100):
        palette = chance.sample(full_deck(Family.RED7), chance.randint(0, 8))
        for rule in red7.COLOURS:
            assert red7.group(palette, rule) == plain.red7_group(palette, rule)


@pytest.mark.parametrize("rules", ["duel", "basic", "advanced"])
def test_red7_moves_are_those_of_brute_force(rules):
    def strength(palette, rule):
        cards = plain.red7_group(palette, rule)
        return len(cards), [plain.red7_height(card) for card in cards[:1]]

    chance = random.Random(rules)
    for _ in range(30):
        deck = shuffled(chance, full_deck(Family.RED7))
        hand, rule = deck[: chance.randint(0, 5)], chance.choice(red7.COLOURS)
        seats = range(1, 3 if rules == "duel" else chance.randint(3, 5))
        own, *others = [deck[7 * seat : 7 * seat + chance.randint(0, 3)] for seat in seats]
        expected = set()
        for play in (None, *hand):
            for discard in {None, *hand} - {play}:
                if discard and rules == "duel" and discard.suit == rule:
                    continue
                then = discard.suit if discard else rule
                mine = strength([*own, play] if play else own, then)
                if mine[0] and all(mine > strength(other, then) for other in others):
                    expected.add((play, discard))
        moves = score(hand, rules=rules, palettes=[own, *others], rule=rule).value.moves
        assert len(moves) == len(expected)
        assert {(move.play, move.discard) for move in moves} == expected


def test_truco_odds_are_those_of_brute_force():
    chance, deck = random.Random(33), find_rules("truco")[1].deck()
    envidos = {hand: plain.envido_and_flor(hand)[0] for hand in combinations(deck, 3)}
    for hand in chance.sample(list(envidos), 10):
        rivals = [envido for other, envido in envidos.items() if set(hand).isdisjoint(other)]
        odds = score(hand, game="truco").value.odds
        assert odds.hands == len(rivals) == 7_770
        assert odds.as_mano == sum(envidos[hand] >= rival for rival in rivals) / 7_770
        assert odds.as_pie == sum(envidos[hand] > rival for rival in rivals) / 7_770


def random_deal(chance, game, rules):
    deck = shuffled(chance, rules.deck())
    if game.name == "pife":
        hand, vira, _wild = rich_pife_hand(chance, rules.name, chance.choice((9, 10)))
        return hand, {"vira": vira}
    if game.name == "truco":
        return deck[:3], {one.name: deck[3] for one in rules.inputs if one.required}
    if game.name == "cinquillo":
        table = [card for card in deck if card.rank in (4, 5, 6) and card.suit in "oe"]
        return [card for card in deck if card not in table][:10], {"table": table}
    if game.name == "red7":
        return deck[:7], {"palettes": [deck[7:10], deck[10:14]], "rule": deck[14].suit}
    if game.name == "chinchon":
        return [card for card in deck if card.rank <= 3][:7], {}
    if game.name == "buraco":
        suit = [card for card in rules.deck() if card.suit == deck[0].suit]
        return suit[: chance.randint(3, 13)], {"melds": [suit[-4:]], "hand": [suit[0]]}
    if game.name == "tute":
        return deck[:18], {"last": chance.randrange(2)}
    if rules.takes("table") and chance.random() < 0.5:
        return deck[:3], {"table": deck[3:10]}
    return deck[:18], {"piles": [deck[18:]]}


@pytest.mark.parametrize(
    "name", [one.name for game in GAMES.values() for one in game.rule_sets if game.questions]
)
def test_the_order_of_cards_never_changes_a_value(name):
    def mixed(value):
        if not isinstance(value, list):
            return value
        return [*map(mixed, value)] if isinstance(value[0], list) else shuffled(chance, value)

    def value(hand, inputs):
        fields = score(hand, rules=name, **inputs).value.to_json()
        if "strengths" in fields:  # these alone follow the hand
            fields["strengths"] = dict(zip(hand, fields["strengths"], strict=True))
        return fields

    chance = random.Random(name)
    for _ in range(40):
        hand, inputs = random_deal(chance, *find_rules(rules=name))
        other_order = {key: mixed(item) for key, item in inputs.items()}
        assert value(mixed(hand), other_order) == value(hand, inputs)

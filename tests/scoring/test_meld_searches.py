"""Buraco's and Chinchón's melds, against a brute force that shares nothing with them.

It writes out every legal meld as the rules word it, and tries every way to part the cards.
"""

import random
from functools import cache
from itertools import combinations, combinations_with_replacement

import pytest

from handscan import Card, Family
from handscan.scoring.games.buraco.melds import kind_of, splits
from handscan.scoring.games.chinchon.values import ChinchonValue
from handscan.scoring.registry import find_rules

LADDER = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"]
WILDS = ["JK", "2s", "2h", "2d", "2c"]
WORST_FIRST = ["plain", "suja", "limpa", "quinhentos", "real"]


def cards_of(codes, family):
    return [Card.from_code(code, family) for code in codes]


@cache
def buraco_melds(name):
    """Every meld, as sorted codes, with its best kind."""
    natural = [
        [rank + suit for rank in LADDER[start:end]]
        for suit in "shdc"
        for start in range(14)
        for end in range(start + 3, 15)
    ]
    if name == "fechado":
        natural += [
            [rank + suit for suit in suits]
            for rank in set(LADDER) - {"2"}
            for size in range(3, 10)
            for suits in combinations_with_replacement("shdc", size)
        ]
    melds = {}

    def note(codes, kind):
        key, kind = tuple(sorted(codes)), kind if len(codes) >= 7 else "plain"
        if all(codes.count(code) <= 2 for code in codes):
            melds[key] = max(kind, melds.get(key, kind), key=WORST_FIRST.index)

    for codes in natural:
        note(codes, {13: "quinhentos", 14: "real"}.get(len(codes), "limpa"))
        for place in range(len(codes)):
            for wild in WILDS:
                note([*codes[:place], wild, *codes[place + 1 :]], "suja")
    return melds


@pytest.mark.slow
@pytest.mark.parametrize("name", ["aberto", "fechado"])
def test_every_buraco_meld_and_its_near_misses(name):
    rules, melds, chance = find_rules(rules=name)[1], buraco_melds(name), random.Random(1)
    pack = [str(card) for card in rules.playable()]
    refused = 0
    for meld in sorted(melds):
        near = [*chance.sample(meld, len(meld) - chance.randrange(2))]
        near += chance.sample([*meld, *WILDS, *chance.sample(pack, 3)], chance.randrange(3))
        for codes in (chance.sample(meld, len(meld)), near):
            if all(codes.count(code) <= 2 for code in codes):
                expected = melds.get(tuple(sorted(codes)))
                assert kind_of(cards_of(codes, Family.FRENCH), rules) == expected, codes
                refused += expected is None
    assert refused > len(melds) / 4


@pytest.mark.parametrize("name", ["aberto", "fechado"])
def test_two_mixed_buraco_melds_part_in_as_many_ways_as_they_can(name):
    rules, melds, chance = find_rules(rules=name)[1], buraco_melds(name), random.Random(2)
    short = sorted(meld for meld in melds if len(meld) <= 4)
    counts = set()
    for _ in range(200):
        codes = [*chance.choice(short), *chance.choice(short)]
        codes[0] = chance.choice([codes[0], codes[0], "9c"])
        chance.shuffle(codes)
        if tuple(sorted(codes)) in melds or any(codes.count(code) > 2 for code in codes):
            continue
        legal = {}
        for size in range(3, len(codes) - 2):
            for chosen in combinations(range(len(codes)), size):
                rest = [at for at in range(len(codes)) if at not in chosen]
                pair = [tuple(sorted(codes[at] for at in part)) for part in (chosen, rest)]
                if all(part in melds for part in pair):
                    legal.setdefault(frozenset(pair), []).append(chosen == tuple(range(size)))
        expected = {pair for pair, is_a_cut in legal.items() if any(is_a_cut)} or set(legal)
        found = [
            frozenset(tuple(sorted(codes[at] for at in part)) for part in way)
            for way in splits(cards_of(codes, Family.FRENCH), rules)
        ]
        assert set(found) <= expected, codes
        assert len(set(found)) == min(2, len(expected)), codes
        counts.add(len(found))
    assert counts == {0, 1, 2}


@cache
def chinchon_melds(name):
    ranks = [rank for rank in range(1, 13) if name == "chinchon-50" or rank not in (8, 9)]
    natural = [
        [f"{rank}{suit}" for suit in suits]
        for rank in ranks
        for suits in (*combinations("oceb", 3), "oceb")
    ]
    natural += [
        [f"{rank}{suit}" for rank in ranks[start : start + size]]
        for suit in "oceb"
        for size in range(3, 8)
        for start in range(len(ranks) - size + 1)
    ]
    wild = [[*meld[:at], "JK", *meld[at + 1 :]] for meld in natural for at in range(len(meld))]
    return {tuple(sorted(meld)) for meld in natural + wild}


def chinchon_by_force(codes, name):
    def leftovers(rest):
        yield rest
        for size in range(3, len(rest) + 1):
            for chosen in combinations(range(len(rest)), size):
                if tuple(rest[at] for at in chosen) in chinchon_melds(name):
                    yield from leftovers([code for at, code in enumerate(rest) if at not in chosen])

    def cost(left):
        most = 10 if name == "chinchon-40" else 12
        return sum(25 if code == "JK" else min(int(code[:-1]), most) for code in left)

    ways, full = list(leftovers(sorted(codes))), len(codes) == 7
    bonus = "menos-diez" if full and [] in ways else None
    if bonus and "JK" not in codes and tuple(sorted(codes)) in chinchon_melds(name):
        bonus = "chinchon"
    closes = full and any(len(left) <= 1 and cost(left) <= 5 for left in ways)
    return {"points": min(map(cost, ways)), "closes": closes, "bonus": bonus}


@pytest.mark.parametrize("name", ["chinchon-50", "chinchon-40"])
def test_chinchon_hands_rich_in_melds(name):
    rules, chance = find_rules(rules=name)[1], random.Random(3)
    ranks = sorted({card.rank for card in rules.deck()})
    seen = set()
    for _ in range(1000):
        suits = chance.sample("oceb", chance.randint(1, 4))
        start, span = chance.randrange(len(ranks)), 6 // len(suits) + 2
        near = [f"{rank}{suit}" for rank in (ranks * 2)[start : start + span] for suit in suits]
        codes = chance.sample(near + ["JK"] * rules.jokers, chance.choice([7, 7, 7, 7, 6, 4, 2]))
        expected = chinchon_by_force(codes, name)
        assert ChinchonValue.of(cards_of(codes, Family.SPANISH), rules).to_json() == expected, codes
        seen.add((expected["closes"], expected["bonus"]))
    assert seen == {(False, None), (True, None), (True, "menos-diez"), (True, "chinchon")}

"""Buraco, Chinchón, Tute and no game at all: the case file, typed cards and a photo's groups."""

import json

import pytest

from handscan import Refusal, parse_cards
from handscan.scoring.results import Seen, codes
from handscan.scoring.valuation import value_cards
from tests.scoring.cases import CASE_FILE, ask

TABLE_CASES = json.loads(CASE_FILE.with_name("table_cases.json").read_text(encoding="utf-8"))


def value(cards, game, **inputs):
    return value_cards(cards, game=game, inputs=inputs).value


def photographed(*groups, photos=(), guesses=None, rules="aberto", **inputs):
    cards, indices = [], []
    for group in groups:
        read = parse_cards(group, "french")
        indices.append(range(len(cards), len(cards) + len(read)))
        cards += read
    others = [parse_cards((guesses or {}).get(str(card), ""), "french") for card in cards]
    return value_cards(cards, rules=rules, inputs=inputs, seen=Seen(indices, photos, others)).value


@pytest.mark.parametrize("case", TABLE_CASES, ids=lambda case: str(case["input"]))
def test_the_case_file(case):
    got = ask(case["game"], case["rules"], case["question"], **case["input"])
    assert got == case["expected"].get("error", case["expected"])


def test_each_group_is_a_meld_and_the_inputs_complete_the_round():
    side = photographed("3s 4s 5s 6s 7s 8s 9s", "Qh JK Ah", melds=["4d 5d 6d"], hand="Kc", out=True)
    assert side.to_json() == {"kinds": ["limpa", "plain", "plain"], "points": 245 + 45 + 15 + 90}
    assert [str(part.label) for part in side.parts] == ["limpa 245", "meld 45"]
    assert side.doubts == ()


@pytest.mark.parametrize(
    ("group", "melds"),
    [
        ("3h 4h 5h 6h 7h 8h 9h 3s 4s 5s", ["3h 4h 5h 6h 7h 8h 9h", "3s 4s 5s"]),
        ("JK 3h 4h 5h 7s 8s 9s", ["JK 3h 4h 5h", "7s 8s 9s"]),
        ("3h 7s 4h 8s 5h 9s", ["3h 4h 5h", "7s 8s 9s"]),
        ("3h 4h 5h 9h 10h Jh Qd Kd Ad", ["3h 4h 5h", "9h 10h Jh", "Qd Kd Ad"]),
    ],
)
def test_touching_melds_are_split_where_one_split_is_legal(group, melds):
    side = photographed(group)
    assert [" ".join(codes(meld.cards)) for meld in side.melds] == melds
    assert side.doubts == ()


@pytest.mark.parametrize(
    ("group", "said"),
    [
        ("3h 4h 5h JK 7s 8s 9s", "more than one way"),
        ("3h 4h 5h 7h 8h 9h", "missed or misread"),
        ("3h 4h 5h 6h 7h 8h 5h", "missed or misread"),
        ("Kd", "at least three cards"),
        ("4h JK 2s 7h", "at most one wild"),
        ("Kh Ks Kd", "only in fechado"),
    ],
)
def test_a_doubtful_group_is_pointed_out(group, said):
    (doubt,) = photographed("Qc Kc Ac", group).doubts
    assert said in str(doubt.message)
    assert doubt.cards == tuple(range(3, 3 + len(group.split())))


@pytest.mark.parametrize(("guesses", "meant"), [(None, "5h"), ({"5d": "5s 2h"}, "2h")])
def test_a_misread_card_is_suspected_and_never_renamed(guesses, meant):
    side = photographed("Qc Kc Ac", "3h 4h 5d 6h", guesses=guesses)
    assert side.doubts[0].to_json()["suspects"] == [{"index": 5, "card": meant}]
    assert side.to_json() == {"kinds": ["plain"], "points": 35}
    assert side.details()["unmelded"][0]["cards"] == ["3h", "4h", "5d", "6h"]
    assert [part.sound for part in side.parts] == [True, False]


def test_photos_add_up_but_a_meld_in_two_of_them_is_in_doubt():
    twice = photographed("3h 4h 5h", "3h 4h 5h", "4s 5s 6s", photos=(0, 0, 1))
    assert (twice.points, twice.doubts) == (45, ())
    overlapping = photographed("3h 4h 5h", "3h 4h 5h", "5h 4h 3h", photos=(0, 0, 1))
    assert (overlapping.points, overlapping.doubts[0].cards) == (30, (6, 7, 8))


def test_a_side_may_have_laid_nothing():
    assert value(None, "buraco", hand="Ah Kh", no_morto=True).points == -125


@pytest.mark.parametrize(
    ("cards", "game", "inputs", "cause"),
    [
        ("3h 4h 6s", "buraco", {}, "bad-meld"),
        ("3h 4h 5h JK 7s 8s 9s", "buraco", {}, "bad-meld"),
        ("3h 4h JK", "buraco", {"hand": "JK JK JK JK"}, "duplicate-card"),
        ("JK JK JK", "chinchon", {}, "duplicate-card"),
        ("1o 3o", "tute", {"last": "nobody"}, "bad-input"),
        ("1o 3o", "tute", {"last": 0, "cantes": "30"}, "bad-input"),
        ("1o 3o", "tute", {"last": 0, "cantes": "20,20", "rival_cantes": [20, 20]}, "bad-input"),
        ("7c", "none", {}, "ambiguous-card"),
    ],
)
def test_refusals(cards, game, inputs, cause):
    with pytest.raises(Refusal) as refusal:
        value(cards, game, **inputs)
    assert refusal.value.cause == cause


@pytest.mark.parametrize("groups", [[[0, 1]], [[0, 1, 2, 3]], [[0, 1, 2], [2]]])
def test_groups_must_hold_each_card_once(groups):
    with pytest.raises(Refusal, match="exactly one group"):
        value_cards("3h 4h 5h", game="buraco", seen=Seen(groups))


def test_a_chinchon_hand_may_close_with_other_melds_than_its_cheapest():
    hand = value("1o 1c JK 5b 7b 8b 9b", "chinchon")
    assert hand.to_json() == {"points": 2, "closes": True, "bonus": None}
    assert hand.details() == {"melds": [["5b", "7b", "8b", "9b", "JK"]], "left": ["1c", "1o"]}
    assert str(hand.explain()[-1]) == "Can close with 1c 1o JK + 7b 8b 9b, leaving 5b"


def test_tute_asks_for_the_last_trick():
    asking = value("1o 3o 12o", "tute")
    assert (asking.has_value, asking.waits_for, len(asking.doubts)) == (False, "last", 1)
    deal = value("1o 3o", "tute", last="Yo", cantes="20 + 40", rival_cantes=20)
    assert deal.to_json() == {"points": [91, 119], "winner": 1}


@pytest.mark.parametrize(
    ("cards", "other", "doubts"),
    [("1o 3o 2c", None, 0), ("1o 3o 2c 4c", None, 0), ("1o 3o 2c 4c 5c", None, 1), ("1o", "2o", 2)],
)
def test_an_odd_brisca_pile_lacks_a_card(cards, other, doubts):
    assert len(value(cards, "brisca", piles=other).doubts) == doubts


def test_no_game_takes_any_copies_and_jokers_and_scores_nothing():
    named = value_cards("Ah Ah Ah JK JK JK JK JK", game="none")
    assert (named.family, len(named.cards), named.value.has_value) == ("french", 8, False)

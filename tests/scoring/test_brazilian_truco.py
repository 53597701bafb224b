"""Paulista and mineiro, and how the cards choose a rule set."""

import pytest

import handscan
from handscan.scoring.cards import Family, short_deck
from handscan.scoring.games.truco.brazil import worths
from handscan.scoring.registry import RULE_SETS, find_rules, rules_for_cards
from tests.readings import reading
from tests.scoring.cases import ask


@pytest.mark.parametrize("vira", [None, *short_deck(Family.FRENCH)], ids=str)
def test_four_manilhas_stand_above_ten_plain_strengths(vira):
    strengths = {str(card): worth.strength for card, worth in worths(vira).items()}
    order = "4567QJKA234"
    rank = vira and order[order.index(str(vira)[0]) + 1]
    manilhas = [rank + suit for suit in "dshc"] if vira else ["7d", "As", "7h", "4c"]
    assert [strengths.pop(code) for code in manilhas] == [11, 12, 13, 14]
    assert strengths == {code: order.index(code[0]) + 1 for code in strengths}
    assert len(strengths) == 36 - bool(vira)


@pytest.mark.parametrize(
    ("rules", "calls", "worth"),
    [
        ("paulista", ["truco", "seis", "nove", "doze"], [1, 3, 6, 9, 12]),
        ("mineiro", ["truco", "seis", "dez", "doze"], [2, 4, 6, 10, 12]),
    ],
)
def test_a_declined_raise_pays_what_the_hand_was_worth(rules, calls, worth):
    for made in range(1, 5):
        for answer, points in (("quiero", worth[made]), ("no-quiero", worth[made - 1])):
            assert ask("truco", rules, "bet", calls=calls[:made], answer=answer) == {
                "points": points
            }
        assert ask("truco", rules, "fold", accepted=made) == {"envido": 0, "truco": worth[made]}


@pytest.mark.parametrize(
    ("question", "fields", "cause"),
    [
        ("bet", {"calls": ["seis"], "answer": "quiero"}, "illegal-move"),
        ("bet", {"calls": ["truco", "truco"], "answer": "quiero"}, "illegal-move"),
        ("bet", {"calls": ["envido"], "answer": "quiero"}, "illegal-move"),
        ("bet", {"calls": ["truco"], "answer": "quiero", "scores": [11, 11]}, "illegal-move"),
        ("bet", {"calls": ["truco"]}, "bad-input"),
        ("stake", {"scores": [12, 0]}, "bad-input"),
        ("stake", {}, "bad-input"),
        ("value", {"hand": "4c 7h zz"}, "unknown-card"),
        ("value", {"hand": "4c 7h As", "vira": "3s"}, "bad-input"),
        ("value", {"hand": "7e 6e 1o"}, "wrong-deck"),
        ("odds", {"hand": "4c 7h As"}, "bad-input"),
        ("showdown", {"hands": ["4c 7h As", "2c 2h 2s"], "bet": "envido"}, "bad-input"),
        ("tricks", {"tricks": ["4c 3h"], "face_down": "4c"}, "illegal-move"),
    ],
)
def test_mineiro_refuses(question, fields, cause):
    assert ask("truco", "mineiro", question, **fields) == cause


def test_a_card_face_down_loses_to_any_other():
    played = {"tricks": ["3s 2h", "4c 4h"], "face_down": "4c"}
    assert ask("truco", "mineiro", "tricks", **played) == {"results": [0, 1], "winner": None}


@pytest.mark.parametrize("hand", ["4h 5s", "4h 8s Kd", "4h 4h Kd", "7e 6e 1o", "zz"])
def test_a_missing_vira_is_reported_before_any_other_fault(hand):
    assert ask("truco", "paulista", "value", hand=hand) == "bad-input"
    with pytest.raises(handscan.Refusal, match="needs the vira"):
        handscan.score(hand, rules="paulista")


@pytest.mark.parametrize(
    ("cards", "options", "rules"),
    [
        ("7c 6c 5c", {"game": "truco"}, "flor-cap-33"),
        ("7c 6c 5c", {"game": "truco", "vira": "4c"}, "paulista"),
        ("4h 5s Kd", {"vira": "3s"}, "paulista"),
        ("Ah 2h 3h 7s 7d 7c Js Qs 4d", {"vira": "3d"}, "cacheta"),
        ("7e 6e 1o", {"muestra": "3o"}, "uruguayo"),
        ("7e 6e 1o", {"game": "truco", "muestra": "3o"}, "uruguayo"),
        ("4c 7h As", {"game": "Mineiro"}, "mineiro"),
    ],
)
def test_the_cards_choose_the_rule_set(cards, options, rules):
    assert handscan.score(cards, **options).rules == rules


@pytest.mark.parametrize("name", RULE_SETS)
def test_any_rule_sets_name_is_a_games(name):
    assert find_rules(name) == find_rules(rules=name) == RULE_SETS[name]


def test_french_cards_under_truco_ask_for_the_vira():
    with pytest.raises(handscan.Refusal, match="“Paulista, with vira” needs the vira"):
        handscan.score("4c 7h As", game="truco")
    photo = reading("4c 7h As", Family.FRENCH)
    scan = handscan.scan(photo, game="truco")
    assert (scan.rules, len(scan.cards), scan.value) == ("paulista", 3, None)
    assert "needs the vira" in str(scan.problem)
    assert handscan.scan(photo, game="truco", vira="3s").score.headline("en") == "Manilha: zap"


@pytest.mark.parametrize(("held", "rules"), [(3, "paulista"), (9, "single-deck")])
def test_a_screen_on_truco_follows_french_cards_by_their_number(held, rules):
    assert rules_for_cards(*find_rules("truco"), Family.FRENCH, held)[1].name == rules

"""Rules and refusals that the case file does not reach. Each row names its rule."""

# ruff: noqa: E501 (a row of a table reads best on one line)

import pytest

from handscan import Family, parse_cards
from handscan.scoring.games.escova import rules as escova
from handscan.scoring.games.truco import rules as truco
from tests.scoring.cases import ask


def table(rows):
    return pytest.mark.parametrize(("fields", "expected"), rows.values(), ids=rows)


def check(got, expected):
    assert (got if isinstance(got, str) else {key: got[key] for key in expected}) == expected


# fmt: off
@table({
    "three of a kind of piezas is the top flor": ({"hand": "12o 4o 5o", "muestra": "2o"}, {"flor": 47}),
    "the 12 takes the place of the 10": ({"hand": "12o 7e 3b", "muestra": "10o"}, {"envido": 34, "strengths": [15, 12, 10]}),
    "a pieza and a plain card of its suit is no flor": ({"hand": "2o 7o 6e", "muestra": "1o"}, {"envido": 37, "flor": None}),
    "a pieza with two pictures": ({"hand": "11o 12e 12b", "muestra": "1o"}, {"envido": 27}),
    "a pieza of 7 beside a plain 7": ({"hand": "7e 10o 2e", "muestra": "1o"}, {"flor": 36}),
    "without flor the pieza pairs": ({"hand": "2o 7e 6e", "muestra": "1o", "no_flor": True}, {"envido": 37, "flor": None}),
    "one muestra only": ({"hand": "2o 7e 6e", "muestra": "1o 3o"}, "card-count"),
    "an empty muestra is missing": ({"hand": "2o 7e 6e", "muestra": ""}, "bad-input"),
    "the muestra is in play": ({"hand": "2o 7e 6e", "muestra": "9o"}, "card-not-in-play"),
    "a misspelt field": ({"hand": "2o 7e 6e", "muestra": "1o", "noflor": True}, "bad-input"),
    "no hand": ({"muestra": "1o"}, "bad-input"),
    "an empty hand": ({"hand": "", "muestra": "1o"}, "card-count"),
})
def test_uruguayan_value(fields, expected):
    check(ask("truco", "uruguayo", "value", **fields), expected)


@table({
    "a flor has no envido to show": ({"hands": ["2o 4o 7e", "1e 3b 6c"], "bet": "envido"}, {"seat": 1, "value": 6}),
    "nobody has flor": ({"hands": ["2o 3b 7e", "1e 4b 6c"], "bet": "flor"}, {"seat": None, "value": None}),
    "three players": ({"hands": ["2o 3b 7e", "1e 4b 6c", "2e 3e 4e"], "bet": "flor"}, "bad-input"),
    "a short hand": ({"hands": ["2o 3b 7e", "1e 4b"], "bet": "flor"}, "card-count"),
    "no such bet": ({"hands": ["2o 3b 7e", "1e 4b 6c"], "bet": "truco"}, "bad-input"),
})
def test_showdown(fields, expected):
    check(ask("truco", "uruguayo", "showdown", muestra="1o", **fields), expected)


@table({
    "a parda across four seats": (["3o 4c 5c 3e"], {"results": ["parda"], "winner": None}),
    "one each is undecided": (["3o 4c", "5c 3e"], {"results": [0, 1], "winner": None}),
    "none played": ([], {"results": [], "winner": None}),
    "play after a parda decided it": (["3o 3c", "4e 5e", "6e 7e"], "illegal-move"),
    "a fourth trick": (["3o 3c", "2o 2c", "4o 4c", "5o 5c"], "illegal-move"),
    "tricks of different sizes": (["3o 4c", "5c 3e 6e 7e"], "card-count"),
    "a card played twice": (["3o 4c", "3o 5c"], "duplicate-card"),
})
def test_tricks(fields, expected):
    check(ask("truco", None, "tricks", tricks=fields), expected)


@pytest.mark.parametrize(("calls", "accepted", "declined"), [
    ("envido envido", 4, 2),
    ("envido real-envido", 5, 2),
    ("real-envido", 3, 1),
    ("falta-envido", 18, 1),
    ("envido falta-envido", 18, 2),
    ("real-envido falta-envido", 18, 3),
    ("envido envido real-envido falta-envido", 18, 7),
    ("truco", 2, 1),
    ("truco retruco", 3, 2),
    ("truco retruco vale-cuatro", 4, 3),
    ("flor", "illegal-move", 4),
    ("flor contraflor", 6, 4),
    ("flor contraflor-al-resto", 18, 4),
    ("flor contraflor contraflor-al-resto", 18, 6),
    *((calls, "illegal-move", "illegal-move") for calls in (
        "real-envido real-envido", "falta-envido real-envido", "falta-envido falta-envido",
        "truco truco", "truco vale-cuatro", "truco envido", "envido flor", "contraflor",
        "flor contraflor contraflor", "flor contraflor-al-resto contraflor", "flor flor",
    )),
    ("", "bad-input", "bad-input"),
    ("envite", "bad-input", "bad-input"),
])
def test_bets(calls, accepted, declined):
    for answer, expected in (("quiero", accepted), ("no-quiero", declined)):
        got = ask("truco", None, "bet", calls=calls.split(), answer=answer, scores=[3, 12])
        assert got == (expected if isinstance(expected, str) else {"points": expected})


@table({
    "each partner's flor pays": ({"calls": ["flor", "flor"]}, {"points": 6}),
    "only a flor goes unanswered": ({"calls": ["envido"], "answer": None}, "bad-input"),
    "another target": ({"calls": ["flor"], "target": 20}, "bad-input"),
    "a score past the target": ({"calls": ["flor"], "scores": [15, 0], "target": 15}, "bad-input"),
    "three scores": ({"calls": ["flor"], "scores": [1, 2, 3]}, "bad-input"),
    "true is no number": ({"calls": ["flor"], "scores": [True, 2]}, "bad-input"),
})
def test_bet_input(fields, expected):
    check(ask("truco", None, "bet", **fields), expected)


@table({
    "after vale cuatro": ({"accepted": 3, "envido_open": False}, {"envido": 0, "truco": 4}),
    "no fourth call": ({"accepted": 4, "envido_open": False}, "bad-input"),
    "an accepted truco closes the envido": ({"accepted": 1, "envido_open": True}, "bad-input"),
})
def test_fold(fields, expected):
    check(ask("truco", None, "fold", **fields), expected)


@table({
    "nobody has every suit": ({"piles": ["7o 7c 7e", "1b"]}, {"setenta": None}),
    "the rest of the deck can win the setenta": ({"piles": ["6o 6c 6e 6b"]}, {"points": [0], "setenta": 1}),
    "four sevens beat the rest": ({"piles": ["7o 7c 7e 7b"]}, {"points": [2], "setenta": 0}),
    "two sevens each": ({"piles": ["7o 7c"], "sevens": True}, {"setenta": None}),
    "a tie for second changes nothing": ({"piles": ["1c 2c 3c", "1e", "1b", "1o"]}, {"points": [1, 0, 0, 1], "seven": None}),
    "an empty French pile": ({"piles": [""], "deck": "french"}, {"points": [0], "seven": 1}),
    "five piles": ({"piles": ["1o", "2o", "3o", "4o", "5o"]}, "bad-input"),
    "no pile": ({"piles": []}, "bad-input"),
    "sweeps for each pile": ({"piles": ["1o", "2o"], "sweeps": [1]}, "bad-input"),
    "negative sweeps": ({"piles": ["1o"], "sweeps": [-1]}, "bad-input"),
    "no Red7 deck": ({"piles": ["1o"], "deck": "red7"}, "bad-input"),
    "the usual deck unless one is named": ({"piles": ["Kd"]}, "wrong-deck"),
})
def test_escoba_piles(fields, expected):
    check(ask("escova", "escoba", "score", **fields), expected)


@table({
    "a shared best plays on": ({"scores": [22, 22, 3]}, {"winner": None}),
    "a tie below the best does not matter": ({"scores": [21, 21, 23]}, {"winner": 2}),
    "a chosen target": ({"scores": [11, 3], "target": 11}, {"winner": 0}),
    "one player": ({"scores": [21]}, "bad-input"),
})
def test_escoba_match(fields, expected):
    check(ask("escoba", None, "match", **fields), expected)


@table({
    "an empty hand": ({"hand": "", "table": "5o"}, "card-count"),
    "the 7 and the 10 are neighbours": ({"hand": "11o", "table": "5o 6o 7o 10o"}, {"playable": ["11o"]}),
    "a gap at the 7": ({"hand": "1o", "table": "5o 6o 10o"}, "impossible-table"),
    "5o blocks once": ({"hand": "6o 6c", "table": ""}, {"count": 0, "blockers": 2}),
    "no table": ({"hand": "5o"}, "bad-input"),
})
def test_classic_cinquillo_plays(fields, expected):
    check(ask("cinquillo", "classic-40", "plays", **fields), expected)


@table({
    "the first out wins": ({"players": 6, "rounds": [{"out": 5, "ace": 1}]}, {"scores": [0] * 6, "winners": [5]}),
    "one round only": ({"players": 3, "rounds": [{"out": 0}, {"out": 1}]}, "illegal-move"),
    "no such seat": ({"players": 3, "rounds": [{"out": 3}]}, "bad-input"),
    "not begun": ({"players": 3, "rounds": []}, {"scores": [0, 0, 0], "winners": []}),
})
def test_classic_cinquillo_match(fields, expected):
    check(ask("cinquillo", "classic-40", "match", **fields), expected)


@pytest.mark.parametrize(("cards", "valid"), [
    ("Qs Ks 10h", True), ("Ks As 10h", True), ("Ks 2s 10h", False), ("7s 7s 10h", False),
    ("7s 7s 7d 10h", True), ("10h 10h 10s", True), ("10h 10h 7s 7d", False), ("4s 7s 10h", False),
    ("As 2s 3s 4s 5s 6s 7s 8s 9s 10s Js Qs Ks As", True), ("As As 2s 3s", False), ("", False),
    ("As 2s 3s 4s 5s 6s 7s 8s 9s 10s Js Qs Ks As 10h", False),
])
def test_cacheta_melds(cards, valid):
    assert ask("pife", "cacheta", "meld", cards=cards, vira="9h") == {"valid": valid}


@table({
    "a player who left stays out": ({"lives": [0, 3, 1], "out": 1, "with": 9}, {"lives": [0, 3, 0], "winner": 1}),
    "and cannot go out": ({"lives": [0, 3, 1], "out": 0, "with": 9}, "illegal-move"),
    "play after the end": ({"lives": [0, 3], "out": 1, "with": 9}, "illegal-move"),
    "with 8": ({"lives": [3, 3], "out": 1, "with": 8}, "bad-input"),
    "eleven lives": ({"lives": [11, 3], "out": 1, "with": 9}, "bad-input"),
    "six players": ({"lives": [3] * 6, "out": 1, "with": 9}, "bad-input"),
})
def test_lives(fields, expected):
    check(ask("pife", "cacheta", "lives", **fields), expected)


@table({
    "eight cards": ({"hand": "1r 2r 3r 4r 5r 6r 7r 1o", "palettes": ["", ""], "rule": "r"}, "card-count"),
    "no such rule": ({"hand": "1r", "palettes": ["", ""], "rule": "x"}, "bad-input"),
    "in hand and palette": ({"hand": "1r", "palettes": ["", "1r"], "rule": "r"}, "duplicate-card"),
    "an empty group never leads": ({"hand": "7r", "palettes": ["", ""], "rule": "verde"}, {"moves": []}),
})
def test_red7_moves(fields, expected):
    check(ask("red7", "duel", "moves", **fields), expected)
# fmt: on


def test_a_complete_hand_goes_out_with_any_card_that_is_left():
    hand = "2h 3h 4h 9s 9d 9c Jc Qc Kc"
    outs = ask("pife", "single-deck", "outs", hand=hand)
    assert len(outs["outs"]) == 52 - 9
    assert set(outs["outs_10"]) == {"Ah", "5h", "9h", "10c", "Ac"}


def test_the_vira_and_a_held_copy_leave_no_out():
    hand = "2h 3h 4h Ks Kd Kc 8d 10d 9d"
    assert "9d" in ask("pife", "two-deck", "outs", hand=hand)["outs"]
    assert "9d" not in ask("pife", "cacheta", "outs", hand=hand, vira="9d")["outs"]


def test_uruguayan_odds_leave_out_the_hands_with_flor():
    fields = {"hand": "2o 7e 6c", "muestra": "3o"}
    with_flor = ask("truco", "uruguayo", "odds", **fields)
    without = ask("truco", "uruguayo", "odds", no_flor=True, **fields)
    assert with_flor["mano"] == 1
    assert with_flor["hands"] < without["hands"] == 7_140
    assert ask("truco", "uruguayo", "odds", hand="2o 7e 6e", muestra="3o") == "bad-input"


@pytest.mark.parametrize(
    ("cards", "sweeps"), [("1o 2o 5o 7o", 1), ("12o 12c 5o 5c", 2), ("1o 2o 3o 4o", 0)]
)
def test_only_escoba_gives_the_dealer_the_opening_table(cards, sweeps):
    opening = parse_cards(cards, Family.SPANISH)
    assert escova.opening_sweeps(opening, escova.RULE_SETS["escoba"]) == sweeps
    assert escova.opening_sweeps(opening, escova.RULE_SETS["escova"]) == 0


def test_a_truco_match_is_won_at_the_target():
    assert truco.match_winner([14, 15], 15) == 1
    assert truco.match_winner([14, 15]) is None

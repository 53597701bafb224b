"""`handscan.score` from Python."""

import dataclasses
import doctest
import importlib
import pickle
import subprocess
import sys

import pytest

from handscan import Family, Refusal, parse_cards, score
from handscan.api.score import answer
from handscan.present.language import LANGUAGES, using_language
from handscan.scoring.registry import GAMES, INPUTS
from tests.scoring.cases import CASES


def test_scoring_loads_no_imaging_library():
    program = (
        "import sys, handscan; handscan.score('7e 6e 1o').explanation('es');"
        "print([name for name in ('cv2', 'numpy', 'PIL') if name in sys.modules])"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "[]"


@pytest.mark.parametrize(
    ("cards", "options", "expected"),
    [
        ("7e 6e 1o", {}, ("truco", "flor-cap-33", "spanish")),
        ("7c 6c 1c", {"game": "Truco"}, ("truco", "flor-cap-33", "spanish")),
        ("7c 6c 1c", {"family": "spanish"}, ("truco", "flor-cap-33", "spanish")),
        ("7c 6c 1c", {"rules": "argentino"}, ("truco", "argentino", "spanish")),
        ("2h 3h 4h 9s 9d 9c 6c 7c Kd", {}, ("pife", "single-deck", "french")),
        ("7o", {"palettes": ["1v", "2r"]}, ("red7", "duel", "red7")),
        ("7c", {"game": "escova"}, ("escova", "escova", "french")),
        ("7c", {"game": "escoba"}, ("escova", "escoba", "spanish")),
        ("7c", {"game": "escova", "table": "3e"}, ("escova", "escova", "spanish")),
        ("7c", {"game": "escoba", "family": "french"}, ("escova", "escoba", "french")),
    ],
)
def test_game_rules_and_deck_follow_from_what_is_given(cards, options, expected):
    scored = score(cards, **options)
    assert (scored.game, scored.rules, scored.family) == expected


@pytest.mark.parametrize(
    ("cards", "options", "cause", "named"),
    [
        ("7o 6o 1b 2b", {}, "ambiguous-card", "Red7"),
        ("", {}, "card-count", "No cards"),
        (None, {"game": "escova"}, "card-count", "No cards"),
        ("7e 6e 8o", {}, "card-not-in-play", "8o"),
        ("7e 6e E7", {}, "duplicate-card", "7e"),
        ("7e 6e", {}, "card-count", "2 cards"),
        ("7e 6e 1o", {"game": "poker"}, "bad-input", "'poker'"),
        ("7e 6e 1o", {"game": "escoba", "rules": "escova"}, "bad-input", "'escova'"),
        ("7e 6e 1o", {"rules": "argentino", "muestra": "3o"}, "bad-input", "Uruguayan"),
        ("7e 6e 1o", {"mustra": "3o"}, "bad-input", "'mustra'"),
        ("7e 6e 1o", {"game": "argentino", "family": "french"}, "wrong-deck", "French"),
        ("7e", {"game": "escoba", "table": "1o", "piles": ["2o"]}, "bad-input", "not both"),
        ("7e", {"game": "escoba", "sweeps": "many"}, "bad-input", "'many'"),
        ("7r", {"palettes": ["1v"]}, "bad-input", "players"),
        (b"7e 6e 1o", {}, "bad-input", "text"),
        (iter(int, 1), {}, "bad-input", "text"),
        (iter(str, None), {}, "bad-input", "10000"),
    ],
)
def test_refusals(cards, options, cause, named):
    with pytest.raises(Refusal) as refusal:
        score(cards, **options)
    assert refusal.value.cause == cause
    assert named in str(refusal.value)
    assert pickle.loads(pickle.dumps(refusal.value)).to_json() == refusal.value.to_json()


def test_cards_may_be_text_cards_or_both():
    cards = parse_cards("7e 6e 1o")
    assert score("7e 6e 1o") == score(iter(cards)) == score([cards[0], "6e", "as de oros"])


def test_a_card_of_another_deck_is_not_read_as_its_code():
    with pytest.raises(Refusal, match="French"):
        score(parse_cards("7c 6c 2c", Family.FRENCH), game="argentino")


def test_piles_and_sweeps_in_every_form():
    first, second = "7o 7c 12e 12b", "6o 6c 6e 6b"
    forms = [
        score(first, game="escoba", piles=[second], sweeps=[1, 0]),
        score(first, game="escoba", piles=second, sweeps="1, 0"),
        score(first, game="escoba", piles=parse_cards(second), sweeps=(1, 0)),
        score(game="escoba", piles=[first, second], sweeps=[1, 0], table=None, sevens=False),
    ]
    assert {scored.value.points for scored in forms} == {(2, 1)}
    assert score(first, game="escoba", sweeps=2).value.points == (3,)


def test_an_empty_table_is_not_a_missing_one():
    assert score("7o", game="escoba", table="").value.to_json()["discards"] == ["7o"]
    assert score("7o", game="escoba").value.waits_for == "table"


def test_without_flor_the_envido_is_the_value():
    value = score("7e 6e 5e", rules="argentino", no_flor=True).value
    assert (value.envido, value.flor, value.value) == (33, None, 33)


def test_results_are_immutable_and_can_cross_processes():
    scored = score("7e 6e 1o")
    with pytest.raises(dataclasses.FrozenInstanceError):
        scored.value.envido = 38
    assert {pickle.loads(pickle.dumps(scored))} == {scored}


@pytest.mark.parametrize(
    ("language", "headline", "second_line"),
    [
        ("en", "Envido 27", "In points: 7 + 0 + 20 = 27"),
        ("es", "Envido 27", "En tantos: 7 + 0 + 20 = 27"),
        ("pt", "Envido 27", "Em pontos: 7 + 0 + 20 = 27"),
    ],
)
def test_words_follow_the_language_and_json_does_not(language, headline, second_line):
    scored = score("11e 7e 3o")
    english = scored.to_json()
    with using_language(language):
        assert scored.headline() == headline
        assert scored.explanation()[:2] == ("7e + 11e + 20 = 27", second_line)
        assert scored.to_json() == english


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_answer_explains_itself(language):
    for case in CASES:
        if "error" not in case["expected"]:
            lines = answer(case).explanation(language)
            assert lines, case
            assert not any("{" in line or "None" in line or not line for line in lines), lines


def test_a_crowded_table_lists_every_capture_but_spells_out_a_hundred():
    deck = sorted(GAMES["escova"].rule_sets[1].deck())
    scored = score(deck[:3], game="escoba", table=deck[3:])
    assert len(scored.value.captures) > 1_000
    assert f"and {len(scored.value.captures) - 100} more" in scored.explanation()[100]


def test_games_that_share_an_input_name_share_its_flag_and_kind():
    inputs = [one for game in GAMES.values() for rules in game.rule_sets for one in rules.inputs]
    forms = {dataclasses.replace(one, choices=(), help=None, asked_first=False) for one in inputs}
    assert len(forms) == len(INPUTS)


@pytest.mark.parametrize(
    "name", ["api.score", "scoring.notation", "scoring.messages", "present.language"]
)
def test_docstring_examples(name):
    failed, tried = doctest.testmod(importlib.import_module(f"handscan.{name}"))
    assert tried
    assert not failed

"""What is settled before a game is asked: the deck, the rule set, and input that no play gives."""

import subprocess
import sys

import pytest

from handscan import Refusal, parse_cards
from handscan.scoring.requests import ask
from handscan.scoring.valuation import value_cards


def outcome(cards, **options):
    try:
        valued = value_cards(cards, **options)
    except Refusal as refusal:
        return refusal.cause
    return valued.rules if valued.value.has_value else None


@pytest.mark.parametrize(
    ("cards", "inputs", "expected"),
    [
        ("1b 7o 3o", {}, "flor-cap-33"),
        ("1b 7o 3o", {"muestra": "2b"}, "uruguayo"),
        ("1b 7o 3r", {}, "duel"),
        ("1b 7o 3o 4o", {}, "ambiguous-card"),
        ("1b 7o 3o", {"palettes": ["2o", "2b"]}, "ambiguous-card"),
        ("1c 7c 3c", {}, "ambiguous-card"),
    ],
)
def test_three_cards_that_also_fit_red7_are_a_truco_hand(cards, inputs, expected):
    assert outcome(cards, inputs=inputs) == expected


def test_cards_that_fit_no_default_hand_get_no_games_complaint():
    with pytest.raises(Refusal, match="2 cards fit no usual hand"):
        value_cards("Ah Kh")
    with pytest.raises(Refusal, match="9 or 10"):
        value_cards("Ah Kh", game="pife")


@pytest.mark.parametrize(
    ("cards", "rules", "inputs", "refused"),
    [
        ("4c 7c 3c", "mineiro", {}, True),
        ("4c 5c 6c", "paulista", {"vira": "3c"}, True),
        ("4c, 7 de ouros, 3♠", "mineiro", {}, True),
        ("4c, 4 de paus, 3♠", "mineiro", {}, True),
        ("4c 7c 3s", "mineiro", {}, False),
        ("4c 5c 6c", "paulista", {"vira": "3d"}, False),
        ("4♣ 7♣ 3 de paus", "mineiro", {}, False),
        ("5c 6c 3c", "mineiro", {}, False),
        ("Ac 2c 3c 4c 5c 6c 8c 10c Qc Kc", "single-deck", {}, False),
        ("3c 4c 5c", "aberto", {}, False),
        ("7c 6c 3c", "argentino", {}, False),
    ],
)
@pytest.mark.parametrize("language", ["es_AR", "pt"])
def test_a_c_is_refused_only_where_copas_would_change_the_answer(
    cards, rules, inputs, refused, language
):
    got = outcome(cards, rules=rules, inputs=inputs, language=language)
    assert got == ("ambiguous-card" if refused else rules)


def test_codes_stay_codes_in_english_and_for_programs():
    cards = parse_cards("4c 7c 3c", "french")
    assert outcome(cards, rules="mineiro", language="pt") == "mineiro"
    assert outcome("4c 7c 3c", rules="mineiro", language="en") == "mineiro"
    with pytest.raises(Refusal, match="clubs, 4c 7c, or hearts, 4h 7h"):
        parse_cards("4c 7c", "french", language="pt")


@pytest.mark.parametrize(
    ("cards", "game", "inputs", "expected"),
    [
        ("7d 3h Ks", "escova", {}, None),
        ("7d 3h Ks", "escova", {"sweeps": [0]}, "escova"),
        ("1e 2e", "cinquillo", {}, None),
        (None, "escoba", {"piles": ["7o 7c 1e"], "sweeps": "9"}, "bad-input"),
        (None, "escoba", {"piles": ["7o 7c 1e"], "sweeps": "2"}, "bad-input"),
        (None, "escoba", {"piles": ["7o 7c 1e"], "sweeps": "1"}, "escoba"),
    ],
)
def test_a_hand_is_no_pile_and_a_pile_holds_only_so_many_sweeps(cards, game, inputs, expected):
    assert outcome(cards, game=game, inputs=inputs) == expected


@pytest.mark.parametrize(
    "line",
    [
        {"game": "truco", "rule": "argentino", "question": "value", "input": {"hand": "7e 6e 2e"}},
        {"game": "cards", "deck": "french", "question": "parse", "input": {"text": "7e"}},
    ],
)
def test_an_unknown_key_of_a_batch_line_is_refused(line):
    with pytest.raises(Refusal, match="has no meaning here"):
        ask(line)


@pytest.mark.slow
def test_a_hand_of_truco_imports_no_other_game():
    code = (
        "import sys; from handscan.scoring.valuation import value_cards; value_cards('7e 6e 1o');"
        "print({name.split('.')[3] for name in sys.modules if '.scoring.games.' in name})"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "{'truco'}\n"

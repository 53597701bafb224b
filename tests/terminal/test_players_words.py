"""What people read at the command line: names, titles, the answer first, and their language."""

import json
import os
import re
import shlex
import subprocess
import sys

import pytest

from handscan import parse_cards, score
from handscan.api.deal import deal
from handscan.cli import commands
from handscan.scoring.registry import RULE_SETS

CODE = re.compile(r"\b(?!As [a-z])(\d{1,2}|[AJQK])[ocebshdrygiv]\b")
INTERNAL = re.compile(r"flor-cap|single-deck|two-deck|oro-48|classic-40|card-count|\bduel\b")
HANDS = [
    "7e 6e 5e",
    "2o 11o 4c --muestra 3o",
    "4c Kh 7d --vira 3s",
    "Kh Js 2c --game escova --table '5d 6c Ah'",
    "7o 7c 7e 1b 12e --game scopa",
    "4o 8o 5c --game cinquillo --table 5o/6o",
    "2h 3h 4h 9s 9d 9c 6c 7c Kd",
    "7o 2v --palette 1v --palette 4y",
    "1o 3o 1e 3c --game brisca",
    "7e 7e 1o",
    "8e 7e 1o",
    "8o --rules classic-40",
]


@pytest.mark.parametrize("language", ["en", "es", "pt"])
@pytest.mark.parametrize("hand", HANDS)
def test_no_code_or_internal_name_is_shown(cli, hand, language):
    _status, output, errors = cli("score", *shlex.split(hand), "--lang", language)
    said = output or errors
    assert said and not CODE.search(said) and not INTERNAL.search(said)


def test_truco_gives_the_sum_a_chance_and_each_cards_rank(cli):
    assert cli("score", "11 de espada, 7 de espada y 3 de oro", "--lang=es", "--explain")[
        1
    ].splitlines() == [
        "Envido 27",
        "  7 de espadas + caballo de espadas + 20 = 27",
        "  En tantos: 7 + 0 + 20 = 27",
        "  Ganas el envido: 83,6 % de mano, 75,8 % de pie",
        "  7 de espadas (siete bravo): la 3.ª de las 40",
        "  3 de oros: la 5.ª de las 40, empatada",
        "  caballo de espadas: la 19.ª de las 40, empatada",
        "Truco (Flor hasta 33): caballo de espadas, 7 de espadas, 3 de oros",
    ]


@pytest.mark.parametrize(
    ("cards", "inputs", "line"),
    [
        ("1e 4c 4o", {}, "ace of swords (ancho de espada): ranks 1 of 40"),
        ("1e 4c 4o", {"muestra": "3b"}, "ace of swords (ancho de espada): ranks 6 of 40"),
        ("11b 4c 4o", {"muestra": "3b"}, "knight of batons (perico): ranks 4 of 40"),
        ("4c Kh 5d", {"rules": "mineiro"}, "4♣ (zap): ranks 1 of 40"),
        # Of 37 unseen cards only the zap is higher, and three of them are dealt: 34 / 37.
        ("7h Kh 5d", {"rules": "mineiro"}, "has no card above your best: 91.9%"),
    ],
)
def test_ranks_and_nicknames(cards, inputs, line):
    assert any(said.endswith(line) for said in score(cards, **inputs).describe())


def test_the_move_to_play_is_named():
    duel = score("7r 2g", palettes=["4b", "1y"])
    assert len(duel.value.moves) > 1
    assert duel.value.best.ends and duel.describe()[1].endswith("the empty hand wins")
    assert duel.describe()[1].startswith(duel.describe()[0])
    escoba = score("7o 2c", game="escoba", table="3e 5b 10o")
    assert escoba.describe()[0] == "Play 7 of coins and take knave of coins"
    assert (
        score("1o 5c", game="cinquillo", table="2o 3o 4o 5o").describe()[0] == "Play ace of coins"
    )


@pytest.mark.parametrize("game", ["escova", "escoba", "scopa"])
def test_a_hand_without_its_table_asks_for_it_in_text_and_in_json(cli, game):
    output = cli("score", "4e 2b 1e", "--game", game)[1]
    assert output.startswith("Which cards are on the table?") and "--table" in output
    assert "point" not in output
    answer = json.loads(cli("score", "4e 2b 1e", "--game", game, "--json")[1])
    assert (answer["value"], answer["waits_for"]) == (None, "table")
    assert cli("score", "4e 2b 1e", "--game", game, "--sweeps", 1)[1].startswith("1 point")


@pytest.mark.parametrize(("rules", "dealt"), [("oro-48", 12), ("classic-40", 10)])
def test_a_dealt_cinquillo_hand_comes_with_a_table_that_play_has_built(rules, dealt):
    position = deal("cinquillo", rules, seed=3)
    table = position.inputs["table"]
    laid = dealt - len(position.cards)
    assert 0 < laid <= len(parse_cards(table, "spanish")) <= 4 * laid
    assert score(position.cards, rules=rules, table=table).value.table_is_empty is False


def test_every_rule_set_has_a_heading_without_its_internal_name():
    headings = {str(game.heading(rules)) for game, rules in RULE_SETS.values()}
    assert {"Truco (Flor up to 33)", "Scopa", "Brisca"} < headings
    assert not INTERNAL.search(" ".join(headings))


@pytest.mark.parametrize(
    "arguments",
    [("deck", "list", "{}"), ("deck", "{}"), ("--{}",), ("serve", "--port", "{}"), ("score", "{}")],
)
def test_an_escape_code_in_an_argument_does_not_reach_the_terminal(cli, arguments):
    status, output, errors = cli(*(each.format("x\x1b]0;T\a") for each in arguments))
    assert (status, output) == (2, "") and errors.removesuffix("\n").isprintable()


def run(code, **environment):
    command = [sys.executable, "-c", f"from handscan.cli import run\n{code}"]
    return subprocess.check_output(command, env=os.environ | environment)


@pytest.mark.parametrize("language", ["es", "pt"])
def test_no_help_has_english_in_it(language):
    """In a process of its own, since a command's help is translated as it is imported."""
    code = (
        "from handscan.cli import commands\n"
        "for name in (*commands(), 'deck learn', 'deck list', 'deck remove'):\n"
        "    run([*name.split(), '--help'])"
    )
    helps = run(code, LANGUAGE=language, PYTHONUTF8="1").decode()
    assert helps.count("Uso: handscan") == len(commands()) + 3
    assert re.findall(r"\b(?:the|and|of|Options|Commands|Show|default|required)\b", helps) == []


def test_a_terminal_without_suit_signs_gets_their_names():
    output = run("run(['score', '--rules=mineiro', 'Kc 4d 7h'])", PYTHONIOENCODING="cp1252")
    assert output.rstrip().endswith(b"K clubs 4 diamonds 7 hearts")


def test_scopa_has_its_own_words():
    pile = score("7o 7c 7e 7b", game="scopa", sweeps=[1]).describe("es")
    assert pile[1] == "Montón 1: 1 (settebello) + 1 (primiera) + 1 (scopa) = 3"
    assert score("7o", game="scopa", table="7c").describe()[0].endswith("7 of cups, scopa")

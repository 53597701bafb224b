"""``handscan play`` at one keyboard."""

import io
import json
import re
import signal
import subprocess
import sys

import pytest
from rich.text import Text

from handscan.scoring.play import Match, Move, Setup, playable_games
from handscan.scoring.registry import GAMES
from tests.matches.databases import copied_alone

RULE_SETS = [(game, rules.name) for game in playable_games() for rules in GAMES[game].rule_sets]


@pytest.fixture
def play(cli, monkeypatch):
    def play(*arguments, keys=""):
        monkeypatch.setattr("sys.stdin", io.StringIO(keys))
        return cli("play", *arguments)

    return play


@pytest.mark.parametrize(("game", "rules"), RULE_SETS)
def test_the_moves_that_computers_print_replay_to_the_same_winners(play, game, rules):
    status, output, _ = play(game, "--rules", rules, "--seed", 5, "--json")
    played, setup = json.loads(output), Setup.of(game, rules)
    match = Match.deal(setup, 5)
    for move in played["moves"]:
        seat = move.pop("seat")
        match = match.play(Move.from_json(move, setup.family), seat)
    assert (status, match.turn, list(match.winners)) == (0, None, played["winners"])


@pytest.mark.parametrize("game", playable_games())
def test_a_person_plays_to_the_end(play, game):
    status, output, errors = play(game, "--seed", 2, "--name", "Ana", keys="h\n" + "1\n" * 2000)
    assert status == 0 and "Hint: " in output and "--seed 2" in errors
    assert play("--list")[1] == ""


def test_quitting_keeps_the_match_and_resuming_shows_the_same_choices(play):
    left = play("escova", "--seed", 3, keys="1\n1\nq\n")[1]
    match_id = re.search(r"--resume (\w+)", left)[1]
    assert play("--list")[1].startswith(match_id)
    resumed = play("--resume", keys="q\n")[1]
    assert resumed.splitlines()[-6:] == left.splitlines()[-6:]


def test_an_answer_that_is_no_move_is_asked_again(play):
    output = play("red7", "--seed", 1, keys="999\nq\n")[1]
    assert "999 is not among the moves" in output and "The match is saved" in output


def test_a_call_is_typed_by_its_name_and_r_shows_the_rules(play):
    output = play("truco", "--no-flor", "--seed", 4, keys="r\nReal  Envido\nq\n")[1]
    assert "two tricks take the hand" in output and "Player 1: “Real envido”" in output


@pytest.mark.parametrize("words", ["me voy al mazo", "¡Al mazo!", "fold"])
def test_folding_says_its_cost_and_is_typed_as_players_say_it(play, words):
    output = play("truco", "--no-flor", "--seed", 4, keys=f"{words}\nq\n")[1]
    assert "Fold (gives 2)" in output and "Player 1 folds." in output


def test_a_person_answers_for_the_pair_with_the_partners_opinion(play):
    table = ("truco", "--rules", "argentino", "--no-flor", "--players", 4, "--seed", 20)
    output = play(*table, keys="4c\nq\n")[1]
    assert "Computer 3 leaves the answer to Player 1." in output
    assert "Your partner's advice: " in output and "Computer 3: “" not in output
    assert "Your partner's advice: " in play("--resume", keys="q\n")[1]


def test_the_river_plate_is_addressed_as_vos(play, monkeypatch):
    monkeypatch.setenv("LANGUAGE", "es_UY")
    assert "Escribí el número" in play("truco", "--seed", 4, keys="?\nq\n")[1]


def test_two_people_pass_the_keyboard(play):
    output = play("escova", "--name", "Ana", "--name", "Bea", "--seed", 1, keys="\n1\nq\n")[1]
    assert re.findall(r"Pass the keyboard to (\w+)", output) in (["Ana", "Bea"], ["Bea", "Ana"])


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["truco", "--target", 20], "15 or 30"),
        (["brisca", "--level", "easy"], "level"),
        (["pife", "--players", 9], "9"),
        (["red7", "--bots", 3, "--players", 2], "2 seats"),
        (["--resume"], "no unfinished match"),
    ],
)
def test_a_table_that_cannot_be_is_refused(play, arguments, cause):
    status, output, errors = play(*arguments)
    assert (status, output) == (2, "") and cause in errors


def test_a_question_mark_gives_help(play):
    output = play("red7", "--seed", 5, keys="?\nq\n")[1]
    assert "Type a move's number" in output and "not among the moves" not in output


@pytest.mark.parametrize("language", ["en", "es", "pt"])
@pytest.mark.parametrize("table", [(), ("--rules", "basic", "--players", 4)])
def test_red7s_table_stays_on_a_small_screen(play, monkeypatch, language, table):
    for name, value in {
        "TTY_COMPATIBLE": "1",
        "TERM": "xterm",
        "COLUMNS": "80",
        "LINES": "24",
    }.items():
        monkeypatch.setenv(name, value)
    keys = "7o\n\n?\nh\nnonsense\nq\n"
    output = play("red7", "--seed", 5, *table, "--lang", language, keys=keys)[1]
    lines = Text.from_ansi(output).plain.splitlines()
    prompts = [at for at, line in enumerate(lines) if re.search(r"q (to quit|salir|sair)", line)]
    assert len(prompts) == 6
    for at in prompts:
        assert any("── Red7" in line for line in lines[max(0, at - 23) : at])


def test_seats_that_fall_to_people_are_announced(play):
    output = play("brisca", "--bots", 2, keys="q\n")[1]
    assert "Of the 4 seats, people take 2" in output and "--bots 3" in " ".join(output.split())


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no SIGHUP")
def test_closing_the_terminal_leaves_the_match_in_the_database_file(handscan_home):
    command = [sys.executable, "-m", "handscan", "play", "escova"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as playing:
        assert any(b"Your turn" in line for line in playing.stdout)
        playing.send_signal(signal.SIGHUP)
        assert playing.wait(60) == -signal.SIGHUP
    with copied_alone(handscan_home / "matches.db") as backup:
        assert len(backup.matches("play")) == 1


def test_a_c_is_refused_where_it_may_mean_a_card_of_copas_that_is_held_too(play):
    def twins(seed):
        hand = set(map(str, Match.deal(Setup.of("mineiro"), seed).view(0).hand))
        return [card for card in hand if card[-1] == "c" and f"{card[:-1]}h" in hand]

    seed = next(filter(twins, range(500)))
    keys = f"{twins(seed)[0]}\nq\n"
    assert "Player 1 plays" in play("mineiro", "--seed", seed, keys=keys)[1]
    assert "Jogador 1 joga" not in play("mineiro", "--seed", seed, "--lang", "pt", keys=keys)[1]

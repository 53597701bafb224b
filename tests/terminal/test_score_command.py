"""``handscan score`` and its batches."""

import copy
import io
import json
import random
import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from handscan import Cause, Refusal
from handscan.api.score import answer
from handscan.present.language import LANGUAGES, translate
from handscan.terminal.inputs.questions_file import MAX_LINE, read_questions
from handscan.terminal.main import run
from tests.scoring.cases import CASE_FILE, CASES, MORE_CASES, agrees
from tests.scoring.test_table_games import TABLE_CASES

LINES = [json.dumps(case, ensure_ascii=False) for case in CASES]
ACCENTED = '{"game": "cards", "question": "parse", "input": {"text": "ás de paus Kh"}}'


@pytest.fixture
def batch(tmp_path, capsys):
    def answers(content, *options):
        path = tmp_path / "preguntas de año.jsonl"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        assert run(["score", "--batch", str(path), *options]) == 0
        return [json.loads(line) for line in capsys.readouterr().out.splitlines()]

    return answers


@pytest.mark.parametrize("cases", [CASES, MORE_CASES, TABLE_CASES], ids=["first", "more", "table"])
def test_every_case_passes_through_batch(batch, cases):
    answers = batch("\n".join(json.dumps(case, ensure_ascii=False) for case in cases))
    wrong = [(case, got) for case, got in zip(cases, answers, strict=True) if not agrees(case, got)]
    assert wrong == []
    assert all(got.get("message") or got.get("explanation") for got in answers)


def test_the_case_file_itself_is_a_batch_and_json_ignores_the_language(batch):
    assert batch(CASE_FILE.read_bytes(), "--lang", "pt") == batch("\n".join(LINES))


def test_the_cases_here_are_the_shared_ones(shared):
    assert json.loads((shared / "rules_cases.json").read_text(encoding="utf-8")) == CASES
    more = json.loads((shared / "more_cases.json").read_text(encoding="utf-8"))
    assert [case for case in MORE_CASES if case not in more] == []


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_files_as_editors_save_them(batch, encoding, end):
    text = end.join(["", ACCENTED, "", " \t", ACCENTED + ",", ""])
    assert [got["cards"] for got in batch(text.encode(encoding))] == [["Ac", "Kh"]] * 2


@pytest.mark.parametrize(
    ("line", "named"),
    [
        ("7e 6e 1o", "Line 1"),
        ("[1, 2]", "object"),
        ("null", "object"),
        ("{}", "'game'"),
        ('{"game": "truco", "question": "worth", "input": {}}', "'worth'"),
        ('{"game": "truco", "game": "pife"}', "twice"),
        ("[" * 100_000, "too deep"),
        ("9" * 5_000, "too long"),
        ("x" * (3 * MAX_LINE), "characters"),
    ],
    ids=lambda value: value[:12],
)
def test_a_bad_line_gets_its_own_answer_and_the_rest_go_on(batch, line, named):
    bad, good = batch(f"{line}\n{ACCENTED}\n")
    assert bad["error"] == "bad-input"
    assert named in bad["message"]
    assert good["cards"] == ["Ac", "Kh"]


def test_standard_input_is_answered_line_by_line():
    command = [sys.executable, "-m", "handscan", "score", "--batch", "-"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        for line, case in zip(LINES[:2], CASES, strict=False):
            process.stdin.write(f"{line}\n".encode())
            process.stdin.flush()
            assert agrees(case, json.loads(process.stdout.readline()))
    assert process.returncode == 0


def answered_or_refused(question):
    """Anything else than an answer or a refusal, in any language, fails the test."""
    try:
        if isinstance(question, Refusal):
            raise question
        got = answer(question)
    except Refusal as refusal:
        assert all(translate(refusal.message, one).isprintable() for one in LANGUAGES)
        return refusal.cause
    assert all(got.explanation(language) for language in LANGUAGES)
    json.dumps(got.to_json(), allow_nan=False)
    return "answered"


def test_fuzzed_requests_are_answered_or_refused():
    def places(value):
        keys = list(value) if isinstance(value, dict) else range(len(value))
        for key in keys:
            yield value, key
            if isinstance(value[key], dict | list):
                yield from places(value[key])

    requests = [
        {key: case[key] for key in ("game", "rules", "question", "input")}
        for case in (*CASES, *TABLE_CASES)
    ]
    known = [holder[key] for holder, key in places(requests)]
    odd = [None, True, -1, 0, 10**30, 1.5, float("nan"), float("inf"), "", "\ud800", "{x}", [], {}]
    chance, outcomes = random.Random(8), set()
    for _ in range(6_000):
        request = copy.deepcopy(chance.choice(requests))
        holder, key = chance.choice(list(places(request)))
        if chance.random() < 0.2:
            del holder[key]
        else:
            holder[key] = chance.choice(chance.choice([known, odd]))
        outcomes.add(answered_or_refused(request))
    assert outcomes == {"answered", *Cause}


@settings(derandomize=True, deadline=None, database=None, max_examples=200)
@given(st.sampled_from(LINES), st.integers(0, 200), st.integers(0, 5), st.binary(max_size=8))
@pytest.mark.slow
def test_a_damaged_line_never_harms_the_next(line, place, cut, noise):
    data = line.encode()
    damaged = b" " + data[:place] + noise + data[place + cut :] + b"\n" + ACCENTED.encode()
    questions = list(read_questions(io.BufferedReader(io.BytesIO(damaged))))
    assert [answered_or_refused(question) for question in questions][-1] == "answered"


def test_json_of_typed_cards(capsys):
    assert run(["score", "7", "de", "espadas,", "E6", "3o", "--json", "--lang", "es"]) == 0
    got = json.loads(capsys.readouterr().out)
    assert got["cards"] == ["7e", "6e", "3o"]
    assert got["value"] == {"envido": 33, "flor": None, "value": 33, "strengths": [12, 3, 10]}
    assert got["explanation"][1] == "In points: 7 + 6 + 20 = 33"


def test_a_refusal_is_one_line_in_the_language_and_json_in_english(capsys):
    assert run(["score", "7e", "6e", "7e", "--json", "--lang", "es"]) == 2
    out, err = capsys.readouterr()
    assert err == "handscan: 7 de espadas aparece 2 veces, pero el mazo solo tiene 1.\n"
    assert json.loads(out) == {
        "error": "duplicate-card",
        "message": "7e is given 2 times, but the pack has only 1.",
    }


@pytest.mark.parametrize(
    ("arguments", "named"),
    [
        ("--game escoba 7o --table 3e 5b", "quotes"),
        ("--game escoba 7o --table=3e 5b", "quotes"),
        ("--game escoba 7o --table 3e --table 5b", "only once"),
        ("--batch questions.jsonl --game pife", "from the file"),
        ("--batch no-such-file", "no-such-file"),
    ],
)
def test_usage_that_would_mislead_is_refused(capsys, arguments, named):
    assert run(["score", *arguments.split()]) == 2
    out, err = capsys.readouterr()
    assert not out
    assert named in err


@pytest.mark.parametrize(
    ("arguments", "refused"),
    [
        ("--lang pt --game mineiro 4c 7c 3c", True),
        ("--lang es --game mineiro 4c 7c 3c", True),
        ("--lang en --game mineiro 4c 7c 3c", False),
        ("--lang pt --game mineiro 4c 7c 3c --json", False),
        ("--lang pt --game mineiro 4c 7h 3c", False),
        ("--lang es 4c 7c 3c", False),
    ],
)
def test_a_c_that_may_be_copas_is_refused_where_it_matters(cli, arguments, refused):
    status, _output, errors = cli(
        "score", *arguments.split(), *["--family=spanish"] * ("mineiro" not in arguments)
    )
    assert (status, "4♥ 7♥ 3♥" in errors, bool(errors)) == (2 * refused, refused, refused)


def test_a_misspelt_field_of_a_batch_is_refused(batch):
    line = '{"game": "truco", "rule": "argentino", "question": "hand", "input": {"hand": []}}'
    (got,) = batch(line)
    assert (got["error"], "'rule'" in got["message"]) == ("bad-input", True)


def test_an_escova_hand_has_no_value_without_its_table(cli):
    got = json.loads(cli("score", "--json", "--game", "escova", "7d", "3h", "Ks")[1])
    assert (got["value"], got["waits_for"]) == (None, "table")
    assert "on the table" in " ".join(got["explanation"])


def test_the_reasons_are_given_with_explain(cli):
    short, long = (cli("score", "7e 6e 3o", *more)[1].splitlines() for more in ([], ["--explain"]))
    assert short[:-1] == ["Envido 33", "  7 of swords + 6 of swords + 20 = 33"]
    assert set(short) < set(long)


def test_typed_melds_of_buraco(cli):
    melds = ("--meld", "3h 4h 5h 6h 7h 8h 9h", "--meld", "Qs Ks As")
    scores = [
        json.loads(cli("score", "--game=buraco", *melds, *more, "--json")[1])["value"]["points"]
        for more in ([], ["--out"], ["--no-morto", "--hand", "Kd"])
    ]
    assert scores == [280, 380, 170]


@pytest.mark.parametrize(
    ("arguments", "said"),
    [("--game tute 1o 3o", "Add --last me|rival."), ("7e 6e 5e 4e", "Add --game NAME, one of:")],
)
def test_what_is_lacking_is_named_as_an_option(cli, arguments, said):
    assert said in "".join(cli("score", *arguments.split())[1:])


def test_the_players_own_words(cli):
    codes = cli("score", "7e 6e 7o", "--mano", "me", "--calls", "truco,retruco,vale-cuatro")
    words = "7 di spade, 6e, 7 di denari", "--mano", "yo", "--calls", "truco, retruco, vale 4"
    assert (codes[0], cli("score", *words)) == (0, codes)


def test_flags_may_come_before_the_hand_and_a_table_may_be_empty(capsys):
    assert run(["score", "--game", "escoba", "--table", "", "7o", "2c", "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["value"]["discards"] == ["2c", "7o"]

"""Card events and the following of a deal on the command line, on a film that `synth` makes."""

import json

import pytest

from handscan.cli import run

pytestmark = pytest.mark.slow

FOLLOW = "--follow", "--game", "brisca"
SMALL = "--cards", "4", "--size", "768x432", "--pace", "0.7", "--jobs", "1"


@pytest.fixture(scope="module")
def deals(tmp_path_factory):
    folder = tmp_path_factory.mktemp("deals")
    run(["synth", "-n", "1", "-o", str(folder), "--film", "tricks", "--seed", "2", *SMALL])
    return folder


@pytest.fixture
def film(deals):
    return deals / "films/000000.mp4"


@pytest.fixture
def labels(deals):
    return json.loads((deals / "films.json").read_text())["films"][0]


def lines(output):
    return [*map(json.loads, output.splitlines())]


def test_each_card_is_laid_and_taken_when_the_labels_say(cli, film, labels):
    status, output, _errors = cli(film, "--events", "--json")
    turned_up, *events = (event for event in lines(output) if event["event"] != "renamed")
    assert (status, turned_up["card"], turned_up["since"]) == (0, labels["turned_up"], None)
    assert len(events) == 2 * len(labels["cards"])
    for shown in labels["cards"]:
        laid, taken = (event for event in events if event["card"] == shown["card"])
        assert (laid["event"], taken["event"], laid["id"]) == ("laid", "taken", taken["id"])
        assert (laid["time"], taken["time"]) == pytest.approx(
            (shown["start"], shown["end"]), abs=0.6
        )


def test_each_trick_is_a_line_and_the_deal_is_the_last(cli, film, labels):
    status, output, _errors = cli(film, *FOLLOW, "--json")
    *tricks, deal = lines(output)
    assert [{name: trick[name] for name in labels["tricks"][0]} for trick in tricks] == labels[
        "tricks"
    ]
    assert (status, deal["tricks"], deal["points"], deal["sure"]) == (
        0,
        tricks,
        labels["points"],
        True,
    )


def test_a_correction_takes_the_place_of_what_was_seen(cli, film):
    corrections = "--correct", "1=2c 1o", "--correct", "2="
    status, output, _errors = cli(film, *FOLLOW, "--trump", "o", *corrections)
    trick, points = output.splitlines()
    assert (status, trick.endswith("player 2 takes 11"), points) == (
        0,
        True,
        "Points so far: 0 – 11",
    )


@pytest.mark.parametrize(
    ("options", "said"),
    [
        (("--correct", "first"), "a trick's number and its cards"),
        (("--players", "3"), "not one of"),
    ],
)
def test_a_bad_option_is_named_before_the_film_is_read(cli, film, options, said):
    status, output, errors = cli(film, *FOLLOW, *options)
    assert (status, output, said in errors) == (2, "", True)


def test_verify_holds_a_deal_against_its_labels(cli, deals, film, labels, tmp_path):
    status, output, _errors = cli("verify", deals, "--json", "--jobs", 1)
    counts = {"deals": 1, "tricks": 2, "tricks_right": 2, "exact": 1, "wrong_while_sure": 0}
    assert (status, json.loads(output) | counts) == (0, json.loads(output))
    labels["tricks"][0]["cards"].reverse()
    (tmp_path / "films.json").write_text(json.dumps({"films": [labels | {"file_name": str(film)}]}))
    status, output, _errors = cli("verify", tmp_path, "--jobs", 1)
    assert (status, "1 of 2" in output, "Wrong while sure: 1" in output) == (1, True, True)


@pytest.mark.parametrize(
    ("options", "said"),
    [
        (("tricks,heap",), "a set of their own"),
        (("tricks", "--family", "french"), "a Spanish deck"),
        (("tricks", "--cards", 6, "--players", 4), "whole tricks"),
    ],
)
def test_a_deal_that_cannot_be_filmed_is_refused(cli, tmp_path, options, said):
    status, _output, errors = cli("synth", "-n", 1, "-o", tmp_path / "set", "--film", *options)
    assert (status, said in errors, (tmp_path / "set").exists()) == (2, True, False)

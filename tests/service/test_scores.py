"""Typed cards, the list of games, and the form of errors."""

import json
from pathlib import Path

import pytest

from handscan.api.score import answer
from handscan.scoring.errors import Refusal

CASES = json.loads((Path(__file__).parents[1] / "scoring/rules_cases.json").read_text("utf-8"))
HAND = {"game": "truco", "question": "value", "input": {"hand": "7e 6e 1o"}}


def test_a_hand_is_scored(client):
    reply = client.post("/v1/score", json=HAND).json()
    assert (reply["envido"], reply["explanation"][0]) == (33, "7e + 6e + 20 = 33")


@pytest.mark.slow
def test_every_case_is_answered_as_in_a_batch(client):
    for case in CASES:
        reply = client.post("/v1/score", json=case)
        try:
            assert (reply.status_code, reply.json()) == (200, answer(case).to_json())
        except Refusal:
            assert (reply.status_code, reply.json()["error"]) == (422, case["expected"]["error"])


def test_the_games_are_listed_with_their_rule_sets_and_questions(client):
    games = {game["name"]: game for game in client.get("/v1/games").json()["games"]}
    assert list(games)[:6] == ["truco", "escova", "cinquillo", "pife", "red7", "brisca"]
    assert sorted(list(games)[6:]) == ["buraco", "chinchon", "none", "tute"]
    rule_sets = [rules["name"] for rules in games["escova"]["rule_sets"]]
    assert rule_sets == ["escova", "escoba", "scopa"]
    assert games["escova"]["questions"] == ["captures", "score", "match"]


@pytest.mark.parametrize(
    ("method", "path", "body", "status", "cause"),
    [
        ("POST", "/v1/score", b"{", 400, "bad-input"),
        ("POST", "/v1/score", b"\xff\xfe\x00", 400, "bad-input"),
        ("POST", "/v1/score", b"[" * 100_000, 400, "bad-input"),
        ("POST", "/v1/score", b"[]", 422, "bad-input"),
        ("POST", "/v1/score", json.dumps(HAND).replace("7e", "\\ud800"), 422, "unknown-card"),
        ("POST", "/v1/score", b" " * 300_000, 413, "too-large"),
        ("POST", "/v1/tallies", b"{", 400, "bad-input"),
        ("POST", "/v1/tallies", b" " * 300_000, 413, "too-large"),
        ("POST", "/v1/tallies", b'{"\\ud800": 1}', 422, "bad-input"),
        ("POST", "/v1/tallies", b'{"game":"truco","names":["a","\\ud800"]}', 422, "bad-input"),
        ("POST", "/page/score", b'{"game": "truco"}', 422, "bad-input"),
        ("POST", "/page/share", b'{"path": "@elsewhere"}', 422, "bad-input"),
        ("GET", "/v1/score", None, 405, "method-not-allowed"),
        ("GET", "/v1/tallies/" + "A" * 22, None, 404, "unknown-match"),
        ("GET", "/cards/spanish/13e.webp", None, 404, "not-found"),
        ("GET", "/static/%2e%2e/app.py", None, 404, "not-found"),
        ("GET", "/static/%00", None, 404, "not-found"),
    ],
    ids=lambda value: ascii(value)[:30],
)
def test_errors_are_problem_details(client, method, path, body, status, cause):
    reply = client.request(method, path, content=body, headers={"Content-Type": "application/json"})
    problem = reply.json()
    assert reply.headers["content-type"] == "application/problem+json"
    assert (reply.status_code, problem["status"], problem["error"]) == (status, status, cause)
    assert problem["type"] and problem["title"] and problem["detail"]


def test_only_lang_changes_the_language_and_only_of_the_detail(client):
    english = client.get("/v1/tallies/x", headers={"Accept-Language": "es"}).json()
    spanish = client.get("/v1/tallies/x?lang=es").json()
    assert english["detail"] == spanish["message"] == "no match has this address"
    assert spanish["detail"] == "ninguna partida tiene esta dirección"


@pytest.mark.parametrize("path", ["spanish/7e", "french/JK", "red7/back"])
def test_cards_have_pictures(client, path):
    reply = client.get(f"/cards/{path}.webp")
    assert (reply.headers["content-type"], reply.content[8:12]) == ("image/webp", b"WEBP")


def test_the_page_is_told_which_sightings_of_a_pile_are_one_card(client):
    shots = [[["7o", True], ["1c", True]], [["7o", False], ["1c", True], [None, False]]]
    assert client.post("/page/pile", json={"family": "spanish", "shots": shots}).json() == [
        {"shown": [1, 0], "removes": [[1, 0]]},
        {"shown": [0, 1], "removes": [[0, 1], [1, 1]]},
        {"shown": [1, 2], "removes": [[1, 2]]},
    ]
    refused = client.post("/page/pile", json={"family": "french", "shots": shots})
    assert (refused.status_code, refused.json()["error"]) == (422, "bad-input")

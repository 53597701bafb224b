"""Score keeping over HTTP: retries, several servers, and servers that are killed."""

import itertools
import json
import re
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import httpx
import pytest
from starlette.testclient import TestClient
from websockets.sync.client import connect

from handscan.matches.errors import StoreError
from handscan.scoring.registry import find_rules
from handscan.service.tallies.schemas import Entry

TRUCO = {"game": "truco", "names": ["Ana", "Beto"]}
ENDLESS = {"game": "pife", "names": ["Ana", "Beto", "Caio"]}


def begin(http, settings):
    return http.post("/v1/tallies", json=settings).headers["location"]


def test_a_log_is_kept_corrected_and_undone(client):
    path = begin(client, TRUCO)
    client.post(f"{path}/entries", json={"side": 0, "points": 2})
    client.post(f"{path}/entries", json={"side": 1, "points": 3})
    assert client.put(f"{path}/entries/1", json={"side": 0, "points": 4}).json()["scores"] == [4, 3]
    assert client.delete(f"{path}/entries/2").json()["scores"] == [4, 0]
    assert client.post(f"{path}/undo?expect=4").json()["scores"] == [4, 3]
    assert client.post(f"{path}/undo?expect=4").json()["error"] == "stale-log"
    tally = client.get(path).json()
    assert (tally["seq"], tally["stake"]) == (5, 26)
    assert [line["explanation"] for line in tally["log"]] == [["Ana +4"], ["Beto +3"]]


DOCUMENTED = {
    "Truco": "argentino",
    "`paulista`": "paulista",
    "`escova`": "escoba",
    "`brisca`": "brisca",
    "`tute`": "tute",
    "Buraco": "aberto",
    "Chinchón": "chinchon-50",
    "Cinquillo": "oro-48",
    "`cacheta`": "cacheta",
    "Red7": "advanced",
}


@pytest.mark.parametrize(("row", "rules"), DOCUMENTED.items())
def test_the_manuals_entries_count_and_are_in_the_description(client, row, rules):
    manual = (Path(__file__).parents[2] / "docs" / "service.md").read_text(encoding="utf-8")
    (line,) = re.findall(rf"^\| {row}.*`\{{.*", manual, re.MULTILINE)
    names = list("ABC" if rules == "oro-48" else "AB")
    for entry in map(json.loads, re.findall(r"`(\{.*?\})`", line)):
        Entry.model_validate(entry)
        if "rejoin" not in entry:  # which has a test of its own
            path = begin(
                client, {"game": find_rules(rules=rules)[0].name, "rules": rules, "names": names}
            )
            before = client.get(path).json()["scores"]
            assert client.post(f"{path}/entries", json=entry).json()["scores"] != before


def test_a_player_who_is_out_of_chinchon_comes_back(client):
    path = begin(client, {"game": "chinchon", "names": list("ABC"), "reenganche": True})
    for hands in ([0, 60, 20], [0, 60, 10]):
        tally = client.post(f"{path}/entries", json={"hands": hands}).json()
    assert (tally["out"], tally["may_rejoin"]) == ([1], [1])
    tally = client.post(f"{path}/entries", json={"rejoin": 1}).json()
    assert (tally["scores"], tally["out"]) == ([0, 30, 30], [])


def test_a_retried_request_is_applied_once(client):
    key = {"Idempotency-Key": "5f0c1d9e27b84a63"}
    (path,) = {
        client.post("/v1/tallies", json=TRUCO, headers=key).headers["location"] for _ in "ab"
    }
    for _ in range(2):  # the second comes after the end of the match, and still succeeds
        reply = client.post(f"{path}/entries", json={"side": 0, "points": 30}, headers=key)
        assert reply.json()["scores"] == [30, 0]
    assert client.post(f"{path}/undo", headers=key).json()["error"] == "key-reused"


@pytest.mark.parametrize("key", ["1", "", "my-match", "1" * 32, f"00000000-0000-0000-0000-{1:012}"])
def test_a_key_that_others_could_guess_begins_no_tally(client, store, key):
    refused = client.post("/v1/tallies", json=TRUCO, headers={"Idempotency-Key": key})
    assert refused.status_code == 422 and "could guess" in refused.json()["detail"]
    assert store.matches("tally") == []


def test_a_key_does_not_give_a_tally_to_another_computer(client):
    key = {"Idempotency-Key": "the-first-match-of-the-night"}
    other = TestClient(client.app, base_url="http://localhost", client=("192.0.2.7", 1))
    ours, theirs = (http.post("/v1/tallies", json=TRUCO, headers=key) for http in (client, other))
    assert ours.json()["id"] != theirs.json()["id"]


def test_sides_are_renamed_in_the_log_and_in_the_rematch(client):
    path = begin(client, TRUCO)
    client.post(f"{path}/entries", json={"side": 1, "points": 30})
    tally = client.put(f"{path}/names", json={"names": ["Ana", " Zoe\u0308 "]}).json()
    assert (tally["names"], tally["log"][0]["explanation"]) == (["Ana", "Zoë"], ["Zoë +30"])
    for names in (["Ana"], ["Ana", "Ana"], ["Ana", 7], "AB"):
        assert client.put(f"{path}/names", json={"names": names}).status_code == 422
    assert client.post(f"{path}/rematch").json()["names"] == ["Ana", "Zoë"]
    undone = client.post(f"{path}/undo").json()
    assert (undone["names"], undone["scores"]) == (["Ana", "Zoë"], [0, 0])


def test_a_name_that_was_stored_opens_though_a_new_one_would_be_refused(client, store):
    settings = store.match(begin(client, TRUCO).rpartition("/")[2]).settings
    old = store.create("tally", settings | {"names": ["Ana", "\u200b"]})
    assert client.get(f"/v1/tallies/{old.id}").json()["names"] == ["Ana", "\u200b"]


def test_a_tagged_change_is_listed_and_taken_back_once(client):
    path, tag = begin(client, TRUCO), "a-random-name-0123"
    client.post(f"{path}/entries", json={"side": 1, "points": 2})
    tally = client.post(f"{path}/entries?tag={tag}&lang=es", json={"side": 0, "falta": True}).json()
    assert (tally["recent"], tally["scores"]) == (["1", tag], [28, 2])
    assert tally["undo"] == {"change": tag, "text": "Ana: la falta"}
    assert client.post(f"{path}/undo?change=1").json()["error"] == "stale-log"
    for _ in range(2):
        assert client.post(f"{path}/undo?change={tag}").json()["scores"] == [0, 2]


def test_rematches_asked_for_at_once_are_one(client):
    path = begin(client, ENDLESS)
    client.post(f"{path}/entries", json={"end": True})
    with ThreadPoolExecutor(4) as pool:
        (new,) = set(pool.map(lambda _: client.post(f"{path}/rematch").json()["id"], range(4)))
    assert client.get(path).json()["rematch"] == new


def test_a_live_socket_answers_a_ping(client):
    with client.websocket_connect(f"ws://localhost{begin(client, TRUCO)}/live") as live:
        assert live.receive_json()["seq"] == 0
        live.send_text("ping")
        assert live.receive_text() == "pong"


def test_a_database_that_fails_is_a_503(client, store, monkeypatch):
    def fail(_match_id):
        raise StoreError("connection lost")

    path = begin(client, TRUCO)
    monkeypatch.setattr(store, "match", fail)
    reply = client.get(path)
    assert (reply.status_code, reply.headers["retry-after"]) == (503, "2")


@pytest.mark.slow
def test_two_servers_on_one_database_agree(start_server, database_url):
    servers = [start_server("--database", database_url) for _ in range(2)]
    with servers[0].client() as first, servers[1].client() as second:
        path = begin(first, ENDLESS)

        def write(side):
            for n in range(15):
                key = {"Idempotency-Key": f"{side}-{n}"}
                for http in (first, second) if side else (second, first):
                    http.post(
                        f"{path}/entries", json={"side": side}, headers=key
                    ).raise_for_status()

        with connect(f"ws://127.0.0.1:{servers[1].port}{path}/live", proxy=None) as live:
            with ThreadPoolExecutor(3) as pool:
                list(pool.map(write, range(3)))
            last = first.post(f"{path}/entries", json={"side": 0}).json()
            while (pushed := json.loads(live.recv(60)))["seq"] < last["seq"]:
                pass
        assert last == pushed == second.get(path).json()
        assert last["scores"] == [16, 15, 15]


@pytest.mark.slow
def test_no_acknowledged_point_is_lost_to_sigkill(start_server, database_url):
    server = start_server("--database", database_url)
    with server.client() as http:
        path = begin(http, ENDLESS)
    acknowledged = [0, 0, 0]
    writing = threading.Semaphore(0)

    def add(http, side):
        key = {"Idempotency-Key": f"{side}-{acknowledged[side]}"}
        http.post(f"{path}/entries", json={"side": side}, headers=key).raise_for_status()
        acknowledged[side] += 1

    def write_until_killed(side):
        with server.client() as http, suppress(httpx.TransportError):
            for n in itertools.count():
                add(http, side)
                if n == 1:
                    writing.release()

    # SQLite dies with the server; PostgreSQL only loses a client.
    for kill in range(20 if database_url.startswith("sqlite") else 4):
        with ThreadPoolExecutor(3) as pool:
            writers = [pool.submit(write_until_killed, side) for side in range(3)]
            began = all(writing.acquire(timeout=60) for _ in writers)
            time.sleep(kill * 0.003)
            server.kill()
        assert [writer.result() for writer in writers] and began
        server.start()
        with server.client() as http:
            for stored, told in zip(http.get(path).json()["scores"], acknowledged, strict=True):
                assert stored in (told, told + 1)  # the one in flight may have been written

    with server.client() as http:
        for side in range(3):
            add(http, side)
        assert http.get(path).json()["scores"] == acknowledged

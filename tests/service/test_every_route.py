"""What holds for every route."""

import json
import re

import pytest

from handscan.api.requests.routes import ROUTES
from tests.service.tabling import SECRETS, seeded_table

HALF_A_PAIR = "a\ud800b"
SEAT = {"Seat-Secret": SECRETS[0], "Content-Type": "application/json"}


@pytest.fixture
def tally(client):
    return client.post("/v1/tallies", json={"game": "truco", "names": ["A", "B"]}).json()["id"]


@pytest.fixture
def table(store):
    return seeded_table(store, 1, "brisca")


@pytest.fixture
def routes(client, tally, table):
    """Each method and path that takes JSON or nothing, on matches that exist."""
    described = client.get("/openapi.json").json()["paths"]
    found = {(method.upper(), path) for path in described for method in described[path]}
    found |= {(route.method, route.path) for route in ROUTES} | {("POST", "/page/share")}
    ids = {"match_id": tally, "table_id": table, "entry_id": 1}
    return sorted((method, path.format(**ids)) for method, path in found if path != "/healthz")


def test_an_unknown_field_of_the_query_is_refused_by_name(client, routes):
    assert len(routes) > 30
    form = {"files": {"image": b""}}
    for method, path in routes:
        sent = form if path == "/v1/scan" else {"json": {}}
        reply = client.request(
            method, f"{path}?expcet=1", headers={"Seat-Secret": SECRETS[0]}, **sent
        )
        assert reply.status_code == 422 and "expcet" in reply.json()["detail"], path


def test_an_unknown_field_of_the_body_is_refused_by_name_and_writes_nothing(
    client, store, routes, tally, table
):
    sound = {
        "entries|preview": {"side": 0, "points": 1},
        "v1/score": {"game": "truco", "question": "value", "input": {"hand": "7e 6e 1o"}},
    }
    for method, path in routes:
        if method != "GET" and not re.search("/(scan|read|watch)$", path):
            body = next((body for paths, body in sound.items() if re.search(paths, path)), {})
            body = {} if method == "DELETE" else body
            reply = client.request(method, path, json=body | {"rule": "x"}, headers=SEAT)
            assert reply.status_code == 422 and "'rule'" in reply.json()["detail"], path
    assert store.events(tally) == store.events(table) == []


def test_a_photo_for_the_page_comes_alone(client):
    reply = client.post("/page/read", files={"image": b""}, data={"game": "truco"})
    assert reply.status_code == 422 and "'game'" in reply.json()["detail"]


def test_no_answer_about_a_match_is_cached(client, routes):
    for method, path in routes:
        assert client.request(method, path).headers["cache-control"] == "no-store", path
    assert client.get("/static/common/api.js").headers["cache-control"] == "no-cache"


def test_half_a_surrogate_pair_is_no_name_anywhere(client, tally, table):
    seat = {"id": table, "secret": SECRETS[0]}
    client.post("/page/tables/sit", json=seat).raise_for_status()
    for method, path, body in [
        ("POST", "/v1/tallies", {"game": "truco", "names": ["A", HALF_A_PAIR]}),
        ("PUT", f"/v1/tallies/{tally}/names", {"names": ["A", HALF_A_PAIR]}),
        ("POST", f"/v1/tables/{table}/seats", {"name": HALF_A_PAIR}),
        ("PUT", f"/v1/tables/{table}/name", {"name": HALF_A_PAIR}),
        ("POST", "/page/tables/sit", seat | {"name": HALF_A_PAIR}),
        ("POST", "/page/tables/rename", seat | {"name": HALF_A_PAIR}),
    ]:
        reply = client.request(method, path, content=json.dumps(body), headers=SEAT)
        assert reply.status_code == 422 and "printable" in reply.json()["detail"], path
    assert client.get(f"/v1/tables/{table}").json()["seats"][0]["name"] is None


def test_a_table_that_was_stored_with_such_a_name_opens(client, store, table):
    seat = {"seat": 1, "name": HALF_A_PAIR, "digest": "0" * 64, "computer": False}
    store.append(table, "seat", seat)
    assert client.get(f"/v1/tables/{table}").json()["seats"][1]["name"] == "a\ufffdb"
    reply = client.post("/page/tables/sit", json={"id": table, "secret": SECRETS[0]})
    assert reply.json()["states"][0]["names"][1] == "a\ufffdb"


ODD = [None, True, -1, 1.5, 10**30, float("nan"), "", HALF_A_PAIR, [], [[HALF_A_PAIR]], {"a": [1]}]


def spoilt(value):
    """Copies of some JSON, each with one of its parts made odd."""
    yield from ODD
    parts = dict(enumerate(value)) if isinstance(value, list) else value
    for name, part in parts.items() if isinstance(parts, dict) else ():
        for odd in spoilt(part):
            changed = parts | {name: odd}
            yield changed if isinstance(value, dict) else list(changed.values())


@pytest.mark.slow
def test_no_value_of_any_field_makes_the_server_fail(client, tally, table):
    seat = {"id": table, "secret": SECRETS[0], "after": 0}
    rules = {"game": "truco", "rules": "argentino"}
    move = {"seat": 0, "step": 0, "move": {"kind": "play", "cards": ["1o"]}}
    seen = {"groups": [[0, 1, 2]], "photos": [0], "guesses": [["3d"], [], []]}
    laid = {"event": "laid", "id": 0, "card": "1o", "time": 1}
    bodies = {
        "/v1/tallies": rules | {"names": ["A", "B"], "target": 15, "family": "spanish"},
        f"/v1/tallies/{tally}/preview": {"side": 0, "points": 1, "end": False},
        "/page/score": rules | {"family": "spanish", "cards": ["7e"], "inputs": {"mano": "me"}},
        "/page/score?lang=pt": {"game": "buraco", "rules": "aberto", "family": "french"}
        | {"cards": ["3h", "4h", "5h"], "inputs": {}, "seen": seen, "photographed": True},
        "/page/follow": {"game": "tute", "rules": "tute", "players": 2, "trump": "o", "leader": 0}
        | {"events": [laid], "corrections": {"0": ["1o"]}, "cantes": [[40], []], "ended": False},
        "/page/pile": {"family": "spanish", "shots": [[["7e", True]]]},
        "/page/tables/open": {"setup": rules | {"options": {"target": 15}}, "bots": 1},
        "/page/tables/list": {"seats": [seat]},
        "/page/tables/sit": seat | {"name": "Ana", "seat": 0},
        "/page/tables/computer": seat | {"seat": 1},
        "/page/tables/move": seat | move,
        f"/v1/tables/{table}/moves": move,
    }
    for path, body in bodies.items():
        for odd in [*spoilt(body), body]:
            reply = client.post(path, content=json.dumps(odd), headers=SEAT)
            assert reply.status_code < 500, (path, odd)

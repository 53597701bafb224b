"""The Python that runs in the browser, here without one."""

import ast
import json
import re
from pathlib import Path

import pytest

from handscan.app.inside.phone import Phone
from handscan.scoring.registry import GAMES

ROOT = Path(__file__).parents[2]
SAMPLE = Path(__file__).with_name("samples") / "matches-v1.json"


class App:
    """A phone whose `disk` is what the worker would have saved."""

    def __init__(self, disk=()):
        self.disk, self.phone = dict(disk), Phone()
        self.phone.load(json.dumps(list(self.disk.items())))

    def ask(self, method, path, body=None, key=None, status=200, **query):
        question = {"method": method, "path": path, "body": body, "key": key, "query": query}
        answer = json.loads(self.phone.answer(json.dumps(question)))
        assert answer["status"] == status, answer
        self.disk |= answer["changes"]
        return answer["reply"]

    def tally(self, *points):
        begun = self.ask("POST", "/v1/tallies", {"game": "truco", "names": ["Ana", "José"]})
        self.add(begun["id"], *points)
        return begun["id"]

    def add(self, tally, *points):
        for each in points:
            self.ask("POST", f"/v1/tallies/{tally}/entries", {"side": 0, "points": each})

    def export(self):
        return self.ask("GET", "/app/export")["text"]

    def take(self, text, status=200):
        return self.ask("POST", "/app/import", {"text": text}, status=status)

    def scores(self):
        return [it["scores"] for it in self.ask("GET", "/app/matches")["matches"]]


def test_a_tally_takes_every_change_and_counts_a_repeated_one_once():
    app = App()
    path = f"/v1/tallies/{app.tally(1, 2)}"
    app.ask("POST", f"{path}/entries", {"side": 1, "points": 4}, key="once")
    app = App(app.disk)
    assert app.ask("POST", f"{path}/entries", {"side": 1, "points": 4}, key="once")["seq"] == 3
    assert app.ask("PUT", f"{path}/entries/1", {"side": 1, "points": 3})["scores"] == [2, 7]
    assert app.ask("DELETE", f"{path}/entries/2")["scores"] == [0, 7]
    assert app.ask("POST", f"{path}/undo")["scores"] == [2, 7]
    assert app.ask("POST", f"{path}/preview", {"side": 0, "points": 1})["scores"] == [3, 7]
    late = app.ask("POST", f"{path}/entries", {"end": True}, status=409, expect=1)
    assert late["error"] == "stale-log"
    assert app.ask("POST", f"{path}/entries", {"end": True})["winners"] == [1]
    assert app.ask("POST", f"{path}/rematch") == app.ask("POST", f"{path}/rematch")


@pytest.mark.parametrize("game", [name for name, game in GAMES.items() if game.play])
def test_every_game_is_played_against_the_computer_and_moves_to_another_phone(game):
    app, setup = App(), {"game": game, "players": GAMES[game].rule_sets[0].players[0]}
    table = app.ask("POST", "/page/tables/open", {"setup": setup, "bots": setup["players"] - 1})
    (state,) = app.ask("POST", "/page/tables/sit", table)["states"]
    for _ in range(4):
        app.ask("POST", "/page/tables/look", table | {"after": 0})
        (state,) = app.ask("POST", "/page/tables/look", table)["states"]
        if moves := state["view"]["moves"]:
            move = {"seat": state["seat"], "step": state["view"]["step"], "move": moves[0]}
            app.ask("POST", "/page/tables/move", table | move)
    other = App()
    other.take(app.export())
    views = [it.ask("POST", "/page/tables/look", table)["states"][0]["view"] for it in (app, other)]
    assert views[0] == views[1] and views[0]["step"] > 1 and views[0]["seat"] == 0


def test_version_1_opens_as_a_file_and_as_stored():
    imported, records = App(), json.loads(SAMPLE.read_bytes())["matches"]
    imported.take(SAMPLE.read_text(encoding="utf-8"))
    for app in (imported, App((it["id"], json.dumps(it)) for it in records)):
        assert app.scores() == [None, [3, 0]]


def test_an_import_overwrites_nothing():
    first, second = App(), App()
    tally = first.tally(1)
    old = first.export()
    assert second.take(old)["added"] == 1
    first.add(tally, 2)
    assert (second.take(first.export())["added"], second.scores()) == (1, [[3, 0]])
    assert (second.take(old)["known"], second.scores()) == (1, [[3, 0]])
    first.add(tally, 1)
    second.add(tally, 4)
    for _ in range(2):
        second.take(first.export())
        assert sorted(second.scores()) == [[4, 0], [7, 0]]


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("]}]}", "", "not a whole file"),
        ("handscan-matches", "notes", "not a whole file"),
        ('"version": 1', '"version": 2', "later version"),
        ('"points": 4', '"points": "four"', "match 2 of this file is damaged"),
        ('"target": 30', '"target": null', "match 1 of this file is damaged"),
        ('"kind": "tally"', '"kind": "other"', "match 1 of this file is damaged"),
        ('"created": "2', '"created": "x', "match 1 of this file is damaged"),
    ],
)
def test_a_bad_file_is_refused_whole(old, new, said):
    source, app = App(), App()
    source.tally(1)
    source.tally(4)
    status = 409 if "later" in said else 422
    assert said in app.take(source.export().replace(old, new, 1), status)["detail"]
    assert (app.disk, app.scores()) == ({}, [])


def test_a_record_of_a_later_version_is_left_alone():
    app = App()
    later, _ = app.tally(1), app.tally(2)
    app.disk[later] = record = app.disk[later].replace('"version": 1', '"version": 2')
    app = App(app.disk)
    assert app.ask("GET", f"/v1/tallies/{later}", status=409)["error"] == "later-version"
    assert (app.scores(), app.disk[later]) == ([[2, 0]], record)


@pytest.mark.parametrize(
    ("old", "new"),
    [('"version": 1', '"version": 2'), ('"events"', "events"), ('"points": 1', '"points": "one"')],
)
def test_an_export_keeps_a_record_that_cannot_be_read_and_an_import_restores_it(old, new):
    app, other = App(), App()
    spoilt, _ = app.tally(1), app.tally(2)
    app.disk[spoilt] = app.disk[spoilt].replace(old, new)
    app = App(app.disk)
    exported = app.ask("GET", "/app/export")
    assert exported["unreadable"] == app.ask("GET", "/app/matches")["unreadable"] == 1
    for added in (1, 0):
        taken = other.take(exported["text"])
        assert (taken["added"], taken["unreadable"]) == (added, 1)
        assert (other.disk, other.scores()) == (app.disk, [[2, 0]])


def test_a_record_that_an_older_app_could_not_read_is_imported_as_a_match():
    app, other = App(), App()
    app.tally(3)
    file = {"format": "handscan-matches", "version": 1, "matches": [], "unreadable": app.disk}
    assert (other.take(json.dumps(file))["added"], other.scores()) == (1, [[3, 0]])


def test_the_worker_is_told_what_each_request_needs():
    paths = ["/page/score", "/page/read", "/page/watch", "/v1/tallies/x/undo", "/app/import", "/x"]
    needs = [Phone().needs("POST", path) for path in paths]
    assert needs == ["nothing", "photo", "frame", "matches", "matches", "nothing"]


def test_the_browsers_opencv_has_every_function_that_reading_calls():
    """Files and learnt decks are not read there."""
    elsewhere = r"vision/(learn/|templates/|load/photo|assemble/merging|load/video)"
    used = {
        node.attr
        for path in [*(ROOT / "vision").rglob("*.py"), ROOT / "present/overlaps.py"]
        if not re.search(elsewhere, path.as_posix())
        for node in ast.walk(ast.parse(path.read_bytes()))
        if isinstance(node, ast.Attribute) and getattr(node.value, "id", "") == "cv2"
    }
    module = ast.parse((ROOT / "app/inside/opencv_module.py").read_bytes())
    functions = {node.name for node in module.body if isinstance(node, ast.FunctionDef)}
    lacking = {name for name in used - functions if not name.isupper()}
    assert lacking == set()

"""Uses handscan as a program written for the release would, and writes down what it answers.

It runs in a process and a folder of its own, on the release and on today's code alike. Values that
the recogniser or a computer player yields, and sentences, are written down by their type alone.
"""

import contextlib
import io
import json
import re
import shlex
import shutil
import sqlite3
import sys
from dataclasses import asdict
from pathlib import Path
from random import Random

from starlette.testclient import TestClient

import handscan
from handscan.cli import run
from handscan.datasets.labels import read_labels
from handscan.datasets.learnt import load_deck
from handscan.matches.played import load_game, record_move, start_game
from handscan.matches.store import Store
from handscan.scoring.play import Setup, playable_games
from handscan.scoring.registry import GAMES
from handscan.service.safety.access import Access
from handscan.service.app import create_app
from handscan.ui.settings import load_settings

TESTS = Path(__file__).parents[1]
STORED = Path(__file__).with_name("stored")
SEAT = {"Seat-Secret": "a-secret-of-the-first-seat"}
SYNTH = "synth -n 1 -o set --seed 3 --size 240x200 --cards 1 --layout flat"

COMMANDS = ("", "score", "deal", "synth", "verify", "view", "serve", "play")
DECK_COMMANDS = ("deck learn", "deck list", "deck remove")
SCORED = (
    "7e 6e 1o",
    "7c 6c 5c --game truco --no-flor",
    "6o 10c 7c --rules uruguayo --muestra 5c",
    "Kh Js 2c --game escova --table '5d 6c Ah'",
    "7o 7c 12e --game escoba --pile '6o 6c' --sweeps 1,0 --sevens",
    "5c 4o 1b --game cinquillo --table 5o",
    "Ah 2h 3h 7s 7d 7c Js Qs 4d",
    "Ah 2h 3h 7s 7d 7c Js Qs 4d --rules cacheta --vira 3d",
    "7r 2g --palette 4b --palette 6y --rule g",
    "7e 6e 8o",
)
READ = (
    "deal -o hand.png --seed 1 --rules uruguayo",
    "hand.png",
    "hand.png hand.png --together --game escoba",
    "absent.png",
    "score 12b --game escoba --table hand.png",
    "verify set",
    "play escoba --bots 2 --target 1 --seed 1",
)
SENTENCES = {"explanation", "message", "detail"}
PROSE = {"description", "summary", "title", "example", "examples"}


def shape(value):
    """Names and types. A list is the shape of its first item."""
    if isinstance(value, dict):
        return {name: shape(item) for name, item in value.items()}
    if isinstance(value, list):
        return {"[]": shape(value[0]) if value else None}
    return "number" if type(value) in (int, float) else type(value).__name__


def unworded(value):
    if isinstance(value, dict):
        return {n: shape(item) if n in SENTENCES else unworded(item) for n, item in value.items()}
    return [unworded(item) for item in value] if isinstance(value, list) else value


def call(line):
    with (
        contextlib.redirect_stdout(io.StringIO()) as out,
        contextlib.redirect_stderr(io.StringIO()),
    ):
        status = run(shlex.split(line))
    return status, out.getvalue()


@contextlib.contextmanager
def service():
    with Store() as store, TestClient(create_app(store, Access()), "http://localhost") as client:
        yield store, client


def contract(node, schemas, sent=False):
    """OpenAPI without prose or references, and with each list whose order is free as an object.

    What a client has to send is one text, so that asking for more is a change and no addition.
    """
    if isinstance(node, list):
        return [contract(item, schemas, sent) for item in node]
    if not isinstance(node, dict):
        return node
    if "$ref" in node:
        return contract(schemas[node["$ref"].rpartition("/")[2]], schemas, sent)
    kept = {}
    for name, value in node.items():
        if name == "properties":
            kept[name] = {field: contract(each, schemas, sent) for field, each in value.items()}
        elif name == "parameters":
            kept[name] = {each["name"]: contract(each, schemas, True) for each in value}
        elif name == "anyOf":
            kept[name] = {each.get("type"): each for each in contract(value, schemas, sent)}
        elif name == "enum" or (name == "required" and isinstance(value, list)):
            kept[name] = dict.fromkeys(map(str, value), True)
        elif name not in PROSE:
            kept[name] = contract(value, schemas, sent or name == "requestBody")
    if sent and "properties" in node:
        kept["required"] = " ".join(sorted(node.get("required", ())))
    if "responses" in node:
        needed = (each["name"] for each in node.get("parameters", ()) if each["required"])
        kept["required"] = " ".join(sorted(needed))
    return kept


def routes():
    with service() as (_store, client):
        described = client.get("/openapi.json").json()
        found = {
            f"{method} {path}": contract(operation, described["components"]["schemas"])
            for path, methods in described["paths"].items()
            for method, operation in methods.items()
        }
        # OpenAPI has no word for WebSockets, nor for the links that people share.
        for page in ("/", "/docs", "/tally", "/tally/ID", "/table", "/table/ID"):
            found[f"page {page}"] = client.get(page).status_code
        for kind, new in (("tallies", {"names": ["A", "B"]}), ("tables", {})):
            made = client.post(f"/v1/{kind}", json={"game": "escova", **new}).json()
            with client.websocket_connect(f"ws://localhost/v1/{kind}/{made['id']}/live") as live:
                found[f"live {kind}"] = shape(live.receive_json())
    return found


def flags():
    found = {}
    for command in COMMANDS + DECK_COMMANDS:
        options = call(f"{command} --help")[1].partition("\nOptions:")[2]
        spelt = re.findall(r"^  (?:(-\w), )?(--[\w-]+)( \S)?", options, re.MULTILINE)
        found[command] = {flag: bool(value) for *names, value in spelt for flag in names if flag}
    return found


def commands():
    found = {}
    for line in SCORED:
        status, out = call(f"score {line} --json")
        found[f"score {line}"] = [status, unworded(json.loads(out))]
    cases = json.loads((TESTS / "scoring" / "rules_cases.json").read_text(encoding="utf-8"))
    answered = (case for case in reversed(cases) if "error" not in case["expected"])
    for name, case in {f"{c['game']} {c['question']}": c for c in answered}.items():
        Path("batch").write_text(json.dumps(case), encoding="utf-8")
        found[f"batch {name}"] = unworded(json.loads(call("score --batch batch")[1]))
    call("synth -n 1 -o set --layout flat")
    for line in READ:
        found[line] = shape(json.loads(call(f"{line} --json")[1]))
    (card,), corners = handscan.parse_cards("7e"), ((0, 0), (9, 0), (9, 9), (0, 9))
    marks = (handscan.FoundCard(card, 0.5, corners, (card,)),), (handscan.UnreadCard(corners),)
    found["an unsure scan"] = shape(handscan.scan(handscan.Reading(card.family, *marks)).to_json())
    shutil.rmtree("set")
    return found


def stored():
    """Opens all that the release stored."""
    for stale in Path().glob("matches.db*"):
        stale.unlink()
    with contextlib.closing(sqlite3.connect("matches.db")) as database:
        database.executescript((STORED / "matches.sql").read_text(encoding="utf-8"))
    found = {}
    with service() as (store, client):
        for match in store.matches("tally"):
            found[f"tally {match.id}"] = unworded(client.get(f"/v1/tallies/{match.id}").json())
        for match in store.matches("table"):
            found[f"table {match.id}"] = client.get(f"/v1/tables/{match.id}", headers=SEAT).json()
        for match in store.matches("play"):
            game = load_game(store, match.id)
            places = [[place.name, *map(str, place.cards)] for place in game.match.state.places()]
            seen = game.match.view(game.match.turn).to_json() | {"events": None}
            found[f"match {match.id}"] = [game.names, game.bots, places, seen]

    Path("decks").mkdir(exist_ok=True)
    shutil.copy(TESTS / "samples" / "deck-v1.zip", "decks")
    found["deck"] = json.loads(call("deck list --json")[1])
    faces = load_deck(found["deck"]["name"]).faces
    found["deck's faces"] = {str(card): face.size for card, face in faces.items()}

    shutil.copy(TESTS / "samples" / "viewer-v1.json", "viewer.json")
    found["viewer"] = asdict(load_settings())

    shutil.copytree(STORED / "set", "set")
    status = call(f"{SYNTH} --start 1")[0]
    old, *new = read_labels(Path("set"))
    found["set"] = [status, old.name, [*map(str, old.cards)], len(new)]
    return found


def write_samples():
    """A tally and a match under each rule set, a table, and a data set."""
    entries = {
        "truco": [{"side": 0, "points": 2}, {"side": 1, "points": 3}],
        "escova": [{"piles": ["7c 6c 5c", None], "sweeps": [1, 0]}, {"totals": [2, 3]}],
        "oro-48": [{"side": 0}, {"side": 1, "ace": 2}],
        "cacheta": [{"side": 0, "melded": 10}, {"side": 1, "melded": 9}],
        "advanced": [{"side": 0, "points": 12}, {"side": 1, "points": 7}],
    }
    with service() as (store, client):
        for game, rules in ((name, one) for name in GAMES for one in GAMES[name].rule_sets):
            names = ["Nós", "Ellos", "Them"][: rules.players[0]]
            new = {"game": game, "rules": rules.name, "names": names}
            new |= {"target": 999, "sevens": True} if rules.name == "escoba" else {}
            tally = f"/v1/tallies/{client.post('/v1/tallies', json=new).json()['id']}"
            first, second = entries.get(rules.name) or entries.get(game) or [{"side": 0}] * 2
            client.post(f"{tally}/entries", json=first).raise_for_status()
            client.post(f"{tally}/entries", json=second).raise_for_status()
            client.put(f"{tally}/entries/1", json=first).raise_for_status()
            client.delete(f"{tally}/entries/2").raise_for_status()
            client.post(f"{tally}/undo").raise_for_status()
            if game in playable_games():
                _write_match(store, game, rules)

        made = client.post("/v1/tables", json={"game": "escoba", "bots": 1}).json()
        table = f"/v1/tables/{made['id']}"
        client.post(f"{table}/seats", json={"name": "North"}, headers=SEAT)
        for _turn in range(3):
            view = client.get(table, headers=SEAT).json()["view"]
            move = {"seat": 0, "step": view["step"], "move": view["moves"][0]}
            client.post(f"{table}/moves", json=move, headers=SEAT).raise_for_status()
    shutil.rmtree(STORED, ignore_errors=True)
    call(SYNTH)
    shutil.copytree("set", STORED / "set", ignore=shutil.ignore_patterns(".*"))
    with contextlib.closing(sqlite3.connect("matches.db")) as database:
        (STORED / "matches.sql").write_text("\n".join(database.iterdump()) + "\n", encoding="utf-8")


def _write_match(store, game, rules):
    """Long enough for a second deal, or for Pife's discards to be shuffled."""
    options = {"pairs": True, "sevens": True, "target": 200} if rules.name == "escoba" else {}
    setup, chance = Setup.of(game, rules.name, rules.players[-1], **options), Random(1)
    played = start_game(store, setup, 7, "ABCDEFGH"[: setup.players], [1])
    while played.match.turn is not None and len(played.match.moves) < 75:
        moves = [move for move in played.match.legal_moves() if move.kind != "give-up"]
        played = record_move(store, played, chance.choice(moves or played.match.legal_moves()))


if __name__ == "__main__":
    answers = {part: globals()[part]() for part in sys.argv[1:]}
    Path("answers.json").write_text(json.dumps(answers), encoding="utf-8")

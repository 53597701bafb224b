"""Uses handscan as the release's user docs show, and writes down what it answers.

It runs in a process and a folder of its own, on the release and on today's code alike. Values that
the recogniser or a computer player yields, and sentences, are written down by their type alone.
"""

import io
import json
import re
import shutil
import sys
from dataclasses import asdict, replace
from pathlib import Path

import cv2
from driving import FILM, SEAT, SPLIT, STORED, SYNTH, call, restore_matches, serving
from PIL import Image
from websockets.sync.client import connect

import handscan
from handscan.scoring import play

SAMPLES = Path(__file__).parents[1] / "samples"

COMMANDS = ("", "score", "deal", "synth", "verify", "view", "serve", "app", "play")
DECK_COMMANDS = ("deck learn", "deck list", "deck remove")
SCORED = (
    "7e 6e 1o",
    "7c 6c 5c --game truco --no-flor",
    "6o 10c 7c --rules uruguayo --muestra 5c",
    "4c 7h 3d --rules paulista --vira 3s",
    "Kh Js 2c --game escova --table '5d 6c Ah'",
    "7o 7c 12e 12b --game escoba --pile '6o 6c 6e 6b' --sweeps 1,0 --sevens",
    "7o 10c --game scopa --table '7c 3e 4b 1o'",
    "5c 4o 1b --game cinquillo --table 5o",
    "Ah 2h 3h 7s 7d 7c Js Qs 4d",
    "Ah 2h 3h 7s 7d 7c Js Qs 4d --rules cacheta --vira 3d",
    "7r 2g --palette 4b --palette 6y --rule g",
    "1o 3o 1e 3c 12b 12c 11e 10e 3b 7c --game briscola",
    "7e 6e 8o",
)
DEAL = "deal -o hand.png --seed 1 --rules uruguayo"
READ = (
    DEAL,
    "hand.png",
    "hand.png hand.png --together",
    "absent.png",
    "score 12b --game escoba --table hand.png",
    "verify set",
    "play escoba --bots 2 --target 1 --seed 1",
    "clip.avi",
    "clip.avi --together",
)
ADVISED = "score 7e 1e 4o --mano rival --calls envido --mine 12 --theirs 10 --play-to 15 --led 4c"
ATTRIBUTES = {
    "Scan": "sure confidence advice cards unread reading family game rules score value problem size"
    " other_photos to_json boxes plot to_supervision",
    "FoundCard": "card confidence sure guesses outline",
    "UnreadCard": "outline guesses",
    "Reading": "family cards unread",
    "Score": "game rules value headline explanation describe",
    "Card": "family rank suit",
}
SENTENCES = {"explanation", "message", "detail", "title", "label", "help"}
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


def unsure_scan():
    (card,), corners = handscan.parse_cards("7e"), ((0, 0), (9, 0), (9, 9), (0, 9))
    found = handscan.FoundCard(card=card, confidence=0.5, outline=corners, guesses=(card,))
    unread = handscan.UnreadCard(outline=corners, guesses=(card,))
    reading = handscan.Reading(family=card.family, cards=(found,), unread=(unread,))
    return handscan.scan(reading, game="truco")


def library():
    """What the tables and sentences of ``python.md`` and ``play.md`` name."""
    call(DEAL)
    path = Path("hand.png")
    pixels, unsure = cv2.imread("hand.png"), unsure_scan()
    options = {"game": "truco", "rules": "argentino", "family": "spanish", "deck": None}
    options |= {"channels": "bgr", "weights": None, "no_flor": True}
    scan, scanner = handscan.scan(source=path, **options), handscan.Scanner(**options)
    found = {"exports": {name: bool(getattr(handscan, name)) for name in handscan.__all__}}
    things = (scan, scan.cards[0], unsure.unread[0], scan.reading, scan.score, scan.cards[0].card)
    for thing, (kind, names) in zip(things, ATTRIBUTES.items(), strict=True):
        assert isinstance(thing, getattr(handscan, kind))
        found[kind] = {name: hasattr(thing, name) for name in names.split()}

    def cards_of(result):
        return sorted(str(each.card) for each in result.cards)

    dealt = cards_of(scan)
    sources = (path.read_bytes(), io.BytesIO(path.read_bytes()), pixels, Image.open(path), [path])
    watcher = handscan.Watcher(game="truco")
    pushed = [watcher.push(pixels) for _frame in range(10)]
    results = [
        *map(scanner.scan, sources),
        scanner.read(path),
        handscan.read(path),
        handscan.scan(replace(scan.reading, cards=scan.cards)),
        handscan.scan(pixels[..., ::-1], channels="rgb"),
        *handscan.scan_many([path], jobs=1, return_errors=True),
        *handscan.watch([pixels] * 10, fps=10),
        next(filter(None, pushed)),
        watcher.latest,
    ]
    watcher.finish()
    found["sources"] = [cards_of(result) == dealt for result in results]
    found["pictures"] = [scan.plot().shape == pixels.shape, [len(box) for box in scan.boxes]]
    found["advice"] = dict.fromkeys(map(str, handscan.Advice), True)
    found["causes"] = dict.fromkeys(map(str, handscan.Cause), True)
    found["errors"] = [issubclass(e, ValueError) for e in (handscan.PhotoError, handscan.Refusal)]
    cards = handscan.parse_cards(text="7c 6c", family=handscan.Family.FRENCH)
    found["parse_cards"] = [[card.family, card.rank, card.suit] for card in cards]
    typed = {
        "7c 6c 2o": {"game": "truco", "rules": "uruguayo", "family": "spanish", "muestra": "3o"},
        "4c 7h 3d": {"vira": "3s"},
        "7o 2c": {"game": "escoba", "table": "3e 5b"},
        "7o 7c 12e 12b": {"game": "escoba", "piles": ["6o 6c"], "sweeps": [1, 0], "sevens": True},
        "7r 2g": {"palettes": ["4b", "6y"], "rule": "g"},
        "7e 1e 4o": {"mano": "rival", "calls": "envido", "mine": 12, "theirs": 10, "play_to": 15},
    }
    for hand, inputs in typed.items():
        found[hand] = handscan.score(cards=hand, **inputs).value.to_json()

    match = play.Match.deal(play.Setup.of("escoba", players=2, target=1), seed=7)
    view = match.view(match.turn)
    found["a hint"] = bool(play.hint_reason(view, play.hint(view)))
    found["a computer's move"] = play.computer_move(view) in match.legal_moves()
    found["round_end"] = match.round_end(0)
    while match.turn is not None:
        match = match.play(match.legal_moves()[0])
    found["a match"] = [len(match.moves), list(match.winners)]
    return found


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
            kept[name] = {each["name"]: each["in"] for each in value}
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
    call(DEAL)
    with serving("serve") as client:
        described = client.get("/openapi.json").json()
        found = {
            f"{method} {path}": contract(operation, described["components"]["schemas"])
            for path, methods in described["paths"].items()
            for method, operation in methods.items()
        }
        # OpenAPI has no word for WebSockets, nor for the links that people share.
        for page in ("/", "/docs", "/healthz", "/tally", "/tally/ID", "/table", "/table/ID"):
            found[f"page {page}"] = client.get(page).status_code
        for kind, new in (("tallies", {"names": ["A", "B"]}), ("tables", {})):
            made = client.post(f"/v1/{kind}", json={"game": "escova", **new}).json()
            live = client.base_url.copy_with(scheme="ws", path=f"/v1/{kind}/{made['id']}/live")
            with connect(str(live), proxy=None) as socket:
                found[f"live {kind}"] = shape(json.loads(socket.recv(timeout=120)))
        return found | requests(client)


def requests(client):
    """Each route's true answer, which its description might not follow."""
    found = {}

    def ask(name, method, path, body=None, **more):
        reply = client.request(method, path, json=body, **more)
        answer = reply.json()
        found[name] = [reply.status_code, answer.get("error"), shape(answer)]
        return answer

    photo = Path("hand.png").read_bytes()
    ask("scan", "POST", "/v1/scan?no_flor=true", files={"image": photo}, data={"game": "truco"})
    ask("scan a text", "POST", "/v1/scan", files={"image": b"no picture"})
    question = {"game": "truco", "question": "value", "input": {"hand": "7e 6e 1o"}}
    ask("score", "POST", "/v1/score", content=json.dumps(question))
    ask("score no card", "POST", "/v1/score?lang=es", question | {"input": {"hand": "7x"}})
    games = ask("games", "GET", "/v1/games")["games"]
    found["rule sets"] = {rules["name"]: g["name"] for g in games for rules in g["rule_sets"]}

    new = {"game": "truco", "rules": "argentino", "names": ["A", "B"], "target": 15}
    key = {"Idempotency-Key": "0b9f6c1e-7d52-4a83-9c64-e15a2f8d73b0"}
    tally = f"/v1/tallies/{ask('begin', 'POST', '/v1/tallies', new, headers=key)['id']}"
    found["begin twice"] = ask("again", "POST", "/v1/tallies", new, headers=key)["id"] in tally
    entry, tag = {"side": 0, "points": 2}, "k3Jx9_Qw7-Lm2Zp5Rt8v"
    ask("preview", "POST", f"{tally}/preview", entry)
    ask("add", "POST", f"{tally}/entries?expect=0", entry, headers={"Idempotency-Key": "1"})
    ask("add late", "POST", f"{tally}/entries?expect=0", entry)
    ask("correct", "PUT", f"{tally}/entries/1", {"side": 1, "points": 3})
    ask("remove", "DELETE", f"{tally}/entries/1?tag={tag}")
    ask("undo", "POST", f"{tally}/undo?change={tag}")
    ask("end", "POST", f"{tally}/entries", {"end": True})
    ask("rematch", "POST", f"{tally}/rematch")
    found["scores"] = ask("tally", "GET", tally)["scores"]
    ask("no tally", "GET", "/v1/tallies/ID")

    new = {"game": "escova", "rules": "escoba", "players": 2, "bots": 0, "options": {"target": 9}}
    table = f"/v1/tables/{ask('open', 'POST', '/v1/tables', new)['id']}"
    ask("sit", "POST", f"{table}/seats", {"name": "North", "seat": 1}, headers=SEAT)
    ask("leave", "POST", f"{table}/leave", headers=SEAT)
    ask("sit again", "POST", f"{table}/seats", {"name": "North", "seat": 0}, headers=SEAT)
    client.post(f"{table}/computers", json={"seat": 1}, headers=SEAT).raise_for_status()
    while not (view := client.get(table, headers=SEAT).json()["view"])["moves"]:
        assert view["turn"] == 1
    found["view"] = dict.fromkeys(view, True)  # what its lists hold depends on the deal
    move = {"seat": 0, "step": view["step"], "move": view["moves"][0]}
    found["move"] = client.post(f"{table}/moves", json=move, headers=SEAT).status_code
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
    advice = json.loads(call(f"{ADVISED} --json")[1])["details"]["advice"]
    found[ADVISED] = [dict.fromkeys(advice, True), dict.fromkeys(advice["steps"][0], True)]
    questions = json.loads((STORED / "d02a10f" / "questions.json").read_text(encoding="utf-8"))
    for name, question in questions.items():
        Path("batch").write_text(json.dumps(question), encoding="utf-8")
        found[f"batch {name}"] = unworded(json.loads(call("score --batch batch")[1]))

    call("synth -n 1 -o set --layout flat")
    scene = cv2.imread("set/images/000000.jpg")
    film = cv2.VideoWriter("clip.avi", cv2.VideoWriter.fourcc(*"MJPG"), 10, scene.shape[1::-1])
    for _frame in range(10):
        film.write(scene)
    film.release()
    for line in READ:
        found[line] = shape(json.loads(call(f"{line} --json")[1].splitlines()[-1]))
    found["an unsure scan"] = shape(unsure_scan().to_json())
    found["coco.json"] = shape(json.loads(Path("set/coco.json").read_text(encoding="utf-8")))
    shutil.rmtree("set")
    return found


def stored_matches():
    """Every tally, table and match of both releases. Only here are the insides of handscan used."""
    from handscan.matches.played import load_game
    from handscan.matches.store import Store

    found = {}
    for release in ("22644fc", "d02a10f"):
        kinds = restore_matches(release, Path())
        with Store() as store:
            for match in (match for match, kind in kinds.items() if kind == "play"):
                game = load_game(store, match)
                state, view = game.match.state, game.match.view(game.match.turn).to_json()
                places = [[place.name, *map(str, place.cards)] for place in state.places()]
                found[f"match {match}"] = [game.names, game.bots, places, view | {"events": None}]
        with serving("serve") as client:
            for match, kind in kinds.items():
                if kind == "tally":
                    found[f"tally {match}"] = unworded(client.get(f"/v1/tallies/{match}").json())
                elif kind == "table":
                    found[f"table {match}"] = client.get(f"/v1/tables/{match}", headers=SEAT).json()
    return found


def stored_files():
    from handscan.datasets.learnt import load_deck
    from handscan.ui.settings import load_settings

    Path("decks").mkdir(exist_ok=True)
    shutil.copy(SAMPLES / "deck-v1.zip", "decks")
    found = {"deck": json.loads(call("deck list --json")[1])}
    faces = load_deck(found["deck"]["name"]).faces
    found["deck's faces"] = {str(card): face.size for card, face in faces.items()}

    shutil.copy(SAMPLES / "viewer-v1.json", "viewer.json")
    found["viewer"] = asdict(load_settings())

    for name, line, index, kind in (
        ("22644fc/set", SYNTH, "coco.json", "images"),
        ("d02a10f/set", SYNTH, "coco.json", "images"),
        ("d02a10f/split", SPLIT, "coco.json", "images"),
        ("d02a10f/films", FILM, "films.json", "films"),
    ):
        folder = shutil.copytree(STORED / name, Path(name).name)
        before = json.loads(Path(folder, index).read_bytes())
        measured = json.loads(call(f"verify {folder} --json")[1])
        status = call(f"{line} --start {len(before[kind])}")[0]
        after = json.loads(Path(folder, index).read_bytes())
        rows = Path(folder, "labels.csv").read_text(encoding="utf-8-sig").splitlines()
        lists = [field for field, value in before.items() if isinstance(value, list)]
        found[name] = {
            "verified": [measured["photos"], measured["cards_labelled"]],
            "continued": [status, len(after[kind]), after["info"]["format_version"]],
            "kept": {field: after[field][: len(before[field])] == before[field] for field in lists},
            "labels": rows[1 : 1 + len(before[kind])],
        }
        shutil.rmtree(folder)
    return found


if __name__ == "__main__":
    answers = globals()[sys.argv[1]]()
    Path("answers.json").write_text(json.dumps(answers), encoding="utf-8")

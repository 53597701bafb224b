"""Stores one of everything with the release, whose code and test helpers this file imports.

It runs in the release's tree alone: see ``release.py``.
"""

import contextlib
import json
import shutil
import sqlite3
import sys
from pathlib import Path
from random import Random

from driving import FILM, SEAT, SPLIT, STORED, SYNTH, call, serving
from playwright.sync_api import expect, sync_playwright

from handscan.matches.played import record_move, start_game
from handscan.matches.store import Store
from handscan.scoring.play import Setup
from handscan.scoring.registry import GAMES
from handscan.vision.weights import shipped
from tests.pocket.test_inside import App
from tests.service import pages
from tests.service.photos import photo_of
from tests.service.test_tally_page import begin
from training.manifest import write_manifest
from training.material import Material
from training.plan import TUNING

OUT = STORED / "d02a10f"
RULE_SETS = [(game, rules) for game in GAMES for rules in GAMES[game].rule_sets]
ENTRIES = {
    "truco": [{"side": 0, "points": 3}, {"side": 1, "points": 1}],
    "argentino": [{"side": 0, "points": 2}, {"side": 1, "falta": True}],
    "escova": [{"piles": ["7c 6c 5c", None], "sweeps": [1, 0]}, {"totals": [2, 3]}],
    # More sweeps than three cards can have made, which the release took.
    "scopa": [{"piles": ["7o 7c 1e", None], "sweeps": [9, 0]}, {"end": True}],
    "brisca": [{"piles": ["1o 3o 1c", None]}, {"totals": [71, 49]}],
    "oro-48": [{"side": 0}, {"side": 1, "ace": 2}],
    "cacheta": [{"side": 0, "melded": 10}, {"side": 1, "melded": 9}],
    "advanced": [{"side": 0, "points": 12, "cards": 2}, {"side": 1, "points": 7}],
}


def write_json(name, value):
    (OUT / name).write_text(json.dumps(value, ensure_ascii=False) + "\n", encoding="utf-8")


def keep_tallies(ask):
    """One under each rule set, with every kind of change. Returns their addresses."""
    addresses = {}
    for game, rules in RULE_SETS:
        names = ["Nós", "Ellos", "Them"][: rules.players[0]]
        new = {"game": game, "rules": rules.name, "names": names}
        tally = addresses[rules.name] = f"/v1/tallies/{ask('POST', '/v1/tallies', new)['id']}"
        first, second = ENTRIES.get(rules.name) or ENTRIES.get(game) or [{"side": 0}] * 2
        ask("POST", f"{tally}/entries", first)
        ask("POST", f"{tally}/entries", second)
        ask("PUT", f"{tally}/entries/1", first)
        ask("DELETE", f"{tally}/entries/2")
        ask("POST", f"{tally}/undo")
    ask("POST", f"{addresses['scopa']}/rematch")


def play_matches():
    """Random moves under each rule set, and in Truco at both sizes of table."""
    with Store() as store:
        for game, rules in RULE_SETS:
            for players in rules.players if game == "truco" else rules.players[-1:]:
                options = {"target": 30} if game == "truco" and rules.name == "argentino" else {}
                setup, chance = Setup.of(game, rules.name, players, **options), Random(1)
                played = start_game(store, setup, 7, "ABCDEFGH"[:players], [1])
                while len(played.match.moves) < 45:
                    moves = played.match.legal_moves()
                    going_on = [move for move in moves if played.match.play(move).turn is not None]
                    if not going_on:
                        break
                    played = record_move(store, played, chance.choice(going_on))


def play_at_tables(client):
    for new in ({"game": "brisca", "bots": 1}, {"game": "truco", "players": 4, "bots": 3}):
        table = f"/v1/tables/{client.post('/v1/tables', json=new).json()['id']}"
        client.post(f"{table}/seats", json={"name": "North"}, headers=SEAT).raise_for_status()
        made = 0
        while True:  # and stop on the person's turn, so that opening the table changes nothing
            view = client.get(table, headers=SEAT).json()["view"]
            if view["moves"] and made == 4:
                break
            if view["moves"]:
                move = {"seat": 0, "step": view["step"], "move": view["moves"][0]}
                client.post(f"{table}/moves", json=move, headers=SEAT).raise_for_status()
                made += 1


def use_the_page(url):
    """A hand with its photo, a seat, an unsaved sheet, and an entry that was never sent."""
    with sync_playwright() as playwright:
        expect.set_options(timeout=120_000)
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        context = browser.new_context(locale="en", has_touch=True, **pages.SMALL)
        context.set_default_timeout(120_000)
        page = context.new_page()
        page.goto(url)
        pages.shoot(page, photo_of("7e 6e 1o", size=(400, 300)))
        expect(page.locator(".result")).to_contain_text("Envido 33")

        page.goto(f"{url}table")
        pages.tap(page, "Brisca")
        page.get_by_label("Your name").fill("South")
        page.locator("main .primary").last.tap()
        page.wait_for_url("**/table/*")
        page.get_by_text("South").first.wait_for()

        begin(page, url, "Escova", names=("Ana", "Beto"), rules="escoba")
        pages.tap(page, "Add a round")
        pages.add(page, "Ana", "7o 7c 1o")
        expect(page.get_by_role("region", name="Ana")).to_contain_text("Cards: 3.")

        begin(page, url, "Truco", names=("Nós", "Ellos"))
        pages.tap(page, "Nós +3")
        pages.expect_scores(page, 3, 0)
        page.route("**/entries*", lambda route: route.abort())
        pages.tap(page, "Ellos +2")
        expect(page.locator(".unsent-points").last).to_have_text("+2")
        (origin,) = context.storage_state(indexed_db=True)["origins"]
    write_json("page.json", {name: origin[name] for name in ("localStorage", "indexedDB")})


def use_the_app():
    app = App()
    keep_tallies(app.ask)
    new = {"bots": 3, "setup": {"game": "truco", "players": 4}}
    table = app.ask("POST", "/page/tables/open", new)["id"]
    view = app.ask("POST", "/page/tables/sit", {"id": table, "name": "South"})["states"][-1]["view"]
    if view["moves"]:
        move = {"seat": view["seat"], "step": view["step"], "move": view["moves"][0]}
        app.ask("POST", "/page/tables/move", {"id": table, **move})
    write_json("app-records.json", app.disk)
    (OUT / "app-export.json").write_text(app.export(), encoding="utf-8")


def pick_questions():
    """A batch line for each question of each game."""
    tests = Path(pages.__file__).parents[1]
    cases = [
        case
        for name in ("rules_cases.json", "more_cases.json")
        for case in json.loads((tests / "scoring" / name).read_text(encoding="utf-8"))
        if "error" not in case["expected"]
    ]
    fields = ("game", "rules", "question", "input")
    lines = {
        f"{case['game']} {case['question']}": {name: case[name] for name in fields if name in case}
        for case in reversed(cases)
    }
    write_json("questions.json", lines)


def everything():
    shutil.rmtree(OUT, ignore_errors=True)
    for line, folder in ((SYNTH, "set"), (SPLIT, "split"), (FILM, "films")):
        assert call(line)[0] == 0
        shutil.copytree(folder, OUT / folder, ignore=shutil.ignore_patterns(".*"))
    pick_questions()
    use_the_app()
    play_matches()
    with serving("serve") as client:

        def ask(method, path, body=None):
            return client.request(method, path, json=body).raise_for_status().json()

        keep_tallies(ask)
        play_at_tables(client)
        use_the_page(str(client.base_url))
    with contextlib.closing(sqlite3.connect("matches.db")) as database:
        (OUT / "matches.sql").write_text("\n".join(database.iterdump()) + "\n", encoding="utf-8")


def weights(folder):
    """A folder as ``--tune`` writes it, but for the training itself. It is too large to commit."""
    shutil.copytree(shipped().folder, folder)
    write_manifest(Path(folder), TUNING, Material(None, (), 0.5), shipped().manifest["judge"])


if __name__ == "__main__":
    globals()[sys.argv[1]](*sys.argv[2:])

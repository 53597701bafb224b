"""With the host stopped after the first load, in Chromium and in WebKit."""

import base64
from functools import partial

import pytest

import handscan
from benchmark.sections._app import READ, as_text
from handscan.datasets.labels import read_labels
from tests.app.engines import in_chromium, in_webkit
from tests.conftest import SHARED
from tests.service.photos import photo_of

pytestmark = pytest.mark.slow

SPANISH = SHARED / "photos" / "spanish"
CHOOSE = """(() => {
  const bytes = Uint8Array.from(atob("%s"), (letter) => letter.charCodeAt(0));
  const files = new DataTransfer();
  files.items.add(new File([bytes], "photo.jpg", { type: "image/jpeg" }));
  const input = screen.querySelector("input[capture]");
  input.files = files.files;
  return input.dispatchEvent(new Event("change"));
})()"""


def shoot(app, photo):
    app.until(CHOOSE % base64.b64encode(photo).decode())


def compare_readings(app):
    """The runtimes decode and round differently, which may tip a reading that is on the edge."""
    tipped = []
    for photo in read_labels(SPANISH):
        found = app.run(f"return ({READ})({as_text(photo.path)!r});")
        wanted, cards = handscan.read(photo.path), sorted(it["card"] for it in found["cards"])
        same = cards == sorted(str(it.card) for it in wanted.cards)
        assert cards == sorted(map(str, photo.cards)) or not found["sure"], photo.path
        tipped += [photo.path.name] * (not same or found["sure"] != wanted.sure)
    print("read otherwise, or sure in only one of the two:", tipped)
    assert len(tipped) <= 5


def look(app, table):
    (state,) = app.ask("POST", "/page/tables/look", {"id": table})["states"]
    return state["view"]


@pytest.fixture(params=["chromium", "webkit"])
def start(request, host, tmp_path):
    if request.param == "webkit":
        return partial(in_webkit, tmp_path / "profile", host.url)
    return partial(in_chromium, request.getfixturevalue("phone"), host.url)


def test_it_reads_as_the_command_does_and_keeps_a_tally_and_a_game(host, start):
    with start() as app:
        app.until("shell.status.copy === 'kept'")
        host.stop()
        app.run("window.stale = true; setTimeout(() => location.reload());")
        app.until("!window.stale && !!screen.querySelector('nav')")

        shoot(app, photo_of("7e 6e 3o"))
        app.expect(".result.sure h1", "Envido 33")
        shoot(app, photo_of("7e 6e 3o")[:200])
        app.until(f"{app.texts('.problem p')}.includes('try a JPEG')")
        assert app.until("screen.querySelectorAll('.slot.sure').length") == 3

        if SPANISH.exists():  # a user's clone has none
            compare_readings(app)

        app.show("tally/index.html")
        app.tap(".panel .primary")
        app.tap("[data-side='1'] .points button:nth-child(2)")
        app.expect(".score", "0,2")

        setup = {"game": "truco", "players": 2}
        table = app.ask("POST", "/page/tables/open", {"setup": setup, "bots": 1})["id"]
        app.ask("POST", "/page/tables/sit", {"id": table})
        for _ in range(2):
            while not (view := look(app, table))["moves"]:
                app.ask("POST", "/page/tables/look", {"id": table, "after": 0})
            move = {"seat": view["seat"], "step": view["step"], "move": view["moves"][0]}
            app.ask("POST", "/page/tables/move", {"id": table, **move})
        played = look(app, table)

    with start() as app:
        app.tap("header button")
        app.tap(".kept a[href*=tally]")
        app.expect(".score", "0,2")
        app.tap("[data-side='0'] .sticks")
        app.expect(".score", "1,2")
        assert look(app, table) == played
        app.show(f"table/index.html?id={table}")
        app.until("screen.querySelectorAll('[data-card]').length")

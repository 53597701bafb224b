"""A film as Chromium's camera, in the app and on the service's page."""

import pytest
from playwright.sync_api import expect

from benchmark.sections._app import camera_flags, opened
from benchmark.sections._server import Server
from tests.films import Table, handheld
from tests.web.pages import pick, tap

pytestmark = pytest.mark.slow

PILE = "7o 1e 12c 4b 5o 11e"


def held_hand():
    table = Table()
    for place, code in enumerate(["7e", "6e", "3o"]):
        table.put(code, (170 + 150 * place, 180, 8 - 8 * place))
    return handheld(table.wait(60).frames, shake=2, noise=2)


@pytest.fixture(params=["app", "service"])
def visit(request, tmp_path):
    if request.param == "app":
        host = request.getfixturevalue("host")
        yield lambda page: opened(page, host.url)
        return
    with Server(home=tmp_path) as server:
        yield lambda page: (page.goto(server.url), page.main_frame)[1]


def test_a_held_hand_is_scored_with_no_shutter(phone, visit, tmp_path):
    with phone(*camera_flags(tmp_path / "film.mjpeg", held_hand())) as page:
        screen = visit(page)
        tap(screen, "Live camera")
        expect(screen.locator("dialog .result.sure h1")).to_have_text("Envido 33")
        expect(screen.locator(".outlines path")).to_have_count(3)
        stream = screen.evaluate_handle("document.querySelector('video').srcObject")
        tap(screen, "Done")
        expect(screen.locator("main .result.sure h1")).to_have_text("Envido 33")
        assert not stream.evaluate("(stream) => stream.active")


def test_a_dealt_pile_is_counted(phone, visit, tmp_path):
    """The film repeats, and a card that is shown again counts once."""
    table = Table().wait(30)
    for code in PILE.split():
        table.deal(code, rest=24, frames=8).take(rest=10, frames=8)
    with phone(*camera_flags(tmp_path / "film.mjpeg", table.frames)) as page:
        screen = visit(page)
        tap(screen, "Escova")
        tap(screen, "Live camera")
        tap(screen, "Count a pile")
        for code in PILE.split():
            screen.wait_for_selector(f".slot[data-card='{code}']", state="attached")
        tap(screen, "Done")
        expect(screen.locator("dialog")).to_have_count(0)
        counted = screen.locator(".slot[data-card]")
        assert sorted(it.get_attribute("data-card") for it in counted.all()) == sorted(PILE.split())


def test_a_camera_that_cannot_be_had_says_so_and_costs_no_card(phone, tmp_path):
    with Server(home=tmp_path) as server, phone() as page:
        page.goto(server.url)
        tap(page, "Pick cards")
        pick(page, "7e 6e 3o")
        tap(page, "Live camera")
        expect(page.locator("dialog .problem")).to_contain_text("or take a photo")
        tap(page, "Done")
        expect(page.locator(".result.sure h1")).to_have_text("Envido 33")

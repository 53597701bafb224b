"""Truco's table and advice, on pages that do not name it."""

import pytest
from playwright.sync_api import expect

from handscan.matches.store import Store
from tests.service.photos import photo_of
from tests.service.tabling import SECRETS, Player, seeded_table
from tests.web.pages import shoot, tap

pytestmark = pytest.mark.slow

SMALL = {"viewport": {"width": 360, "height": 640}}


@pytest.mark.parametrize(("rules", "players"), [("argentino", 2), ("paulista", 4)])
def test_a_hand_is_played_by_its_hints(phone, start_server, screenshot, rules, players):
    server = start_server()
    with Store() as store, server.client() as client:
        table = seeded_table(store, 5, "truco", rules, players, range(1, players))
        Player(client, table).sit("Ana")
    page = phone(**SMALL)
    page.goto(f"{server.url}/table/{table}?seat={SECRETS[0]}")
    for turn in range(3):
        page.locator(".status", has_text="Your turn").or_(page.locator(".next")).wait_for()
        if page.locator(".next").count():
            break
        screenshot(page, f"truco-{rules}-{turn}")
        step = page.locator(".choices").get_attribute("data-step")
        tap(page, "Hint")
        expect(page.locator(".note")).to_contain_text(".")
        screenshot(page, f"truco-{rules}-{turn}-hint")
        page.locator(".move").tap()
        expect(page.locator(".choices")).not_to_have_attribute("data-step", step)


def test_a_photo_gets_advice(phone, server, screenshot):
    page = phone(**SMALL)
    page.goto(server.url)
    shoot(page, photo_of("7e 1e 4o"))
    expect(page.locator(".result h1")).to_have_text("Envido 28")
    expect(page.get_by_label("Calls so far")).to_have_count(0)
    page.get_by_label("Advice: who is mano?").select_option("rival")
    page.get_by_label("Calls so far").select_option("envido")
    expect(page.locator(".result h1")).to_have_text("Envido 28 · Quiero")
    expect(page.locator(".result")).to_contain_text("2 if accepted, 1 if not")
    screenshot(page, "truco-advice")
    page.get_by_label("Advice: who is mano?").select_option(label="—")
    expect(page.locator(".result h1")).to_have_text("Envido 28")


def test_the_api_advises_on_typed_cards_and_on_a_photo(client):
    asked = {"mano": "rival", "calls": "falta-envido", "mine": 20, "theirs": 25}
    line = {"game": "truco", "question": "advice", "input": {"hand": "7e 1e 4o", **asked}}
    typed = client.post("/v1/score", json=line).json()
    read = client.post("/v1/scan", data=asked, files={"image": photo_of("7e 1e 4o")}).json()
    assert read["details"]["advice"].items() < typed.items()
    assert (typed["points"], typed["declined"]) == (5, 1)

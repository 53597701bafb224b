"""Brisca, which no page names, on each of them."""

import pytest
from playwright.sync_api import expect

from tests.service.photos import photo_of
from tests.web.pages import SMALL, shoot, tap

pytestmark = pytest.mark.slow


def test_a_pile_is_scored_and_tallied(phone, server, screenshot):
    page = phone(**SMALL)
    page.goto(server.url)
    tap(page, "Brisca")
    shoot(page, photo_of("1o 3e 12c"))
    expect(page.locator(".result h1")).to_contain_text("25 points in these cards")
    screenshot(page, "brisca-hand")

    page.goto(f"{server.url}/tally")
    tap(page, "Brisca")
    screenshot(page, "brisca-new")
    tap(page, "Start")
    tap(page, "Player 1 +1")
    tap(page, "Add a round")
    expect(page.get_by_text("Sweeps")).to_have_count(0)
    tap(page, "Type the points")
    page.get_by_role("spinbutton", name="Player 2").fill("101")
    expect(page.get_by_role("spinbutton", name="Player 1")).to_have_value("19")
    screenshot(page, "brisca-points")
    tap(page, "Save")
    expect(page.locator(".score")).to_have_text(["1", "1"])
    screenshot(page, "brisca-tally")
    page.locator(".log button", has_text="Player 1 +1").tap()
    tap(page.locator("dialog"), "Player 2")
    tap(page, "Save")
    expect(page.locator(".ending h2")).to_have_text("Victory for Player 2!")


def test_a_trick_is_played_against_the_computer(phone, server, screenshot):
    page = phone(**SMALL)
    page.goto(f"{server.url}/table")
    tap(page, "Brisca")
    tap(page.get_by_role("group", name="Seats for the computer"), "1")
    screenshot(page, "brisca-setup")
    tap(page, "Open the table")
    expect(page.locator(".middle")).to_contain_text("Trump: ")
    page.locator(".move").first.tap()
    expect(page.locator(".news")).to_contain_text("takes the trick")
    expect(page.locator(".middle")).to_contain_text("First to 2 deals")
    screenshot(page, "brisca-table")

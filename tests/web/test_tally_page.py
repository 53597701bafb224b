"""Keeping score on phones, in Chromium."""

import re
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.service.photos import photo_of
from tests.web.pages import expect_scores, found, read_as, shoot, tap

pytestmark = pytest.mark.slow

MARKUP = "<img src=x onerror=alert(1)>"


def begin(page, url, game, *choices, names=(), rules=None):
    page.goto(url)
    page.get_by_role("link", name="Keep score").tap()
    page.wait_for_url("**/tally")
    tap(page, game)
    if rules:
        page.get_by_label("Rules").select_option(rules)
    for choice in choices:
        tap(page, choice)
    for number, name in enumerate(names, 1):
        page.get_by_label(f"Name {number}").fill(name)
    tap(page, "Start")
    expect(page.locator(".link")).to_have_text("live")


def test_a_truco_match_is_kept_to_its_end_and_seen_on_a_second_phone(phone, server, screenshot):
    keeper, watcher = phone(), phone("es")
    begin(keeper, server.url, "Truco")
    tap(keeper, "Share")
    watcher.goto(keeper.get_by_label("Link", exact=True).input_value())
    tap(keeper, "Close")

    for points in ("Us +4", "Us +4", "Them +3", "Us +4", "Us +3", "Them +4", "Us +2", "Them +2"):
        tap(keeper, points)
    expect_scores(watcher, 17, 9)
    for side, half, sticks in (
        (0, "malas", 15),
        (0, "buenas", 2),
        (1, "malas", 9),
        (1, "buenas", 0),
    ):
        expect(watcher.locator(f"[data-side='{side}'] .{half} .match")).to_have_count(sticks)
    screenshot(keeper, "truco")

    tap(watcher, "Deshacer: Them +2")
    expect_scores(keeper, 17, 7)
    keeper.locator(".log button", has_text="Them +3").tap()
    tap(keeper, "Points: less")
    screenshot(keeper, "truco-correct")
    tap(keeper, "Save")
    expect_scores(watcher, 17, 6)

    tap(keeper, "Us: More…")
    tap(keeper, "The falta")
    expect(keeper.locator("dialog .result")).to_have_text("Us +13: the falta")
    tap(keeper, "Save")
    expect_scores(watcher, 30, 6)
    expect(watcher.locator(".ending h2")).to_have_text("¡Victoria para Us!")
    expect(keeper.get_by_role("button", name="Them +1", exact=True)).to_be_disabled()
    screenshot(watcher, "truco-end")

    tap(keeper, "Rematch")
    expect_scores(keeper, 0, 0)
    expect_scores(watcher, 0, 0)
    tap(watcher, "Them +1")
    expect_scores(keeper, 0, 1)
    keeper.get_by_role("link", name="Keep score").tap()
    expect(keeper.locator(".earlier")).to_contain_text(["Us 0 · Them 1", "Us 30 · Them 6"])
    expect(keeper.locator(".earlier .verdict")).to_have_text(["Victory for Us!"])
    expect(keeper.locator(".earlier time").first).to_contain_text(re.compile(r"\d:\d\d"))
    screenshot(keeper, "tally-new")


def test_an_escoba_round_is_entered_from_photos_of_a_pile(phone, server, screenshot):
    page = phone()
    begin(page, server.url, "Escova", "15", names=("Ana", "Beto"), rules="escoba")
    tap(page, "Add a round")
    pile = page.get_by_role("region", name="Ana")
    for cards, count in (("7o 7c 1o", 3), ("7c 7e 7b", 5)):  # one card is in both photos
        shoot(pile, photo_of(cards))
        expect(pile).to_contain_text(f"Cards: {count}.")
    tap(pile, "Sweeps: more")
    expect(page.get_by_role("region", name="Beto")).to_contain_text("The remaining cards: 35")
    expect(page.locator("dialog .result")).to_contain_text("Ana +3: the seven of coins, a setenta")
    screenshot(page, "escoba-round")
    tap(page, "Save")
    expect_scores(page, 3, 2)

    tap(page, "Add a round")
    tap(page, "Type the points")
    page.get_by_label("Beto", exact=True).fill("13")
    screenshot(page, "escoba-typed")
    tap(page, "Save")
    expect(page.locator(".ending h2")).to_have_text("Victory for Beto!")
    screenshot(page, "escoba-end")


def test_a_round_with_an_unsure_card_cannot_be_saved(phone, server):
    page = phone()
    begin(page, server.url, "Escova", rules="escoba")
    read_as(page, found("7o? 2c"))
    tap(page, "Add a round")
    shoot(page, photo_of("7o"))
    expect(page.locator("dialog .result.unsure")).to_be_visible()
    expect(page.get_by_role("button", name="Save")).to_be_disabled()
    tap(page, "Unsure: 7 of coins")
    page.locator(".likely [data-card='7o']").tap()
    expect(page.locator("dialog .result.unsure")).to_contain_text("A card may be missing")
    expect(page.get_by_role("button", name="Save")).to_be_disabled()
    tap(page, "These are all the cards")
    tap(page, "Save")
    expect_scores(page, 1, 3)


def test_cinquillo_shows_the_growing_ace_and_warns_of_a_round_entered_twice(
    phone, server, screenshot
):
    page, other = phone(), phone()
    begin(page, server.url, "Cinquillo", names=("Ana", "Beto", "Caio"))
    other.goto(page.url)
    for each in (page, other):
        tap(each, "Add a round")
        tap(each.get_by_role("group", name="Who went out?"), "Ana")
    tap(page, "Save")
    expect(other.locator(".stake")).to_have_text("The ace of coins is worth 4 this round")
    screenshot(page, "cinquillo")
    tap(other, "Save")
    expect(other.locator("dialog .problem")).to_contain_text("Someone else has just changed")
    tap(other.get_by_role("group", name="Who laid the ace of coins?"), "Caio")
    screenshot(other, "cinquillo-round")
    tap(other, "Save")
    expect_scores(page, 8, 0, 4)


def test_wins_are_counted_and_names_stay_text(phone, server, screenshot):
    page = phone()
    begin(page, server.url, "Pife", "5", names=(MARKUP, "W" * 40))
    for _ in range(5):
        tap(page, f"{MARKUP} +1")
    expect(page.locator(".ending h2")).to_have_text(f"Victory for {MARKUP}!")
    expect(page.locator("main img")).to_have_count(0)
    screenshot(page, "wins")


def test_cacheta_counts_lives(phone, server, screenshot):
    page = phone()
    begin(page, server.url, "Pife", "3", rules="cacheta")
    tap(page, "Add a round")
    for choice in ("Player 2", "10", "Save"):
        tap(page.locator("dialog"), choice)
    expect_scores(page, 8, 10, 8)
    screenshot(page, "cacheta")


def test_a_point_whose_reply_is_lost_counts_once(phone, server):
    def lose_the_reply(route):
        route.fetch()
        route.abort()

    page = phone()
    begin(page, server.url, "Truco", "15")
    page.route("**/entries*", lose_the_reply, times=1)
    tap(page, "Us +2")
    tap(page, "Them +1")
    expect_scores(page, 2, 1)


def test_on_a_lan_the_link_lets_a_phone_in_and_it_outlives_a_restart(
    phone, start_server, screenshot
):
    server, page = start_server("--lan"), phone()
    secret = urlsplit(server.link).query
    assert page.goto(server.url).status == 401
    begin(page, f"{server.url}/?{secret}", "Red7")
    tap(page, "Share")
    assert page.get_by_label("Link", exact=True).input_value().endswith(secret)
    screenshot(page, "share")
    tap(page, "Close")

    server.stop()
    expect(page.locator(".link")).to_have_text("Reconnecting…")
    server.start()
    with server.client() as http:
        http.post(f"/v1/tallies/{urlsplit(page.url).path[7:]}/entries?{secret}", json={"side": 1})
    expect_scores(page, 0, 1)


def test_paulista_is_kept_to_12_with_its_own_stakes(phone, server, screenshot):
    page = phone(viewport={"width": 360, "height": 640})
    begin(page, server.url, "Truco", rules="paulista")
    for points in ("Us +9", "Them +3", "Us +1", "Us +1"):
        tap(page, points)
    expect(page.locator(".stake")).to_contain_text("Mão de onze for Us")
    screenshot(page, "paulista")
    tap(page, "Us +3")
    expect(page.locator(".ending h2")).to_have_text("Victory for Us!")


def test_a_card_that_is_sure_in_one_photo_and_unsure_in_another_is_listed_once(phone, server):
    page = phone()
    begin(page, server.url, "Escova", rules="scopa")
    read_as(page, found("7o 1c"), found("7o? 3e"))
    tap(page, "Add a round")
    for count in (2, 3):
        shoot(page, photo_of("7o"))
        expect(page.locator("dialog .slots [data-card]")).to_have_count(count)
    tap(page, "Unsure: 7 of coins")
    tap(page, "Remove this card")
    expect(page.locator("dialog .slots .sure")).to_have_count(3)
    tap(page, "These are all the cards")
    tap(page, "Save")
    expect_scores(page, 1, 3)

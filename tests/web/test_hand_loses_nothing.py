"""The hand's screen in a hurry: changes of mind, reloads, double taps and a lost server."""

import hashlib

import pytest
from playwright.sync_api import expect

from tests.web.pages import (
    PHOTO,
    SMALL,
    add,
    blank_image,
    double_tap,
    expect_sure,
    found,
    leave_in_storage,
    pick,
    read_as,
    shoot,
    tap,
)

pytestmark = pytest.mark.slow


@pytest.fixture
def page(phone, server):
    opened = phone(**SMALL)
    opened.goto(server.url)
    return opened


def hold(page, codes, game=None, rules=None):
    if game:
        tap(page, game)
    if rules:
        page.get_by_label("Rules").select_option(rules)
    tap(page, "Pick cards")
    pick(page, codes)


def test_a_failed_photo_keeps_the_cards_and_is_sent_again_after_a_reload(page, screenshot):
    hold(page, "7e 6e 1o")
    shoot(page, b"Dear Ana")
    expect(page.locator(".result.unsure")).to_contain_text("a photo was not read")
    tap(page, "Discard this photo")
    expect_sure(page, "Envido 33")

    page.route("**/page/read*", lambda route: route.abort())
    shoot(page, PHOTO)
    expect(page.get_by_role("alert")).to_contain_text("The server does not answer")
    expect(page.locator(".slots [data-card]")).to_have_count(3)
    expect(page.get_by_role("button", name="Try again")).to_be_in_viewport(ratio=1)
    screenshot(page, "hand-failed")
    page.reload()
    expect(page.get_by_role("alert")).to_contain_text("The server does not answer")
    read_as(page, found("7e 4e 1o"))
    tap(page, "Try again")
    expect_sure(page, "Envido 31")

    page.reload()
    expect_sure(page, "Envido 31")
    expect(page.locator(".photo image[href^='blob:']")).to_be_in_viewport()
    for part in (".result", ".slots"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)


def test_an_upload_that_hangs_says_so_and_can_be_cancelled(page, screenshot):
    page.clock.install()
    hold(page, "7e 6e 1o")
    page.route("**/page/read*", lambda _route: None)
    with page.expect_request("**/page/read*"):
        shoot(page, PHOTO)
    page.clock.fast_forward(10_000)
    expect(page.locator(".reading")).to_contain_text("No answer yet")
    screenshot(page, "hand-slow")
    tap(page, "Cancel")
    expect_sure(page, "Envido 33")


def test_a_muestra_outlives_every_change_of_mind_but_clear(page):
    hold(page, "5e 7e 3e", rules="uruguayo")
    add(page, "Muestra", "2e")
    expect_sure(page, "Flor 38")
    tap(page, "Truco")
    expect_sure(page, "Flor 38")
    page.get_by_label("Rules").select_option("argentino")
    expect(page.locator(".result")).to_contain_text("Not counted under these rules: Muestra.")
    page.get_by_label("Rules").select_option("uruguayo")
    for game in ("Red7", "Truco"):
        tap(page, game)
    expect_sure(page, "Flor 38")
    page.get_by_role("link", name="Keep score").tap()
    page.get_by_role("link", name="Score a hand").tap()
    page.locator("header select").select_option("es")
    expect(page.locator(".result")).to_contain_text("espadas")
    expect_sure(page, "Flor 38")

    tap(page, "Borrar")
    expect(page.locator("main [data-card]")).to_have_count(0)
    tap(page, "Recuperar las cartas")
    expect_sure(page, "Flor 38")


def test_a_page_that_back_brings_out_of_memory_shows_the_newer_hand(page, server):
    hold(page, "5e 7e 3e", rules="uruguayo")
    later = page.context.new_page()
    later.goto(server.url)
    add(later, "Muestra", "2e")
    expect_sure(later, "Flor 38")
    # A driven browser keeps no page in memory, so this is the event that Back would send.
    page.evaluate("dispatchEvent(new PageTransitionEvent('pageshow', { persisted: true }))")
    expect_sure(page, "Flor 38")


def test_a_double_tap_lands_on_nothing_that_its_first_half_revealed(page):
    double_tap(page.get_by_role("button", name="Pick cards"))
    expect(page.locator("dialog .deck [aria-pressed=true]")).to_have_count(0)
    for card in ("7o", "6o", "1o"):
        page.locator(f"dialog [data-card='{card}']").tap()
    page.evaluate("addEventListener('click', ({ target }) => (window.hit = target.className))")
    double_tap(page.get_by_role("button", name="Done"))
    assert page.evaluate("hit") == "finger-guard"
    expect_sure(page, "Flor 33")


def test_piles_are_numbered_as_scored_and_keep_their_own_sweeps(page, screenshot):
    hold(page, "7o", "Escova", "escoba")
    for name, card in (("Pile 2", "1c 2c 3c 4c"), ("Pile 3", "5b 10b")):
        tap(page, "Pile")
        expect(page.locator(".result.waiting")).to_contain_text(f"{name}: no cards yet.")
        add(page, name, card)
    page.get_by_role("spinbutton", name="Sweeps: Pile 2").fill("2")
    page.get_by_role("spinbutton", name="Sweeps: Pile 3").fill("1")
    expect(page.locator(".whose")).to_have_text("Pile 1: Your cards")
    expect(page.locator(".result")).to_contain_text("Pile 2: 1 (most cards) + 2 (sweeps)")
    screenshot(page, "hand-piles")
    expect(page.locator(".pinned")).to_have_text("Points: 2 – 3 – 1")
    tap(page.get_by_role("region", name="Pile 2"), "Remove")
    expect_sure(page, "Points: 2 – 2")


def test_a_table_of_another_deck_is_followed_or_else_named(page):
    spanish = found("5o 3b", game="escova", rules="escova")
    read_as(page, spanish, found("5h", "french", game="escova", rules="escova"))
    tap(page, "Escova")
    expect(page.get_by_label("Deck")).to_have_value("french")
    tap(page, "Table")
    table = page.get_by_role("region", name="Table")
    with page.expect_request("**/page/read*") as asked:
        file = {"name": "table.jpg", "mimeType": "image/jpeg", "buffer": PHOTO}
        table.get_by_label("From gallery").set_input_files(file)
    assert "family" not in asked.value.url
    expect(page.get_by_label("Deck")).to_have_value("spanish")
    expect(table.locator("[data-card]")).to_have_count(2)
    shoot(table, PHOTO)
    expect(table).to_contain_text("In the photo: French deck. In play: Spanish deck.")
    expect(table.locator("[data-card]")).to_have_count(2)


def test_naming_one_card_does_not_vouch_for_the_rest_of_a_photo(page):
    tap(page, "Brisca")
    read_as(page, found("1o 3o 12o 1c 2c ?"))
    shoot(page, PHOTO)
    tap(page, "A card that was not read")
    pick(page, "3c")
    page.reload()
    expect(page.locator(".result.unsure")).to_contain_text("A card may be missing")
    tap(page, "These are all the cards")
    expect(page.locator(".result.sure")).to_contain_text("46 points")


def test_a_usual_photo_is_sent_byte_for_byte_and_a_huge_one_shrunk(page):
    sent = """async ([bytes, type]) => {
      const { prepare } = await import("/static/common/photo.js");
      const { blob, width, height } = await prepare(new Blob([Uint8Array.from(bytes)], { type }));
      const digest = new Uint8Array(await crypto.subtle.digest("SHA-1", await blob.arrayBuffer()));
      return [width, height, [...digest]];
    }"""
    digest = list(hashlib.sha1(PHOTO).digest())
    assert page.evaluate(sent, [list(PHOTO), "image/jpeg"]) == [1280, 960, digest]
    huge = blank_image("1", (8064, 3300), "PNG")
    assert page.evaluate(sent, [list(huge), "image/png"])[:2] == [4032, 1650]


@pytest.mark.parametrize("locale", ["es", "pt"])
def test_stored_palettes_without_a_hand_show_who_leads(phone, server, screenshot, locale):
    """The stored value is a sample of the format's version 1."""
    palettes = [
        {"shots": [{"photo": None, "marks": [{"card": card, "doubt": False, "guesses": []}]}]}
        for card in ("1b", "2g")
    ]
    inputs = {"groups": {"palettes": palettes}, "choices": {"rule": "v"}}
    decks = {"red7": {"hand": {"shots": []}, "games": {"red7": inputs}}}
    page = phone(locale, **SMALL)
    leave_in_storage(page, server.url, {"handscan.1.hand": {"game": "red7", "decks": decks}})
    page.goto(server.url)
    expect(page.locator(".result.sure h1")).to_contain_text("paleta 2")
    expect(page.locator(".result")).to_be_in_viewport(ratio=1)
    spare = """(menu) => {
      const pen = document.createElement("canvas").getContext("2d");
      pen.font = getComputedStyle(menu).font;
      const widths = [...menu.options].map((option) => pen.measureText(option.text).width);
      return menu.clientWidth - Math.max(...widths);
    }"""
    assert page.locator(".settings select").evaluate(spare) > 28, "the padding and the arrow"
    screenshot(page, f"hand-palettes-{locale}")


def test_the_choice_that_the_release_stored_still_opens(phone, server):
    page, chosen = phone(), {"game": "escova", "rules": "escova", "family": "spanish"}
    leave_in_storage(page, server.url, {"handscan.1.hand": chosen})
    page.goto(server.url)
    expect(page.get_by_label("Rules")).to_have_value("escova")
    expect(page.get_by_label("Deck")).to_have_value("spanish")


def test_a_tab_that_was_left_open_takes_up_the_cards_of_a_later_one(phone, server):
    first = phone(**SMALL)
    second = first.context.new_page()
    for page in (first, second):
        page.goto(server.url)
        page.wait_for_selector(".invitation")
    tap(second, "Pick cards")
    pick(second, "7e 6e 3o")
    first.wait_for_function("() => localStorage['handscan.1.hand'].includes('3o')")
    first.evaluate("window.dispatchEvent(new Event('focus'))")
    expect(first.locator(".result h1")).to_have_text("Envido 33")

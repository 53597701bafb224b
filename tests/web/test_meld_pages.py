"""Groups and backs, and the games that are scored from them: Buraco, Chinchón and Tute."""

import pytest
from playwright.sync_api import expect

from tests.web.pages import (
    PHOTO,
    SMALL,
    expect_scores,
    found,
    pick,
    read_as,
    read_table,
    shoot,
    tap,
)

pytestmark = pytest.mark.slow

LIMPA = "3h 4h 5h 6h 7h 8h 9h"  # 45 in cards, and 200


def test_cards_are_only_named_with_their_groups_and_backs(phone, server, screenshot):
    page = phone(**SMALL)
    page.goto(server.url)
    screenshot(page, "games")
    page.locator(".games button").last.tap()
    page.get_by_label("Deck").select_option("french")
    read_as(page, read_table("Ah Ah Ah | Ks JK | 2d", backs=2))
    shoot(page, PHOTO)
    expect(page.locator(".result.sure")).to_contain_text("6 cards")
    expect(page.locator(".cluster")).to_have_count(3)
    for drawn in ("group", "back"):
        expect(page.locator(f".photo path.{drawn}")).to_have_count(2)
    expect(page.locator(".backs")).to_have_text("Face down, and not counted: 2")
    screenshot(page, "hand-none")


def test_melds_are_corrected_split_and_joined(phone, server, screenshot):
    page = phone(**SMALL)
    page.goto(server.url)
    tap(page, "Buraco")
    read_as(
        page, read_table("3h 4h 5h | 6h 7h 8h 9h | Js Qc Ks | 4d 5d? 6d 9c 10c Jc", complete=True)
    )
    shoot(page, PHOTO)
    melds, sheet = page.locator("main .meld"), page.locator("dialog")
    expect(melds).to_have_count(5)
    melds.nth(3).tap()
    tap(page, "These cards are right")
    expect(page.locator("main .meld.unsure [data-card]")).to_have_count(3)
    expect(page.locator(".result.unsure")).to_be_visible()
    screenshot(page, "buraco-unsure")
    melds.nth(2).tap()
    screenshot(page, "buraco-meld")
    sheet.locator(".splittable [data-card='Qc']").tap()
    pick(page, "Qs")
    tap(page, "Done")
    expect(page.locator(".result.sure h1")).to_contain_text("120")

    melds.first.tap()
    sheet.locator(".meld").first.tap()
    expect(page.locator(".result.sure h1")).to_contain_text("320")
    page.reload()
    expect(melds).to_have_count(4)
    screenshot(page, "buraco-sure")
    melds.first.tap()
    tap(page, "Split after card 4")
    expect(page.locator(".result.sure h1")).to_contain_text("120")

    # Going out is of this table alone.
    page.get_by_role("checkbox").first.check()
    expect(page.locator(".result.sure h1")).to_contain_text("220")
    tap(page, "Clear")
    expect(page.get_by_role("checkbox").first).not_to_be_checked()


def test_a_round_of_buraco_is_a_photo_for_each_side(phone, begin, screenshot):
    match = begin("buraco")
    page = match.open(phone(**SMALL))
    ana, beto = (page.get_by_role("region", name=name) for name in ("Ana", "Beto"))
    read_as(
        page,
        read_table(f"{LIMPA} | Js JK Ks"),
        *[read_table("4c 5c 6c")] * 2,
        *[found("Ad", "french")] * 2,
    )
    tap(page, "Add a round")
    shoot(ana, PHOTO)
    expect(ana.locator(".count")).to_contain_text("285")
    ana.get_by_role("checkbox").first.check()
    expect(page.get_by_role("button", name="Save", exact=True)).to_be_disabled()
    ana.locator(".photo").scroll_into_view_if_needed()
    screenshot(page, "buraco-round")
    for count in (1, 2):
        shoot(beto, PHOTO)
        expect(beto.locator(".meld")).to_have_count(count)
    tap(beto, "These are different melds: count both")
    beto.get_by_role("checkbox").last.check()
    tap(beto, "Left in hand")
    hands = beto.get_by_role("region", name="Left in hand")
    for count in (1, 2):  # each partner's
        shoot(hands, PHOTO)
        expect(hands.locator("[data-card]")).to_have_count(count)
    page.reload()
    tap(page, "Save")
    expect_scores(page, 385, -100)
    screenshot(page, "buraco-tally")

    page.locator(".log button").tap()
    expect(ana.locator(".meld")).to_have_count(2)
    tap(beto, "Type the points")
    beto.get_by_role("spinbutton").fill("-1235")
    screenshot(page, "buraco-typed")
    tap(page, "Save")
    expect_scores(page, 385, -1235)


def test_chinchon_shows_the_best_melds_and_knows_the_reenganche(phone, begin, screenshot):
    match = begin("chinchon", ("Ana", "Beto", "Caio"), reenganche=True)
    page = match.open(phone(**SMALL))
    read_as(page, found("1o 2o 3o 7c 7e 7b 4c"))
    tap(page, "Add a round")
    shoot(page.get_by_role("region", name="Ana"), PHOTO)
    expect(page.locator(".cluster")).to_have_count(3)
    expect(page.locator(".cluster").last.locator("[data-card='4c']")).to_be_visible()
    page.get_by_role("spinbutton", name="Points: Beto").fill("30")
    expect(page.locator("dialog")).to_contain_text("Caio: no cards or points yet.")
    page.get_by_role("spinbutton", name="Points: Caio").fill("71")
    page.locator(".cluster").first.scroll_into_view_if_needed()
    screenshot(page, "chinchon-round")
    tap(page, "Save")
    expect_scores(page, 4, 30, 71)
    match.add(hands=[-10, 20, 40])
    expect(page.locator(".scores .out")).to_contain_text("Caio")
    screenshot(page, "chinchon-out")
    tap(page, "Reenganche: bring Caio back in")
    expect_scores(page, -6, 50, 50)
    expect(page.locator(".scores .out")).to_have_count(0)


def test_tute_is_scored_and_tallied_with_its_last_trick_and_cantes(
    phone, begin, server, screenshot
):
    page, pile = phone(**SMALL), found("1o 3o 12o 11o 1c 3c")
    read_as(page, pile, found("1o 3o 12o"), pile)
    page.goto(server.url)
    tap(page, "Tute")
    shoot(page, PHOTO)
    expect(page.locator(".result.waiting .chips")).to_be_visible()
    screenshot(page, "tute-asks")
    page.locator(".result .chips button").first.tap()
    expect(page.locator(".result.sure")).to_contain_text("59")

    match = begin("tute")
    match.open(page)
    tap(page, "Add a round")
    shoot(page.get_by_role("region", name="Ana"), PHOTO)
    expect(page.locator("dialog .unsure")).to_contain_text("Ana: tricks make an even number")
    shoot(page.get_by_role("region", name="Ana"), PHOTO)
    page.get_by_label("Cantes: Ana").select_option("40")
    tap(page.get_by_role("group", name="Who took the last trick?"), "Beto")
    expect(page.locator("dialog .result")).to_contain_text("89")
    screenshot(page, "tute-round")
    tap(page, "Save")
    expect_scores(page, 1, 0)


@pytest.mark.parametrize("locale", ["es", "pt"])
def test_every_games_labels_fit(phone, server, screenshot, locale):
    page = phone(locale, **SMALL)
    for path in ("/", "/tally", "/table"):
        page.goto(server.url + path)
        games = page.locator("main > .chips button")
        games.first.wait_for()
        for number in range(games.count()):
            games.nth(number).dispatch_event("click")
            screenshot(page, f"labels-{locale}-{path[1:]}-{number}")

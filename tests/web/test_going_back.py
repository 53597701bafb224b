"""Coming back to a match: by Back, from the list, after a rematch, and on an iPhone."""

import pytest
from playwright.sync_api import expect

from handscan.web.words import APP_WORDS
from tests.web.pages import SMALL, expect_scores, tap

pytestmark = pytest.mark.slow

# A driven browser keeps no page in memory, so this is the event that Back would send.
BACK = "dispatchEvent(new PageTransitionEvent('pageshow', { persisted: true }))"


def test_every_match_stays_listed(phone, begin, server):
    page, first = phone(**SMALL), begin("truco", ("Oldest", "Beto"))
    states = [first.add(side=0, points=3), *(begin("truco").send("GET") for _ in range(13))]
    page.goto(f"{server.url}/tally")
    visit = """async (states) => {
      const { hear } = await import("/static/tally/known.js");
      for (const state of states) await new Promise((done) => setTimeout(done, 2, hear(state)));
    }"""
    page.evaluate(visit, states)
    page.reload()
    expect(page.locator(".earlier")).to_have_count(12)
    tap(page, "Older ones")
    page.locator(".earlier", has_text="Oldest").tap()
    expect(page.locator(".log")).to_contain_text("Oldest +3")


def test_back_shows_the_present_score_and_offline_keeps_the_board(phone, begin):
    match, page = begin("truco"), phone(**SMALL)
    page.route_web_socket("**/live*", lambda _socket: None)
    page.goto(match.url)
    expect_scores(page, 0, 0)
    page.get_by_role("link", name="Keep score").tap()
    page.get_by_role("heading", name="New match").wait_for()
    match.add(side=0, points=3)
    page.go_back()
    expect_scores(page, 3, 0)

    page.context.set_offline(True)
    with page.expect_event("requestfailed"):
        page.evaluate(BACK)
    tap(page, "Beto +2")
    expect(page.locator(".unsent-points").last).to_have_text("+2")
    page.context.set_offline(False)
    expect_scores(page, 3, 2)


def test_back_with_no_network_opens_the_board_as_it_last_stood(phone, begin, server):
    match = begin("truco")
    match.add(side=1, points=4)
    page = match.open(phone(**SMALL))
    page.goto(f"{server.url}/healthz")
    page.context.set_offline(True)
    page.go_back()
    expect_scores(page, 0, 4)
    expect(page.locator(".link")).to_have_text("Reconnecting…")


def test_a_screen_that_could_not_be_had_comes_with_the_network(phone, server):
    page = phone(**SMALL)
    page.route("**/page/tables/list*", lambda route: route.abort(), times=2)
    page.goto(f"{server.url}/table")
    expect(page.get_by_role("alert")).to_contain_text("The server does not answer")
    tap(page, "Try again")
    expect(page.get_by_role("heading", name="New table")).to_be_visible()
    expect(page.locator("nav")).to_have_count(1)


def test_phones_follow_a_win_that_is_taken_back_after_the_rematch(phone, begin, server, screenshot):
    match = begin("truco", target=15)
    match.add(side=0, points=15)
    page = match.open(phone(**SMALL))
    tap(page, "Rematch")
    expect_scores(page, 0, 0)
    rematch = page.url
    match.send("POST", "/undo")
    page.wait_for_url(f"{match.url}*")
    match.add(side=1, points=15)
    expect(page.locator(".ending h2")).to_have_text("Victory for Beto!")
    page.request.post(
        rematch.split("?")[0].replace("/tally/", "/v1/tallies/") + "/entries",
        data={"side": 0, "points": 2},
    )
    page.wait_for_url(rematch)
    expect_scores(page, 2, 0)

    match.send("POST", "/undo")
    expect(page.locator(".pointer")).to_contain_text("The last match was reopened")
    screenshot(page, "tally-reopened")
    match.add(side=0, points=15)
    expect(page.locator(".pointer")).to_have_count(0)
    page.goto("about:blank")
    match.send("POST", "/undo")
    match.add(side=1, points=15)
    page.goto(f"{server.url}/tally")
    expect(page.locator(".verdict")).to_have_text("Victory for Beto!")


def test_sides_are_renamed_and_more_and_the_banner_are_where_they_belong(phone, begin, screenshot):
    match = begin("truco")
    page = match.open(phone(**SMALL))
    tap(page, "Names")
    page.get_by_label("Name 1").fill("Beto")
    tap(page, "Save")
    expect(page.get_by_role("alert")).to_have_text("Two names are the same.")
    page.get_by_label("Name 1").fill("<Eva>")
    tap(page, "Save")
    tap(page, "<Eva>: More…")
    tap(page.locator("dialog"), "Beto")
    tap(page, "Close")
    tap(page, "<Eva>: More…")
    expect(page.locator("dialog .result")).to_have_text("<Eva> +5")
    tap(page, "Save")
    expect_scores(page, 5, 0)
    page.locator(".log").scroll_into_view_if_needed()
    match.add(side=1, points=30)
    expect(page.locator(".ending")).to_be_in_viewport(ratio=1)
    screenshot(page, "tally-won")


def test_safari_is_asked_to_install_the_app_once_a_day(phone, server, screenshot):
    page = phone(**SMALL)
    page.route("**/app-words*", lambda route: route.fulfill(json=words))
    words = {key: str(message) for key, message in APP_WORDS.items()}
    page.goto(f"{server.url}/tally")
    page.get_by_role("heading", name="New match").wait_for()
    urge = """async (standalone) => {
      navigator.standalone = standalone ?? undefined;
      await (await import("/static/common/words.js")).loadWords("/app-words");
      (await import("/static/pocket/install.js")).urgeInstalling();
      return document.querySelectorAll("dialog[open]").length;
    }"""
    assert [page.evaluate(urge, standalone) for standalone in (None, True, False)] == [0, 0, 1]
    expect(page.locator("dialog")).to_contain_text("Add to Home Screen")
    page.add_style_tag(url="/static/pocket/pocket.css")
    screenshot(page, "app-install")
    tap(page, "Go on here, and risk losing them")
    assert page.evaluate(urge, False) == 0

"""Keeping score in a hurry: a Wi-Fi that drops, reloads, and two people doing the same thing."""

import re

import pytest
from playwright.sync_api import expect

from tests.service.photos import photo_of
from tests.web.pages import (
    SMALL,
    double_tap,
    expect_scores,
    found,
    leave_in_storage,
    read_as,
    shoot,
    tap,
)

pytestmark = pytest.mark.slow

BACK_END = re.compile(r"/(v1|page)/")


def cut_sockets(page):
    """From the next load on, they open and say nothing."""
    page.route_web_socket("**/live*", lambda _socket: None)


def test_taps_wait_in_sight_outlive_a_reload_and_count_once(phone, begin, screenshot):
    match = begin("truco")
    page = match.open(phone(**SMALL))
    page.context.set_offline(True)
    for name in ("Ana +2", "Beto +3", "Beto +4", "Undo: Beto +4"):
        tap(page, name)
    expect(page.locator(".link.lost")).to_have_text("Waiting: 4")
    expect(page.locator(".unsent-points")).to_have_text(["+2", "+3"])
    screenshot(page, "tally-waiting")

    # The page's files come back, and the back end is silent.
    page.route(BACK_END, lambda route: route.abort())
    cut_sockets(page)
    page.context.set_offline(False)
    page.reload()
    tap(page, "Ana +1")
    expect(page.locator(".unsent-points")).to_have_text(["+3", "+3"])
    assert match.send("GET")["seq"] == 0

    page.unroute(BACK_END)
    expect_scores(page, 3, 3)
    expect(page.locator(".unsent")).to_have_count(0)
    assert match.send("GET")["seq"] == 5


def test_a_round_whose_reply_is_lost_counts_once_after_a_reload(phone, begin):
    def lose_the_reply(route):
        route.fetch()
        page.route(BACK_END, lambda other: other.abort())
        route.abort()

    match, page = begin("cinquillo", ("Ana", "Beto", "Caio")), phone()
    cut_sockets(page)
    page.goto(match.url)
    page.route("**/entries*", lose_the_reply, times=1)
    for name in ("Ana", "Beto"):
        tap(page, "Add a round")
        tap(page.get_by_role("group", name="Who went out?"), name)
        double_tap(page.get_by_role("button", name="Save"))
    page.reload()
    expect(page.locator(".unsent")).to_have_count(2)
    assert match.send("GET")["scores"] == [4, 0, 0]
    page.unroute(BACK_END)
    expect_scores(page, 4, 4, 0)
    assert match.send("GET")["seq"] == 2


def test_a_line_that_goes_silent_is_not_called_live(phone, begin):
    def first_message_only(socket):
        if states:
            socket.send(states.pop())

    match, page = begin("truco"), phone()
    states = [page.request.get(match.url.replace("/tally/", "/v1/tallies/")).text()]
    page.route_web_socket("**/live*", first_message_only)
    page.clock.install()
    match.open(page)
    page.clock.run_for(13_000)
    expect(page.locator(".link")).to_have_text("Reconnecting…")


def test_a_refused_entry_stays_until_it_is_dealt_with(phone, begin, screenshot):
    match = begin("truco", target=15)
    page = match.open(phone(**SMALL))
    page.context.set_offline(True)
    tap(page, "Ana +2")
    tap(page, "Ana +3")
    match.add(side=1, points=15)
    page.context.set_offline(False)
    refusals = page.locator(".refusals .problem")
    expect(refusals).to_have_count(2)
    page.reload()
    expect(refusals).to_contain_text(["Not saved: Ana +2", "The match is over"])
    expect(refusals.first).to_be_in_viewport(ratio=1)
    screenshot(page, "tally-refused")
    tap(refusals.last, "Discard")
    match.send("POST", "/undo")
    expect_scores(page, 0, 0)
    tap(refusals, "Correct")
    for name in ("Points: more", "Points: more", "Save"):
        tap(page, name)
    expect_scores(page, 4, 0)
    expect(refusals).to_have_count(0)


def test_a_round_that_waited_while_another_phone_entered_it_asks_first(phone, begin):
    match = begin("escoba")
    page = match.open(phone())
    page.context.set_offline(True)
    for name in ("Add a round", "Type the points", "Ana: more", "Save"):
        tap(page, name)
    match.add(totals=[1, 0])
    page.context.set_offline(False)
    expect(page.locator(".refusals")).to_contain_text("Someone else has just changed")
    expect_scores(page, 1, 0)
    tap(page, "Save anyway")
    expect_scores(page, 2, 0)


def test_two_people_who_undo_one_mistake_take_back_one_entry(phone, begin, screenshot):
    match = begin("truco")
    match.add(side=0, points=2)
    match.add(side=1, points=4)
    page = match.open(phone(**SMALL))
    page.context.set_offline(True)
    tap(page, "Undo: Beto +4")
    match.send("POST", "/undo")
    page.context.set_offline(False)
    expect(page.locator(".link")).to_have_text("live")
    expect_scores(page, 2, 0)

    tap(page, "Undo: Ana +2")
    expect(page.locator("dialog")).to_contain_text("Taken back: Beto +4.")
    screenshot(page, "tally-undo-again")
    assert match.send("GET")["scores"] == [2, 0]
    tap(page, "Take it back")
    expect_scores(page, 0, 0)


@pytest.mark.parametrize("game", ["truco", "pife"])
def test_rematch_appears_where_no_finger_was_scoring(phone, begin, game):
    match = begin(game, ("Ana", "W" * 40), target=15)
    page = match.open(phone(**SMALL))
    scoring = page.locator("[data-side] button").first.bounding_box()
    match.add(end=True)
    expect(page.locator(".ending h2")).to_have_text("It is a draw")
    rematch = page.get_by_role("button", name="Rematch").bounding_box()
    assert rematch["y"] + rematch["height"] < scoring["y"]


def test_a_falta_follows_other_points_and_a_correction_to_0_is_not_saved(phone, begin, screenshot):
    match = begin("truco")
    match.add(side=0, points=20)
    page = match.open(phone(**SMALL))
    tap(page, "Beto: More…")
    tap(page, "The falta")
    match.add(side=0, points=2)
    expect(page.locator("dialog .result")).to_have_text("Beto +8: the falta")
    tap(page, "Save")
    expect(page.locator("dialog .problem")).to_contain_text("The last change: Ana +2.")
    screenshot(page, "tally-falta")
    tap(page, "Save")
    expect_scores(page, 22, 8)

    page.locator(".log button", has_text="Ana +20").tap()
    page.get_by_role("spinbutton").fill("0")
    expect(page.get_by_role("alert")).to_have_text("From 1 to 99")
    expect(page.get_by_role("button", name="Save", exact=True)).to_be_disabled()
    screenshot(page, "tally-zero")
    page.get_by_role("spinbutton").fill("10")
    tap(page, "Save")
    expect_scores(page, 12, 18)
    match.send("PUT", "/entries/1", side=0, points=30)
    expect(page.locator(".void")).to_contain_text(["Beto: the falta", "Ana +2"])


def test_a_counted_round_outlives_its_sheet_and_its_photos_can_be_changed(phone, begin, screenshot):
    match = begin("escoba")
    page, photo = match.open(phone(**SMALL)), photo_of("7o")
    pile = page.get_by_role("region", name="Ana")
    read_as(page, found("7o 7c"), found("1e"), found("5h", "french"), found("2e 3e 4e"))
    tap(page, "Add a round")
    for count in (2, 3):
        shoot(pile, photo)
        expect(pile).to_contain_text(f"Cards: {count}.")
    tap(pile, "Sweeps: more")
    page.touchscreen.tap(180, 5)
    tap(page, "Go on with the round")
    page.keyboard.press("Escape")  # as Android's Back does
    tap(page, "Go on with the round")
    page.goto("about:blank")
    page.go_back()
    expect(pile.locator(".photo image[href]")).to_have_count(2)
    screenshot(page, "tally-resumed")

    shoot(pile.locator(".shot").last, photo)
    expect(pile).to_contain_text("This photo is of another deck")
    expect(page.get_by_role("button", name="Save", exact=True)).to_be_disabled()
    shoot(pile.locator(".shot").last, photo)
    expect(pile).to_contain_text("Cards: 5.")
    tap(pile.locator(".shot").first, "Remove photo")
    tap(page, "Save")
    expect_scores(page, 1, 4)
    entry = {"piles": [["2e", "3e", "4e"], None], "sweeps": [1, 0]}
    assert match.send("GET")["log"][0]["entry"] == entry
    expect(page.get_by_role("button", name="Add a round")).to_be_visible()


def test_advanced_red7_ends_by_its_cards_or_by_the_players_word(phone, begin, screenshot):
    names = ("Ana", "Beto", "Maria da Conceição e João Pedro", "Dora")
    match = begin("red7", names, rules="advanced")
    for side, (points, cards) in enumerate(((17, 4), (28, 6), (6, 1), (22, 4))):
        match.add(side=side, points=points, cards=cards)
    page = match.open(phone(viewport={"width": 320, "height": 568}))
    cut = "(names) => names.filter((it) => it.scrollWidth > it.clientWidth).length"
    assert page.locator(".name").evaluate_all(cut) == 0
    tap(page, "End the match")
    tap(page, "End it now")
    expect(page.locator(".ending h2")).to_have_text("Victory for Beto!")
    tap(page, "Undo: The players ended the match")
    tap(page, "Add a round")
    tap(page.locator("dialog"), "Ana")
    page.get_by_role("spinbutton", name="Cards scored").fill("3")
    screenshot(page, "tally-red7")
    tap(page, "Save")
    expect(page.locator(".log")).to_contain_text("Too few cards are left")
    expect(page.locator(".ending h2")).to_have_text("Victory for Beto!")


def test_what_earlier_visits_stored_opens_and_is_sent(phone, begin, server):
    """The list's item is as the release wrote it; the write and draft are of format version 1."""
    match, page = begin("truco"), phone()
    created = match.add(side=0, points=29)["created"]
    item = {"id": match.id, "title": "Truco", "names": ["Ana", "Beto"], "scores": [4, 0]}
    write = {"match": match.id, "key": "f" * 44, "at": 1, "method": "POST", "path": "/entries"}
    write |= {"text": "Ana +1", "entry": {"side": 0, "points": 1}}
    draft = {"slot": "line-1", "line": 1, "entry": {"side": 0, "points": 29}, "seen": 1}
    stored = {
        f"handscan.1.tally.{match.id}": {"at": 1, "item": item | {"created": created}},
        f"handscan.1.write.{match.id}.{write['key']}": write,
        f"handscan.1.draft.{match.id}.line-1": draft | {"values": {"points": 9}, "open": True},
    }
    leave_in_storage(page, server.url, stored)
    with page.expect_response("**/entries*"):
        page.goto(server.url)
    page.goto(f"{server.url}/tally")
    expect(page.locator(".earlier")).to_contain_text("Victory for Ana!")
    page.locator(".earlier").tap()
    expect(page.get_by_role("spinbutton")).to_have_value("9")


def test_a_new_match_keeps_its_choices_and_begins_once(phone, server):
    def lose_the_reply(route):
        begun.add(route.fetch().json()["id"])
        route.abort()

    page, begun = phone(), set()
    page.goto(f"{server.url}/tally")
    page.get_by_label("Name 1").fill("Ana")
    tap(page, "15")
    tap(page, "Truco")
    page.route("**/v1/tallies?*", lose_the_reply, times=2)
    tap(page, "Start")
    expect(page.get_by_role("alert")).to_contain_text("does not answer")
    page.reload()
    tap(page, "Start")
    expect(page.locator("h1")).to_have_text("Truco to 15")
    expect(page.locator(".name").first).to_have_text("Ana")
    assert begun == {page.url.split("/")[-1].split("?")[0]}


def test_words_kept_from_another_version_are_renewed(phone, server):
    page = phone()
    leave_in_storage(page, server.url, {"handscan.1.copy.2.en./page/words": {"start": "Begin"}})
    page.goto(f"{server.url}/tally")
    expect(page.get_by_role("button", name="Start")).to_be_visible()

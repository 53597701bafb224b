"""Following the play on a tally's screen. In a browser, the camera's card events are given."""

import pytest
from playwright.sync_api import expect

from handscan.datasets.builtin import builtin_deck
from handscan.scoring.cards import Family
from handscan.scoring.results import codes
from handscan.synth.film_tricks import TrickFilm
from handscan.vision.load.photo import encode_image
from tests.web.pages import SMALL, Camera, expect_scores, pick, tap

pytestmark = pytest.mark.slow

# The leader takes each trick: the follower's card is of the same suit, and lower.
TRICKS = [
    (f"{high}{suit}", f"{low}{suit}")
    for suit in "oceb"
    for high, low in ((1, 2), (3, 4), (12, 5), (11, 6), (10, 7))
]


def events_of(tricks):
    """Each is laid and swept away in six seconds. None is a card that is not read."""
    events = []
    for number, cards in enumerate(tricks):
        for event, start in (("laid", 1), ("taken", 4)):
            for place, card in enumerate(cards):
                time = 6 * number + start + (place if event == "laid" else 0)
                about = {"id": 2 * number + place, "card": card, "time": time}
                events.append({"event": event, **about})
    return {"events": events}


def follow(page, trump):
    tap(page, "Follow the play")
    tap(page, trump)
    tap(page, "Start")


def test_a_deal_is_followed_corrected_and_saved_across_a_reload(phone, begin, screenshot):
    match, page = begin("tute"), phone(**SMALL)
    camera = Camera(page, {"events": [], "in_view": []})
    points = page.locator(".points-so-far b")
    match.open(page)
    screenshot(page, "follow-board")
    camera.replies.append(events_of([TRICKS[0], ("3o", None), TRICKS[2]]))
    follow(page, "Coins")
    expect(page.locator(".points-so-far.unsure")).to_be_visible()
    expect(page.locator(".last-trick")).to_contain_text("Trick 3")
    screenshot(page, "follow-unsure")
    page.locator(".notes .trick.unsure").tap()
    screenshot(page, "follow-correct")
    tap(page, "A card that was not read")
    pick(page, "4o")
    tap(page, "This is the trick")
    expect(points).to_have_text(["25", "0"])
    tap(page, "Cante")
    page.get_by_label("Cantes: Ana").select_option("40")
    tap(page, "Done")
    expect(points).to_have_text(["65", "0"])

    page.reload()
    expect(points).to_have_text(["65", "0"])
    screenshot(page, "follow-sure")
    assert match.send("GET")["seq"] == 0
    camera.replies.append(events_of(TRICKS[3:]))
    expect_scores(page, 1, 0)
    (line,) = match.send("GET")["log"]
    assert (len(line["entry"]["piles"][0]), line["entry"]["cantes"]) == (40, [[40], []])
    expect(page.locator("dialog")).to_have_count(0)
    expect(page.get_by_role("button", name="Follow the play")).to_be_visible()


def test_a_deal_that_is_cut_short_is_kept_but_never_saved(phone, begin, screenshot):
    match, page = begin("brisca"), phone(**SMALL)
    camera = Camera(page, {"events": [], "in_view": []})
    match.open(page)
    camera.replies.append(events_of(TRICKS[:2]))
    follow(page, "Cups")
    page.locator(".last-trick .trick", has_text="Trick 2").tap()
    tap(page, "This was no trick")
    expect(page.locator(".points-so-far b")).to_have_text(["11", "0"])
    tap(page, "Tricks")
    tap(page, "Undo the last correction")
    expect(page.locator(".tricks .trick")).to_have_count(2)
    tap(page.locator(".sheet"), "Close")
    tap(page, "End the deal")
    expect(page.locator(".notes")).to_contain_text("Some tricks are missing")
    screenshot(page, "follow-short")
    tap(page, "Close")
    tap(page, "Go on following the deal")
    expect(page.locator(".points-so-far b")).to_have_text(["21", "0"])
    tap(page, "Close")
    assert match.send("GET")["seq"] == 0

    match.add(side=0)
    tap(page, "Follow the play")
    tap(page, "Begin a new deal")
    screenshot(page, "follow-setup")
    tap(page, "Start")
    expect(page.locator(".points-so-far b")).to_have_text(["0", "0"])
    tap(page, "Trump: ?")
    tap(page, "Discard this deal")
    tap(page, "Discard")
    expect(page.locator("dialog")).to_have_count(0)
    expect(page.get_by_role("button", name="Follow the play")).to_be_visible()


def test_a_films_frames_become_its_tricks_by_the_pages_requests(client):
    film = TrickFilm(builtin_deck(Family.SPANISH), 1, cards=4, rate=6, size=(768, 432))
    rules, events = {"game": "brisca", "rules": "brisca"}, []
    for number, frame in enumerate(film.frames()):
        query = rules | {"camera": "over", "number": number, "time": number / 6, "events": True}
        files = {"image": encode_image(frame, ".jpg")}
        events += client.post("/page/watch", params=query, files=files).json()["events"]
    table = {"players": 2, "leader": 0, "corrections": {}, "cantes": [[], []], "ended": True}
    deal = client.post("/page/follow", json=rules | table | {"events": events}).json()
    assert [trick["cards"] for trick in deal["tricks"]] == [
        codes(trick.cards) for trick in film.tricks
    ]
    assert (deal["trump"], deal["sure"]) == (film.trump.suit, True)

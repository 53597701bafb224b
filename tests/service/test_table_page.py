"""The table's page in a real browser, at a phone's size."""

import pytest
from playwright.sync_api import expect

from handscan.matches.played import load_game
from handscan.matches.store import Store
from tests.service.tabling import SECRETS, Player, seeded_table

HOSTILE_NAME = "<img src=x onerror=alert(1)>"


def step_of(page):
    return int(page.locator(".choices").get_attribute("data-step"))


def take_turn(page):
    """Make the hinted move, if this page is to move, and wait until the table shows it."""
    step, hint = step_of(page), page.get_by_role("button", name="Hint")
    if "Your turn" not in page.locator(".status").inner_text():
        return
    if hint.count():
        hint.click()
    page.locator(".move").click()
    page.locator(f'.choices:not([data-step="{step}"])').wait_for()


def play_on(pages, steps=None):
    """Play until the match is over, or so many moves have been made."""
    while not all(page.locator(".over").count() for page in pages):
        if steps is not None and step_of(pages[0]) >= steps:
            return
        for page in pages:
            take_turn(page)


def sit_down(page, link, name):
    page.goto(link)
    page.get_by_label("Your name").fill(name)
    page.get_by_role("button", name="Sit down").click()


def hand_of(page):
    return page.locator('.own [data-zone="hand"] .face').evaluate_all(
        "faces => faces.map(face => face.dataset.card)"
    )


def test_two_pages_finish_a_match_across_a_reload_and_a_restart(start_server, phone, screenshot):
    server, host, guest = start_server(), phone(), phone()
    host.goto(f"{server.url}/table")
    host.get_by_role("button", name="Other").tap()
    host.get_by_role("spinbutton", name="Target").fill("1")
    host.get_by_label("Your name").fill("North")
    screenshot(host, "table-setup")
    host.get_by_role("button", name="Open the table").click()
    expect(host.get_by_text("Open seat")).to_be_visible()
    screenshot(host, "table-lobby")
    host.get_by_role("button", name="Invite players").click()
    link = host.get_by_role("textbox", name="Link").input_value()
    host.get_by_role("button", name="Close").click()
    assert "seat" not in link + host.url

    sit_down(guest, link, HOSTILE_NAME)
    expect(host.locator(".others b")).to_have_text(HOSTILE_NAME)
    play_on([host, guest], steps=3)
    held = hand_of(guest)
    guest.reload()
    expect(guest.locator(".own b")).to_have_text(HOSTILE_NAME)
    assert hand_of(guest) == held != []

    server.kill()
    expect(host.get_by_text("Reconnecting…")).to_be_visible()
    server.start()
    play_on([host, guest])
    with Store() as store:
        (winner,) = load_game(store, link.rpartition("/")[2], kind="table").match.winners
    for page in host, guest:
        expect(page.locator(".status")).to_have_text(f"{['North', HOSTILE_NAME][winner]} wins.")
    screenshot(host, "table-over")

    host.get_by_role("button", name="Play again").click()
    guest.get_by_role("button", name="Join the rematch").click()
    for page in host, guest:
        expect(page.locator(".choices")).to_have_attribute("data-step", "0")
    assert host.url == guest.url
    assert link not in host.url


@pytest.mark.parametrize(
    ("game", "rules", "players", "steps"),
    [
        ("escova", "escoba", 4, 8),
        ("cinquillo", "oro-48", 3, 9),
        ("pife", "two-deck", 8, 2),
        ("red7", "advanced", 4, 3),
    ],
)
def test_each_game_fits_a_phone_and_is_played_by_tapping(
    start_server, phone, screenshot, game, rules, players, steps
):
    server, page = start_server(), phone()
    with Store() as store:
        table = seeded_table(store, 3, game, rules, players, range(1, players))
        sit_down(page, f"{server.url}/table/{table}", "North")
        play_on([page], steps)
        page.locator(".status", has_text="Your turn").wait_for()
        if game == "pife":
            page.get_by_role("button", name="Draw from the stock").click()
        card = page.locator(".own button.face").first
        code = card.get_attribute("data-card")
        card.click()
        screenshot(page, f"table-{game}")
        step = step_of(page)
        page.locator(".move").first.click()
        expect(page.locator(".choices")).not_to_have_attribute("data-step", str(step))
        assert code in map(str, load_game(store, table, kind="table").match.moves[step].cards)
    assert page.evaluate("[...document.images].every(i => !i.complete || i.naturalWidth)")


def test_a_closed_tab_finds_its_seat_and_a_second_tab_takes_its_own(server, phone):
    with server.client() as client:
        table = client.post("/v1/tables", json={"game": "red7"}).json()["id"]
    link, first = f"{server.url}/table/{table}", phone()
    sit_down(first, link, "North")
    expect(first.get_by_role("button", name="Invite players")).to_be_visible()
    second = first.context.new_page()
    sit_down(second, link, "South")
    expect(first.locator(".others b")).to_have_text("South")
    expect(second.locator(".own b")).to_have_text("South")
    held = hand_of(first)
    first.close()

    third = second.context.new_page()
    third.goto(link)
    expect(third.get_by_text("You are watching.")).to_be_visible()
    assert not third.locator("[data-card]").count()
    third.get_by_role("link", name="Continue as North").click()
    expect(third.locator(".own b")).to_have_text("North")
    assert hand_of(third) == held


@pytest.mark.parametrize(("locale", "round_one"), [("es", "ronda 1"), ("pt-BR", "rodada 1")])
def test_a_seats_link_opens_it_in_the_phones_language(server, phone, locale, round_one):
    with server.client() as client:
        table = client.post("/v1/tables", json={"game": "pife", "bots": 1}).json()["id"]
        Player(client, table).sit("North")
    page = phone(locale)
    page.goto(f"{server.url}/table/{table}?seat={SECRETS[0]}")
    expect(page.get_by_role("heading")).to_contain_text(round_one)
    assert len(hand_of(page)) == 9
    assert SECRETS[0] not in page.url

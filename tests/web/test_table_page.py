"""The table's page in a real browser, at a phone's size."""

from datetime import timedelta

import pytest
from playwright.sync_api import expect

from benchmark.sections._server import Server
from handscan.api.requests.room import Room
from handscan.matches.played import load_game
from handscan.matches.store import Store
from handscan.matches.table import AWAY_PATIENCE
from handscan.scoring.play import Match, Setup
from tests.service.tabling import SECRETS, Player, play_out, seeded_table
from tests.web.pages import SMALL, double_tap, tap

pytestmark = pytest.mark.slow

HOSTILE_NAME = "<img src=x onerror=alert(1)>"


@pytest.fixture(scope="module")
def own(tmp_path_factory):
    """A server, and its store and room as another server would have them."""
    home = tmp_path_factory.mktemp("tables")
    with Server(home=home) as server, pytest.MonkeyPatch.context() as patch:
        patch.setenv("HANDSCAN_HOME", str(home))
        with Store() as store:
            patch.undo()
            yield server, store, Room(store)


def step_of(page):
    return int(page.locator(".choices").get_attribute("data-step"))


def take_turn(page):
    """Make the hinted move, if this page is to move, and wait until the table shows it."""
    step, hint = step_of(page), page.get_by_role("button", name="Hint")
    if page.locator(".next").count():
        return page.locator(".next").click()
    if "Your turn" not in page.locator(".status").inner_text():
        return page.wait_for_timeout(50)
    if hint.count():
        hint.click()
    page.locator(".move").click()
    page.locator(f'.choices:not([data-step="{step}"])').wait_for()
    return None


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
    tap(host, "Escova")
    tap(host, "Other")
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
    own, phone, screenshot, game, rules, players, steps
):
    (server, store, _room), page = own, phone(**SMALL)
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


def test_a_host_keeps_the_seat_and_a_second_player_may_share_the_browser(server, phone, screenshot):
    with server.client() as client:
        table = client.post("/v1/tables", json={"game": "red7"}).json()["id"]
    link, first = f"{server.url}/table/{table}", phone(**SMALL)
    sit_down(first, link, "North")
    expect(first.get_by_role("button", name="Invite players")).to_be_visible()
    first.get_by_label("Language").select_option("es")
    expect(first.locator(".seats li").first).to_have_text("North tú")
    second = first.context.new_page()
    second.goto(f"{link}?lang=en")
    expect(second.locator(".seats li").first).to_have_text("North you")
    expect(second.get_by_role("button", name="Sit down")).to_be_hidden()

    tap(second, "Another player on this device")
    expect(second.get_by_role("link", name="Continue as North")).to_be_visible()
    second.get_by_label("Your name").fill("South")
    tap(second, "Sit down")
    expect(first.locator(".others b")).to_have_text("South")
    held = hand_of(first)
    first.close()

    second.goto(f"{server.url}/table?lang=en")
    expect(second.locator(".remembered").first).to_contain_text("Round 1: ")
    expect(second.locator(".remembered time").first).to_contain_text(":")
    screenshot(second, "table-list")
    second.goto(f"{link}?lang=en")
    expect(second.get_by_text("You are watching.")).to_be_visible()
    assert not second.locator("[data-card]").count()
    second.get_by_role("link", name="Continue as North").click()
    expect(second.locator(".own b")).to_have_text("North")
    assert hand_of(second) == held

    tap(second, "More")
    tap(second, "Change my name")
    second.get_by_label("Your name").fill("West")
    tap(second, "Save")
    expect(second.locator(".own b")).to_have_text("West")
    tap(second, "More")
    second.locator("dialog").get_by_role("link", name="Continue as South").click()
    expect(second.locator(".own b")).to_have_text("South")
    expect(second.locator(".others b")).to_have_text("West")


def test_seats_are_chosen_and_left_in_the_lobby(server, phone, screenshot):
    with server.client() as client:
        wanted = {"game": "truco", "players": 4, "bots": 1}
        table = client.post("/v1/tables", json=wanted).json()["id"]
        Player(client, table).sit("North")
    page = phone(**SMALL)
    sit_down(page, f"{server.url}/table/{table}", "South")
    seats = page.locator(".seats li")
    expect(seats.nth(1)).to_contain_text("South youPair 2")
    screenshot(page, "table-pairs")
    tap(seats.nth(2), "Sit here")
    expect(seats.nth(2)).to_contain_text("South youPair 1")
    tap(page, "Leave my seat")
    expect(seats.nth(2)).to_contain_text("Open seat")
    expect(page.get_by_role("button", name="Sit down")).to_be_visible()


def at_table(page, server, table, seat=0):
    page.goto(f"{server.url}/table/{table}?seat={SECRETS[seat]}")
    page.locator(".status").wait_for()


def test_two_who_share_a_device_take_turns_and_both_join_the_rematch(own, phone, screenshot):
    server, store, _room = own
    table, page = seeded_table(store, 3, "red7", "duel", 2), phone(**SMALL)
    with server.client() as client:
        players = [
            Player(client, table, seat).sit(name) for seat, name in enumerate(("Ana", "Beto"))
        ]
        mover = next(seat for seat, player in enumerate(players) if player.next_move())
        for seat in (mover, 1 - mover):
            at_table(page, server, table, seat)
        screenshot(page, "table-shared")
        page.locator(".choices").get_by_role("link", name="Continue as").tap()
        expect(page.locator(".status")).to_contain_text("Your turn")
        play_out(players)
    page.reload()
    tap(page, "Play again")
    expect(page.locator(".choices")).to_have_attribute("data-step", "0")
    assert table not in page.url


def test_a_round_waits_for_a_tap_and_the_others_moves_show_one_by_one(own, phone, screenshot):
    server, store, room = own
    table = seeded_table(store, 3, "truco", "argentino", 4, (1, 2, 3), level="easy")
    room.sit(table, SECRETS[0], "North")
    page = phone(**SMALL)
    at_table(page, server, table)
    page.evaluate(
        """() => {
          const choices = document.querySelector(".choices");
          window.steps = new Set();
          const note = () => steps.add(Number(choices.dataset.step));
          new MutationObserver(note).observe(choices, { attributes: true });
        }"""
    )
    tap(page, "Fold (your partner plays on)")
    double_tap(page.locator("dialog .danger"))
    expect(page.locator(".status")).to_have_text("Round 1 is over.")
    expect(page.locator(".latest")).to_contain_text("for the hand.")
    screenshot(page, "table-round")
    ended = step_of(page)
    assert page.evaluate("[...steps]")[-ended:] == list(range(1, ended + 1))
    while room.find(table).computer_is_to_move:
        page.wait_for_timeout(50)
    assert (step_of(page), room.find(table).movers.count(0)) == (ended, 1)

    double_tap(page.get_by_role("button", name="Next round"))
    expect(page.get_by_role("heading")).to_contain_text("round 2")
    assert room.find(table).movers.count(0) == 1


def test_the_computer_stands_in_for_one_who_left_until_they_return(own, phone, screenshot):
    server, store, room = own
    table = seeded_table(store, 3, "brisca")
    for seat, name in enumerate(("North", "South")):
        room.sit(table, SECRETS[seat], name)
    north, south = phone(**SMALL), phone(**SMALL)
    at_table(south, server, table, 1)
    at_table(north, server, table)
    north.goto("about:blank")
    expect(south.locator(".others")).to_contain_text("away")
    room.mark_here(table, SECRETS[0])
    room.mark_away(table, SECRETS[0], room.now() - AWAY_PATIENCE + timedelta(seconds=1))
    expect(south.get_by_role("button", name="Let the computer play for North")).to_be_visible()
    screenshot(south, "table-away")
    tap(south, "Let the computer play for North")
    expect(south.locator(".status")).to_contain_text("Your turn")
    expect(south.locator(".others")).to_contain_text("away, the computer plays")
    at_table(north, server, table)
    expect(south.locator(".presence")).to_have_count(0)


def test_play_goes_on_with_a_notice_when_the_live_connection_is_silent(own, phone, screenshot):
    server, store, room = own
    table = seeded_table(store, 3, "brisca")
    for secret in SECRETS[:2]:
        room.sit(table, secret, None)
    page = phone(**SMALL)
    page.route_web_socket("**/live*", lambda _silent: None)
    at_table(page, server, table)
    page.locator(".move").first.tap()
    expect(page.locator(".status")).to_have_text("Waiting for Player 2.")
    expect(page.get_by_text("Reconnecting…")).to_be_visible()
    room.move(table, SECRETS[1], 1, 1, room.find(table).game.match.legal_moves()[0].to_json())
    expect(page.locator(".latest")).to_contain_text("takes the trick")
    expect(page.locator(".laid")).to_have_count(2)
    screenshot(page, "table-silent")


def test_the_menu_the_rules_and_one_of_two_equal_cards(own, phone, screenshot):
    server, store, room = own
    setup = Setup.of("pife", "two-deck")
    seed = next(n for n in range(99) if len(set(Match.deal(setup, n).state.hands[0])) < 9)
    table = seeded_table(store, seed, "pife", "two-deck", bots=[1])
    room.sit(table, SECRETS[0], "North")
    page = phone(**SMALL)
    at_table(page, server, table)
    tap(page, "Draw from the stock")
    twin = page.locator('.own [data-spot$="-1"]').first
    twin.tap()
    expect(twin).to_have_attribute("aria-pressed", "true")
    expect(page.locator('.face[aria-pressed="true"]')).to_have_count(1)

    tap(page, "How to play")
    expect(page.locator(".guide")).to_contain_text("claim a fresh discard out of turn")
    screenshot(page, "table-rules")
    tap(page, "Close")
    tap(page, "More")
    screenshot(page, "table-menu")
    tap(page, "Move to another device")
    expect(page.locator("dialog")).to_contain_text(["shows your cards"])
    tap(page, "Close")
    tap(page, "More")
    tap(page, "Let the computer play for me")
    tap(page, "Take my seat back")
    expect(page.locator(".status")).to_contain_text("Your turn")
    tap(page, "More")
    page.locator("dialog").get_by_label("Language").select_option("pt")
    expect(page.locator(".status")).to_contain_text("Sua vez, North")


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

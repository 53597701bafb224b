"""Truco's table and advice, on pages that do not name it."""

import pytest
from playwright.sync_api import expect

from handscan.matches.store import Store
from handscan.scoring.play import Match, Setup, computer_move
from tests.service.photos import photo_of
from tests.service.tabling import SECRETS, Player, seeded_table
from tests.web.pages import PHOTO, add, expect_sure, found, pick, read_as, shoot, tap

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


def test_a_call_is_answered_at_a_tap_and_forgotten_at_the_next_photo(phone, server, screenshot):
    page = phone(**SMALL)
    page.goto(server.url)
    read_as(page, found("7e 1e 4o"), found("12c 5e 4b"))
    shoot(page, PHOTO)
    expect(page.locator(".prompts")).to_be_in_viewport(ratio=1)
    screenshot(page, "truco-prompts")
    answer = page.locator(".answer h2")
    tap(page, "They called envido")
    expect(answer).to_have_text("To envido: quiero")
    expect(page.locator(".advised")).to_contain_text("2 if accepted, 1 if not")
    expect_sure(page, "Envido 28")
    for part in (page.locator(".result"), answer):
        expect(part).to_be_in_viewport(ratio=1)
    screenshot(page, "truco-advice")

    # Past the first trick: the rival led a 3, and the ace of swords took it.
    tap(page, "It is my turn")
    page.locator(".situation summary").tap()
    page.locator(".situation .buttons button").last.tap()
    tap(page.locator(".situation .zone"), "Add cards")
    pick(page, "3c 1e")
    expect(answer).not_to_contain_text("envido")
    expect(page.locator(".answer[aria-busy=false] h2")).to_be_visible()
    screenshot(page, "truco-played")

    shoot(page.locator(".cameras"), PHOTO)
    expect_sure(page, "Envido 5")
    expect(page.locator(".advised")).to_be_hidden()
    tap(page, "They called truco")
    expect(answer).to_have_text("To truco: no quiero")
    expect(page.locator(".situation [data-card]")).to_have_count(0)
    tap(page, "They called truco")
    expect(page.locator(".advised")).to_be_hidden()


def test_the_two_cards_still_held_get_advice_once_the_played_ones_are_given(
    phone, server, screenshot
):
    page = phone(**SMALL)
    page.goto(server.url)
    read_as(page, found("7e 4o"))
    shoot(page, PHOTO)
    tap(page, "They called truco")
    expect(page.locator(".answer")).to_contain_text("add the cards played")
    tap(page, "Cards played")
    add(page, "Cards played", "3c 1e")
    page.get_by_label("Calls so far").select_option("envido,quiero,truco")
    expect(page.locator(".answer h2")).to_contain_text("To truco: ")
    screenshot(page, "truco-held")


def test_a_person_answers_for_the_pair_with_the_partners_signs_and_opinion(
    phone, start_server, screenshot
):
    def consults_at_once(seed):
        """The card whose lead draws a bet that the partner passes on to seat 0, if one does."""
        dealt = Match.deal(Setup.of("truco", "argentino", 4, no_flor=True), seed)
        lead = next(move for move in dealt.legal_moves() if move.kind == "play")
        match = dealt.play(lead)
        for _turn in range(2):
            match = match.play(computer_move(match.view(match.turn), people=[0]))
        return match.moves[-1].kind.startswith("advise") and lead.cards[0]

    seed, card = next((seed, card) for seed in range(200) if (card := consults_at_once(seed)))
    server = start_server()
    with Store() as store, server.client() as client:
        table = seeded_table(store, seed, "truco", "argentino", 4, range(1, 4), no_flor=True)
        Player(client, table).sit("Ana")
    page = phone(**SMALL)
    page.goto(f"{server.url}/table/{table}?seat={SECRETS[0]}")
    expect(page.locator(".partner")).to_contain_text("signs")
    expect(page.locator(".quiet")).to_have_text("Fold (your partner plays on)")
    screenshot(page, "truco-senas")
    page.locator(f".own button[data-card='{card}']").tap()
    page.locator(".move").first.tap()
    expect(page.locator(".move", has_text="No quiero")).to_be_in_viewport(ratio=1)
    expect(page.locator(".note")).to_contain_text("partner")
    screenshot(page, "truco-opinion")


def test_the_api_advises_on_typed_cards_and_on_a_photo(client):
    asked = {"mano": "rival", "calls": "falta-envido", "mine": 20, "theirs": 25}
    line = {"game": "truco", "question": "advice", "input": {"hand": "7e 1e 4o", **asked}}
    typed = client.post("/v1/score", json=line).json()
    read = client.post("/v1/scan", data=asked, files={"image": photo_of("7e 1e 4o")}).json()
    assert read["details"]["advice"].items() < typed.items()
    assert (typed["points"], typed["declined"]) == (5, 1)

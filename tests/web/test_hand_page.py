"""Scoring a hand on a phone, in Chromium."""

import io

import pytest
from PIL import Image
from playwright.sync_api import expect

from handscan.scoring.cards import Family
from tests.service.photos import photo_of
from tests.web.pages import add, pick, placed, shoot, tap

pytestmark = pytest.mark.slow

OUTLINES = [[[x, 250], [x + 300, 250], [x + 300, 700], [x, 700]] for x in (90, 490, 890)]
PLACES = [placed(outline) for outline in OUTLINES]
DOUBTFUL = {
    "game": "truco",
    "rules": "flor-cap-33",
    "family": "spanish",
    "sure": False,
    "advice": ["more-light", "hold-still"],
    "cards": [
        {"card": "7e", "sure": True, "guesses": [], **PLACES[0]},
        {"card": "5e", "sure": False, "guesses": ["6e", "5b"], **PLACES[1]},
    ],
    "unread": [{"guesses": ["1o"], **PLACES[2]}],
}


@pytest.fixture
def page(phone, server):
    opened = phone()
    opened.goto(server.url)
    return opened


def test_a_photo_is_scored_and_corrected(page, screenshot):
    expect(page.locator("input[capture=environment]")).to_have_count(1)
    screenshot(page, "hand-empty")
    # As a phone held upright saves it: 12 megapixels on their side, with a tag.
    upright = Image.open(io.BytesIO(photo_of("7e 6e 1o"))).resize((4032, 3024))
    tag, sideways = Image.Exif(), io.BytesIO()
    tag[0x0112] = 6
    upright.transpose(Image.Transpose.ROTATE_90).save(sideways, "JPEG", exif=tag)
    shoot(page, sideways.getvalue())
    expect(page.locator(".photo")).to_have_attribute("viewBox", "0 0 4032 3024")
    expect(page.locator(".photo polygon")).to_have_count(3)
    expect(page.locator(".result.sure h1")).to_have_text("Envido 33")
    expect(page.locator(".result")).to_contain_text("7 of swords + 6 of swords + 20 = 33")
    screenshot(page, "hand-scored")

    page.locator(".tag", has_text="6 swords").tap()
    screenshot(page, "hand-picker")
    page.locator("dialog [data-card='4e']").last.tap()
    expect(page.locator(".result.sure h1")).to_have_text("Envido 31")
    expect(page.locator(".result")).to_contain_text("7 of swords + 4 of swords + 20 = 31")
    expect(page.locator(".tag", has_text="4 swords")).to_be_visible()


def test_the_score_is_unsure_until_every_doubt_is_settled(page, screenshot):
    page.route("**/page/read*", lambda route: route.fulfill(json=DOUBTFUL))
    shoot(page, photo_of("7e 6e 1o"))
    expect(page.locator(".result.unsure")).to_contain_text("A card was not read")
    for state in ("sure", "unsure", "unread"):
        expect(page.locator(f".photo polygon.{state}")).to_have_count(1)
    expect(page.locator(".advice")).to_contain_text("More light would help. Hold the camera still")
    screenshot(page, "hand-unread")

    tap(page, "A card that was not read")
    page.locator(".likely [data-card='1o']").tap()
    expect(page.locator(".result.unsure h1")).to_have_text("Not sure: Envido 32?")
    screenshot(page, "hand-unsure")
    tap(page, "Unsure: 5 of swords")
    screenshot(page, "hand-guesses")
    page.locator(".likely [data-card='6e']").tap()
    expect(page.locator(".result.sure h1")).to_have_text("Envido 33")
    expect(page.locator(".advice")).to_have_count(0)


def test_a_photo_that_may_lack_a_card_is_unsure_until_the_player_says_not(page, screenshot):
    cards = [
        {"card": card, "sure": True, "guesses": [], **place}
        for card, place in zip(("7e", "6e", "1o"), PLACES, strict=True)
    ]
    found = DOUBTFUL | {"cards": cards, "unread": [], "advice": ["spread-cards"]}
    page.route("**/page/read*", lambda route: route.fulfill(json=found))
    shoot(page, photo_of("7e 6e 1o"))
    expect(page.locator(".result.unsure")).to_contain_text("A card may be missing")
    expect(page.locator(".advice")).to_contain_text("Spread the cards")
    screenshot(page, "hand-may-lack")
    tap(page, "These are all the cards")
    expect(page.locator(".result.sure h1")).to_have_text("Envido 33")


def test_the_deck_in_the_photo_chooses_the_game(page):
    shoot(page, photo_of("7r 4g 2b", Family.RED7))
    expect(page.get_by_role("button", name="Red7", pressed=True)).to_be_visible()
    expect(page.locator(".result li").first).to_contain_text("red 7")


def test_a_file_that_is_no_photo_is_explained(page):
    shoot(page, b"Dear Ana")
    expect(page.get_by_role("alert")).to_contain_text("Not an image")


def test_an_unfinished_hand_is_told_what_it_lacks(page):
    tap(page, "Pick cards")
    pick(page, "7e")
    expect(page.locator(".result.waiting p")).to_have_text("Cards still to add: 2.")


def test_a_table_whose_photo_failed_is_not_taken_for_an_empty_one(page):
    tap(page, "Cinquillo")
    tap(page, "Pick cards")
    pick(page, "6o")
    tap(page, "Table")
    shoot(page.get_by_role("region", name="Table"), b"Dear Ana")
    expect(page.locator(".result.unsure")).to_contain_text("Table: a photo was not read")


def test_every_game_takes_its_own_inputs(page, screenshot):
    def expect_score(text, name):
        expect(page.locator(".result.sure")).to_contain_text(text)
        screenshot(page, name)

    def begin(game, cards, rules=None):
        tap(page, game)
        if page.get_by_role("button", name="Clear").is_visible():
            tap(page, "Clear")
        if rules:
            page.get_by_label("Rules").select_option(rules)
        tap(page, "Pick cards")
        pick(page, cards)

    begin("Truco", "2o 7e 1c", "uruguayo")
    expect(page.locator(".result")).to_contain_text("needs the muestra")
    add(page, "Muestra", "3o")
    expect_score("Envido 37", "game-truco")

    begin("Escova", "7e 1c", "escoba")
    tap(page, "Table")
    add(page, "Table", "5o 3b")
    expect_score("Play 7 of swords and take 5 of coins, 3 of batons", "game-escova")

    begin("Cinquillo", "6o 5c 2b")
    tap(page, "Table")
    add(page, "Table", "5o")
    expect_score("Play 6 of coins", "game-cinquillo")

    begin("Pife", "As 2s 3s 7h 8h 9h Jd Qd Kd")
    expect_score("A♠ 2♠ 3♠", "game-pife")

    begin("Red7", "7r")
    for number, card in ((1, "1b"), (2, "5g")):
        tap(page, "Palette")
        add(page, f"Palette {number}", card)
    expect_score("Play red 7", "game-red7")


@pytest.mark.parametrize(
    ("locale", "button", "card"),
    [("es-AR", "Elegir cartas", "7 de espadas"), ("pt-BR", "Escolher cartas", "7 de espadas")],
)
def test_the_page_speaks_the_phones_language(phone, server, screenshot, locale, button, card):
    page = phone(locale, viewport={"width": 320, "height": 568})
    page.goto(server.url)
    tap(page, button)
    pick(page, "7e")
    expect(page.get_by_role("button", name=card)).to_be_visible()
    expect(page.locator(".result p")).to_contain_text("Cartas")
    screenshot(page, f"small-{locale}")
    page.locator("header select").select_option("en")
    expect(page.get_by_text("Take a photo")).to_be_visible()


@pytest.mark.parametrize(("locale", "said"), [("es-UY", "Mostrame"), ("es-MX", "Muéstrame")])
def test_the_river_plate_gets_vos(phone, server, locale, said):
    page = phone(locale)
    page.goto(server.url)
    expect(page.locator(".invitation h1")).to_have_text(f"{said} tus cartas")


def test_the_api_docs_load_nothing_from_elsewhere(phone, server):
    page = phone()
    page.goto(f"{server.url}/docs")
    expect(page.get_by_text("/v1/scan").first).to_be_visible()


def test_three_french_cards_turn_truco_into_paulista(page, screenshot):
    shoot(page, photo_of("Ah Kd 7c", Family.FRENCH))
    expect(page.get_by_label("Rules")).to_have_value("paulista")
    expect(page.locator(".result")).to_contain_text("needs the vira")
    tap(page.get_by_role("region", name="Vira"), "Add cards")
    pick(page, "6s")
    expect(page.locator(".result.sure h1")).to_have_text("Manilha: zap")
    screenshot(page, "hand-paulista")


def test_in_spanish_escoba_opens_with_spanish_cards_and_asks_for_the_table(
    server, phone, screenshot
):
    page = phone("es", viewport={"width": 360, "height": 640})
    page.goto(server.url)
    tap(page, "Escoba")
    tap(page, "Elegir cartas")
    pick(page, "7o 2c 1e")
    expect(page.locator(".result.waiting h1")).to_have_text("¿Qué cartas hay en la mesa?")
    screenshot(page, "hand-escoba-asks")
    tap(page, "Añadir: Mesa")
    tap(page.get_by_role("region", name="Mesa"), "Añadir cartas")
    pick(page, "10o 4b")
    expect(page.locator(".result.sure h1")).to_have_text("Jugar 7 de oros y llevarse sota de oros")
    screenshot(page, "hand-escoba-answers")

import threading
from dataclasses import replace
from functools import partial

import pytest
from PyQt5.QtCore import Qt

import handscan
from handscan.api.deal import deal
from handscan.scoring.registry import GAMES, find_rules
from handscan.ui import dealer, session, theme
from tests.ui.driver import PATIENCE, picture_of


@pytest.fixture
def seeded(monkeypatch):
    monkeypatch.setattr(dealer, "deal", partial(deal, seed=7))


def test_envido_shows_the_value_of_the_dealt_hand(player, seeded):
    cards = deal("truco", seed=7).cards
    player.click("deal")
    assert player.window.windowTitle() == "handscan"
    assert player.window.panel.main_button.text() == "Envido"
    assert (player.cards(), player.headline) == ([], None)

    player.press_main_button()
    expected = handscan.score(cards)
    assert player.cards() == sorted(map(str, cards))
    assert player.headline == expected.headline()
    view = player.window.stage.view
    assert view.banner == (expected.headline(), expected.describe()[1], theme.GOLD)
    assert sorted(spot.card for spot in view.spots) == sorted(cards)


def test_envido_reads_the_picture_and_not_the_dealers_record(player, monkeypatch):
    swapped = replace(deal("truco", seed=7), image=picture_of("5c 7c 3c"))
    monkeypatch.setattr(dealer, "deal", lambda *args, **options: swapped)
    player.click("deal")
    player.press_main_button()
    assert (player.cards(), player.headline) == (["3c", "5c", "7c"], "Flor 32")


@pytest.mark.parametrize(
    ("game", "rules", "button", "beside"),
    [
        ("truco", "uruguayo", "Envido", {"muestra:0": 1}),
        ("escova", "escoba", "Captures", {"table:0": 4, "piles:0": 0}),
        ("cinquillo", "classic-40", "Plays", {"table:0": 7}),
        ("pife", "cacheta", "Melds", {"vira:0": 1}),
        ("red7", "basic", "Moves", {"palettes:0": 1, "palettes:1": 1}),
    ],
)
def test_every_game_deals_a_hand_that_scores(player, seeded, game, rules, button, beside):
    player.play(GAMES[game].title, str(find_rules(game, rules)[1].label))
    player.click("deal")
    assert player.window.panel.main_button.text() == button
    assert {zone: len(player.cards(zone)) for zone in beside} == beside
    for name, cards in deal(game, rules, seed=7).inputs.items():
        assert player.cards(f"{name}:0") == sorted(cards.split())
    player.press_main_button()
    assert player.cards() == sorted(map(str, deal(game, rules, seed=7).cards))
    assert player.headline == player.window.appraisal.scan.score.describe()[0]


def test_rules_that_need_a_muestra_deal_one_and_a_real_photo_drops_it(player, photo):
    player.click("deal")
    player.play("Truco", "Uruguayan, with muestra")
    assert len(player.cards("muestra:0")) == 1
    player.open(photo)
    assert (player.cards("muestra:0"), player.headline) == ([], "No score")
    assert "needs the muestra" in player.explanation


def test_the_keyboard_deals_and_reads(player, seeded):
    player.press(Qt.Key_N, Qt.ControlModifier)
    player.press(Qt.Key_Return)
    assert player.cards() == sorted(map(str, deal("truco", seed=7).cards))
    player.press(Qt.Key_4, Qt.ControlModifier)
    assert player.window.panel.game_box.currentText() == "Pife"


def test_the_window_answers_during_a_scan_and_drops_a_late_result(player, photo, monkeypatch):
    begun, go_on, threads = threading.Event(), threading.Event(), []

    def slow_read(*args, read=session.read, **options):
        threads.append(threading.current_thread())
        begun.set()
        go_on.wait(PATIENCE / 1000)
        return read(*args, **options)

    monkeypatch.setattr(session, "read", slow_read)
    player.session.open(photo)
    player.qtbot.waitUntil(begun.is_set, timeout=PATIENCE)
    assert player.window.stage.view.banner[0] == "Reading…"
    player.qtbot.mouseClick(player.named("drop:cards:0")[0], Qt.LeftButton)
    go_on.set()
    player.settle()
    assert threads[0] is not threading.main_thread()
    assert (player.cards(), player.headline) == ([], None)

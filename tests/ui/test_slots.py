import cv2
import numpy as np
import pytest
from PyQt5.QtCore import QPoint, QPointF, Qt
from PyQt5.QtGui import QWheelEvent
from PyQt5.QtWidgets import QApplication

import handscan
from handscan.scoring.cards import Family
from tests.ui.driver import save_picture


def test_a_muestra_makes_a_pieza(player, photo):
    player.open(photo)
    player.play("Truco", "Uruguayan, with muestra")
    player.click("add:muestra:0")
    player.pick("3c")
    assert player.headline == "Envido 33"
    player.click(player.tile("1o"))
    player.pick("2c")
    assert player.headline == "Flor 43"


def test_advice_asks_who_is_mano_and_then_for_the_calls(player, photo):
    player.open(photo)
    assert not player.named("option:calls")
    player.select(player.named("option:mano")[0], "The rival")
    player.select(player.named("option:calls")[0], "falta envido")
    assert (player.headline, player.advice) == ("Envido 33", "To falta envido: quiero")
    assert "30 if accepted, 1 if not" in player.explanation
    player.select(player.named("option:mano")[0], "—")
    assert (player.headline, player.advice) == ("Envido 33", None)


def test_one_button_asks_for_advice_which_does_not_stick_to_the_next_photo(player, photo):
    player.open(photo)
    buttons = player.window.panel.score.prompt_buttons.values()
    envido, truco = buttons
    assert [button.text() for button in buttons] == ["They called envido", "They called truco"]
    player.select(player.named("option:mano")[0], "I am")
    player.click(truco)
    assert (player.headline, "To truco: " in player.advice) == ("Envido 33", True)
    assert player.named("option:mano")[0].currentData() == "me"
    player.click(envido)
    assert player.advice.startswith("To envido: ")
    assert (envido.isChecked(), truco.isChecked()) == (True, False)
    player.click(envido)
    assert player.advice is None
    player.click(truco)
    player.open(photo)
    assert (player.advice, truco.isChecked(), player.named("option:calls")) == (None, False, [])


def test_the_wheel_changes_no_menu(player, photo):
    player.open(photo)
    panel = player.window.panel
    for box in (panel.game_box, panel.rules_box, *player.named("option:mano")):
        box.setFocus()
        before, at, down = box.currentIndex(), QPointF(5, 5), QPoint(0, -120)
        turn = QWheelEvent(at, at, down, down, Qt.NoButton, Qt.NoModifier, Qt.NoScrollPhase, False)
        QApplication.sendEvent(box, turn)
        assert box.currentIndex() == before


def test_the_table_takes_a_photo_which_gets_a_tab(player, photo, tmp_path):
    player.play("Escova", "Escoba")
    player.open(photo)
    player.click("more:table")
    player.click("photo:table:0")
    player.answer_file_dialog(save_picture(tmp_path / "table.jpg", "10c 2b 12o"))
    assert player.cards("table:0") == ["10c", "12o", "2b"]
    expected = handscan.score("7e 6e 1o", game="escoba", table="10c 2b 12o")
    assert player.headline == expected.describe()[0] == "Play 7 of swords and take knave of cups"

    stage = player.window.stage
    assert [stage.tabs.tabText(tab) for tab in range(2)] == ["Your cards", "Table"]
    assert {str(spot.card) for spot in stage.view.spots} == {"10c", "12o", "2b"}
    stage.tabs.setCurrentIndex(0)
    assert {str(spot.card) for spot in stage.view.spots} == {"7e", "6e", "1o"}


def test_a_photo_of_the_table_without_cards_gives_no_score(player, photo, tmp_path):
    cv2.imwrite(str(tmp_path / "bare.png"), np.full((480, 640, 3), 90, np.uint8))
    player.play("Escova", "Escoba")
    player.open(photo)
    player.click("more:table")
    player.click("photo:table:0")
    player.answer_file_dialog(tmp_path / "bare.png")
    assert player.headline == "No score"
    assert "a photo of “Table”" in player.explanation


def test_piles_span_photos_and_take_sweeps(player, photo, tmp_path):
    player.play("Escova", "Escoba")
    player.open(photo)
    player.click("photo:cards:0")
    player.answer_file_dialog(save_picture(tmp_path / "more.jpg", "1o 7o 3c"))
    assert player.cards() == ["1o", "3c", "6e", "7e", "7o"]
    player.click("more:piles")
    player.add("piles:0", "2b 3b")
    player.qtbot.keyClicks(player.named("option:sweeps")[0], "2 1")
    value = player.window.appraisal.scan.value.to_json()
    assert value["points"] == [5, 1]  # cards, coins, the seven and two sweeps; one sweep
    player.click("drop:piles:0")
    assert player.cards("piles:0") == []


def test_palettes_and_the_rule(player):
    player.play("Red7", "Basic")
    player.add("cards:0", "2r")
    for number, cards in enumerate(["4b", "6g"]):
        player.click("more:palettes")
        player.add(f"palettes:{number}", cards)
    assert player.window.appraisal.scan.value.to_json()["moves"] == []
    rule = player.named("option:rule")[0]
    player.select(rule, rule.itemText(rule.findData("g")))
    (move,) = player.window.appraisal.scan.value.to_json()["moves"]
    assert (move["play"], move["discard"]) == ("2r", None)


def test_the_rules_follow_the_cards_of_a_photo(player, tmp_path):
    player.open(save_picture(tmp_path / "french.jpg", "Ah Kd 7c", Family.FRENCH))
    assert player.cards() == ["7c", "Ah", "Kd"]
    assert player.notice == "French deck: the game is now Truco (Paulista, with vira)."
    assert player.window.panel.main_button.text() == "Manilhas"
    player.add("vira:0", "6s")
    assert player.headline == "Manilha: zap"
    player.play("Cinquillo")
    assert player.headline == "No score"
    player.open(save_picture(tmp_path / "again.jpg", "Ah Kd 7c", Family.FRENCH))
    assert player.notice == "French deck: the game is now Pife."


def test_cards_of_another_deck_are_never_scored_by_their_look_alike_codes(player):
    player.play("Pife")
    player.add("cards:0", "7c 6c 5c")  # clubs, which as text are also copas
    player.play("Truco")
    assert player.headline == "No score"


def test_a_photographed_brisca_pile_gives_its_points(player, photo):
    player.play("Brisca")
    player.open(photo)
    assert player.headline == "11 points in these cards"
    player.add("cards:0", "2c 4c")
    assert player.window.appraisal.warning.endswith("an even number: one is missing.")
    player.add("cards:0", "5c")
    assert player.window.appraisal.sure
    player.click("more:piles")
    player.add("piles:0", "3c 12b")
    assert player.headline == "Points: 11 – 14"


@pytest.mark.parametrize(
    ("answer", "cards"),
    [("Add to them", "1o 2b 3c 6e 7e"), ("Start anew", "1o 2b 3c"), ("Cancel", "1o 6e 7e")],
)
def test_a_second_photo_of_a_pile_replaces_the_first_only_when_asked(
    player, photo, tmp_path, answer, cards
):
    player.play("Brisca")
    player.open(photo)
    player.open(save_picture(tmp_path / "more.jpg", "1o 2b 3c"))
    player.answer(answer)
    assert player.cards() == cards.split()

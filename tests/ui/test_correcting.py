from dataclasses import replace

import pytest
from PyQt5.QtCore import QPoint, Qt

from handscan.scoring.cards import Family
from handscan.scoring.notation import parse_cards
from handscan.ui import session, theme
from handscan.ui.picker import CardPicker
from tests.readings import reading


@pytest.fixture
def misread(player, photo, monkeypatch):
    """Opens the photo with a recogniser that doubts its second card."""

    def misread(text):
        found = reading(text, width=200)
        guesses = parse_cards("6e 6b", Family.SPANISH)
        found = replace(
            found,
            cards=tuple(it if it.sure else replace(it, guesses=guesses) for it in found.cards),
            unread=tuple(replace(it, guesses=guesses) for it in found.unread),
        )
        monkeypatch.setattr(session, "read", lambda *args, **options: found)
        player.open(photo)

    return misread


def test_correcting_a_card_of_a_photo_gives_a_new_value(player, photo):
    player.open(photo)
    assert (player.cards(), player.headline) == (["1o", "6e", "7e"], "Envido 33")
    assert "7 of swords + 6 of swords + 20 = 33" in player.explanation

    player.click(player.tile("6e"))
    player.pick("4e")
    assert (player.cards(), player.headline) == (["1o", "4e", "7e"], "Envido 31")
    player.press_main_button()
    assert player.headline == "Envido 31"

    player.press(Qt.Key_F5)
    assert player.headline == "Envido 33"
    player.click("undo")
    assert player.headline == "Envido 31"


def test_a_photo_that_may_lack_a_card_is_unsure_until_the_player_says_not(player, misread):
    misread("7e 6e 1o 0.6:spread-cards")
    box = player.window.panel.score
    assert (player.headline, box.warning.text()) == ("Envido 33?", "Unsure: a card may be missing.")
    assert box.tips.text() == "Spread the cards, so that more of each shows."
    player.click(box.vouch_button)
    assert player.headline == "Envido 33"
    assert not box.tips.isVisible()
    assert not box.vouch_button.isVisible()
    player.click("undo")
    assert player.headline == "Envido 33?"


def test_a_new_name_does_not_settle_whether_a_card_is_missing(player, misread):
    player.play("Escova", "Escoba")
    misread("7e 5e? 1o 2o 0.3:")
    player.click(player.named("guess")[1])
    box = player.window.panel.score
    assert (player.window.appraisal.sure, box.warning.text()) == (
        False,
        "Unsure: a card may be missing.",
    )
    player.click(box.vouch_button)
    assert player.window.appraisal.sure


def test_a_whole_truco_hand_lacks_no_card_once_it_is_corrected(player, misread):
    misread("7e 5e? 1o 0.3:")
    player.click(player.named("guess")[1])
    assert (player.headline, player.window.panel.score.vouch_button.isVisible()) == (
        "Envido 33",
        False,
    )


def test_cards_are_removed_and_added(player, photo):
    player.open(photo)
    player.click(player.tile("1o").remove_button)
    assert player.headline == "No score"
    assert "has 2 cards" in player.explanation
    player.click("add:cards:0")
    player.pick("2e")
    assert player.headline == "Flor 33"
    player.play("Truco", "Argentine")
    assert player.headline == "Flor 35"
    player.click("option:no_flor")
    assert player.headline == "Envido 33"
    player.click("undo")
    assert not player.named("option:no_flor")[0].isChecked()


def test_a_click_on_the_picture_corrects_the_card_there_or_adds_one(player, misread):
    misread("7e 5e")
    view = player.window.stage.view
    on_card = view.polygon(view.spots[1].mark.outline).boundingRect().center().toPoint()
    player.qtbot.mouseClick(view, Qt.LeftButton, pos=on_card)
    player.pick("6e")
    beside = on_card + QPoint(view.width() // 4, 0)
    player.qtbot.mouseClick(view, Qt.LeftButton, pos=beside)
    player.pick("1o")
    assert (player.cards(), player.headline) == (["1o", "6e", "7e"], "Envido 33")
    centre = view.polygon(view.spots[2].mark.outline).boundingRect().center().toPoint()
    assert (centre - beside).manhattanLength() <= 2


def test_an_unsure_score_is_marked_until_one_click_settles_it(player, misread):
    misread("7e 5e? 1o")
    assert player.headline == "Envido 32?"
    assert player.window.stage.view.banner == (
        "Envido 32?",
        "Unsure: check the marked card.",
        theme.UNSURE,
    )
    assert [tile.doubt for tile in player.named("card:cards:0")] == [False, True, False]
    guesses = player.named("guess")
    assert [str(tile.card) for tile in guesses] == ["5e", "6e", "6b"]
    player.click(guesses[1])
    assert player.headline == "Envido 33"
    assert player.window.stage.view.banner[2] == theme.GOLD


def test_an_unread_card_beside_a_whole_hand_makes_it_unsure(player, misread):
    misread("7e 5e 1o ?")
    assert player.headline == "Envido 32?"
    player.click(player.tile("None"))
    picker = player.dialog(CardPicker)
    assert [str(tile.card) for tile in picker.guess_tiles] == ["6e", "6b"]
    player.click(picker.remove_button)
    assert player.headline == "Envido 32"


def test_doubt_about_the_muestra_makes_the_score_unsure(player, misread, photo, monkeypatch):
    misread("7e 5e 1o")
    player.play("Truco", "Uruguayan, with muestra")
    monkeypatch.setattr(session, "read", lambda *args, **options: reading("3c?"))
    player.click("photo:muestra:0")
    player.answer_file_dialog(photo)
    assert player.headline == "Envido 32?"


def test_labels_are_not_saved_while_a_card_is_in_doubt(player, misread):
    misread("7e 5e? 1o")
    player.press(Qt.Key_L, Qt.ControlModifier)
    assert not player.has_dialog()
    assert "first confirm" in player.notice


def test_the_picker_names_what_is_wrong_with_typed_text(player):
    player.add("cards:0", "7e <b>13x")
    assert "<b>13x" in player.dialog(CardPicker).complaint.text()
    player.type_cards("7 de espadas, sota de espadas, 1o")
    assert player.headline == "Envido 27"
    player.click(player.tile("1o"))
    player.type_cards("2o 3o")
    assert player.dialog(CardPicker).complaint.text() == "Type just one card."

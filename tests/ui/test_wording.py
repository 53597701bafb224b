"""What the window says, and that it can be read."""

from itertools import combinations

import pytest
from PyQt5.QtGui import QColor

from handscan.ui import theme
from handscan.ui.picker import CardPicker
from tests.ui.driver import save_picture


def test_in_spanish_the_game_is_escoba_with_spanish_cards(player):
    player.window.speak("es")
    player.play("Escoba")
    player.click("deal")
    player.press_main_button()
    tableau = player.session.tableau
    assert (tableau.rule_set.name, tableau.family) == ("escoba", "spanish")
    assert player.window.panel.rules_box.currentText() == "Escoba"


def test_three_escoba_cards_ask_for_the_table(player, photo):
    player.open(photo)
    player.play("Escova", "Escoba")
    assert player.headline == "Which cards are on the table?"
    assert not player.window.appraisal.sure


def test_a_c_that_may_be_copas_is_refused_with_both_readings(player):
    player.play("Pife")
    player.window.speak("pt")
    player.settle()
    player.add("cards:0", "Kc")
    complaint = player.dialog(CardPicker).complaint.text()
    assert ("paus" in complaint, "copas" in complaint, player.cards()) == (True, True, [])


@pytest.mark.parametrize("language", ["en", "es", "pt"])
def test_a_flors_explanation_shows_whole(player, tmp_path, language):
    player.window.speak(language)
    player.window.resize(1200, 720)
    player.settle()
    player.open(save_picture(tmp_path / "flor.jpg", "7e 6e 5e"))
    player.settle()
    assert player.headline == "Flor 33"
    assert player.window.panel.score.explanation.verticalScrollBar().maximum() == 0
    tags = [box for _spot, box in player.window.stage.view.tags()]
    assert len(tags) == 3 and not any(a.intersects(b) for a, b in combinations(tags, 2))


def test_the_focus_has_a_hue_that_no_verdict_has():
    for verdict in (theme.SURE, theme.UNSURE, theme.UNREAD):
        apart = abs(QColor(theme.FOCUS).hue() - QColor(verdict).hue())
        assert 45 < apart < 315

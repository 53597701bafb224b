import json
from pathlib import Path

import pytest
from PyQt5.QtCore import QSize, Qt

from handscan.ui.settings import Settings, load_settings, save_settings

VERSION_1 = Path(__file__).parents[1] / "samples" / "viewer-v1.json"


def test_the_window_opens_as_it_was_left(start):
    player = start()
    player.play("Pife", "Two decks")
    player.choose_in_menu(player.window.menus.decks, "French deck")
    player.window.resize(QSize(780, 500).expandedTo(player.window.minimumSizeHint()))
    height = player.window.height()
    player.window.close()

    again = start()
    panel = again.window.panel
    assert (panel.game_box.currentText(), panel.rules_box.currentText()) == ("Pife", "Two decks")
    assert (again.session.settings.family, again.window.height()) == ("french", height)


@pytest.mark.parametrize(
    ("name", "code", "button", "headline"),
    [
        ("Español", "es", "Nueva mano", "Sin puntuación"),
        ("Português", "pt", "Nova mão", "Sem pontuação"),
    ],
)
def test_the_language_changes_at_once_and_keeps_the_cards(player, name, code, button, headline):
    player.add("cards:0", "7e 6e")
    player.choose_in_menu(player.window.menus.languages, name)
    assert player.window.buttons["deal"].text().strip() == button
    assert (player.cards(), player.headline) == (["6e", "7e"], headline)
    player.press(Qt.Key_Z, Qt.ControlModifier)
    assert player.cards() == []
    player.window.close()
    assert load_settings().language == code


def test_version_1_is_read(handscan_home):
    (handscan_home / "viewer.json").write_bytes(VERSION_1.read_bytes())
    assert load_settings() == Settings(
        "escova", "escoba", "spanish", "", "es", 1, "Fotos", "Fotos/etiquetadas"
    )


@pytest.mark.parametrize(
    "stored",
    [
        b"\xff{",
        b"[1]",
        b'{"version": 1, "game": 3, "language": ["es"], "camera": -2, "geometry": "\\u00f1"}',
        b'{"version": 1, "game": "poker", "family": "tarot"}',
        b'{"version": 1, "game": "truco", "family": "spanish", "deck": "removed"}',
    ],
)
def test_damaged_settings_give_the_defaults(start, handscan_home, stored):
    (handscan_home / "viewer.json").write_bytes(stored)
    player = start()
    settings = player.session.settings
    assert player.window.panel.main_button.text() == "Envido"
    assert (settings.family, settings.deck, settings.language, settings.camera) == ("", "", None, 0)


def test_settings_of_a_later_version_are_left_alone(handscan_home):
    later = json.dumps({"version": 2, "game": "pife"})
    (handscan_home / "viewer.json").write_text(later)
    assert load_settings() == Settings()
    save_settings(Settings())
    assert (handscan_home / "viewer.json").read_text() == later

import numpy as np
import pytest
from PIL import Image, ImageOps
from PyQt5.QtCore import Qt

from handscan.datasets.builtin import builtin_deck
from handscan.datasets.learnt import list_decks, load_deck
from handscan.scoring.cards import Family
from handscan.ui.teach import TeachDialog
from handscan.vision.learn import suits_to_learn

FACES = builtin_deck(Family.SPANISH).faces
SUITS = suits_to_learn(Family.SPANISH, 40)


def lay_out(path, cards):
    table = Image.new("RGB", (1250, 760), (30, 62, 44))
    for number, card in enumerate(cards):
        row, column = divmod(number, 5)
        table.paste(FACES[card].resize((200, 308)), (45 + 240 * column, 50 + 350 * row))
    table.save(path)
    return path


@pytest.fixture
def begin(player):
    def begin(name):
        player.press(Qt.Key_T, Qt.ControlModifier)
        dialog = player.dialog(TeachDialog)
        dialog.start.name.setText(name)
        return dialog

    return begin


def give_photo(player, dialog, path):
    player.click(dialog.suit.choose_button)
    player.answer_file_dialog(path)


@pytest.mark.slow
def test_a_deck_is_taught_from_a_photo_of_each_suit(player, begin, tmp_path):
    dialog = begin("Abuela Ñata")
    player.click(dialog.next_button)
    for number, suit in enumerate(SUITS, 1):
        assert dialog.title.text() == f"Photo {number} of 4"
        give_photo(player, dialog, lay_out(tmp_path / f"{number}.png", suit))
        assert dialog.status.text() == "All 10 cards were found."
        assert tuple(spot.card for spot in dialog.suit.view.spots) == suit
        player.click(dialog.next_button)
    assert dialog.check.problems.text() == ""
    assert list_decks() == []
    player.click(dialog.next_button)

    assert not player.has_dialog()
    assert "Abuela Ñata is saved" in player.notice
    faces = load_deck("Abuela Ñata").faces
    assert len(faces) == 40
    small = {c: np.asarray(ImageOps.fit(FACES[c], (20, 30)), float) for c in faces}
    for card, face in faces.items():
        learnt = np.asarray(ImageOps.fit(face, (20, 30)), float)
        assert min(small, key=lambda other: np.abs(small[other] - learnt).sum()) == card

    player.choose_in_menu(player.window.menus.decks, "Abuela Ñata")
    player.click("deal")
    player.press_main_button()
    assert player.session.settings.deck == "Abuela Ñata"
    assert len(player.cards()) == 3 and player.window.appraisal.sure


def test_a_folder_with_a_card_missing_says_which_and_replacing_is_announced(
    player, begin, tmp_path
):
    for card in SUITS[0][:-1]:
        FACES[card].resize((130, 200)).save(tmp_path / f"{card}.png")
    for action in ("Save the deck", "Replace the deck"):
        dialog = begin("mine")
        player.qtbot.keyClick(dialog.start.from_folder, Qt.Key_Space)
        player.click(dialog.next_button)
        player.answer_file_dialog(tmp_path)
        assert "king of coins" in dialog.check.problems.text(), dialog.status.text()
        assert dialog.next_button.text() == action
        player.click(dialog.next_button)
    assert [(deck.name, len(deck.cards)) for deck in list_decks()] == [("mine", 9)]


def test_mistakes_are_explained_and_nothing_is_saved(player, begin, tmp_path):
    dialog = begin("")
    player.click(dialog.next_button)
    assert dialog.pages.currentWidget() is dialog.start
    assert "name" in dialog.status.text()
    dialog.start.name.setText("mine")
    player.click(dialog.next_button)

    (tmp_path / "bad.jpg").write_text("no")
    give_photo(player, dialog, tmp_path / "bad.jpg")
    assert "Not an image" in dialog.status.text()
    give_photo(player, dialog, lay_out(tmp_path / "bare.png", []))
    assert dialog.status.text().startswith("Cards found: 0, not 10.")
    for _suit in SUITS:
        player.click(dialog.next_button)
    assert not dialog.next_button.isEnabled()
    assert list_decks() == []

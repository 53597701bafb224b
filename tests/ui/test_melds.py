"""Whole tables in the window."""

import pytest
from PyQt5.QtWidgets import QPushButton

from handscan.present.overlays import FAULT
from handscan.ui import session
from handscan.ui.picker import CardPicker
from tests.readings import columns


@pytest.fixture
def lay(player, photo, monkeypatch):
    """Adds a photo of these columns to a side's table."""
    player.play("Buraco")

    def lay(*groups):
        monkeypatch.setattr(session, "read", lambda *args, **options: columns(*groups))
        player.click("photo:cards:0")
        player.answer_file_dialog(photo)

    return lay


def faults(player):
    return [overlay for overlay in player.window.stage.view.overlays() if overlay.colour == FAULT]


def test_a_group_that_is_no_meld_is_marked_in_its_own_photo_until_it_is_corrected(player, lay):
    lay("3h 4h 5h")
    lay("5h 6h 9c")
    assert (player.headline, len(player.cards())) == ("15 points?", 6)
    assert "no meld" in [overlay.label for overlay in faults(player)]
    player.window.stage.tabs.setCurrentIndex(0)
    assert not faults(player)
    player.click(player.tile("9c"))
    player.pick("7h")
    assert player.headline == "30 points"


def test_melds_are_joined_split_and_added_to(player, lay):
    lay("3h 4h 5h 6h", "7h 8h 9h")
    assert player.headline == "45 points"
    player.named("join:0")[0].menu().actions()[0].trigger()
    player.settle()
    assert player.headline == "245 points"
    player.click(player.tile("6h"))
    player.click(player.dialog(CardPicker).findChild(QPushButton, "offer"))
    assert [len(meld.spots) for meld in player.window.appraisal.melds] == [3, 4]
    player.click("meld:1")
    player.type_cards("10h Jh JK")
    player.add("cards:0", "4s 5s 6s")
    assert player.headline == "200 points"
    player.click("undo")
    assert player.headline == "185 points"


def test_the_hand_and_going_out_complete_the_score(player, lay):
    lay("3h 4h 5h")
    player.click("more:hand")
    player.add("hand:0", "Ks")
    player.click("option:out")
    assert (player.headline, player.cards()) == ("105 points", ["3h", "4h", "5h"])


def test_tute_asks_for_the_last_trick(player):
    player.play("Tute")
    player.add("cards:0", "1o 3o 12c 2b")
    assert (player.window.appraisal.scan.waits_for, player.window.appraisal.sure) == ("last", False)
    last = player.named("option:last")[0]
    player.select(last, last.itemText(last.findData("me")))
    assert player.window.appraisal.scan.value.to_json()["points"] == [35, 95]


def test_no_game_counts_any_cards(player):
    player.play("No game")
    player.add("cards:0", "7e 7e 7e JK")
    assert player.headline == "4 cards"


def test_a_table_that_fits_no_usual_hand_is_listed_under_no_game(player, photo, monkeypatch):
    def read(_photo, *, game, **options):
        return columns(
            "3h 4h 5h 6h", "9s 10s Js Qs", "4c 5c 6c", "9s?" if game == "truco" else "9s"
        )

    monkeypatch.setattr(session, "read", read)
    player.open(photo)
    assert (player.headline, player.window.appraisal.warning) == ("12 cards", "")
    assert player.notice == "12 cards fit no usual hand. Choose a game to score them."

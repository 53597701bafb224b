"""Teaching a deck that has no indices, and reading with it."""

import json
import random
import shutil
import zipfile
from pathlib import Path

import cv2
import pytest
from PIL import Image, ImageDraw

import handscan
from handscan.datasets.builtin import builtin_deck
from handscan.datasets.decks import Deck
from handscan.datasets.learnt import load_deck
from handscan.scoring.cards import Family
from handscan.synth.scenes import make_scene
from handscan.vision.learn import suits_to_learn

SAMPLES = Path(__file__).parents[1] / "samples"
SUITS = suits_to_learn(Family.SPANISH)


def doodle(card):
    chance, image = random.Random(str(card)), Image.new("RGB", (260, 400), (246, 244, 236))
    for _ in range(22):
        x, y = chance.randint(55, 205), chance.randint(55, 345)
        points = [(x + chance.randint(-32, 32), y + chance.randint(-32, 32)) for _ in range(4)]
        colour = tuple(chance.randint(0, 200) for _ in range(3))
        ImageDraw.Draw(image).polygon(points, colour, (20, 20, 20), 2)
    return image


HOME_MADE = Deck("doodles", Family.SPANISH, {card: doodle(card) for suit in SUITS for card in suit})


def lay_out(path, cards, deck=HOME_MADE):
    """Two rows on a dark table; None leaves a gap."""
    table = Image.new("RGB", (1250, 760), (30, 62, 44))
    for number, card in enumerate(cards):
        if card:
            place = (45 + 240 * (number % 5), 50 + 350 * (number // 5))
            table.paste(deck.faces[card].resize((200, 308)), place)
    table.save(path)
    return path


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "cards").mkdir()
    for card, face in HOME_MADE.faces.items():
        face.save(tmp_path / "cards" / f"{card}.png")
    return tmp_path / "cards"


def codes(entries):
    return sorted(str(entry.card) for entry in entries)


@pytest.mark.slow
def test_a_deck_learnt_from_four_photos_is_used_from_then_on(cli, tmp_path):
    flat, table = (make_scene(HOME_MADE, 1, layout=each, cards=4) for each in ("flat", "table"))
    assert not handscan.scan(flat.image).sure
    photos = [lay_out(tmp_path / f"{number}.jpg", suit) for number, suit in enumerate(SUITS)]
    status, output, _ = cli("deck", "learn", "Mío", *photos, "--sheet", tmp_path / "sheet.png")
    assert output.splitlines()[-1] == "Learnt Mío: 40 cards (Spanish deck)."
    assert status == 0, output
    assert cv2.imread(tmp_path / "sheet.png").std() > 20
    for scene in (flat, table):
        assert codes(handscan.scan(scene.image).cards) == codes(scene.cards)
    assert handscan.scan(flat.image).sure


def test_a_folder_is_learnt_listed_replaced_and_removed(cli, folder):
    assert cli("deck", "learn", "mine", folder)[0] == 0
    assert len(json.loads(cli("deck", "list", "--json")[1])["cards"]) == 40
    status, _, errors = cli("deck", "learn", "MINE", folder)
    assert status == 2 and "--replace" in errors
    (folder / "7e.png").unlink()
    status, output, _ = cli("deck", "learn", "mine", folder, "--replace")
    assert (status, "Missing: 7 of swords" in output, len(load_deck("mine").faces)) == (1, True, 39)
    assert cli("deck", "remove", "mine")[0] == 0
    assert cli("deck", "list")[1] == ""


def test_a_doubled_picture_is_named_and_nothing_is_saved(cli, folder):
    shutil.copy(folder / "2o.png", folder / "3o.png")
    status, output, _ = cli("deck", "learn", "mine", folder)
    assert status == 1 and "2 of coins and 3 of coins show the same picture" in output
    assert cli("deck", "list")[1] == ""


def test_a_gap_in_a_row_names_the_missing_card(cli, tmp_path):
    cards = [card if card.rank != 3 else None for card in SUITS[0]]
    output = cli("deck", "learn", "mine", lay_out(tmp_path / "oros.png", cards))[1]
    assert "3 of coins" in output.partition("Missing:")[2]
    assert set(load_deck("mine").faces) == set(filter(None, cards))


@pytest.mark.slow
def test_indices_show_that_cards_are_out_of_order(cli, tmp_path):
    cards = [SUITS[0][1], SUITS[0][0], *SUITS[0][2:]]
    photo = lay_out(tmp_path / "oros.png", cards, builtin_deck(Family.SPANISH))
    status, output, _ = cli("deck", "learn", "mine", photo)
    assert status == 1 and "seems out of order" in output
    assert cli("deck", "list")[1] == ""


@pytest.mark.parametrize("name", ["../up", "a/b", "", "x" * 49])
def test_a_name_that_is_no_file_name_is_refused(cli, folder, name):
    status, _, errors = cli("deck", "learn", name, folder)
    assert status == 2 and "cannot name a deck" in errors


def test_the_sheet_replaces_a_users_file_only_by_force(cli, folder, tmp_path):
    (sheet := tmp_path / "mine.png").write_bytes(b"mine")
    learn = ("deck", "learn", "mine", folder, "--replace", "--sheet", sheet)
    assert ("add --force" in cli(*learn)[2], sheet.read_bytes()) == (True, b"mine")
    assert [cli(*learn, *more)[2] for more in (["--force"], [])] == ["", ""]


def test_the_sheet_never_overwrites_an_input(cli, folder):
    before = (folder / "1o.png").read_bytes()
    assert cli("deck", "learn", "mine", folder, "--sheet", folder / "1o.png")[0] == 2
    assert (folder / "1o.png").read_bytes() == before


def test_a_deck_of_format_1_opens_and_a_later_or_damaged_one_is_named(cli, handscan_home):
    decks = handscan_home / "decks"
    decks.mkdir()
    shutil.copy(SAMPLES / "deck-v1.zip", decks)
    (decks / "deck-torn.zip").write_bytes((SAMPLES / "deck-v1.zip").read_bytes()[:500])
    with zipfile.ZipFile(decks / "deck-later.zip", "w") as archive:
        archive.writestr("deck.json", '{"format": 2}')
    deck = load_deck("v1")
    assert {str(card): face.size for card, face in deck.faces.items()} == {
        "1o": (65, 100),
        "7e": (65, 100),
    }
    _, output, errors = cli("deck", "list")
    assert "2 cards" in output and "newer handscan" in errors and "damaged" in errors

import io
import json
import os
import sys

import cv2
import numpy as np
import pytest

from handscan.present.annotate import SURE, UNREAD, UNSURE
from handscan.scoring.cards import Family
from tests.image_forms import FORMS


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def lines_of(output):
    return [json.loads(line) for line in output.splitlines()]


def test_a_hand_in_words(cli, photo):
    status, output, errors = cli(photo("7e 6e 3o"))
    assert (status, errors) == (0, "")
    assert output.splitlines() == [
        "7 of swords, 6 of swords, 3 of coins",
        "Envido 33",
        "7 of swords + 6 of swords + 20 = 33",
    ]


@pytest.mark.parametrize(
    ("cards", "status", "said"),
    [
        ("", 1, "no cards were found"),
        ("7e 6e? 3o", 1, "Not sure of 6 of swords (50%)"),
        ("7e 6e ?", 1, "1 card could not be read"),
        ("7e 6e", 0, "Add --game NAME, one of: truco"),
    ],
)
def test_the_exit_status_speaks_of_the_reading(cli, photo, cards, status, said):
    result = cli(photo(cards))
    assert result[0] == status
    assert said in result[1]


def test_the_language_may_be_given_anywhere_and_never_changes_json(cli, photo):
    hand = photo("7e 6e")
    for arguments in (
        ["--lang", "es", hand],
        [hand, "--lang=es"],
        ["scan", "--lang", "es-AR", hand],
    ):
        assert "Sin puntos" in cli(*arguments)[1]
    assert cli(hand, "none.jpg", "--json", "--lang", "pt")[1] == cli(hand, "none.jpg", "--json")[1]
    assert cli(hand, "--lang") == (2, "", "handscan: --lang takes one of en, es, pt\n")


def test_bad_files_get_a_line_each_and_do_not_stop_the_batch(cli, photo, tmp_path):
    photo("7e 6e 3o", "good/1.PNG")
    tiff = bytearray(FORMS["tiff lzw tag 7"](np.full((50, 50, 3), 9, np.uint8)))
    tiff[12:40] = b"\xff" * 28
    contents = {"empty.jpg": b"", "text.jpg": b"hello", "cut.jpg": b"\xff\xd8\xff", "bad.tif": tiff}
    for name, data in contents.items():
        (tmp_path / name).write_bytes(data)
    (tmp_path / "folder").mkdir()
    bad = [*contents, "none.jpg", "folder"]
    status, output, errors = cli(*bad, "good", "--json")
    results = lines_of(output)
    assert status == 2
    assert [result["image"] for result in results] == [*bad, f"good{os.sep}1.PNG"]
    assert results[-1]["value"]["value"] == 33
    assert errors.splitlines() == [f"handscan: {r['image']}: {r['error']}" for r in results[:-1]]
    assert [result["cause"] for result in results[:-1]] == [
        *("empty", "not-an-image", "damaged", "damaged", "missing", "empty")
    ]


def test_a_files_name_cannot_steer_the_terminal(cli, photo):
    _status, output, errors = cli(photo("7e", "a\x1b[2J\n.png"), "b\x1b\udcff.png")
    assert "a\\x1b[2J\\n.png:" in output
    assert "b\\x1b\\udcff.png:" in errors


@pytest.mark.parametrize(("word", "meant"), [("verfy", "verify"), ("7e", "score"), ("7c", "score")])
def test_a_slip_gets_a_suggestion(cli, word, meant):
    assert f"did you mean handscan {meant}?" in cli(word)[2]


def test_standard_input(cli, photo, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(photo("1o 2o 3o").read_bytes())))
    (result,) = lines_of(cli("-", "--json")[1])
    assert (result["image"], result["value"]["flor"]) == ("-", 26)


@pytest.mark.parametrize(
    "table",
    ["5o 3c 1e", "a b.png,c.png", "a b.png + c.png", "c.png 5o", "parts", "a b.png; as de espadas"],
)
def test_an_option_takes_typed_cards_photos_or_both(cli, photo, table):
    for folder in ("", "parts/"):
        photo("5o 3c", f"{folder}a b.png")
        photo("3c 1e", f"{folder}c.png")
    (result,) = lines_of(cli(photo("6b"), "--game", "escoba", "--table", table, "--json")[1])
    (capture,) = result["value"]["captures"]
    assert (sorted(capture["take"]), capture["sweep"]) == (["1e", "3c", "5o"], True)


def test_piles_need_no_main_image_and_a_main_pile_may_span_images(cli, photo):
    first, second, other = photo("7o 1o"), photo("1o 2c"), photo("3e")
    apart = cli("--game", "escoba", "--pile", f"{first},{second}", "--pile", other, "--json")
    together = cli("--game", "escoba", first, second, "--together", "--pile", other, "--json")
    assert apart[0] == together[0] == 0
    assert lines_of(apart[1])[0]["value"] == lines_of(together[1])[0]["value"]
    assert lines_of(apart[1])[0]["value"]["points"] == [3, 0]


def test_typed_cards_beside_an_unsure_photo(cli, photo):
    status, output, _errors = cli("score", "7o", "--game", "escoba", "--table", photo("5e 3c?"))
    assert status == 1
    play = "Play 7 of coins and take 5 of swords, 3 of cups, a sweep"
    assert f"Unsure. Only if the cards were read right: {play}" in output.splitlines()


def test_a_missing_side_photo_is_named(cli, photo):
    result = cli(photo("7o"), "--game", "escoba", "--table", "my table.jpg")
    assert result == (2, "", "handscan: my table.jpg: no such file or folder\n")


def test_the_annotated_picture_marks_each_kind_of_card(cli, photo):
    cli(photo("7e 6e? 3o ?"), "--annotate", "new/out.png")
    picture = cv2.imread("new/out.png")
    assert picture.shape == (480, 640, 3)
    edges = [picture[150, x].astype(int) for x in (20, 140, 380)]
    for edge, colour in zip(edges, (SURE, UNSURE, UNREAD), strict=True):
        assert np.abs(edge - colour).max() < 30
    assert picture[400:].max() > 200  # the score, away from the cards


@pytest.mark.parametrize("out", ["hand.png", "./sub/../hand.png", "link.png", "hard.png", "t.png"])
def test_no_output_overwrites_an_input(cli, photo, tmp_path, out):
    inputs = [photo("7o", "hand.png"), photo("5e", "t.png")]
    (tmp_path / "sub").mkdir()
    (tmp_path / "link.png").symlink_to("hand.png")
    (tmp_path / "hard.png").hardlink_to("hand.png")
    before = [path.read_bytes() for path in inputs]
    status, _output, errors = cli("hand.png", "--game=escoba", "--table=t.png", "--annotate", out)
    assert (status, [path.read_bytes() for path in inputs]) == (2, before)
    assert "will not be overwritten" in errors


def test_several_images_are_annotated_into_a_folder(cli, photo, tmp_path):
    earlier = photo("1o", "a/x-annotated.png").read_bytes()
    photo("2o", "a/x.png"), photo("3o", "b/x.png")
    assert cli("a", "b", "--annotate", "one.png")[0] == 2
    assert cli("a", "b", "--annotate", "a")[0] == 0
    assert (tmp_path / "a/x-annotated.png").read_bytes() == earlier
    assert len(list((tmp_path / "a").iterdir())) == 2 + 3


@pytest.mark.parametrize(
    "line",
    [
        "--annotate mine.png hand.png",
        "deal -o mine.png --seed 1",
        "verify . --sheet mine.png",
    ],
)
def test_only_force_replaces_a_users_file_but_our_own_is_free(cli, photo, tmp_path, line):
    photo("7e 6e 3o", "hand.png")
    (tmp_path / "labels.csv").write_text("file,cards\nhand.png,1o\n")
    mine = photo("1o", "mine.png")
    before = mine.read_bytes()
    status, output, errors = cli(*line.split())
    assert (status, output, "add --force" in errors, mine.read_bytes()) == (2, "", True, before)
    assert cli(*line.split(), "--force")[2] == ""
    assert mine.read_bytes() != before
    assert cli(*line.split())[2] == ""


def test_a_users_file_in_the_folder_of_copies_is_kept_too(cli, photo):
    hands = photo("7e", "a.png"), photo("6e", "b.png")
    mine = photo("1o", "out/b-annotated.png")
    before = mine.read_bytes()
    assert (cli(*hands, "--annotate", "out")[0], mine.read_bytes()) == (2, before)
    assert [cli(*hands, "--annotate", "out", *more)[0] for more in (["--force"], [])] == [0, 0]
    assert sorted(path.name for path in mine.parent.iterdir()) == [
        "a-annotated.png",
        "b-annotated.png",
    ]


def test_the_score_is_kept_when_its_picture_cannot_be_written(cli, photo):
    hand = photo("7e 6e 3o")
    status, output, errors = cli(hand, "--annotate", hand / "out.png")
    assert (status, "Envido 33" in output, "out.png cannot be written" in errors) == (2, True, True)


def test_explain_gives_the_other_reasons(cli, photo):
    assert "ranks 3 of 40" in cli(photo("7e 6e 3o"), "--explain")[1]


def test_the_game_none_only_names_the_cards(cli, photo):
    status, output, _errors = cli(photo("7e 7e 7e JK"), "--game", "none", "--json")
    (result,) = lines_of(output)
    assert (status, len(result["cards"]), result["value"], result["problem"]) == (0, 4, None, None)


class TestMelds:
    @pytest.fixture
    def halves(self, photo):
        """Two photos, each of one meld whose cards overlap."""
        paths = [photo(cards, family=Family.FRENCH) for cards in ("3h 4h 5h", "Qs Ks As")]
        photo.readings[:] = [
            one.redrawn(lambda quad: tuple((x - quad[0][0] / 2, y) for x, y in quad))
            for one in photo.readings
        ]
        return paths

    @pytest.mark.parametrize(
        ("more", "points"), [([], [15, 35]), (["--together"], [50]), (["--no-morto"], [-50])]
    )
    def test_photos_are_one_side_if_so_told(self, cli, halves, more, points):
        results = lines_of(cli(*halves, "--game", "buraco", "--json", *more)[1])
        assert [result["value"]["points"] for result in results] == points

    def test_photos_scored_apart_say_how_to_add_them(self, cli, halves):
        assert "add --together" in cli(*halves, "--game", "buraco")[2]

    def test_each_photo_of_a_side_is_annotated(self, cli, halves, tmp_path):
        assert cli(*halves, "--game", "buraco", "--together", "--annotate", "out")[0] == 0
        assert len(list((tmp_path / "out").iterdir())) == 2


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ("hand.png --events", "--events takes one video"),
        ("--camera --follow --together", "--together does not go with --follow"),
        ("--camera --follow --events", "--events does not go with --follow"),
        ("--camera --events --annotate a.mp4", "--annotate does not go with --events"),
        ("--camera --follow --game tute --last me", "--last does not go with --follow"),
        ("hand.png --trump o", "--trump is for --follow"),
        ("none.mp4 --follow --game brisca", "none.mp4: no such file"),
    ],
)
def test_the_options_of_videos_are_never_ignored(cli, photo, arguments, said):
    photo("7e", "hand.png")
    status, output, errors = cli(*arguments.split())
    assert (status, output, said in errors) == (2, "", True)


def test_help_lists_every_command(cli):
    status, output, _errors = cli("--help")
    assert status == 0
    for name in ("score", "deal", "synth", "label", "verify", "deck", "view", "serve", "play"):
        assert f"\n  {name} " in output


class TestVerify:
    @pytest.fixture
    def folder(self, photo, tmp_path):
        rows = [("7e 6e", "6e 7e"), ("7e?", "7e"), ("7e 5e", "7e 6e"), ("", "")]
        labels = [
            f"{photo(seen, f'set/{n}.png').name},{true}\n" for n, (seen, true) in enumerate(rows)
        ]
        (tmp_path / "set/labels.csv").write_text("file,cards\n" + "".join(labels))
        return tmp_path / "set"

    def test_the_report_in_words(self, cli, folder):
        status, output, _errors = cli("verify", folder)
        assert status == 1
        assert output.splitlines() == [
            "1.png: right, but unsure",
            "2.png: WRONG WHILE SURE; missing 6e; extra 5e",
            "",
            "Exact             3 / 4   75.0%",
            "Sure              2 / 4   50.0%",
            "Wrong while sure  1 / 4   25.0%",
            "Card precision    4 / 5   80.0%",
            "Card recall       4 / 5   80.0%",
            "",
            "1 × 6e taken for 5e",
        ]

    def test_json_with_an_unreadable_photo(self, cli, folder):
        (folder / "1.png").unlink()
        status, output, errors = cli("verify", folder, "--json")
        report = json.loads(output)
        assert (status, report["photos"], report["exact"], report["recall"]) == (2, 3, 2, 0.75)
        assert report["errors"][0]["image"] == "1.png"
        assert "1.png: no such file" in errors

    def test_the_contact_sheet_has_a_tile_for_each_miss(self, cli, folder):
        cli("verify", folder, "--sheet", "misses.png")
        assert cv2.imread("misses.png").shape[1] == 2 * 560
        assert cli("verify", folder, "--sheet", folder / "0.png")[0] == 2

    def test_a_folder_without_labels(self, cli, tmp_path):
        status, output, errors = cli("verify", tmp_path)
        assert (status, output, errors.count("\n")) == (2, "", 1)

"""``handscan label``."""

import csv
import json
import re
import shutil
from pathlib import Path

import cv2
import pytest
import yaml
from PIL import Image
from pycocotools.coco import COCO

import handscan
from handscan.datasets.labels import read_labels
from handscan.scoring.cards import Family
from tests.readings import reading

SET = Path("set")


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def label(cli):
    return lambda *options: cli("label", "in", "-o", SET, "--jobs", 1, *options)


def labels(path=SET):
    return {photo.name: " ".join(photo.cards) for photo in read_labels(path)}


def unsure():
    with (SET / "unsure.csv").open(encoding="utf-8-sig") as file:
        return {row["file"]: row["guess"] for row in csv.DictReader(file)}


def settle(name, cards):
    path = SET / "unsure.csv"
    path.write_text(path.read_text().replace(f"unsure/{name},,", f"unsure/{name},{cards},"))


def contents():
    return {path: path.read_bytes() for path in SET.rglob("*") if path.is_file()}


def test_sure_photos_are_labelled_in_three_forms_and_the_others_listed(label, photo):
    hand = photo("7e 6e 3o", "in/a.png")
    photo("1o 2c?", "in/sub/b.png"), photo("", "in/c.png")
    status, output, errors = label()
    assert (status, output.splitlines()[0]) == (1, "1 labelled image in set")
    assert errors.splitlines()[::2] == ["1/3 a.png: 7e 6e 3o", "3/3 sub/b.png: unsure: 1o 2c?"]
    assert labels() == labels(SET / "coco.json") == {"images/a.png": "7e 6e 3o"}
    assert (SET / "images/a.png").read_bytes() == hand.read_bytes()
    assert unsure() == {"unsure/c.png": "", "unsure/sub-b.png": "1o 2c"}
    assert cv2.imread(SET / "sheets/unsure-1.jpg").shape[1] == 2 * 560
    boxes = [
        [x, y, x + w, y + h]
        for x, y, w, h in (a["bbox"] for a in COCO(SET / "coco.json").anns.values())
    ]
    assert boxes == [list(map(round, box)) for box in handscan.scan(hand).boxes]
    (SET / "labels.csv").unlink()
    assert labels() == {"images/a.png": "7e 6e 3o"}


def test_a_run_goes_on_from_where_it_stopped(label, photo, monkeypatch):
    for name in "abc":
        photo("7e", f"in/{name}.png")
    with monkeypatch.context() as patch:
        readings = iter(photo.readings[:2])

        def recognise(*_pixels, **_options):
            for one in readings:
                return one
            raise KeyboardInterrupt

        patch.setattr("handscan.api.scan.recognise", recognise)
        assert label()[0] == 130
    assert list(labels()) == ["images/a.png", "images/b.png"]
    with (SET / "progress.jsonl").open("a") as progress:
        progress.write('{"source": "c.p')  # as a power cut leaves it
    assert label()[::2] == (0, "2 photos were read before\n3/3 c.png: 7e\n")
    before = contents()
    assert (label()[0], contents(), len(photo.calls)) == (0, before, 1)


@pytest.mark.parametrize(
    ("seen", "typed", "place", "cards"),
    [
        ("7e 6e?", "OK", "images", "7e 6e"),
        ("7e 6e?", "5 de espadas 7e", "images", "5e 7e"),
        ("7e ?", "7e 1o", "images", "7e 1o"),
        ("7e 6e?", "7e", "images", "7e"),
        ("7e?", "none", "images", ""),
        ("7e?", "7e 1o", "unboxed", "7e 1o"),
    ],
)
def test_a_person_settles_a_photo(label, photo, seen, typed, place, cards):
    photo(seen, "in/a.png")
    label()
    settle("a.png", typed)
    assert (label()[0], labels(), unsure()) == (0, {f"{place}/a.png": cards}, {})
    assert [path.parent.name for path in SET.glob("*/*.??g")] == [place]
    boxes = COCO(SET / "coco.json").anns
    assert len(boxes) == (len(cards.split()) if place == "images" else 0)


@pytest.mark.parametrize(("typed", "said"), [("13x", "line 2: .*13x"), ("ok", "lacks a card")])
def test_a_slip_in_the_list_is_named_and_nothing_is_lost(label, photo, typed, said):
    photo("7e ?", "in/a.png")
    label()
    settle("a.png", typed)
    before = contents()
    status, _output, errors = label()
    assert (status, contents(), bool(re.search(said, errors))) == (2, before, True)


def test_the_list_may_be_saved_in_another_encoding(label, photo):
    photo("7e?", "in/niño.png")
    label()
    (SET / "unsure.csv").write_text("Cards;File\nok;UNSURE/nin\u0303o.png\n", encoding="utf-16")
    assert (label()[0], labels()) == (0, {"images/niño.png": "7e"})


def test_a_persons_changes_to_the_set_are_kept(label, photo):
    photo("7e 6e", "in/a.png"), photo("1o", "in/b.png")
    label()
    (SET / "labels.csv").write_text("file;cards;note\nimages/a.png;7e 5e;worn\nmine.jpg;2o;\n")
    (SET / "labels/b.txt").write_text("0 .5 .5 .1 .1\n")
    label()
    assert labels(SET / "coco.json") == {"images/a.png": "7e 5e", "images/b.png": "1o"}
    assert "7e 5e;worn\nmine.jpg;2o;\nimages/b.png;1o;" in (SET / "labels.csv").read_text()
    assert (SET / "labels/b.txt").read_text() == "0 .5 .5 .1 .1\n"


def test_a_second_family_keeps_the_first_ones_class_numbers(label, photo):
    photo("7c", "in/a.png", Family.FRENCH)
    label()
    photo("7c", "in/b.png")
    label()
    names = yaml.safe_load((SET / "data.yaml").read_text())["names"]
    numbers = [int((SET / f"labels/{stem}.txt").read_text().split()[0]) for stem in "ab"]
    assert [names[number] for number in numbers] == ["french-7c", "spanish-7c"]


def test_a_new_photo_of_an_old_name_replaces_nothing(label, photo):
    photo("7e", "in/a.png")
    label()
    photo("6e", "in/a.png")
    label()
    assert labels() == {"images/a.png": "7e", "images/a-2.png": "6e"}


def test_retry_reads_only_the_unsure_photos_again(label, photo):
    photo("7e", "in/a.png"), photo("6e?", "in/b.png")
    label()
    photo.readings[:] = reading("1o"), reading("5e")
    assert label("--retry")[0] == 0
    assert (labels(), unsure()) == ({"images/a.png": "7e", "images/b.png": "5e"}, {})


def test_the_splits_share_no_photo(label, photo):
    for number in range(4):
        photo("7e", f"in/{number}.png")
    shutil.copy("in/0.png", "in/copy.png")
    label("--val", 0.5)
    assert list(labels(SET / "images/val")) == ["0.png", "2.png", "copy.png"]
    assert "another --val" in label("--val", 0.2)[2]


def test_a_turned_photo_is_stored_upright(label, photo):
    path, exif = photo("7e", "in/a.png"), Image.Exif()
    exif[0x0112] = 6
    Image.open(path).save(path, exif=exif)
    label()
    (image,) = json.loads((SET / "coco.json").read_text())["images"]
    stored = Image.open(SET / image["file_name"])
    assert (stored.size, dict(stored.getexif())) == ((image["width"], image["height"]), {})
    assert stored.size == (480, 640)


def test_a_bad_file_stops_nothing_and_a_set_within_the_folder_is_not_read(cli, photo):
    photo("7e", "in/=b.png")
    Path("in/a.jpg").write_text("hello")
    for _run in range(2):
        status, _output, errors = cli("label", "in", "-o", "in/set")
        assert (status, "a.jpg: not an image" in errors) == (2, True)
        assert labels(Path("in/set")) == {"images/=b.png": "7e"}


def test_other_labels_are_replaced_only_by_force(label, photo):
    photo("7e", "in/a.png")
    mine = photo("1o", "set/images/a.png")
    before = contents()
    assert ("add --force" in label()[2], contents()) == (True, before)
    assert (label("--force")[0], mine.read_bytes()) == (0, before[SET / "images/a.png"])


def test_a_set_of_format_version_1_goes_on(label, photo):
    photo("3o", "in/b.png"), photo("", "set/unsure/a.png")
    shutil.copy(Path(__file__).parents[1] / "samples/progress-v1.jsonl", SET / "progress.jsonl")
    label()
    settle("a.png", "ok")
    label()
    assert labels(SET / "coco.json") == {"images/a.png": "7e 6e", "images/b.png": "3o"}

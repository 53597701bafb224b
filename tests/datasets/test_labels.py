import csv
import json
import random
import unicodedata

import pytest

from handscan.datasets.files import find_images, write_atomically
from handscan.datasets.labels import LabelError, add_photo, read_labels
from handscan.datasets.sheets import write_labels
from handscan.scoring.cards import Family, full_deck

LABELS = {"a b.jpg": ("7e", "1c", "JK"), "sub/niño.jpg": ("Ah", "10d"), "none.jpg": ()}
PLAIN = "file,cards\na b.jpg,7e 1c JK\nsub/niño.jpg,Ah 10d\nnone.jpg,\n"
SAVED = {
    "plain": PLAIN.encode(),
    "semicolons": PLAIN.replace(",", ";").encode(),
    "tabs, utf-16": PLAIN.replace(",", "\t").encode("utf-16"),
    "byte order mark, crlf": PLAIN.replace("\n", "\r\n").encode("utf-8-sig"),
    "old mac line ends": PLAIN.replace("\n", "\r").encode(),
    "windows code page": PLAIN.encode("cp1252"),
    "upper case": PLAIN.upper().encode(),
    "lower case": PLAIN.lower().encode(),
    "decomposed accents": unicodedata.normalize("NFD", PLAIN).encode(),
    "empty rows": PLAIN.replace("\n", "\n,\n\n").encode(),
    "title": ("My cards; file of 2024,,\n\n" + PLAIN).encode(),
    "separator line": ("sep=;\n" + PLAIN.replace(",", ";")).encode(),
    "comment": (PLAIN + "# checked twice\n").encode(),
    "no-break space": PLAIN.replace("a b", "a\xa0b").encode(),
    "backslashes": PLAIN.replace("/", "\\").encode(),
    "pasted twice": (PLAIN + PLAIN).encode(),
    "spaces": PLAIN.replace(",", " , ").encode(),
    "no last cell": PLAIN.replace("none.jpg,", "none.jpg").encode(),
    "cards with commas": PLAIN.replace("7e 1c JK", "7e,1c,JK").encode(),
    "words": PLAIN.replace("7e 1c JK", '"E7, ancho de copas, comodín"').encode(),
    "other columns": (
        "Cards;Note;File\n7e 1c JK;5o;a b.jpg\nAh 10d;;sub/niño.jpg\n;;none.jpg".encode()
    ),
}


@pytest.fixture
def folder(tmp_path):
    for name in LABELS:
        write_atomically(tmp_path / name, name.encode())
    return tmp_path


def cards_by_name(folder, family=None):
    return {photo.name: photo.cards for photo in read_labels(folder, family)}


@pytest.mark.parametrize("form", SAVED)
def test_labels_as_a_spreadsheet_saves_them(folder, form):
    (folder / "labels.csv").write_bytes(SAVED[form])
    assert cards_by_name(folder) == LABELS
    assert all(photo.path.is_file() for photo in read_labels(folder))


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("", "no row has the headings"),
        ("a.jpg,7e\n", "no row has the headings"),
        ("file,cards\n", "no photo is labelled"),
        ("file,cards\n\na.jpg,7e 13x\n", "line 3: .*13x"),
        ("file,cards\n,7e\n", "line 2: cards are given, but no file"),
        ("file,cards\na.jpg,7e\na.jpg,6e\n", "line 3: a.jpg is listed before"),
        ("file,cards\na.jpg,7 de copas\n", "line 2: .*7c.*7h"),
    ],
)
def test_bad_labels_name_the_line_and_the_cause(folder, text, said):
    (folder / "labels.csv").write_text(text)
    with pytest.raises(LabelError, match=said):
        read_labels(folder)


def test_the_family_settles_an_ambiguous_label(folder):
    (folder / "labels.csv").write_text("file,cards\na.jpg,7 de copas\n")
    assert cards_by_name(folder, Family.FRENCH) == {"a.jpg": ("7h",)}


def test_written_labels_read_back_and_stay_text_in_a_spreadsheet(tmp_path):
    rng = random.Random(1)
    names = [
        "=1+1.jpg",
        "+a.jpg",
        "-2.jpg",
        "@b.jpg",
        "#1.jpg",
        "'q.jpg",
        'a,"b";c.jpg',
        "手札.png",
    ]
    names += ["".join(rng.choices("=+-@#',;\"|é \t1a", k=5)) + ".jpg" for _ in range(200)]
    rows = {
        name: tuple(map(str, rng.sample(full_deck(rng.choice(list(Family))), rng.randrange(5))))
        for name in names
    }
    write_labels(tmp_path, rows.items())
    assert cards_by_name(tmp_path) == rows
    with (tmp_path / "labels.csv").open(encoding="utf-8-sig", newline="") as file:
        assert not any(cell.startswith(tuple("=+-@\t")) for row in csv.reader(file) for cell in row)


def test_adding_photos_never_replaces_another_picture(tmp_path):
    folder = tmp_path / "new"
    assert add_photo(folder, "hand.jpg", b"one", ["7e"]) == folder / "hand.jpg"
    assert add_photo(folder, "../hand.jpg", b"two", ["6e"]) == folder / "hand-2.jpg"
    assert add_photo(folder, "hand.jpg", b"one", ["1o", "2o"]) == folder / "hand.jpg"
    assert cards_by_name(folder) == {"hand.jpg": ("1o", "2o"), "hand-2.jpg": ("6e",)}
    assert (folder / "hand.jpg").read_bytes() == b"one"


def test_adding_keeps_a_users_own_title_and_columns(folder):
    (folder / "labels.csv").write_text("Mine\nCards;File;Note\n7e;a b.jpg;dim light\n")
    add_photo(folder, "a b.jpg", b"a b.jpg", ["6e"])
    add_photo(folder, "c.jpg", b"c", ["1o"])
    expected = "Mine\nCards;File;Note\n6e;a b.jpg;dim light\n1o;c.jpg;\n"
    assert (folder / "labels.csv").read_text() == expected


def test_adding_leaves_labels_alone_that_it_cannot_read(tmp_path):
    (tmp_path / "labels.csv").write_text("something else")
    with pytest.raises(LabelError):
        add_photo(tmp_path, "a.jpg", b"a", ["7e"])
    assert [path.read_text() for path in tmp_path.iterdir()] == ["something else"]


def write_all(folder, files):
    for name, text in files.items():
        write_atomically(folder / name, text.encode())


BOXES = "0 .5 .5 .1 .1\r\n2 .2 .2 .1 .1\r\n\r\n0 .7 .7 .1 .1\r\n"


@pytest.mark.parametrize(
    ("image", "labels", "names"),
    [
        ("images/a.jpg", "labels/a.txt", {"data.yaml": "names: [1O, SKIP, J]"}),
        ("images/val/a.PNG", "labels/val/a.txt", {"x.yml": "names:\n  0: 1o\n  2: joker\n"}),
        (
            "valid/images/a.jpg",
            "valid/labels/a.txt",
            {"obj.names": "# mine\nas_de_oros\n\nx\nJK\n"},
        ),
        ("a.b.jpg", "a.b.txt", {"classes.txt": "\ufeff1-oros\r\n2-oros\r\ncomodín"}),
    ],
)
def test_yolo_labels_count_each_card_once(tmp_path, image, labels, names):
    write_all(tmp_path, {image: "", labels: BOXES, "background.jpg": "", **names})
    assert cards_by_name(tmp_path) == {image: ("1o", "JK"), "background.jpg": ()}


def test_coco_labels_of_other_tools_count_each_card_once(tmp_path):
    coco = {
        "categories": [
            {"id": 0, "name": "cards"},
            {"id": 1, "name": "KH"},
            {"id": 2, "name": "AC"},
        ],
        "images": [{"id": 5, "file_name": "a.jpg"}, {"id": 6, "file_name": "b.jpg"}],
        "annotations": [{"image_id": 5, "category_id": number} for number in (1, 2, 1)],
    }
    write_all(tmp_path, {"a.jpg": "", "b.jpg": "", "_annotations.coco.json": json.dumps(coco)})
    assert cards_by_name(tmp_path) == {"a.jpg": ("Kh", "Ac"), "b.jpg": ()}


@pytest.mark.parametrize(
    ("text", "said"),
    [("{\n[", "line 2: this is not valid JSON"), ("[1]", "expected COCO"), ("{}", "expected COCO")],
)
def test_bad_coco_labels_name_the_cause(tmp_path, text, said):
    write_all(tmp_path, {"coco.json": text})
    with pytest.raises(LabelError, match=said):
        read_labels(tmp_path)


def test_all_the_class_names_settle_the_family(tmp_path):
    write_all(tmp_path, {"a.jpg": "", "a.txt": "0 0 0 0 0", "classes.txt": "1c\nKh\n"})
    assert cards_by_name(tmp_path) == {"a.jpg": ("Ac",)}


@pytest.mark.parametrize(
    ("files", "said"),
    [
        ({}, "no labels.csv, YOLO or COCO"),
        ({"a.txt": BOXES}, "need class names"),
        ({"a.txt": BOXES, "data.yaml": "names: ["}, "not valid YAML"),
        ({"a.txt": BOXES, "classes.txt": "1o"}, "a.txt, line 2: expected a known class"),
        ({"a.txt": BOXES, "classes.txt": "cat\n1o\n2o"}, "line 1: the class 'cat' is not a card"),
    ],
)
def test_bad_yolo_labels_name_the_cause(tmp_path, files, said):
    write_all(tmp_path, {"a.jpg": "", **files})
    with pytest.raises(LabelError, match=said):
        read_labels(tmp_path)


@pytest.mark.parametrize("name", ["labels.csv", "a.txt", "data.yaml"])
@pytest.mark.slow
def test_fuzzed_labels_are_read_or_refused(tmp_path, name):
    write_all(tmp_path, {"a.jpg": "", "a.txt": BOXES, "data.yaml": "names: {0: 1o, 2: '7e'}\n"})
    sound = {"labels.csv": PLAIN.encode()}.get(name) or (tmp_path / name).read_bytes()
    rng = random.Random(name)
    outcomes = set()
    for _ in range(500):
        data = bytearray(sound)
        for _ in range(rng.randint(1, 3)):
            at = rng.randrange(len(data))
            data[at : at + rng.randrange(3)] = rng.choices(b'\0\xff\r\n",;./\\[]{}:*&! 7e', k=2)
        (tmp_path / name).write_bytes(data)
        try:
            outcomes.add(bool(read_labels(tmp_path)))
        except LabelError:
            outcomes.add("refused")
    assert outcomes == {True, "refused"}


def test_images_are_found_in_the_order_that_people_count(tmp_path):
    names = ["2.JPG", "10.jpg", "a/1.heic", "B.png"]
    write_all(tmp_path, dict.fromkeys([*names, "._2.JPG", ".git/x.png", "notes.txt"], ""))
    assert find_images(tmp_path) == [tmp_path / name for name in names]


def test_a_failed_write_names_the_file_and_leaves_nothing(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(OSError, match=r"x\.png"):
        write_atomically(tmp_path / "file" / "x.png", b"")
    assert [path.name for path in tmp_path.iterdir()] == ["file"]

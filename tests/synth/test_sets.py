import json
import shutil
from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np
import pytest
import yaml
from pycocotools.coco import COCO

from handscan.datasets.labels import read_labels
from handscan.scoring.cards import Family
from handscan.synth.sets import DataSet, Recipe, write_image
from handscan.vision.reading import Back, FoundCard, Reading

SMALL = ("--size", "320x240", "--seed", "5", "--family", "red7", "--cards", "3")


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


@pytest.mark.slow
def test_a_set_is_the_same_in_parts_and_on_any_number_of_cores(cli, tmp_path):
    assert cli("synth", "-n", 4, "-o", tmp_path / "whole", "--jobs", 2, *SMALL)[0] == 0
    cli("synth", "-n", 1, "--start", 3, "-o", tmp_path / "parts", *SMALL)
    assert [photo.name for photo in read_labels(tmp_path / "parts")] == ["images/000003.jpg"]
    cli("synth", "-n", 3, "-o", tmp_path / "parts", *SMALL)
    whole = contents(tmp_path / "whole")
    assert contents(tmp_path / "parts") == whole
    assert len({data for name, data in whole.items() if name.endswith(".jpg")}) == 4


def test_the_three_kinds_of_label_agree(cli, tmp_path):
    cli("synth", "-n", 3, "-o", tmp_path, "--size", "400x300")
    photos = read_labels(tmp_path)
    coco = COCO(tmp_path / "coco.json")
    names = yaml.safe_load((tmp_path / "data.yaml").read_text())["names"]
    for photo, image in zip(photos, coco.imgs.values(), strict=True):
        assert cv2.imread(tmp_path / image["file_name"]).shape[:2] == (300, 400)
        annotations = coco.imgToAnns[image["id"]]
        rows = (tmp_path / "labels" / f"{photo.path.stem}.txt").read_text().splitlines()
        for card, annotation, row in zip(photo.cards, annotations, rows, strict=True):
            number, x, y, w, h = map(float, row.split())
            assert coco.cats[annotation["category_id"]]["name"] == names[int(number)] == card
            box = [(x - w / 2) * 400, (y - h / 2) * 300, w * 400, h * 300]
            assert box == pytest.approx(annotation["bbox"], abs=0.01)
    assert read_labels(tmp_path / "coco.json") == photos
    (tmp_path / "labels.csv").unlink()
    assert [one.cards for one in read_labels(tmp_path)] == [one.cards for one in photos]


def test_no_image_is_for_both_training_and_validation(cli, tmp_path):
    cli("synth", "-n", 5, "-o", tmp_path, *SMALL)
    described = yaml.safe_load((tmp_path / "data.yaml").read_text())
    train, val = ((tmp_path / described[key]).read_text().split() for key in ("train", "val"))
    assert len(val) == 1
    assert sorted(train + val) == [f"./images/00000{number}.jpg" for number in range(5)]
    assert [f"./{photo.name}" for photo in read_labels(tmp_path / "val.txt")] == val


@pytest.mark.parametrize("lacking", [[], ["labels.csv"], ["labels.csv", "labels"]])
def test_any_part_of_a_set_can_be_verified(cli, tmp_path, lacking):
    cli("synth", "-n", 4, "-o", tmp_path, "--val", 0.25, *SMALL)
    labels = {photo.path: photo.cards for photo in read_labels(tmp_path)}
    for name in lacking:
        (tmp_path / name).rename(tmp_path / f"gone-{name}")
    parts = {"images": 4, "images/val": 1, "coco.json": 4, "coco-train.json": 3, "data.yaml": 4}
    for part, count in parts.items():
        photos = read_labels(tmp_path / part)
        assert [labels[photo.path] == photo.cards for photo in photos] == [True] * count


def test_adding_a_part_keeps_what_the_user_changed(cli, tmp_path):
    options = ("-n", 1, "-o", tmp_path, *SMALL)
    cli("synth", *options)
    for name, more in (("data.yaml", "path: /mine\n"), ("labels.csv", "mine.jpg,7r\n")):
        (tmp_path / name).write_text((tmp_path / name).read_text() + more)
    (mine := tmp_path / "images/000001.jpg").write_bytes(b"mine")
    status, _output, errors = cli("synth", *options, "--start", 1)
    assert (status, "add --force" in errors, mine.read_bytes()) == (2, True, b"mine")
    assert cli("synth", *options, "--start", 1, "--force")[0] == 0
    assert [photo.path.stem for photo in read_labels(tmp_path)] == ["000000", "mine", "000001"]
    assert "path: /mine" in (tmp_path / "data.yaml").read_text()


@pytest.mark.parametrize("line", ["/data/images/000000.jpg", "./images/000000.jpg"])
def test_a_users_own_split_is_kept(cli, tmp_path, line):
    cli("synth", "-n", 1, "-o", tmp_path, *SMALL)
    (other,) = (path for path in tmp_path.glob("*.txt") if not path.read_text())
    other.write_text(line)
    status, _output, errors = cli("synth", "-n", 1, "-o", tmp_path, *SMALL)
    assert (status, f"{other.name} is not" in errors, other.read_text()) == (2, True, line)


def test_an_early_sets_false_split_is_mended_by_the_next_run(cli, tmp_path):
    cli("synth", "-n", 1, "-o", tmp_path, *SMALL)
    right = (described := tmp_path / "data.yaml").read_text()
    described.write_bytes(
        right.replace("train.txt", "images").replace("val.txt", "images").encode()
    )
    cli("synth", "-n", 1, "-o", tmp_path, *SMALL)
    assert described.read_text() == right


def test_force_replaces_another_set_and_leaves_other_files(cli, tmp_path):
    cli("synth", "-n", 2, "-o", tmp_path / "set", *SMALL)
    (tmp_path / "set/images/mine.jpg").write_bytes(b"mine")
    for name in ("set", "new"):
        assert cli("synth", "-n", 1, "-o", tmp_path / name, *SMALL, "--seed=6", "--force")[0] == 0
    assert contents(tmp_path / "set") == contents(tmp_path / "new") | {"images/mine.jpg": b"mine"}


@pytest.mark.filterwarnings("ignore::DeprecationWarning:pycocotools")
def test_masks_are_of_what_shows_and_fill_their_boxes(cli, tmp_path):
    cli("synth", "-n", 1, "-o", tmp_path, "--size", "640x480", "--layout", "fan", "--cards", 5)
    coco = COCO(tmp_path / "coco.json")
    masks = [coco.annToMask(it).astype(int) for it in coco.anns.values()]
    for mask, annotation in zip(masks, coco.anns.values(), strict=True):
        assert cv2.boundingRect(mask.astype(np.uint8, order="C")) == pytest.approx(
            annotation["bbox"], abs=3
        )
        whole = cv2.contourArea(np.array(annotation["outline"], np.float32).reshape(4, 2))
        assert mask.sum() == pytest.approx(annotation["area"], rel=0.01)
        assert mask.sum() / whole == pytest.approx(annotation["visible"], abs=0.02)
    assert min(it["visible"] for it in coco.anns.values()) < 0.6
    assert (sum(masks) > 1).sum() < 0.02 * sum(masks).sum()


def test_melds_have_their_groups_and_backs_labelled_and_verified(cli, tmp_path, photo):
    cli("synth", "-n", 1, "-o", tmp_path, "--layout", "melds", "--cards", 9, "--size", "400x300")
    scene = Recipe(0, Family.FRENCH, layout="melds", cards=9, size=(400, 300)).scene(0)
    (labelled,) = read_labels(tmp_path)
    melds = [tuple(str(scene.cards[index].card) for index in group) for group in scene.groups]
    assert (list(labelled.groups), labelled.backs) == (melds, len(scene.backs))
    cards = [FoundCard(card.card, 1.0, tuple(map(tuple, card.outline))) for card in scene.cards]
    backs = tuple(Back(tuple(map(tuple, outline))) for outline in scene.backs)
    photo("", labelled.name)
    photo.readings[0] = Reading(Family.FRENCH, tuple(cards), backs=backs)
    status, output, _errors = cli("verify", tmp_path, "--json")
    assert (status, json.loads(output)["groups_right"], photo.calls[0]["copies"] > 1) == (
        0,
        1,
        True,
    )
    photo.readings[0] = replace(photo.readings[0], backs=(*backs, Back(cards[0].outline)))
    status, output, _errors = cli("verify", tmp_path)
    assert (status, f"backs: {len(backs) + 1} for {len(backs)}" in output) == (1, True)


def test_a_split_set_of_mixed_decks(cli, tmp_path):
    options = ("-o", tmp_path, "--size", "320x240", "--cards", 1, "--val", 0.25)
    decks = ("--deck", "spanish", "--deck", "french")
    assert cli("synth", "-n", 3, *options, *decks)[0] == 0
    assert cli("synth", "-n", 1, "--start", 3, *options, *decks)[0] == 0
    described = yaml.safe_load((tmp_path / "data.yaml").read_text())
    assert {"spanish-7c", "french-7c"} < set(described["names"])
    families = set()
    for split, count in (("train", 3), ("val", 1)):
        images, coco = (
            sorted((tmp_path / described[split]).iterdir()),
            COCO(tmp_path / f"coco-{split}.json"),
        )
        assert [tmp_path / it["file_name"] for it in coco.imgs.values()] == images
        assert len(images) == count
        for image in images:
            number = int((tmp_path / "labels" / split / f"{image.stem}.txt").read_text().split()[0])
            family, code = described["names"][number].split("-")
            assert [it.cards for it in read_labels(tmp_path) if it.path == image] == [(code,)]
            families.add(family)
    assert families == {"spanish", "french"}


@pytest.mark.parametrize("share", [0.1, 0.3, 1 / 3, 0.8])
def test_the_share_for_validation_is_kept_and_meets_every_layout(share):
    held_out = [index for index in range(300) if Recipe(val=share).split_of(index) == "val"]
    assert len(held_out) == round(300 * share)
    assert {index % 3 for index in held_out} == {0, 1, 2}


@pytest.mark.slow
def test_films_have_labels_that_verify_bears_out(cli, tmp_path):
    options = ("-o", tmp_path, "--film", "heap", "--cards", 2, "--size", "640x360")
    assert cli("synth", "-n", 1, *options)[:2] == (0, f"1 labelled film in {tmp_path}\n")
    (film,) = json.loads((tmp_path / "films.json").read_text())["films"]
    assert [it.cards for it in read_labels(tmp_path)] == [tuple(it["card"] for it in film["cards"])]
    assert [it["end"] for it in film["cards"]] == [0.7, 1.2]
    assert json.loads(cli("verify", tmp_path, "--json")[1])["exact"] == 1
    assert "choose a new folder" in cli("synth", "-n", 1, *options, "--pace", 1)[2]
    (mine := tmp_path / "films/000001.mp4").write_bytes(b"mine")
    assert (cli("synth", "-n", 2, *options)[0], mine.read_bytes()) == (2, b"mine")


@pytest.mark.slow
def test_a_set_of_films_of_format_version_1_can_be_added_to(cli, tmp_path):
    shutil.copy(Path(__file__).parents[1] / "samples" / "films-v1.json", tmp_path / "films.json")
    assert (
        cli("synth", "-n", 1, "--start", 1, "-o", tmp_path, "--film", "--pace", 0.1, *SMALL)[0] == 0
    )
    assert [len(film.cards) for film in read_labels(tmp_path)] == [3, 3]


def test_an_interrupted_set_keeps_the_labels_of_its_images(tmp_path):
    recipe = Recipe(size=(320, 240))

    def entries():
        yield write_image(recipe, tmp_path, 0)
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        DataSet(recipe, tmp_path).add(entries())
    assert [len(photo.cards) for photo in read_labels(tmp_path)] == [3]


def test_a_set_of_format_version_1_can_be_added_to(cli, tmp_path):
    shutil.copy(Path(__file__).parents[1] / "samples" / "set-v1.json", tmp_path / "coco.json")
    before = json.loads((tmp_path / "coco.json").read_text())
    assert cli("synth", "-n", 1, "--start", 1, "-o", tmp_path, *SMALL)[0] == 0
    assert [len(photo.cards) for photo in read_labels(tmp_path)] == [3, 3]
    after = json.loads((tmp_path / "coco.json").read_text())
    assert (after["info"], after["annotations"][:3]) == (before["info"], before["annotations"])
    assert [len(it["segmentation"][0]) for it in after["annotations"]] == [8] * 6


def test_other_labels_are_never_overwritten(cli, tmp_path):
    cli("synth", "-n", 1, "-o", tmp_path / "set", *SMALL)
    (tmp_path / "labels.csv").write_text("mine")
    before = contents(tmp_path)
    for folder in (tmp_path, tmp_path / "set"):
        status, _output, errors = cli("synth", "-n", 1, "-o", folder, *SMALL, "--seed", 6)
        assert (status, "choose a new folder" in errors) == (2, True)
    assert contents(tmp_path) == before


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ("synth -n 1 -o out --cards 49", "1 to 48 cards"),
        ("synth -n 1 -o out --cards 0", "1 to 48 cards"),
        ("synth -n 1 -o out --cards 16 --layout fan", "1 to 15 cards"),
        ("synth -n 1 -o out --cards 2 --layout melds", "3 to 78 cards"),
        ("synth -n 1 -o out --film --players 4", "--players is for --film tricks"),
        ("synth -n 1 -o out --size big", "such as 1280x960"),
        ("synth -n 1 -o out --deck nobody", "nobody"),
        ("synth -n 1 -o out --backgrounds .", "no images"),
        ("synth -n 0 -o out", "0 is not in the range"),
        ("synth -n 1 -o out --val 20", "20.0 is not in the range"),
        ("synth -n 1 -o out --val nan", "expected a number"),
        ("synth -n 1 -o out --film --val 0.2", "--val does not go with --film"),
        ("synth -n 1 -o out --film riffle", "heap, pack, pass"),
        ("synth -n 1 -o out --pace 1", "--pace is for --film"),
        ("synth -n 1 -o out --deck french --family spanish", "has the cards of"),
        ("deal -o hand.pdf", "ends in one of"),
        ("deal -o hand.png --game truco --family red7", "not played with"),
    ],
)
def test_bad_options_write_nothing(cli, tmp_path, monkeypatch, arguments, said):
    monkeypatch.chdir(tmp_path)
    status, _output, errors = cli(*arguments.split())
    assert (status, list(tmp_path.iterdir())) == (2, [])
    assert said in errors


def test_a_seed_repeats_a_deal(cli, tmp_path):
    first, again, other = (
        cli("deal", "-o", tmp_path / f"{n}.png", "--seed", seed, "--rules", "uruguayo")[1]
        for n, seed in enumerate((1, 1, 2))
    )
    assert first == again != other
    assert (tmp_path / "0.png").read_bytes() == (tmp_path / "1.png").read_bytes()
    dealt = json.loads(
        cli("deal", "-o", tmp_path / "3.jpg", "--seed=1", "--rules=uruguayo", "--json")[1]
    )
    assert first == f"{' '.join(dealt['cards'])}\n--muestra {dealt['muestra']}\n"

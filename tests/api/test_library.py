"""What a program may hand to the library, and what it can do with a scan."""

import io
import json
import pickle
import shutil
import sys
from pathlib import Path

import cv2
import numpy as np
import pytest
from PIL import Image

import handscan
from handscan.api.deal import deal
from handscan.scoring.cards import Family
from handscan.vision.weights import shipped
from tests.films import Table
from tests.readings import reading

PICTURE = Table().put("7e", (130, 180, 4)).put("6e").put("1o", (510, 180, -3)).wait(1).frames[0]


def test_rgb_arrays_are_read_and_drawn_as_such():
    rgb = PICTURE[..., ::-1]
    scan, usual = handscan.scan(rgb, channels="rgb"), handscan.scan(PICTURE)
    assert (scan, repr(scan)) == (usual, "<Scan 7e 6e 1o, sure, Envido 33>")
    assert np.array_equal(scan.plot()[..., ::-1], usual.plot())
    assert handscan.read(Image.fromarray(rgb), channels="rgb") == usual.reading
    with pytest.raises(handscan.Refusal, match="'hsv' is not one of bgr, rgb"):
        handscan.scan(rgb, channels="hsv")


@pytest.mark.parametrize("order", ["rgb", "bgr"])
def test_red7_in_an_array_is_unsure_until_its_channels_are_given(order):
    dealt = deal("red7", seed=1)
    array = dealt.image[..., ::-1] if order == "rgb" else dealt.image
    guessed, told = handscan.read(array), handscan.read(array, channels=order)
    assert not any(found.sure for found in guessed.cards)
    assert (guessed.sure, guessed.advice[0]) == (False, "give-channels")
    assert (told.sure, {found.card for found in told.cards}) == (True, set(dealt.cards))


def test_every_way_to_hand_over_an_array_doubts_red7(photo):
    path = photo("7r 2o", family=Family.RED7)
    array = cv2.imread(str(path))
    assert handscan.scan(path).sure
    assert handscan.scan(Image.open(path)).sure
    assert not handscan.scan([array]).sure
    assert not handscan.scan(None, game="red7", palettes=[array, "1b"]).sure
    assert not next(handscan.scan_many([array])).sure


def test_open_files_are_photos_too(photo):
    with photo("3o 4e 5b").open("rb") as hand:
        scan = handscan.scan(hand, game="escoba", table=io.BytesIO(photo("7c").read_bytes()))
    assert (scan.sure, len(scan.other_photos), scan.plot().shape) == (True, 1, (480, 640, 3))


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"game": "truco"},
        {"rules": "uruguayo", "muestra": "3o"},
        {"game": "escoba", "table": "7o"},
    ],
)
def test_a_failed_read_of_a_camera_is_not_sure(options):
    scan = handscan.scan(None, **options)
    assert (scan.sure, scan.confidence, scan.value) == (False, 0, None)


def test_piles_need_no_hand_but_an_empty_one_is_a_doubt():
    piles = {"game": "escoba", "piles": [reading("7o 1c"), "2b"]}
    assert handscan.scan(None, **piles).confidence > 0.99
    assert handscan.scan(handscan.Reading(None), **piles).confidence == 0


def test_a_long_scan_has_a_short_repr():
    scan = handscan.scan(reading("1o 2o 3o 4o 5o 6o 7o 1c 2c? 3c 4c ?"))
    assert repr(scan) == "<Scan 1o 2o 3o 4o 5o 6o 7o 1c 2c? 3c +2, unsure>"


def test_a_scan_is_drawn_on_a_copy_of_its_picture(photo):
    path = photo("7e 6e 3o")
    scan, plain = handscan.scan(path), cv2.imread(str(path))
    drawn = scan.plot()
    assert drawn[125, 20].tolist() != plain[125, 20].tolist() == drawn[300, 300].tolist()
    assert np.array_equal(np.array(Image.open(io.BytesIO(scan._repr_png_())))[..., ::-1], drawn)

    of_a_reading = handscan.scan(scan.reading)
    assert np.array_equal(of_a_reading.plot(plain), drawn)
    with pytest.raises(handscan.Refusal, match="give plot"):
        of_a_reading.plot()
    path.unlink()
    assert (scan._repr_png_(), of_a_reading._repr_png_()) == (None, None)


def test_a_pickled_scan_leaves_its_pixels_behind(photo):
    scan = handscan.scan(cv2.imread(str(photo("7e 6e 3o"))))
    assert pickle.loads(pickled := pickle.dumps(scan)) == scan
    assert len(pickled) < 10_000


def test_boxes_and_detections(photo):
    scan = handscan.scan(photo("1o 2o 3o 4o 5o 6o"))
    assert scan.boxes[::5] == ((20, 50, 120, 200), (620, 50, 640, 200))
    pytest.importorskip("supervision")
    found = scan.to_supervision()
    assert type(found).__name__ == "Detections"
    assert np.allclose(found.xyxy, scan.boxes)
    assert (found.class_id.tolist(), found["class_name"][1]) == ([0, 1, 2, 3, 4, 5], "2o")
    assert len(handscan.scan(None).to_supervision()) == 0


def test_supervision_is_asked_for_by_name(monkeypatch):
    monkeypatch.setitem(sys.modules, "supervision", None)
    with pytest.raises(ModuleNotFoundError, match="pip install supervision"):
        handscan.scan(None).to_supervision()


def test_a_batch_keeps_its_order_and_takes_no_more_than_it_needs(photo):
    paths = [photo(f"{rank}o") for rank in range(1, 8)]
    waiting = iter(paths * 9)
    scans = handscan.scan_many(waiting, jobs=2, game="escoba")
    assert [str(next(scans).cards[0].card) for _ in paths] == [f"{n}o" for n in range(1, 8)]
    scans.close()
    assert len(list(waiting)) > 50


def test_a_bad_photo_of_a_batch_is_named_and_need_not_end_it(photo):
    sources = [photo("7e"), "gone.jpg", b"text", photo("6e")]
    first, missing, text, last = handscan.scan_many(sources, return_errors=True)
    assert (first.sure, missing.cause, text.cause, last.sure) == (
        True,
        "missing",
        "not-an-image",
        True,
    )
    scans = handscan.scan_many(sources)
    assert next(scans) == first
    with pytest.raises(handscan.PhotoError, match=r"gone\.jpg: no such file"):
        next(scans)
    with pytest.raises(handscan.Refusal, match="for one, use scan"):
        handscan.scan_many("hand.jpg")


@pytest.fixture
def weights(tmp_path):
    return Path(shutil.copytree(shipped().folder, tmp_path / "mine"))


def test_other_weights_reach_the_recogniser_and_are_loaded_once(cli, photo, weights, tmp_path):
    path = photo("7e 6e 3o", "photos/a.png")
    (path.parent / "labels.csv").write_text("file,cards\na.png,7e 6e 3o\n")
    handscan.scan(path, weights=weights)
    next(handscan.watch([path], weights=str(weights)))
    assert (
        cli(path, "--weights", weights)[0]
        == cli("verify", path.parent, "--weights", weights)[0]
        == 0
    )
    (used,) = {call["weights"] for call in photo.calls}
    assert (used.folder, len(photo.calls)) == (weights, 4)


def unlist_a_network(folder):
    manifest = json.loads((folder / "manifest.json").read_text())
    manifest["networks"].popitem()
    (folder / "manifest.json").write_text(json.dumps(manifest))


@pytest.mark.parametrize(
    ("spoil", "said"),
    [
        (shutil.rmtree, "no such folder"),
        (lambda it: (it / "manifest.json").unlink(), "it has no manifest.json"),
        (lambda it: (it / "face.onnx").unlink(), "it has no face.onnx"),
        (lambda it: (it / "face.onnx").write_bytes(b"x"), "face.onnx is not the file"),
        (lambda it: (it / "manifest.json").write_text("[1"), "manifest.json is damaged"),
        (
            lambda it: (it / "manifest.json").write_text(json.dumps({"format_version": 99})),
            "another version",
        ),
        (unlist_a_network, "another version"),
    ],
)
def test_bad_weights_are_refused(cli, photo, weights, spoil, said):
    spoil(weights)
    status, _output, errors = cli(photo("7e"), "--weights", weights)
    assert (status, said in errors, str(weights) in errors) == (2, True, True)

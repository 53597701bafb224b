"""Photos with names and no boxes become scenes with every label."""

import cv2
import numpy as np
import pytest

from handscan.synth.canvas import NOBODY
from handscan.vision import poses
from handscan.vision.read import labels
from handscan.vision.weights import shipped
from tests.training.decks import saved_photos
from training.designs.stock import Stock
from training.scenes import photos, restaging, truth


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("photos") / "mine"
    return folder, saved_photos(folder)


@pytest.fixture(scope="module")
def outlined(folder):
    return list(photos.outlined(shipped(), folder[0], shared=False))


def test_each_card_gets_its_outline_its_indices_and_its_pixels(folder, outlined):
    for scene, photo in zip(folder[1], outlined, strict=True):
        owner = cv2.imdecode(photo.owner, cv2.IMREAD_GRAYSCALE)
        true = {laid.card: laid.outline for laid in scene.cards}
        for number, card in enumerate(photo.cards):
            assert poses.gaps([true[card.card]], [card.outline]).item() < 0.06
            x, y = true[card.card].mean(0).astype(int)
            assert (card.indices, owner[y, x], owner[0, 0]) == ((0, 2), number, NOBODY)


def test_a_quarter_of_the_photos_is_kept_from_the_networks(outlined):
    assert [photo.held_out for photo in outlined] == [False, False, False, True]


def test_a_photo_whose_labels_are_not_read_is_left_out_and_named(tmp_path, capsys):
    saved_photos(tmp_path / "mine")
    (tmp_path / "mine" / "labels.csv").write_text("file,cards\n0.jpg,1o 2o 3o 4o\n")
    assert list(photos.outlined(shipped(), tmp_path / "mine", shared=False)) == []
    assert "0.jpg is left out" in capsys.readouterr().out


def test_a_restaged_photo_keeps_its_labels_on_its_cards(outlined):
    rng, stock = np.random.default_rng(0), Stock(None)
    right = []
    for photo in outlined * 3:
        scene = truth.labelled(rng, restaging.restaged(rng, photo, stock), real=True)
        for number, card in enumerate(photo.cards):
            assert scene.cards["mark"][number] == labels.of_card(card.card)[0]
            if scene.cards["shown"][number] > 0.9:
                x, y = (scene.cards["outline"][number].mean(0) / 4).astype(int)
                right.append(scene.owner[y, x] == number)
    assert len(right) >= 8 and all(right)


def test_whole_cards_are_cut_out_as_a_deck(outlined):
    ((kind, faces),) = restaging.cut_out(outlined)
    assert kind == "spanish"
    assert len(faces) >= 8
    assert {face.card for face in faces} <= {card.card for each in outlined for card in each.cards}

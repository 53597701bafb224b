"""The finder's votes, its scale, and that a photo is read once."""

from unittest.mock import Mock

import cv2
import numpy as np
import pytest

import handscan
from handscan.datasets.builtin import builtin_deck
from handscan.scoring.cards import Family
from handscan.synth import layouts, spoil
from handscan.synth.layouts import card_at
from handscan.synth.scenes import compose, scene_rng
from handscan.vision import recognise as pipeline
from handscan.vision.find import scales, votes
from handscan.vision.load.photo import load_photo
from handscan.vision.poses import gaps
from handscan.vision.weights import shipped
from tests.vision import stages


def maps_for(voters):
    maps = np.full((7, 20, 20), -9.0, np.float32)
    for (x, y), outline in voters.items():
        vote = votes.encoded(outline)
        vote[0] -= (np.array([x, y]) + 0.5) * votes.STRIDE - 0.5
        maps[:, y, x] = [3, *(vote / votes.VECTOR_UNIT).ravel()]
    return maps


@pytest.mark.parametrize("degrees", [0, 44, 90, 135, 180, 269])
def test_votes_for_a_card_either_way_up_give_its_outline_once(degrees):
    card, turned = (card_at(np.full(2, 2.0), degrees + turn, 1.8) * 70 for turn in (0, 180))
    (proposal,) = votes.proposals_in(maps_for({(8, 8): card, (9, 7): turned}), 1)
    assert gaps([card], [proposal.outline]).item() < 0.01


def test_two_cards_of_a_fan_stay_apart():
    first, second = card_at(np.full(2, 2.0), 0, 1.6) * 70, card_at(np.array([2.4, 2]), 20, 1.6) * 70
    found = votes.proposals_in(maps_for({(7, 8): first, (10, 8): second}), 1)
    assert gaps([first, second], [each.outline for each in found]).min(1) == pytest.approx(
        0, abs=0.01
    )


def test_a_photo_in_doubt_goes_through_each_stage_once_and_meets_no_template(monkeypatch):
    names = ("find", "read", "assemble", "calibrate")
    calls = {name: Mock(wraps=getattr(pipeline, name)) for name in names}
    for name, call in calls.items():
        monkeypatch.setattr(pipeline, name, call)
    monkeypatch.setattr(scales, "detect", looks := Mock(wraps=scales.detect))
    monkeypatch.setattr("handscan.vision.assemble.merging.match_cards", templates := Mock())
    assert not handscan.read(stages.scene("copies").image).sure
    assert [call.call_count for call in calls.values()] == [1, 1, 1, 1]
    assert looks.call_count <= 3 and not templates.called


@pytest.mark.parametrize("name", ["flat", "fan"])
def test_a_mirrored_photo_is_read_with_its_outlines_where_they_lie(name):
    scene = stages.scene(name)
    reading = handscan.read(cv2.flip(scene.image, 1))
    assert (stages.codes(reading.cards), reading.unread) == (stages.dealt(name), ())
    centres = {laid.card: laid.outline.mean(0) * (-1, 1) + (1279, 0) for laid in scene.cards}
    for found in reading.cards:
        assert np.mean(found.outline, axis=0) == pytest.approx(centres[found.card], abs=30)


def test_small_cards_are_cut_from_a_finer_decoding_and_large_ones_are_not():
    scene = stages.scene("flat")
    outlines = np.array([laid.outline for laid in scene.cards])
    far, _ = spoil.distant(scene_rng(0, 0), scene.image, outlines, (4000, 3000))
    for pixels, scale in ((far, 1), (cv2.resize(scene.image, (4000, 3000)), 4)):
        photo = load_photo(cv2.imencode(".jpg", pixels)[1].tobytes(), coarse=True)
        assert (photo.scale, scales.find(shipped().finder, photo)[0].scale) == (4, scale)
        assert stages.codes(pipeline.recognise(photo).cards) == stages.dealt("flat")


def test_a_photo_of_200_cards_is_refused_before_any_is_read(monkeypatch):
    deck, rng = builtin_deck(Family.FRENCH), scene_rng(0, 0)
    dealt = (list(deck.faces) * 4)[:200]
    scene = compose(rng, deck, dealt, layouts.spread(rng, 200, 1.4), "spread", (2000, 1500))
    monkeypatch.setattr(pipeline, "read", reader := Mock())
    with pytest.raises(handscan.PhotoError, match="more than the limit of 120 cards"):
        handscan.read(scene.image)
    assert not reader.called

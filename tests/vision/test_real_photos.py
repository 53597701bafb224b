"""Floors under the accuracy on other people's images. The benchmark has the figures."""

import pytest

from handscan.api.scan import read
from handscan.datasets.decks import read_deck_folder
from handscan.datasets.labels import read_labels
from handscan.scoring.cards import Family
from handscan.synth.covered import hide_indices, hide_suit
from handscan.vision.measure import Outcome, summarise
from training.designs.sources import split_backgrounds


def report(folder, family):
    photos = read_labels(folder, family)
    outcomes = [Outcome(photo.name, photo.cards, read(photo.path)) for photo in photos]
    assert all(each.reading.sure or each.reading.advice for each in outcomes)
    return summarise(outcomes)


def test_spanish_photos(shared):
    result = report(shared / "photos" / "spanish", Family.SPANISH)
    assert result.exact >= result.photos
    assert result.sure >= 19 / 22 * result.photos
    assert result.wrong_while_sure == 0


def test_french_photos(shared):
    result = report(shared / "photos" / "french", Family.FRENCH)
    assert result.recall >= 0.98 and result.precision >= 0.99
    assert result.exact >= 0.87 * result.photos and result.sure >= 0.78 * result.photos
    assert result.wrong_while_sure == 0


@pytest.mark.parametrize(
    ("name", "exact", "recall", "wrong"), [("italian", 14, 0.8, 1), ("spanish-small", 39, 0.94, 0)]
)
def test_photos_that_need_the_face_reader(shared, name, exact, recall, wrong):
    result = report(shared / "photos" / name, Family.SPANISH)
    assert result.exact >= exact and result.recall >= recall
    assert result.wrong_while_sure <= wrong


def test_the_rulebooks_red7_hand(shared):
    reading = read(shared / "decks" / "red7" / "rulebook-hand.jpg")
    assert " ".join(str(found.card) for found in reading.cards) == "3o 2v 5r 5g 1r 3y 7i"


def test_backgrounds_that_were_not_trained_on_show_no_cards(shared):
    assert [path.name for path in split_backgrounds(shared)[1] if read(path).cards] == []


@pytest.mark.parametrize("hide", [hide_indices, hide_suit])
def test_a_covered_card_of_an_unseen_design_makes_the_reading_unsure(shared, hide):
    deck = read_deck_folder(shared / "decks" / "spanish" / "catalan-rosette")
    for index in range(12):
        scene = hide(deck, 1, index)
        outcome = Outcome("", [each.card for each in scene.cards], read(scene.image))
        assert not outcome.wrong_while_sure, index

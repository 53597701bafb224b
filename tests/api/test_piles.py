"""One pile over several photos, counted and corrected the same way everywhere."""

import pytest

import handscan
from handscan.api.piles import corrected, joined, listed, pile_of
from handscan.scoring.registry import find_rules
from handscan.ui.appraisal import appraise
from handscan.ui.tableau import HAND, Tableau
from tests.readings import reading

OVERLAPPING = ("7o 1c 2c", "7o? 3e")


def pile(*photos):
    return pile_of(map(reading, photos))


def shown(cards):
    return " ".join(f"{each.card or ''}{'' if each.sure else '?'}" for each in listed(cards))


def test_a_card_that_is_sure_in_one_photo_and_unsure_in_another_is_one_card_in_doubt():
    scan = handscan.scan([reading(photo) for photo in OVERLAPPING], game="escoba")
    viewer = Tableau(*find_rules("escoba")).with_zone(HAND, pile(*OVERLAPPING))
    in_viewer = [spot.card for spot in viewer.spots(listed=True)]
    assert [found.card for found in scan.cards] == in_viewer
    assert shown(pile(*OVERLAPPING)) == "7o? 1c 2c 3e"
    assert not scan.sure and appraise(viewer).warning == "Unsure: check the marked card."


@pytest.mark.parametrize(
    ("named", "cards"), [("7o", "7o 1c 2c 3e"), ("6o", "7o 1c 2c 6o 3e"), ("", "7o 1c 2c 3e")]
)
def test_settling_the_doubt_leaves_the_sure_sighting(named, cards):
    card = next(iter(handscan.parse_cards(named, "spanish")), None)
    settled = corrected(pile(*OVERLAPPING), 1, 0, card)
    assert shown(settled) == cards
    assert joined(settled).sure


def test_a_removed_card_does_not_come_back_from_another_photo():
    assert shown(corrected(pile("7o 1c", "3e 7o"), 0, 0, None)) == "1c 3e"


def test_copies_in_one_photo_and_unread_cards_all_count():
    assert shown(pile("7o 7o ?", "7o ?")) == "7o 7o ? ?"

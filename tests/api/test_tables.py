"""Whole tables: groups and backs, and the games that score them."""

from dataclasses import replace

import pytest

import handscan
from handscan.api.piles import corrected, layout_of, pile_of, regrouped, sightings
from handscan.present.scans import describe_scan
from handscan.scoring.cards import Family
from tests.readings import columns, reading

BACK = handscan.Back(((400, 250), (500, 250), (500, 400), (400, 400)))
CANASTRA, RUN = "3h 4h 5h 6h 7h 8h 9h", "9s 10s 2d Qs"


def test_groups_and_backs_are_in_the_json_and_backs_raise_no_doubt(photo):
    table = replace(columns("Ah Ah Ah", "JK", "JK 2s"), backs=(BACK,))
    scan = handscan.scan(photo(table), game="none")
    found = scan.to_json()
    assert found["groups"] == [[0, 1, 2], [3], [4, 5]] == list(map(list, scan.groups))
    assert found["backs"] == [{"outline": [[400, 250], [500, 250], [500, 400], [400, 400]]}]
    assert (scan.sure, scan.value, found["value"], found["problem"]) == (True, None, None, None)
    lines = describe_scan(scan)
    assert (lines[0].count(" | "), lines[1:]) == (2, ["1 face down", "6 cards"])


def test_each_card_of_overlapping_photos_is_in_exactly_one_group():
    scan = handscan.scan([columns("3h 4h?", "9s"), columns("4h 5h")], game="none")
    assert [[str(scan.cards[card].card) for card in group] for group in scan.groups] == [
        ["3h"],
        ["9s"],
        ["4h", "5h"],
    ]


def test_a_table_of_buraco_scores_as_its_typed_melds(photo):
    rest = {"game": "buraco", "hand": "Ks 3c", "out": False, "no_morto": True}
    scan = handscan.scan(photo(columns(CANASTRA, RUN)), **rest)
    typed = handscan.score(melds=[CANASTRA, RUN], **rest)
    expected = {"kinds": ["limpa", "plain"], "points": 245 + 40 - 15 - 100}
    assert scan.to_json()["value"] == typed.to_json()["value"] == expected
    assert (scan.sure, photo.calls[0]["copies"]) == (True, 2)


def test_photos_of_a_side_add_up_though_they_share_cards(photo):
    first, second = photo(columns("3h 4h 5h")), photo(columns("5h 6h 7h", "4c 9d Kc"))
    scan = handscan.scan([first, second], game="buraco")
    assert (len(scan.cards), scan.value.points, scan.sure) == (9, 30, False)
    assert [doubt.cards for doubt in scan.doubts] == [(6, 7, 8)]
    parts = [[(part.cards, part.sound) for part in scan.of_photo(n).parts] for n in range(2)]
    assert parts == [[((0, 1, 2), True)], [((0, 1, 2), True), ((3, 4, 5), False)]]
    assert scan.of_photo(1).plot().shape == (480, 640, 3)


def test_the_partners_hands_add_up_too():
    hands = [reading("Ks", Family.FRENCH), reading("Ks", Family.FRENCH), "Qs"]
    assert handscan.scan(columns(CANASTRA), game="buraco", hand=hands).value.points == 245 - 30


def test_a_meld_in_two_photos_is_unsure():
    assert not handscan.scan([columns(RUN), columns(RUN)], game="buraco").sure


def test_a_players_groups_outlast_a_removal():
    pile = pile_of([columns("Kd", "3h 4h", "5h")])
    stray, *run = sightings(pile)
    pile = corrected(regrouped(pile, [[stray], run]), 0, 0, None, adding=True)
    assert layout_of(pile, adding=True).groups == ((0, 1, 2),)
    assert handscan.scan(list(pile), game="buraco").value.points == 15


@pytest.mark.parametrize(
    ("game", "cards", "inputs", "value"),
    [
        ("chinchon", "1o 2o 3o 7c 7e 7b 4c", {}, {"points": 4, "closes": True, "bonus": None}),
        ("tute", "1o 3o 12c 2b", {"last": "me", "cantes": "40"}, {"points": [75, 95], "winner": 1}),
    ],
)
def test_a_photo_scores_as_its_typed_cards(photo, game, cards, inputs, value):
    scan = handscan.scan(photo(cards), game=game, **inputs)
    assert scan.to_json()["value"] == value
    assert (scan.sure, scan.score) == (True, handscan.score(cards, game=game, **inputs))

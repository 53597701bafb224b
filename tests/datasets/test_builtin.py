import itertools
import random
import subprocess
import sys

import cv2
import numpy as np
import pytest

from handscan.datasets.art.backs import draw_back
from handscan.datasets.art.jokers import draw_joker
from handscan.datasets.art.pips import french_pip
from handscan.datasets.art.red7 import draw_red7
from handscan.datasets.art.spanish import draw_spanish
from handscan.datasets.builtin import builtin_deck
from handscan.scoring.cards import Card, Family, full_deck

SEVEN_RED = Card(Family.RED7, 7, "r")


def face(code, family):
    return np.asarray(builtin_deck(family).faces[Card.from_code(code, family)]).astype(int)


def count_shapes(mask):
    return cv2.connectedComponents(mask.astype(np.uint8))[0] - 1


@pytest.mark.parametrize(
    ("family", "count", "size"),
    [
        (Family.SPANISH, 49, (400, 620)),
        (Family.FRENCH, 53, (400, 560)),
        (Family.RED7, 49, (400, 560)),
    ],
)
@pytest.mark.slow
def test_a_deck_is_whole_and_no_two_faces_are_alike(family, count, size):
    deck = builtin_deck(family)
    assert len(deck.faces) == count
    assert set(full_deck(family)) <= set(deck.faces)
    images = [*deck.faces.values(), deck.back]
    assert {(image.mode, image.size) for image in images} == {("RGB", size)}
    small = [np.asarray(image.reduce(8)).astype(int) for image in images]
    assert min(np.abs(a - b).max() for a, b in itertools.combinations(small, 2)) > 40


def test_a_card_of_another_family_is_not_in_the_deck():
    faces = builtin_deck(Family.SPANISH).faces
    assert SEVEN_RED not in faces
    with pytest.raises(KeyError):
        faces[SEVEN_RED]


@pytest.mark.parametrize(("suit", "breaks"), [("o", 0), ("c", 1), ("e", 2), ("b", 3)])
def test_la_pinta_tells_the_suit_at_both_ends(suit, breaks):
    for rank in range(1, 13):
        dark = face(f"{rank}{suit}", Family.SPANISH).max(axis=2) < 110
        assert count_shapes(dark[24:25]) == count_shapes(dark[-25:-24]) == breaks + 1


@pytest.mark.parametrize("rank", range(1, 13))
def test_no_picture_touches_a_spanish_numeral(rank):
    for suit in "oceb":
        pixels = face(f"{rank}{suit}", Family.SPANISH)
        for end in pixels, pixels[::-1, ::-1]:
            corner = end[30:70, 30 : 84 if rank >= 10 else 64]
            assert corner.min() < 60
            assert np.ptp(corner, axis=2).max() < 20


@pytest.mark.parametrize("suit", "oceb")
@pytest.mark.parametrize("rank", [2, 4, 5, 6, 7, 8, 9])
def test_a_spanish_card_shows_as_many_signs_as_its_number(rank, suit):
    inked = face(f"{rank}{suit}", Family.SPANISH).min(axis=2) < 200
    for end in inked, inked[::-1, ::-1]:
        end[:72, :68] = False
    assert count_shapes(inked[30:-30, 30:-30]) == rank


@pytest.mark.parametrize("suit", "shdc")
def test_a_french_card_shows_as_many_pips_as_its_number(suit):
    for rank in range(2, 11):
        middle = face(f"{rank}{suit}", Family.FRENCH)[:, 76:-76]
        assert count_shapes(middle.min(axis=2) < 128) == rank


def test_red7_hues_follow_the_rainbow():
    faces = builtin_deck(Family.RED7).faces
    grounds = [faces[Card(Family.RED7, 4, suit)].crop((80, 380, 320, 420)) for suit in "roygbiv"]
    hues = [
        (ground.resize((1, 1)).convert("HSV").getpixel((0, 0))[0] + 10) % 256 for ground in grounds
    ]
    assert hues == sorted(set(hues))


@pytest.mark.parametrize(
    "draw",
    [
        draw_joker,
        draw_back,
        lambda rng: draw_red7(SEVEN_RED, rng),
        lambda r: french_pip("c", 40, r),
    ],
    ids=["joker", "back", "red7", "pip"],
)
def test_variants_differ_by_seed_and_repeat_with_it(draw):
    variants = [draw(random.Random(seed)).tobytes() for seed in range(12)]
    assert len(set(variants)) == 12
    assert draw(random.Random(5)).tobytes() == variants[5]
    assert draw(None).tobytes() == draw(None).tobytes()


def test_a_spanish_face_is_the_same_every_time():
    king = Card(Family.SPANISH, 12, "e")
    assert draw_spanish(king).tobytes() == builtin_deck(Family.SPANISH).faces[king].tobytes()


def test_the_wrong_kind_of_card_is_refused():
    with pytest.raises(ValueError, match="not a Red7 card"):
        draw_red7(Card(Family.SPANISH, 7, "o"))
    with pytest.raises(ValueError, match="not a French suit"):
        french_pip("o", 20)


def test_asking_for_a_deck_imports_no_pillow():
    code = (
        "import sys; from handscan.datasets.builtin import builtin_deck;"
        "print(builtin_deck('spanish').fingerprint, 'PIL' in sys.modules)"
    )
    output = subprocess.check_output([sys.executable, "-c", code], text=True)
    assert output.split() == [builtin_deck(Family.SPANISH).fingerprint, "False"]
    assert len({builtin_deck(family).fingerprint for family in Family}) == 3

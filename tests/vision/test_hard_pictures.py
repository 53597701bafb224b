"""Each kind of picture that a reader of corners alone gets wrong, made by the project itself."""

from dataclasses import replace
from functools import partial

import cv2
import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont

import handscan
from handscan.datasets.builtin import builtin_deck
from handscan.scoring.cards import Family
from handscan.synth import layouts, spoil
from handscan.synth.covered import hide_suit
from handscan.synth.finishes import FINISHES, finished
from handscan.synth.scenes import SPOILS, compose, make_scene, scene_rng
from handscan.vision.measure import Outcome, summarise
from handscan.vision.reading import Advice
from training.designs import others
from training.designs.stock import Stock

SPANISH, FRENCH = builtin_deck(Family.SPANISH), builtin_deck(Family.FRENCH)


def outcome(scene, image=None, **options):
    reading = handscan.scan(scene.image if image is None else image, **options).reading
    return Outcome("", [it.card for it in scene.cards], reading)


def laid(deck, text, quads, index=0):
    cards = [
        None if code == "back" else handscan.parse_cards(code, deck.family)[0]
        for code in text.split()
    ]
    return compose(scene_rng(1, index), deck, cards, quads, "flat", (1280, 960))


def reprinted(deck, change):
    return replace(deck, faces={card: change(card, face) for card, face in deck.faces.items()})


def without_indices(card, face):
    face = face.copy()
    for _ in range(2):
        paper = face.getpixel((face.width // 2, 3))
        face.paste(paper, (0, 0, round(0.23 * face.width), round(0.14 * face.height)))
        face = face.rotate(180)
    return face


@pytest.mark.parametrize("kind", SPOILS)
def test_spoilt_scenes_are_mostly_read_and_never_wrong_while_sure(kind):
    decks = [SPANISH, FRENCH] * 4
    scenes = [make_scene(deck, 20, index, spoil=kind) for index, deck in enumerate(decks)]
    outcomes = [outcome(scene) for scene in scenes]
    assert summarise(outcomes).recall >= 0.85
    for scene, each in zip(scenes, outcomes, strict=True):
        # Of a card deep in a heap only a blank margin may show, and that can be overlooked.
        plain = {str(it.card) for it in scene.cards if kind != "heap" or it.visible > 0.35}
        assert not (each.reading.sure and (each.extra or plain & set(each.missing)))


def test_spanish_cards_without_indices_are_read_by_their_faces():
    deck = reprinted(SPANISH, without_indices)
    report = summarise(outcome(make_scene(deck, 21, index)) for index in range(8))
    assert (report.recall >= 0.95, report.wrong_while_sure) == (True, 0)


def test_the_top_card_of_a_heap_is_read():
    for index in range(6):
        scene = make_scene(SPANISH, 22, index, cards=6, spoil="heap")
        assert str(scene.cards[-1].card) in outcome(scene).found, index


def test_a_trump_half_under_the_stock_is_read():
    quads = [layouts.card_at(np.zeros(2), 0, 1.55), layouts.card_at(np.array([0, 0.55]), 90, 1.55)]
    for index, trump in enumerate(["12o", "1b", "11c"]):
        assert outcome(laid(SPANISH, f"{trump} back", quads, index)).exact, trump


def test_french_suits_are_told_by_their_shapes():
    def in_four_colours(card, face):
        red, green, blue = face.split()
        inks = {"d": (blue, green, red), "c": (red, green.point(lambda it: 120 + it // 2), blue)}
        return Image.merge("RGB", inks.get(card.suit, (red, green, blue)))

    hand = handscan.parse_cards("5d Qd 9c Ah 4s")
    scene = make_scene(FRENCH, 23, cards=hand)
    sepia = cv2.transform(scene.image, np.outer([0.7, 0.88, 1], [0.11, 0.59, 0.3]))
    assert outcome(scene, sepia).exact
    assert outcome(scene, cv2.cvtColor(scene.image, cv2.COLOR_BGR2RGB)).exact
    assert outcome(make_scene(reprinted(FRENCH, in_four_colours), 23, cards=hand)).exact


def of_one_index_and_one_pip(letters):
    try:
        font = ImageFont.truetype("DejaVuSans-Bold.ttf", 70)
    except OSError:
        pytest.skip("needs the font DejaVu Sans")

    def plain(card, face):
        face = Image.new("RGB", (250, 350), "white")
        draw, sign = ImageDraw.Draw(face), dict(zip("shdc", "♠♥♦♣", strict=True)).get(card.suit, "")
        ink = (200, 20, 20) if card.suit in "hd" else (20, 20, 20)
        ranks = dict(zip((1, 11, 12, 13), letters, strict=True))
        draw.text((18, 8), ranks.get(card.rank, str(card.rank)), ink, font)
        draw.text((14, 74), sign, ink, font)
        draw.text((70, 140), sign, ink, font.font_variant(size=180))
        return face

    hand = handscan.parse_cards("Jd Qc Kh As 6d")
    return outcome(make_scene(reprinted(FRENCH, plain), 24, cards=hand))


def test_faces_of_one_index_and_one_pip():
    read = of_one_index_and_one_pip("AJQK")
    assert len(read.missing) <= 1 and not read.extra and not read.wrong_while_sure


def test_cyrillic_courts_are_read_or_unsure():
    read = of_one_index_and_one_pip("ТВДК")
    assert {"Kh", "6d"} <= set(read.found) and not read.wrong_while_sure


def test_black_dark_and_gold_cards_are_mostly_read_and_never_wrong_while_sure():
    def novelty(finish, card, face):
        pixels = np.array(face.convert("RGB"))[..., ::-1].copy()
        return Image.fromarray(finished(scene_rng(28, 0), pixels, finish)[..., ::-1])

    hand = handscan.parse_cards("Ks 7h 3c")
    plain = replace(FRENCH, faces={card: FRENCH.faces[card] for card in hand})
    decks = [reprinted(plain, partial(novelty, finish)) for finish in FINISHES]
    report = summarise(outcome(make_scene(deck, 28, cards=hand)) for deck in decks)
    assert (report.exact >= 2, report.wrong_while_sure) == (True, 0)


@pytest.mark.parametrize("size", [(500, 760), (224, 224), (300, 400)])
@pytest.mark.parametrize(("deck", "code"), [(SPANISH, "6c"), (FRENCH, "Qh"), (FRENCH, "8s")])
def test_a_card_that_is_the_whole_picture_even_if_squashed(deck, code, size):
    (card,) = handscan.parse_cards(code, deck.family)
    assert [found.card for found in handscan.read(deck.faces[card].resize(size)).cards] == [card]


def test_a_joker_of_any_art_beside_other_cards_is_not_passed_over():
    hand, stock = handscan.parse_cards("3c JK Kh"), Stock(None)
    for index in range(8):
        art = Image.fromarray(stock.joker(scene_rng(29, index)).image[..., ::-1])
        deck = replace(FRENCH, faces={**FRENCH.faces, hand[1]: art.resize((250, 350))})
        assert not outcome(make_scene(deck, 29, index, cards=hand)).wrong_while_sure, index


def test_a_joker_inside_a_fan():
    for index in range(3):
        hand = handscan.parse_cards("3c 4c JK 6c Kh")
        assert outcome(make_scene(FRENCH, 25, index, layout="fan", cards=hand)).exact, index


@pytest.mark.parametrize("shift", [0.22, 0.4])
def test_two_copies_side_by_side(shift):
    quads = [layouts.card_at(np.array([shift * n, 0]), 5 * n, 1.4) for n in range(2)]
    scene = laid(FRENCH, "9h 9h", quads)
    assert outcome(scene, game="pife", rules="two-deck").exact
    single = outcome(scene).reading
    assert (single.sure, single.advice) == (False, (Advice.TWO_DECK,))


@pytest.mark.parametrize("maker", sorted(set(others.MAKERS), key=str), ids=lambda it: it.__name__)
def test_tiles_books_and_other_games_cards_are_no_cards(maker):
    try:
        font = ImageFont.truetype("DejaVuSans-Bold.ttf").path
    except OSError:
        pytest.skip("needs the font DejaVu Sans")
    rng = scene_rng(26, 0)
    thing = maker(
        rng, font, lambda size: cv2.resize(rng.integers(0, 255, (6, 6, 3), np.uint8), size)
    )
    deck = replace(SPANISH, back=Image.fromarray(thing[..., ::-1]))
    quads = layouts.flat(rng, 2, len(thing) / thing.shape[1])
    assert handscan.scan(laid(deck, "back back", quads).image).cards == ()


def test_a_card_far_from_the_others_is_not_lost():
    near = [layouts.card_at(np.array([1.1 * n, 0]), 0, 1.55) for n in range(2)]
    scene = laid(SPANISH, "7e 6e 3o", [*near, layouts.card_at(np.array([13, 8]), 30, 1.55)])
    assert outcome(scene).exact


def test_an_unsure_reading_says_what_would_help():
    scene = make_scene(SPANISH, 27, cards=handscan.parse_cards("10o 11b 12c"))
    width, rng = cv2.norm(scene.cards[0].outline[0] - scene.cards[0].outline[1]), scene_rng(27, 1)
    pictures = {
        Advice.MORE_LIGHT: spoil.darkened(rng, scene.image, 0.035, 14),
        Advice.COME_CLOSER: cv2.resize(scene.image, None, None, *[12 / width] * 2, cv2.INTER_AREA),
        Advice.HOLD_STILL: spoil.defocused(scene.image, 0.19 * width),
        Advice.SPREAD_CARDS: hide_suit(SPANISH, 8, 0).image,
    }
    for advice, picture in pictures.items():
        scan = handscan.scan(picture)
        assert (scan.sure, scan.advice[0]) == (False, advice)
        assert scan.to_json()["advice"][0] == advice.value
    assert handscan.scan(scene.image).to_json()["advice"] == []

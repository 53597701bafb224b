"""The suit by the breaks in a Spanish card's frame."""

from unittest.mock import Mock

import cv2
import numpy as np
import pytest

from handscan.datasets.builtin import builtin_deck
from handscan.scoring.cards import Card, Family
from handscan.vision import poses, quads
from handscan.vision.assemble import courts
from handscan.vision.pyramid import Pyramid
from handscan.vision.read import labels, pinta
from handscan.vision.read.corners import corners_of
from handscan.vision.read.joining import Joined
from handscan.vision.reading import SURE_CONFIDENCE
from handscan.vision.recognise import recognise
from handscan.vision.weights import shipped

WIDTH, HEIGHT, BORDER = 260, 400, 120
OUTLINE = quads.rectangle(WIDTH, HEIGHT) + BORDER


def face(code):
    image = builtin_deck(Family.SPANISH).faces[Card.from_code(code, Family.SPANISH)]
    return np.array(image.convert("RGB").resize((WIDTH, HEIGHT)))[..., ::-1].copy()


def on_a_table(card, covered_from=None):
    table = np.full((HEIGHT + 2 * BORDER, 2 * WIDTH + 2 * BORDER, 3), (50, 90, 40), np.uint8)
    table[BORDER:, BORDER:][:HEIGHT, :WIDTH] = card
    if covered_from:
        upper = table[BORDER - 10 :, BORDER + round(covered_from * WIDTH) :][:HEIGHT, :WIDTH]
        upper[:] = face("4b")
        cv2.rectangle(upper, (0, 0), (WIDTH - 1, HEIGHT - 1), (150, 150, 150))
    return table


def chances(table, *corners):
    strips = [pinta.strip(Pyramid(table), OUTLINE, corner) for corner in corners]
    return dict(zip(pinta.SUITS, pinta.read(shipped().pinta, strips), strict=True))


@pytest.mark.parametrize("corner", range(4))
@pytest.mark.parametrize("suit", pinta.SUITS)
def test_the_frame_gives_the_suit_from_any_corner_whatever_the_art(suit, corner):
    card = face(f"12{suit}")
    card[45:-45, 45:-45] = face("5c" if suit == "e" else "5e")[45:-45, 45:-45]
    assert chances(on_a_table(card), corner)[suit] > 0.95


def test_a_frame_that_is_covered_before_its_middle_leaves_coins_and_cups_open():
    said = chances(on_a_table(face("12c"), covered_from=0.36), 0)
    assert min(said["o"], said["c"]) > 0.15


def test_a_covered_end_does_not_spoil_what_the_other_tells():
    table = on_a_table(face("11e"))
    table[: BORDER + 120, BORDER + 60 :] = 235
    assert chances(table, 0)["e"] < 0.8 < 0.95 < chances(table, 0, 2)["e"]


@pytest.mark.parametrize(("first", "slot"), [(0, 0), (0, 2), (1, 1), (1, 3)])
def test_a_strip_begins_where_the_index_was_read(first, slot):
    def corner(number, mark):
        logits = 12.0 * (np.arange(labels.MARK_COUNT + labels.SUIT_COUNT) == mark)
        return corners_of(poses.of_quad(OUTLINE)[[number]], np.ones(1), logits[None])[0]

    index = corner(first ^ slot, labels.MARK_OF[Family.SPANISH, 12])
    group = Joined({0: corner(first, labels.BLANK), slot: index})
    np.testing.assert_allclose(group.outline[group.indexed], OUTLINE[[first ^ slot]], atol=0.1)


@pytest.mark.parametrize(
    ("code", "art", "is_read"), [("12e", "5o", True), ("11c", "11c", False), ("6e", "5o", False)]
)
def test_it_is_read_only_for_a_court_whose_suit_is_in_doubt(monkeypatch, code, art, is_read):
    read = Mock(wraps=pinta.read)
    monkeypatch.setattr(pinta, "read", read)
    card = face(code)
    card[45:-45, 45:-45] = face(art)[45:-45, 45:-45]
    recognise(on_a_table(card))
    assert read.called == is_read


def after(judged, frame):
    """The confidence of each suit, once a king that was judged to be of swords meets a frame."""
    king = Card.from_code("12e", Family.SPANISH)
    chances = courts.weighed({king: judged}, king, 1.0, np.array(frame, float))
    assert sum(chances.values()) <= 1 + 1e-9
    return {card.suit: chance for card, chance in chances.items()}


def test_a_frame_that_agrees_settles_a_doubt():
    assert after(0.75, [0, 0, 1, 0])["e"] > SURE_CONFIDENCE


def test_a_frame_that_says_nothing_leaves_a_bold_guess_unsure():
    assert 0.55 < after(0.95, [0.25] * 4)["e"] < SURE_CONFIDENCE


@pytest.mark.parametrize("judged", [0.6, 0.9, 0.99])
def test_a_frame_that_differs_leaves_no_name_sure(judged):
    assert max(after(judged, [0, 1, 0, 0]).values()) < SURE_CONFIDENCE


def test_a_deck_without_breaks_is_not_taken_for_coins():
    said = after(0.97, [1, 0, 0, 0])
    assert said["e"] > said["o"]

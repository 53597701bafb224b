import random

import pytest

from handscan.scoring.cards import Card, Family
from handscan.vision.reading import FoundCard, Reading, UnreadCard
from handscan.vision.voting import Voter


def frame(text, family=Family.SPANISH):
    """Cards side by side: ``?`` is unread, ``-`` is a gap, and ``7e~`` is read in doubt."""
    cards, unread = [], []
    for place, word in enumerate(text.split()):
        x = 150 * place
        outline = ((x, 0), (x + 100, 0), (x + 100, 150), (x, 150))
        if word == "?":
            unread.append(UnreadCard(outline))
        elif word != "-":
            card = Card.from_code(word.rstrip("~"), family)
            cards.append(FoundCard(card, 0.6 if word.endswith("~") else 0.99, outline))
    return Reading(family if cards else None, tuple(cards), tuple(unread))


def vote(frames, family=Family.SPANISH):
    voter = Voter()
    return [voter.add(frame(text, family)) for text in frames]


def names(reading):
    return " ".join(str(found.card) for found in reading.cards)


HAND = "7e 6e 1o"


def test_a_hand_is_listed_at_once_and_sure_from_the_third_frame():
    votes = vote([HAND] * 4)
    assert [names(reading) for reading in votes] == [HAND] * 4
    assert [reading.sure for reading in votes] == [False, False, True, True]


@pytest.mark.parametrize(
    "glitch", ["", "7e 5e 1o", "7e - 1o", "7e ? 1o", "7e 6e 1o 4c", "7e~ 6e 1o"]
)
def test_a_glitch_in_every_fifth_frame_changes_nothing(glitch):
    votes = vote(([HAND] * 4 + [glitch]) * 5)[2:]
    assert {(names(reading), reading.sure) for reading in votes} == {(HAND, True)}


def test_a_disputed_card_holds_still_but_is_unsure_and_offers_its_rival():
    votes = vote([HAND, HAND, "7e 5e 1o"] * 9)[8:]
    assert {(names(reading), reading.sure) for reading in votes} == {(HAND, False)}
    assert [found.sure for found in votes[-1].cards] == [True, False, True]
    assert str(votes[-1].cards[1].guesses[0]) == "5e"


def test_repeating_a_doubt_does_not_make_it_sure():
    assert not any(reading.sure for reading in vote(["7e 6e~ 1o"] * 20))


@pytest.mark.parametrize("fourth", [["?"], ["-", "-", "4c"], ["2c", "3c", "4c", "5c"]])
def test_a_fourth_card_that_keeps_turning_up_is_unread(fourth):
    last = vote([f"{HAND} {card}" for card in fourth] * 9)[-1]
    assert (names(last), len(last.unread), last.sure) == (HAND, 1, False)


@pytest.mark.parametrize("new", ["1b 2b 3b", "7e 6e 4c", "7e 6e", "7e 6e 1o 4c"])
def test_a_new_hand_takes_over_and_no_mixture_is_ever_sure(new):
    votes = vote([HAND] * 9 + [new] * 6)[9:]
    assert {names(reading) for reading in votes if reading.sure} == {HAND, new}
    assert all(names(reading) == new and reading.sure for reading in votes[3:])


def test_cards_taken_away_are_forgotten():
    assert vote([HAND] * 9 + [""] * 7)[-1] == Reading(None)


def test_two_copies_of_a_card_stay_two():
    last = vote(["Ah Ah 3d"] * 4 + ["Ah - 3d"], Family.FRENCH)[-1]
    assert (names(last), last.sure) == ("Ah Ah 3d", True)


def test_a_change_of_deck_never_mixes_families():
    voter = Voter()
    frames = [frame(HAND)] * 9 + [frame("- - - - Ah~ 2h 3h", Family.FRENCH)] * 9
    votes = [voter.add(reading) for reading in frames]
    assert all(found.card.family == seen.family for seen in votes for found in seen.cards)
    assert names(votes[-1]) == "Ah 2h 3h"


def test_voting_is_wrong_while_sure_far_less_often_than_single_frames():
    rng = random.Random(1)
    wrong = ["7e 5e 1o", "7e 6e 1c", "7e - 1o", "7e 6e 1o 4c"]
    frames = [rng.choice(wrong) if rng.random() < 0.15 else HAND for _ in range(2000)]
    votes = vote(frames)
    assert sum(text != HAND for text in frames) > 250
    assert sum(reading.sure and names(reading) != HAND for reading in votes) <= 2
    assert sum(names(reading) == HAND for reading in votes) >= 1990

"""Counting a dealt pile: each card once, and never sure if one went by unread."""

from functools import partial

import pytest

from handscan.datasets.builtin import builtin_deck
from handscan.present.scans import card_codes
from handscan.scoring.cards import Family
from handscan.synth.films import STYLES, Film
from handscan.vision.reading import Advice, Reading
from handscan.vision.recognise import recognise
from handscan.vision.video.pile import PileCounter
from tests.films import LEFT, MIDDLE, RIGHT, Table, handheld, heap

pytestmark = pytest.mark.slow


def counted(frames, rate=30, copies=1, reader=recognise):
    counter = PileCounter(partial(reader, copies=copies), copies)
    for number, frame in enumerate(frames):
        counter.push(frame, number / rate)
    counter.finish()
    return counter.reading


def sure_of(frames, **options):
    reading = counted(frames, **options)
    assert reading.sure, card_codes(reading)
    return card_codes(reading)


def pack(codes, **options):
    table = Table(**options)
    for code in reversed(codes.split()):
        table.put(code)
    return table.wait()


def test_each_card_of_a_heap_is_read_about_once_though_the_camera_shakes():
    looks = []

    def reader(pixels, **options):
        looks.append(pixels.shape)
        return recognise(pixels, **options)

    assert sure_of(handheld(heap("7e 12o 2c 5b").frames), reader=reader) == "7e 12o 2c 5b"
    assert len(looks) <= 8


@pytest.mark.parametrize("felt", [(225, 228, 230), (95, 140, 185)], ids=["white", "wood"])
def test_a_table_may_have_the_colour_of_paper_or_of_skin(felt):
    table = Table(felt=felt).wait(2).deal("7e").take().deal("3o").deal("11c", (340, 170, 20))
    assert sure_of(table.frames) == "7e 3o 11c"


@pytest.mark.parametrize(("rate", "change"), [(10, 1 / 2), (60, 2)], ids=["slow", "doubled frames"])
def test_other_frame_rates(rate, change):
    frames = heap("7e 12o 2c").frames
    frames = [frames[int(it / change)] for it in range(int(len(frames) * change))]
    assert sure_of(frames, rate=rate) == "7e 12o 2c"


def test_like_cards_that_land_exactly_on_each_other():
    table = Table(Family.FRENCH).wait(2).deal("6h").deal("7h").deal("8h")
    assert sure_of(table.frames) == "6h 7h 8h"


def test_cards_that_replace_each_other_without_moving():
    table = Table(Family.FRENCH).put("4s").wait().put("5s").wait().put("Kd").wait()
    assert sure_of(table.frames) == "4s 5s Kd"


def test_cards_slide_off_a_pack():
    assert sure_of(handheld(pack("5o 6o 1e").take().take().frames)) == "5o 6o 1e"


@pytest.mark.parametrize("codes", ["7d 6d Ks", "7d 8d Ks", "8h 7h 6h"])
def test_a_card_of_a_pack_that_differs_from_the_last_by_one_pip(codes):
    assert sure_of(pack(codes, family=Family.FRENCH).take().take().frames) == codes


@pytest.mark.parametrize("felt", [(225, 228, 230), (60, 110, 40)], ids=["white", "green"])
def test_the_table_under_a_pack_that_has_run_out_is_no_card(felt):
    assert sure_of(pack("5o 1e", felt=felt).take().take().wait().frames) == "5o 1e"


def test_cards_laid_side_by_side_and_some_that_lay_there():
    table = Table().put("1b", (90, 180, 3)).put("4c", (240, 180, -2)).wait()
    assert sure_of(table.deal("7o", (400, 180, 0)).deal("3e", (550, 175, 4)).frames).endswith(
        "7o 3e"
    )
    assert len(counted(table.frames[:5]).cards) == 2


def test_cards_that_drift_past_without_stopping():
    table = Table().wait(2)
    for code in ("7e", "3o"):
        table.fly(code, RIGHT, LEFT, frames=24, blur=3)
    assert sure_of(table.wait(2).frames) == "7e 3o"


def test_a_hand_over_the_heap_is_no_card():
    table = heap("7e 12o").fly("hand", (900, 200, 0), (420, 190, 0), blur=9)
    table.put("hand", (420, 190, 0)).wait(8).lying.pop()
    table.fly("hand", (420, 190, 0), (900, 200, 0), blur=9).wait().deal("2c")
    assert sure_of(table.frames) == "7e 12o 2c"


def test_a_card_that_is_shown_again_counts_once():
    table = Table().wait(2).deal("7e").take().deal("3o").take().deal("7e", (300, 170, 180))
    assert sure_of(table.frames) == "7e 3o"


def test_a_second_copy_on_the_heap_needs_two_decks():
    frames = heap("Kd 4s Kd", family=Family.FRENCH).frames
    assert sure_of(frames, copies=2) == "Kd 4s Kd"
    one_deck = counted(frames)
    assert (one_deck.sure, one_deck.advice) == (False, (Advice.TWO_DECK,))


BLURRED = {"frames": 4, "blur": 120}
LOST = {
    "flies over the heap": lambda: heap("7e").fly("4c", RIGHT, LEFT, **BLURRED).wait().deal("2o"),
    "is covered as it lands": lambda: heap("7e").deal("4c", rest=0, **BLURRED).deal("2o"),
    "passes between two": lambda: heap("7e").take(0).fly("4c", RIGHT, LEFT, **BLURRED).deal("2o"),
    "turns back": lambda: (
        heap("7e")
        .take()
        .fly("4c", LEFT, MIDDLE, **BLURRED)
        .fly("4c", MIDDLE, LEFT, **BLURRED)
        .deal("2o")
    ),
    "is the first": lambda: (
        Table().wait(2).fly("4c", RIGHT, LEFT, **BLURRED).wait().deal("7e").deal("2o")
    ),
    "is the last": lambda: heap("7e 2o").fly("4c", RIGHT, MIDDLE, **BLURRED),
    "is pulled off the pack at once": lambda: pack("7e 4c 2o").take(0).take(**BLURRED),
    "is the last of a pack, pulled off at once": lambda: (
        pack("7e 2o 4c").take().take(0).take(**BLURRED).wait()
    ),
    "is the last of a pack, and blank": lambda: pack("7e 2o blank").take().take().wait(),
    "shows for two frames": lambda: heap("7e").put("4c").wait(2).put("2o").wait(),
    "has nothing to read": lambda: heap("7e").deal("blank").deal("2o"),
}


@pytest.mark.parametrize("way", LOST)
def test_a_card_that_came_and_went_is_read_or_leaves_a_doubt(way):
    reading = counted(LOST[way]().frames)
    named = sorted(str(found.card) for found in reading.cards)
    assert {"7e", "2o"} <= set(named)
    assert not reading.sure or named == ["2o", "4c", "7e"]


def test_a_card_that_the_recogniser_misses_is_listed_as_unread():
    def blind_to_kings(pixels, **_options):
        reading = recognise(pixels)
        return Reading(None) if any(it.card.rank == 12 for it in reading.cards) else reading

    reading = counted(heap("7e 12o 2c").frames, reader=blind_to_kings)
    assert (card_codes(reading), reading.sure) == ("7e 2c ?", False)


def test_a_film_without_cards_is_not_sure():
    reading = counted(Table().wait(2).fly("hand", RIGHT, LEFT).wait().frames)
    assert (reading.cards, reading.sure) == ((), False)


@pytest.mark.parametrize("style", STYLES)
def test_generated_films(style):
    film = Film(builtin_deck(Family.SPANISH), 3, style=style, cards=3, size=(768, 432))
    assert [found.card for found in counted(film.frames()).cards] == list(film.cards)

"""From card events to tricks and points, and knowing when the camera is lost."""

import itertools
from dataclasses import replace

import numpy as np
import pytest

import handscan
from handscan.api.follow import deal_of
from handscan.scoring.cards import Card, Family
from handscan.synth.film_tricks import play_deal
from handscan.vision.reading import FoundCard
from handscan.vision.recognise import recognise
from handscan.vision.video.cards import CardTracker
from tests.films import Table, handheld


def log(script):
    """Events a second apart. `7o` is laid, `7o?` in doubt and `?` unread; `&7o` lands with the one
    before; `^7o` lies there from the start; `|` sweeps all else; `-7o` is taken; `~` is a gap, and
    `R` a restart."""
    events, lying, time, ids = [], {}, 0.0, itertools.count(1)
    for word in script.split():
        time += 0.05 if word[0] == "&" else word[0] != "^"
        code = word.strip("&^-?|") or None
        if word == "R":
            events.append({"event": "restart"})
            lying, time, ids = {}, 0.0, itertools.count(1)
        elif word == "~":
            events.append({"event": "lost", "time": time, "since": time - 0.5})
        elif word[0] in "|-":
            for number, laid in list(lying.items()):
                if laid["card"] == code if code else laid["since"] is not None:
                    events.append({**lying.pop(number), "event": "taken", "time": time})
        else:
            laid = {"event": "laid", "id": next(ids), "card": code, "time": time}
            laid |= {"since": None if word[0] == "^" else time, "confidence": 1 - ("?" in word) / 2}
            events.append(lying.setdefault(laid["id"], laid))
    return events


def told(script, players=2, trump="o", ended=True, **options):
    """The tricks, with a `!` after each unsure one."""
    deal = deal_of(log(script), game="brisca", players=players, trump=trump, ended=ended, **options)
    return " | ".join(
        " ".join([*(str(card or "?") for card in trick.cards), *"!" * (not trick.sure)])
        for trick in deal.tricks
    )


@pytest.mark.parametrize(
    ("script", "tricks"),
    [
        ("1c 3c | 2e 4o |", "1c 3c | 2e 4o"),
        ("1c 3c | 2e 4o", "1c 3c | 2e 4o"),
        ("1c 3c 2e 4o", "1c 3c | 2e 4o"),
        ("^5o 1c 3c | 2e 4o |", "1c 3c | 2e 4o"),
        ("^5o 1c 3c", "1c 3c"),
        ("^1c 3c -1c | 2e 4o |", "1c 3c | 2e 4o"),
        ("^5o 1c 3c | -5o 2e 5o |", "1c 3c | 2e 5o"),
        ("1c 3c | 1c 3c 2e 4o -2e -4o", "1c 3c | 2e 4o"),
        ("1c -1c 1c 3c |", "1c 3c"),
        ("1c 7e? 3c | ? | 2e 4o |", "1c 3c | 2e 4o"),
        ("1c ? | 2e 4o |", "1c ? ! | 2e 4o"),
        ("1c 3c? | 2e 4o |", "1c 3c ! | 2e 4o"),
        ("1c &3c | 2e 4o |", "1c 3c ! | 2e 4o"),
        ("1c | 2e 4o |", "1c ! | 2e 4o"),
        ("^5o 1c | 2e 4o |", "1c ! | 2e 4o"),
        ("1c 3c 7e | 2e 4o |", "1c 3c 7e ! | 2e 4o"),
        ("1c 2e 3c | 5b 6b | 2e 4o |", "1c 3c | 5b 6b | 2e 4o"),
        ("1c 3c | 5b 6b | 2e 1c 4o |", "1c 3c | 5b 6b | 2e 4o"),
        ("1c 9e 3c | 2e 4o |", "1c 3c | 2e 4o"),
        ("1c 3c 7e 2e 4o", "1c 3c ! | 7e 2e 4o !"),
        ("1c 3c | 5b 6b | 2e 1c |", "1c 3c ! | 5b 6b | 2e 1c !"),
        ("1c 3c | 2e ~ 4o | 5b 6b |", "1c 3c | 2e 4o ! | 5b 6b"),
        ("1c 3c | ~ 2e 4o | 5b 6b |", "1c 3c | 2e 4o ! | 5b 6b"),
        ("1c 3c | ~", "1c 3c !"),
        ("1c 3c | 2e", "1c 3c | 2e !"),
        ("^5o 1c 3c | 2e R ^5o ^2e 4o -2e |", "1c 3c | 2e 4o"),
        ("^5o 1c 3c | 2e R ^5o 5b 6b |", "1c 3c | 2e ! | 5b 6b"),
    ],
)
def test_tricks(script, tricks):
    assert told(script) == tricks


@pytest.mark.parametrize("start", ["^5o", "5o"], ids=["from the start", "turned up in the film"])
def test_the_card_under_the_stock_sets_the_trump(start):
    deal = deal_of(log(f"{start} 1c 2o -1c -2o 3e 4b -3e -4b"), game="brisca", ended=True)
    assert [(trick.winner, trick.points) for trick in deal.tricks] == [(1, 11), (1, 10)]
    assert (deal.deal.trump, deal.points, deal.sure) == ("o", (0, 21), True)


def test_a_trump_that_is_not_read_leaves_a_doubt():
    assert told("^5o? 1c 2o |", trump=None) == told("1c 2o |", trump=None) == "1c 2o !"
    assert told("^5o? 1c 2o | -5o 3e 5o |", trump=None) == "1c 2o | 3e 5o"


def test_an_unread_trump_is_its_best_guess_that_is_not_played_and_stays_in_doubt():
    events = log("^? 1c 2o | 3e 5o |")
    events[0]["guesses"] = ["3e", "7o", "7c"]
    deal = deal_of(events, game="brisca", ended=True)
    assert (deal.deal.trump, deal.points, deal.sure) == ("o", (10, 11), False)


def test_cards_that_are_misread_as_they_are_gathered_up_make_no_trick():
    events = log("1c 3c 12b 5e |")
    for misread in events[2:4]:
        misread["time"] = misread["since"] = events[-1]["time"] - 0.1
    deal = deal_of(events, game="brisca", trump="o", ended=True)
    assert (len(deal.tricks), deal.points, deal.sure) == (1, (21, 0), True)


def test_the_turned_up_card_misread_under_a_hand_is_in_no_trick():
    events = log("^6c 1e 3e | 4b 2c 5b | 2c 7o |")
    for event in events:
        x = 500 * (event["id"] in (1, 5))
        event["outline"] = [[x, 0], [x + 60, 0], [x + 60, 90], [x, 90]]
    deal = deal_of(events, game="brisca", ended=True).to_json()
    assert [trick["cards"] for trick in deal["tricks"]] == [
        ["1e", "3e"],
        ["4b", "5b"],
        ["2c", "7o"],
    ]
    assert deal["sure"]


def test_the_trick_in_play_is_no_trick_yet():
    deal = deal_of(log("^5o 1c 3c 2e 4o | 5b 6b"), game="brisca", players=4).to_json()
    assert (len(deal["tricks"]), deal["current"], deal["sure"]) == (1, ["5b", "6b"], True)


def test_one_correction_mends_all_that_follows():
    events, options = log("1c &3c | 1e 4b |"), {"game": "brisca", "trump": "o"}
    assert deal_of(events, **options).points == (32, 0)
    mended = deal_of(events, corrections={0: ["3c", "1c"]}, **options)
    assert (mended.points, mended.sure) == ((0, 32), True)


@pytest.mark.parametrize("seen", ["?", "8e?", "{card}?"])
def test_the_one_unread_card_of_a_deal_is_deduced(seen):
    trump, tricks = play_deal(np.random.default_rng(4), 2)
    card = tricks[3].cards[1]
    script = " ".join(f"{first} {second} |" for (first, second), _leader, _winner in tricks)
    script = script.replace(f" {card} ", f" {seen.format(card=card)} ")
    deal = deal_of(log(script), game="brisca", trump=trump.suit, ended=True)
    assert [(trick.cards, trick.leader, trick.winner) for trick in deal.tricks] == tricks
    assert (deal.tricks[3].deduced, sum(deal.points), deal.sure) == ((1,), 120, True)


@pytest.mark.parametrize(
    "event", [7, {}, {"event": "flew", "time": 1}, {"event": "laid", "time": "soon"}]
)
def test_a_bad_event_is_named(event):
    with pytest.raises(handscan.Refusal, match="event 3 is not a card event"):
        deal_of([*log("1c 3c"), event], game="brisca")


def happened(frames, **options):
    return [(it.event, it.id, str(it.card)) for it in handscan.events(frames, **options)]


@pytest.mark.slow
def test_a_card_keeps_its_id_under_a_hand_and_through_a_nudge():
    table = Table().wait(2).deal("7e", (250, 180, 5)).deal("3o", (340, 170, -20))
    table.fly("hand", (900, 200, 0), (300, 190, 0), blur=9).put("hand", (300, 190, 0)).wait(9)
    table.lying[1:] = [("3o", (365, 180, -12))]
    table.fly("hand", (300, 190, 0), (900, 200, 0), blur=9).wait(25).take(25).take(25)
    assert happened(handheld(table.frames)) == [
        ("laid", 1, "7e"),
        ("laid", 2, "3o"),
        ("taken", 2, "3o"),
        ("taken", 1, "7e"),
    ]


@pytest.mark.slow
@pytest.mark.parametrize("confidence", [0.6, 0.99])
def test_a_part_of_a_card_that_is_misread_beside_a_hand_is_no_other_card(confidence):
    table = Table().put("7e").put("hand", (440, 250, 0)).wait(10)
    table.slide(1, (-60, -130)).wait(10)
    seven, two = (Card.from_code(code, Family.SPANISH) for code in ("7e", "2e"))
    looks = []

    def misreading(pixels):
        looks.append(reading := recognise(pixels))
        wrong = [FoundCard(two, confidence, it.outline, (seven,)) for it in reading.cards]
        return replace(reading, cards=tuple(wrong)) if len(looks) > 1 else reading

    tracker = CardTracker(misreading)
    events = [it for n, frame in enumerate(table.frames) for it in tracker.push(frame, n / 30)]
    assert len(looks) > 1
    assert [(it.event, it.card) for it in events + tracker.finish()] == [("laid", seven)]


@pytest.mark.slow
def test_cards_that_lay_there_are_taken_too():
    table = Table().put("7e").put("3o").wait().take(10).take(25)
    assert happened(table.frames) == [
        ("laid", 1, "3o"),
        ("laid", 2, "7e"),
        ("taken", 1, "3o"),
        ("taken", 2, "7e"),
    ]


def thrown(table, code, pose):
    table.deal(code, pose, rest=8)


def under_a_hand(table, code, pose):
    table.put(code, np.add(pose, (560, 0, 0))).put("hand", np.add(pose, (700, 0, 0)))
    table.slide(2, (-560, 0)).wait(8).slide(1, (500, 0)).remove(1).wait(8)


def swept(table):
    table.slide(2, (0, 360)).remove(2).wait(6)


def swept_by_a_hand(table):
    table.put("hand", (980, 180, 0)).slide(1, (-500, 0)).wait(3).slide(3, (500, 0)).remove(3).wait(
        3
    )


def piled_in_view(table):
    table.slide(2, (170, 10)).wait(12)


def left_lying(table):
    table.wait(3)


OVERLAPPED, SQUARED = ((310, 180, 8), (375, 175, -15)), ((340, 180, 2), (341, 180, 3))
PLAYED = {
    "thrown and swept": (thrown, OVERLAPPED, swept),
    "by hand": (under_a_hand, OVERLAPPED, swept_by_a_hand),
    "exactly on each other": (thrown, SQUARED, swept),
    "by hand, exactly on each other": (under_a_hand, SQUARED, swept_by_a_hand),
    "won cards stay in view": (thrown, OVERLAPPED, piled_in_view),
    "never swept": (thrown, OVERLAPPED, left_lying),
}


@pytest.mark.slow
@pytest.mark.parametrize("way", PLAYED)
def test_each_trick_is_told_as_it_ends(way):
    lay, poses, end = PLAYED[way]
    table = Table().put("5o", (120, 180, 90)).put("back", (45, 180, 0)).wait(2)
    tricks = ["1c 2o", "3e 12e", "6b 7b"]
    for trick in tricks:
        for code, pose in zip(trick.split(), poses, strict=True):
            lay(table, code, pose)
        end(table)
        table.fly("back", (45, 180, 0), (45, 480, 0))
    deals = list(handscan.follow(handheld(table.wait(20).frames, shake=2), game="brisca"))
    assert [" ".join(map(str, trick.cards)) for trick in deals[-1].tricks] == tricks
    assert (deals[-1].points, deals[-1].sure, deals[-1].deal.trump) == ((0, 25), True, "o")
    assert [len(deal.settled) for deal in deals[:2]] == [1, 2]


@pytest.mark.slow
def test_a_card_with_nothing_to_read_keeps_its_place_in_the_trick():
    table = Table().wait(2).deal("1c").take(25).deal("blank").deal("2o", (400, 170, 20)).wait()
    laid = [event.card for event in handscan.events(table.frames) if event.event == "laid"]
    assert [*map(str, laid)] == ["1c", "None", "2o"]


@pytest.mark.slow
def test_red7_in_arrays_is_unsure_until_the_order_of_colours_is_given():
    frames = Table(Family.RED7).put("5r").wait().frames
    for watching in (handscan.watch, handscan.events):
        assert [seen.sure for seen in watching(frames)] == [False]
        assert [seen.sure for seen in watching(frames, channels="bgr")] == [True]

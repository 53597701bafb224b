"""Following a deal of tricks, against deals that Brisca's referee played."""

import random

import pytest

from handscan import Refusal, parse_cards
from handscan.scoring.following import SeenTrick, follow_tricks
from handscan.scoring.messages import listed
from handscan.scoring.play import Match, Setup
from handscan.scoring.tally.entries import Entries
from handscan.scoring.tally.settings import choose_settings


def played(players=2, seed=1):
    """A whole deal: its trump, its tricks, and each one's winner and points by the referee."""
    match, chance = Match.deal(Setup.of("brisca", players=players), seed), random.Random(seed)
    trump, leader = match.state.trump, match.turn
    told = {}
    for _ in range(40):
        match = match.play(chance.choice(match.view(match.turn).moves))
        told |= {event.serial: event for event in match.view(0).events if event.kind == "trick"}
    results = [((event.seat - leader) % players, event.value) for event in told.values()]
    return trump, [SeenTrick(event.cards) for event in told.values()], results


def seen(*tricks):
    return [
        SeenTrick(tuple(None if code == "?" else parse_cards(code, "spanish")[0] for code in codes))
        for codes in map(str.split, tricks)
    ]


def follow(tricks, trump="o", game="brisca", **options):
    return follow_tricks(game, None, tricks, trump=trump, **options)


@pytest.mark.parametrize("players", [2, 4])
@pytest.mark.parametrize("seed", range(5))
def test_a_whole_deal_agrees_with_the_referee(players, seed):
    trump, tricks, results = played(players, seed)
    deal = follow(tricks, trump, players=players)
    assert [(trick.winner, trick.points) for trick in deal.tricks] == results
    assert (deal.sure, deal.over, sum(deal.points)) == (True, True, 120)


def test_tute_adds_the_cantes_and_at_the_end_the_last_trick():
    trump, tricks, results = played()
    assert sum(follow(tricks[:-1], trump, "tute").points) == 120 - results[-1][1]
    deal = follow(tricks, trump, "tute", cantes=[[40], [20]])
    assert sum(deal.points) == 190
    entries = Entries(choose_settings("tute", ["A", "B"]))
    (line,) = entries.describe([entries.read(deal.entry)])
    assert str(line).endswith(f"{max(deal.points)} – {min(deal.points)}")


def test_in_guinote_the_sota_beats_the_knight():
    deal = follow(seen("11c 10c", "1e 2e"), "oros", "guinote")
    assert [trick.winner for trick in deal.tricks] == [1, 1]
    assert (deal.points, deal.sure, deal.over, deal.entry) == ((0, 16), True, False, None)


@pytest.mark.parametrize(
    ("middle", "unsure", "why"),
    [
        ("? 3e", (1,), "could not be read"),
        ("8e 3e", (1,), "could not be read"),
        ("1c 3e", (0, 1), "1c was played twice"),
        ("3e", (1,), "2 cards, not 1"),
        ("4e 5e 3e", (1,), "2 cards, not 3"),
    ],
)
def test_it_says_where_it_is_lost_and_one_correction_mends_the_rest(middle, unsure, why):
    tricks = seen("1c 2c", middle, "12b 2b")
    deal = follow(tricks)
    assert (deal.sure, deal.unsure, len(deal.tricks)) == (False, unsure, 3)
    assert why in deal.to_json()["tricks"][1]["why"]
    mended = follow(tricks, corrections={1: "2e 3e"})
    assert (mended.sure, mended.points) == (True, (11, 14))


def test_the_cameras_doubt_stays_until_a_correction():
    tricks = [seen("1c 2c")[0]._replace(doubt=listed(["frames were lost"]))]
    assert follow(tricks).unsure == (0,)
    assert follow(tricks, corrections={0: "1c 2c"}).sure


def test_a_correction_drops_a_false_trick_or_puts_in_a_missed_one():
    deal = follow(seen("?", "1c 2c", "4b 5b"), corrections={0: [], 1: "1c 2c 2e 3e"})
    assert [(trick.index, trick.winner) for trick in deal.tricks] == [(1, 0), (1, 1), (2, 0)]


def test_a_guess_is_offered_and_not_taken():
    tricks = [seen("? 2c")[0]._replace(guesses=(parse_cards("2c 1c", "spanish"), ()))]
    (trick,) = follow(tricks).tricks
    assert (trick.cards[0], str(trick.why)) == (None, "a card could not be read; it may be 1c")


def test_one_unread_card_is_deduced_at_the_end_and_two_are_not():
    trump, tricks, _results = played()
    whole = follow(tricks, trump)
    tricks[4] = SeenTrick((None, tricks[4].cards[1]))
    assert follow(tricks[:-1], trump).unsure == (4,)
    deal = follow(tricks, trump)
    assert (deal.sure, deal.entry, deal.tricks[4].deduced) == (True, whole.entry, (0,))
    assert "(deduced)" in str(deal.tricks[4].tell())
    tricks[9] = SeenTrick((tricks[9].cards[0], None))
    assert follow(tricks, trump).unsure == (4, 9)


def test_a_card_that_was_never_seen_leaves_its_order_in_doubt():
    trump, tricks, _results = played()
    for index, trick in enumerate(tricks):
        deal = follow([*tricks[:index], SeenTrick(trick.cards[:1]), *tricks[index + 1 :]], trump)
        assert deal.unsure == (index,)
        assert set(deal.tricks[index].cards) == set(trick.cards)


def test_without_the_trump_only_a_trick_of_one_suit_is_sure():
    assert follow(seen("1c 2c", "1e 2b"), None).unsure == (1,)
    assert not follow([]).sure


@pytest.mark.parametrize(
    ("options", "named"),
    [
        ({"game": "truco"}, "brisca, tute, guinote"),
        ({"game": None}, "brisca, tute, guinote"),
        ({"players": 3}, "2 or 4"),
        ({"trump": "hearts"}, "'hearts'"),
        ({"leader": 2}, "0 or 1"),
        ({"cantes": [[20], []]}, "no cantes"),
        ({"cantes": 20}, "a list of cantes"),
        ({"corrections": {7: "1o"}}, "2 cards, not 1"),
        ({"corrections": {0: "1o 1o"}}, "2 times"),
    ],
)
def test_bad_options(options, named):
    with pytest.raises(Refusal, match=named):
        follow([], **options)

"""Brisca's tricks, deals and tally."""

from dataclasses import replace

import pytest

import handscan
from handscan.matches.store import Store
from handscan.matches.tallies import begin_tally, change_tally
from handscan.scoring.games.brisca.rules import RULES
from handscan.scoring.play import Match, Setup, hint
from handscan.scoring.tally.replay import Action
from handscan.scoring.tally.settings import choose_settings
from tests.positions import facts, play, position, reason, shown, written
from tests.readings import reading
from tests.scoring.cases import ask

SIXTY = "1o 1c 1e 1b 12o 12c 12e 12b"


def with_coins_as_trump(**fields):
    match = position("brisca", **fields)
    return replace(match, state=replace(match.state, trump="o"))


def test_a_photographed_pile_gives_its_points_at_once():
    scan = handscan.scan(reading(f"{SIXTY} 10c 7b"), game="briscola")
    assert (scan.game, scan.score.headline("en")) == ("brisca", "62 points: wins")
    assert handscan.score(RULES.deck(), game="brisca").value.points == (120,)


@pytest.mark.parametrize(
    ("question", "fields", "answer"),
    [
        ("score", {"piles": [SIXTY, "3o 3c"]}, {"points": [60, 20], "winner": None}),
        ("score", {"piles": ["3o", f"{SIXTY} 10o"]}, {"points": [10, 62], "winner": 1}),
        ("score", {"piles": [""]}, {"points": [0], "winner": 1}),
        ("score", {"piles": ["1o", "2o", "3o"]}, "bad-input"),
        ("score", {"piles": ["1o", "1o"]}, "duplicate-card"),
        ("score", {"piles": ["8o"]}, "card-not-in-play"),
        ("trick", {"cards": "2e 1c", "trump": "Oros"}, {"winner": 0, "points": 11}),
        ("trick", {"cards": "2e 1c 3c", "trump": "o"}, "card-count"),
        ("trick", {"cards": "2e 1c", "trump": "h"}, "bad-input"),
    ],
)
def test_questions(question, fields, answer):
    assert ask("brisca", None, question, **fields) == answer


def test_the_winner_draws_first_and_leads_and_the_turned_card_is_drawn_last():
    match = with_coins_as_trump(hands=["1e 4b 5b", "2o 6b 7b"], stock="3c 12o")
    assert reason(match, "play 2o") == "2o is not in your hand."
    match = play(match, "play 1e", "play 2o")
    assert (match.turn, facts(match, "points")) == (1, [0, 11])
    assert [shown(match, "hand", seat) for seat in (0, 1)] == ["4b 5b 12o", "6b 7b 3c"]


def test_sixty_each_pays_nobody_and_the_deal_moves_on():
    piles = [SIXTY, "3o 3c 3e 3b 11o 11c 11e 11b 10o 10c 10e 10b"]
    match = position("brisca", hands=["4b", "5b"], stock="", piles=piles)
    match = play(match, "play 4b", "play 5b")
    assert (facts(match, "score"), match.state.round, match.turn) == ([0, 0], 2, 1)


def test_four_play_as_pairs_and_three_cannot():
    match = Match.deal(Setup.of("brisca", players=4, target=1), 3)
    while match.turn is not None:
        match = match.play(hint(match.view(match.turn)))
    assert match.winners in ((0, 2), (1, 3))
    with pytest.raises(handscan.Refusal, match="2 or 4 players"):
        Setup.of("brisca", players=3)


def test_the_computer_trumps_an_ace_but_not_a_worthless_card():
    for led, reply in (("1e", "play 2o"), ("4e", "play 5b")):
        match = with_coins_as_trump(hands=[f"{led} 6c 7c", "2o 5b 3c"])
        assert written(hint(play(match, f"play {led}").view(1))) == reply


def test_a_tally_takes_a_deal_as_piles_as_points_or_as_a_win():
    with Store() as store:
        made = begin_tally(store, choose_settings("briscola", ["Ana", "Beto"])).match.id

        def add(**entry):
            tally = change_tally(store, made, Action.ADD, entry=entry)
            return tally.scores, str(tally.lines[-1].step.explanation[0]), tally.winners

        assert add(piles=[SIXTY, None]) == ((0, 0), "A tie: 60 – 60", ())
        assert add(totals=[49, 71]) == ((0, 1), "Beto +1: 71 – 49", ())
        with pytest.raises(handscan.Refusal, match="add up to 120"):
            add(totals=[49, 70])
        assert add(side=0) == ((1, 1), "Ana +1", ())
        assert add(piles=[None, "3o"]) == ((2, 1), "Ana +1: 110 – 10", (0,))

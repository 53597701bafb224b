import pytest

from handscan.scoring.games.cinquillo.rules import Round
from handscan.scoring.play import Match, Setup, hint
from tests.positions import facts, legal, play, position, reason, written

COINS = "2o 3o 4o 5o"


def test_any_five_opens_and_the_first_player_is_drawn():
    assert legal(position("cinquillo", hands=["5c 5b 6b", "5o", "1e"])) == {"lay 5c", "lay 5b"}
    assert {Match.deal(Setup.of("cinquillo"), seed).turn for seed in range(20)} == {0, 1, 2}


@pytest.mark.parametrize(
    ("players", "sizes"),
    [(3, [14, 13, 13]), (4, [10] * 4), (5, [8] * 5), (6, [7, 7, 7, 7, 6, 6])],
)
def test_classic_deals_extra_cards_to_the_first_and_opens_with_the_five_of_coins(players, sizes):
    match = Match.deal(Setup.of("cinquillo", "classic-40", players), 5)
    assert [len(hand) for hand in match.state.hands] == sizes
    assert legal(match) == {"lay 5o"}


def test_passing_is_only_for_those_who_cannot_lay():
    match = position("cinquillo", hands=["6o 9o 4c", "12e", "1e"], table="5o")
    assert reason(match, "pass") == "You cannot pass while you can lay 6o."
    assert reason(match, "lay 9o") == "9o has to wait for 6o 7o 8o."
    assert reason(match, "lay 4o") == "4o is not in your hand."
    assert legal(play(match, "lay 6o")) == {"pass"}


def test_a_round_without_the_ace_is_followed_by_another_with_a_larger_pot():
    match = play(position("cinquillo", hands=["6o", "1o", "1e"], table=COINS), "lay 6o")
    assert (match.view(0).round, match.winners) == (2, ())
    assert (facts(match, "score"), facts(match, "pot")) == ([4, 0, 0], [4])
    assert len(match.view(0).hand) == 16


def test_the_round_of_the_ace_is_played_out_and_tied_players_all_win():
    match = position(
        "cinquillo",
        hands=["1o 12e", "6o", "1e"],
        table=COINS,
        round=2,
        finished=(Round(2, None),),
    )
    match = play(match, "lay 1o")
    assert (match.turn, facts(match, "score")) == (1, [4, 0, 4])
    match = play(match, "lay 6o")
    assert (match.winners, facts(match, "score")) == ((0, 1, 2), [4, 4, 4])


def test_classic_has_no_points():
    match = position("cinquillo", "classic-40", hands=["10o", "1o", "1e"], table="5o 6o 7o")
    match = play(match, "lay 10o")
    assert (match.winners, match.view(0).facts) == ((0,), ())


def test_the_computer_opens_the_row_that_its_own_cards_need():
    match = position("cinquillo", hands=["5o 5c 12c 1c", "1o", "1e"])
    assert written(hint(match.view(0))) == "lay 5c"

import pytest

from handscan.scoring.cards import Family, full_deck
from handscan.scoring.games.red7.rules import height
from handscan.scoring.play import Match, Setup
from tests.positions import facts, legal, play, position, reason, shown


def test_only_winning_moves_are_legal():
    match = position("red7", hands=["7b 2v", "1r"], palettes=["3g", "6r"])
    assert legal(match) == {
        "play 7b",
        "discard 2v",
        "play-discard 7b 2v",
        "play-discard 2v 7b",
        "give-up",
    }
    assert reason(match, "play 2v") == "You would not lead under red (highest card)."
    assert reason(match, "play 7r") == "7r is not in your hand."
    assert "both the palette and the canvas" in reason(match, "play-discard 7b 7b")
    assert reason(match, "play 7b 2v") == "This game has no move 'play' with 2 cards."


def test_a_discard_must_change_the_rule_only_in_a_duel():
    cards = {"hands": ["7b 2r 1g", "1r"], "palettes": ["3g", "6r"]}
    why = reason(position("red7", **cards), "play-discard 7b 2r")
    assert why == "In a duel, a discard must change the rule."
    assert "play-discard 7b 2r" in legal(position("red7", "basic", **cards))


def test_a_duel_starts_with_empty_palettes_and_either_player():
    deals = [Match.deal(Setup.of("red7"), seed) for seed in range(12)]
    assert {match.turn for match in deals} == {0, 1}
    assert {match.state.palettes for match in deals} == {((), ())}


@pytest.mark.parametrize("seed", range(4))
def test_the_player_after_the_highest_card_starts(seed):
    match = Match.deal(Setup.of("red7", "basic", 4), seed)
    heights = [height(card) for (card,) in match.state.palettes]
    assert match.turn == (heights.index(max(heights)) + 1) % 4


def test_an_empty_hand_wins_a_duel_but_loses_the_basic_game():
    cards = {"hands": ["7b", "7r 1v"], "palettes": ["3g", "6r"]}
    assert play(position("red7", **cards), "play 7b").winners == (0,)
    assert play(position("red7", "basic", **cards), "play 7b", "play 7r").winners == (1,)


def test_the_palette_of_a_player_who_is_out_does_not_count():
    match = position("red7", "basic", 3, hands=["1v", "5b", "1i"], palettes=["7r", "2g", "4g"])
    match = play(match, "give-up")
    assert (match.view(0).out, "play 5b" in legal(match)) == ((0,), True)


@pytest.mark.parametrize(
    ("rules", "text", "stock", "hand"),
    [
        ("advanced", "discard 2r", "4y", "7b 4y"),
        ("advanced", "play-discard 7b 2r", "4y", ""),
        ("advanced", "discard 2r", "", "7b"),
        ("basic", "discard 2r", "4y", "7b"),
    ],
)
def test_a_discard_above_the_size_of_the_palette_draws(rules, text, stock, hand):
    match = position("red7", rules, hands=["7b 2r", "1r"], palettes=["7r", "6r"], stock=stock)
    assert shown(play(match, text), "hand", 0) == hand


def round_lost_by_seat_0(**fields):
    match = position("red7", "advanced", palettes=["1v", "6r 4b 3b"], canvas="1g", **fields)
    return play(match, "give-up")


def test_the_winner_of_a_round_scores_their_group_which_leaves_the_game():
    match = round_lost_by_seat_0()
    assert (facts(match, "score"), match.view(0).round) == ([0, 10], 2)
    assert sum(zone.size for zone in match.view(0).zones if zone.name != "scored") == 47


def test_the_target_ends_the_advanced_game():
    assert round_lost_by_seat_0(scored=["", "7r 7o 7y 7g 1b"]).winners == ()
    assert round_lost_by_seat_0(scored=["", "7r 7o 7y 7g 2b"]).winners == (1,)


def test_the_highest_scores_win_when_too_few_cards_are_left():
    ones, twos = ([c for c in full_deck(Family.RED7) if c.rank == rank] for rank in (1, 2))
    scored = (tuple(twos), tuple(ones[:4]), tuple(ones[4:]), ())
    palettes = ["3v", "6r 4b", "3b", "3r"]
    match = position(
        "red7", "advanced", 4, scored=scored, palettes=palettes, canvas="5g", out=(2, 3)
    )
    assert play(match, "give-up").winners == ()  # 33 cards are enough for four
    scored = (*scored[:3], tuple(c for c in full_deck(Family.RED7) if str(c) in ("3o", "3y")))
    match = position(
        "red7", "advanced", 4, scored=scored, palettes=palettes, canvas="5g", out=(2, 3)
    )
    assert play(match, "give-up").winners == (0, 1)

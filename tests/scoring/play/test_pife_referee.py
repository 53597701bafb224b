import pytest

from handscan.scoring.notation import parse_cards
from handscan.scoring.play import hint
from tests.positions import facts, legal, play, position, reason, shown, written

WANTS_9H = "As 2s 3s Kc Kd Kh 7h 8h Qs"  # goes out with nine
ALSO_WANTS_9H = "Ac 2c 3c Jc Jd Js 9s 9d 9c"  # with ten
LOOSE = "2h 4d 6c 8s 10d Qc Ad 5s 7c"


def card(text):
    return parse_cards(text, "french")[0]


def test_a_turn_is_a_draw_and_then_a_discard():
    match = position("pife", hands=[LOOSE, WANTS_9H], stock="4s 5c", discards="3d Jh")
    assert legal(match) == {"draw", "take Jh"}
    assert reason(match, "discard 2h") == "Draw a card first."
    assert reason(match, "take 3d") == "3d is not on top of the discards."
    match = play(match, "take Jh")
    assert reason(match, "draw") == "You have drawn already; now discard."
    assert reason(match, "go-out") == "Going out takes nine cards in melds; you have 0."
    assert play(match, "discard Jh").turn == 1


def test_only_the_drawer_sees_the_card_drawn():
    match = play(position("pife", hands=[LOOSE, WANTS_9H], stock="4s 5c"), "draw")
    assert [match.view(seat).events[-1].cards for seat in (0, 1, None)] == [(card("4s"),), (), ()]


def test_an_empty_stock_is_refilled_from_under_the_top_discard():
    match = position("pife", hands=[LOOSE, WANTS_9H], stock="4s", discards="3d Jh 6d")
    match = play(match, "draw", "discard 2h")
    assert shown(match, "discards") == "2h"
    assert sorted(map(str, match.state.stock)) == ["3d", "6d", "Jh"]


@pytest.mark.parametrize(("hand", "melded", "top"), [(WANTS_9H, 9, "Qs"), (ALSO_WANTS_9H, 10, "")])
def test_going_out_with_nine_or_ten(hand, melded, top):
    match = play(position("pife", hands=[hand, LOOSE], stock="9h 5c"), "draw", "go-out")
    assert (match.winners, shown(match, "discards")) == ((0,), top)
    assert sum(zone.size for zone in match.view(1).zones if zone.name == "meld") == melded


def after_9h(rules, *other_hands, **fields):
    hands = [LOOSE, *other_hands]
    match = position("pife", rules, len(hands), hands=hands, stock="9h 5c", **fields)
    return play(match, "draw", "discard 9h")


def test_nobody_claims_with_a_single_deck():
    match = after_9h("single-deck", LOOSE, WANTS_9H)
    assert (match.turn, legal(match)) == (1, {"draw", "take 9h"})
    assert reason(match, "claim 9h") == "There is no discard for you to claim."


def test_a_fresh_discard_may_be_claimed_out_of_turn():
    match = after_9h("two-deck", LOOSE, WANTS_9H)
    assert (match.turn, legal(match)) == (2, {"claim 9h", "decline"})
    assert reason(match, "draw") == "Claim the discard or let it go first."
    assert play(match, "claim 9h").winners == (2,)
    match = play(match, "decline")
    assert (match.turn, legal(match)) == (1, {"draw", "take 9h"})


def test_claims_go_in_order_of_play():
    match = after_9h("two-deck", WANTS_9H, LOOSE, ALSO_WANTS_9H)
    assert play(match, "claim 9h").winners == (1,)
    assert play(match, "decline", "claim 9h").winners == (3,)


def test_cacheta_costs_lives_and_a_player_without_any_leaves():
    match = after_9h("cacheta", LOOSE, ALSO_WANTS_9H, vira=card("4h"), lives=(3, 1, 5))
    match = play(match, "claim 9h")
    view = match.view(1)
    assert (facts(match, "lives"), view.out, view.hand, view.round) == ([1, 0, 5], (1,), (), 2)
    assert match.turn == 2


def test_a_wild_card_goes_out_and_the_last_one_alive_wins():
    match = position(
        "pife", "cacheta", hands=[WANTS_9H, LOOSE], stock="Ad 5c", vira=card("Kd"), lives=(1, 1)
    )
    assert facts(match, "wild") == ["Ad"]
    assert play(match, "draw", "go-out").winners == (0,)


@pytest.mark.parametrize(("top", "advice"), [("9h", "take 9h"), ("4c", "draw")])
def test_the_computer_takes_only_a_discard_that_helps(top, advice):
    match = position("pife", hands=[WANTS_9H, LOOSE], discards=top)
    assert written(hint(match.view(0))) == advice


def test_the_computer_breaks_up_sets_of_four_that_could_never_go_out():
    match = position("pife", hands=["2s 2h 2d 2c 9s 9h 9d 9c Ks", LOOSE], stock="Kh 5c")
    assert hint(play(match, "draw").view(0)).cards[0].rank in (2, 9)

"""The search of a hand, and the blunders that it rules out."""

from dataclasses import replace

import pytest

from benchmark.sections._truco_blunders import blunder
from benchmark.sections.truco import TABLES, audited
from handscan.scoring.games.truco import brazil
from handscan.scoring.games.truco.search import Search
from handscan.scoring.games.truco.seen import seen_in
from handscan.scoring.play import Match, Move, Setup, computer_move, hint, hint_reason
from tests.positions import move, play, position, written


def after(rules, seed, moves):
    said = (word if word.isalpha() and word[2:] else f"play {word}" for word in moves.split())
    return play(Match.deal(Setup.of("truco", rules, 2), seed), *said)


def choices(match, *kinds):
    """What the computer does under many salts, among the moves of some kinds."""
    view = match.view(match.turn)
    view = replace(view, moves=tuple(each for each in view.moves if each.kind in kinds))
    return {written(computer_move(replace(view, salt=str(salt)))) for salt in range(20)}


@pytest.mark.parametrize(
    ("rules", "seed", "moves", "right"),
    [
        ("paulista", 271, "2s 4d Qd", "play As"),
        ("paulista", 558, "Kc Kd truco quiero", "play 7s"),
        ("argentino", 973, "11e envido quiero 12e 6e 2e 3c truco retruco", "no-quiero"),
    ],
)
def test_the_one_sound_move_is_made_and_the_audit_tells_it_from_the_other(
    rules, seed, moves, right
):
    match, kinds = after(rules, seed, moves), ("play", "quiero", "no-quiero")
    assert choices(match, *kinds) == {right}
    moves = [each for each in match.legal_moves() if each.kind in kinds]
    assert [written(each) for each in moves if not blunder(match, each)] == [right]


def test_a_lost_hand_is_not_bluffed_with_where_the_rival_knows_it():
    match = after("argentino", 973, "11e envido quiero 12e 6e 2e 3c truco retruco")
    assert str(hint_reason(match.view(1), Move("no-quiero"))).startswith("You cannot win")
    match = dealt("1e 4o 1b / 3c 5o 2c", "4o 3c 5o 1b 1e")
    assert choices(match, "play", "truco") == {"play 2c"}


def dealt(hands, moves="", rules="argentino", scores=(0, 0), **options):
    hands = hands.split(" / ")
    fields = {"hands": hands, "dealt": hands, "unsung": (), "scores": scores}
    match = position("truco", rules, len(hands), options, **fields)
    held = {card for hand in match.state.hands for card in hand}
    stock = tuple(card for card in match.setup.pack if card not in held)
    match = replace(match, state=replace(match.state, stock=stock))
    return play(match, *(f"play {card}" for card in moves.split()))


@pytest.mark.parametrize("no_senas", [False, True])
def test_no_high_card_is_wasted_on_a_partners_trick(no_senas):
    hands = "4e 5o 6c / 3c 12c 4b / 7b 6e 5b / 7o 6o 1e"
    match = dealt(hands, "4e 3c 7b", no_senas=no_senas)
    assert choices(match, "play") == {"play 6o"}
    assert "Your partner has the trick" in str(hint_reason(match.view(3), move(match, "play 6o")))


@pytest.mark.parametrize(("partner", "answer"), [("4c 7h As", "quiero"), ("4s 5s 6s", "no-quiero")])
def test_a_last_hand_is_decided_with_the_partners_cards(partner, answer):
    hands = f"4h 5h 6h / Kh Qh Jh / {partner} / Ks Qs Js"
    match = dealt(hands, rules="mineiro", scores=(10, 4), no_senas=True)
    stake = brazil.stake((10, 4), match.state.rules)
    match = replace(match, state=replace(match.state, last_hand=stake, choosing=True))
    assert hint(match.view(0)) == Move(answer)


@pytest.mark.parametrize(("partner", "answer"), [("1e 1b 3o", True), ("4c 5b 6b", False)])
def test_a_truco_is_answered_by_the_partners_signs(partner, answer):
    match = play(dealt(f"3c 2c 12e / 4e 5o 6c / 7b 6e 5c / {partner}"), "truco")
    assert ("no-quiero" not in choices(match, "quiero", "no-quiero")) == answer


@pytest.mark.parametrize("rules", ["argentino", "uruguayo", "mineiro"])
def test_with_every_card_in_sight_the_search_finds_what_the_referee_allows(rules):
    def wins(state, side):
        if state.ended:
            return state.scores[side] > 0
        plays = (each for each in state.legal_moves() if each.kind == "play")
        outcomes = (wins(state.after(each), side) for each in plays)
        return any(outcomes) if state.turn % 2 == side else all(outcomes)

    for seed in range(12):
        match = Match.deal(Setup.of("truco", rules, 4, no_senas=True), seed)
        for _card in range(2 + seed % 4):
            match = match.play(match.legal_moves()[seed % 2])
        seen = seen_in(match.view(match.turn))
        for seat, hand in enumerate(match.state.hands):
            seen.holds(seat, hand)
        found = [bool(mask) for mask in Search(seen).by_card]
        after_each = (match.state.after(Move("play", (card,))) for card in seen.hands[seen.seat])
        assert found == [wins(state, seen.side) for state in after_each]


@pytest.mark.slow
@pytest.mark.parametrize("setup", TABLES, ids=lambda setup: f"{setup.rules}-{setup.players}")
def test_the_audit_finds_no_blunder_and_few_faltas(setup):
    hands, blunders, faltas = audited(setup, 100)
    assert blunders == 0 and faltas < hands / 5

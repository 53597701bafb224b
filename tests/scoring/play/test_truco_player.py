from collections import Counter
from dataclasses import replace
from importlib.resources import files
from random import Random

import pytest

from benchmark.sections._audit import random_match, varied_setup
from benchmark.sections._truco_players import RuleBased, always_raising
from benchmark.sections.truco import duel, without_signs
from handscan.scoring.games.truco import easy, spots
from handscan.scoring.games.truco.chances import informed, percentile
from handscan.scoring.games.truco.decisions import decisions
from handscan.scoring.games.truco.rules import RULE_SETS
from handscan.scoring.games.truco.search import Search
from handscan.scoring.games.truco.seen import Seen, seen_in
from handscan.scoring.games.truco.strategy import shipped
from handscan.scoring.notation import parse_cards
from handscan.scoring.play import Match, Setup, computer_move, hint


def seen_with(hand, *heard, seat=0, needs=(30, 30), may=""):
    """`heard` are (kind, seat, card or value)."""
    dealt = parse_cards(hand, "spanish")
    rules, may = RULE_SETS["argentino"], frozenset(may.split())
    seen = Seen(
        rules=rules,
        players=2,
        seat=seat,
        needs=needs,
        dealt=dealt,
        turned=None,
        with_flor=True,
        may=may,
    )
    for kind, who, what in heard:
        card = parse_cards(what, "spanish")[0] if kind == "play" else None
        seen.hears(kind, who, card, what if kind == "sing" else 0)
    seen.holds(seat, tuple(card for card in dealt if card not in seen.played.get(seat, ())))
    return seen


def test_the_strategy_is_at_most_two_megabytes():
    assert len((files("handscan.scoring.games.truco") / "strategy.zip").read_bytes()) <= 2_000_000


@pytest.mark.slow
@pytest.mark.parametrize("rules", RULE_SETS)
def test_wherever_chance_leads_both_levels_know_the_position_and_move_legally(rules):
    for seed in range(8):
        for match in list(random_match(varied_setup("truco", rules, seed), seed))[:-1]:
            view, state = match.view(match.turn), match.state
            seen = seen_in(view)
            assert seen.spot[spots.TRICK] == len(state.results)
            assert seen.spot[spots.RAISES] == len(state.truco.calls)
            assert (seen.chain and seen.chain.calls) == (
                (state.tantos.waits and state.tantos.calls) or None
            )
            if "play" in seen.may:
                assert spots.to_play(seen.spot) == seen.seat
            assert {hint(view), easy.choose(view)} <= set(view.moves)


def test_it_bluffs_now_and_then_but_the_easy_level_never():
    opened = Counter()
    for seed in range(400):
        view = Match.deal(Setup.of("truco", no_flor=True), seed).view(0)
        if percentile(seen_in(view), False, shipped()) < 0.3:
            opened["strong", "envido" in hint(view).kind] += 1
            opened["easy", "envido" in easy.choose(view).kind] += 1
    assert 5 < opened["strong", True] < opened["strong", False]
    assert opened["easy", False] > 50 and not opened["easy", True]


def test_the_level_changes_the_computers_moves_and_not_the_hints():
    views = [Match.deal(Setup.of("truco", level="easy"), seed).view(0) for seed in range(20)]
    strong = [replace(view, setup=Setup.of("truco")) for view in views]
    assert list(map(computer_move, views)) == list(map(easy.choose, views))
    assert list(map(hint, views)) == list(map(hint, strong))
    assert list(map(hint, views)) != list(map(computer_move, views))


@pytest.mark.parametrize("call", ["truco", "envido", "falta-envido"])
def test_it_never_declines_the_point_that_loses_the_match(call):
    seen = seen_with("4e 5o 6c", (call, 0, None), seat=1, needs=(1, 20), may="quiero no-quiero")
    assert next(decisions(seen, shipped())).mix["no-quiero"] == 0


def test_a_sung_envido_tells_it_the_rivals_last_card():
    tricks = [("play", 0, "7c"), ("play", 1, "12o"), ("play", 1, "4b"), ("play", 0, "3e")]
    blind = seen_with("12o 4b 10e", *tricks, seat=1)
    told = seen_with("12o 4b 10e", ("sing", 0, 33), *tricks, seat=1)  # so it is the 6 of cups
    search = Search(blind)
    assert search.share(search.wins) == 15 / 35  # 3 fours, 4 fives, 4 sixes, 7b; 3 tens tie
    assert Search(told).is_won
    assert spots.danger_to(informed(told), 1, 5) == 0 < spots.danger_to(informed(blind), 1, 5)


def test_mixed_choices_depend_on_a_secret_of_the_match_and_hints_do_not():
    views = [Match.deal(Setup.of("truco"), seed).view(0) for seed in range(30)]
    elsewhere = [replace(view, salt=views[0].salt[::-1]) for view in views]
    assert list(map(computer_move, views)) != list(map(computer_move, elsewhere))
    assert list(map(hint, views)) == list(map(hint, elsewhere))
    match = Match.deal(Setup.of("truco"), 0)
    assert len({views[0].salt, views[1].salt, match.view(1).salt}) == 3
    assert views[0].salt not in str(views[0].to_json()) + repr(views[0])


def test_a_key_does_not_depend_on_other_hands():
    chance, deck = Random(0), [w.strength for w in seen_with("4e 5o 6c").worths.values()]
    keys = set()
    for _ in range(20):
        spot = spots.new_spot(4, deck)
        spot[spots.HANDS : spots.DANGER] = [9, 5, 2, *chance.sample(deck, 9)]
        keys.add(tuple(spots.key(spot, 0, decision) for decision in range(3)))
    assert len(keys) == 1


@pytest.mark.slow
@pytest.mark.parametrize(
    ("rules", "players", "rival", "matches", "least"),
    [
        ("flor-cap-33", 2, always_raising, 60, 75),
        ("flor-cap-33", 2, RuleBased(), 100, 50),
        ("paulista", 4, always_raising, 60, 60),
        ("paulista", 4, without_signs, 200, 52),
    ],
)
def test_it_beats_other_players(rules, players, rival, matches, least):
    assert duel(Setup.of("truco", rules, players), rival, matches)[0] > least


@pytest.mark.slow
@pytest.mark.parametrize("rules", ["argentino", "paulista"])
def test_only_a_rival_who_raises_at_every_chance_is_taken_for_reckless(rules):
    def share(rival):
        verdicts = []
        for seed in range(8):
            match, chance = Match.deal(Setup.of("truco", rules), seed), Random(seed)
            while match.turn is not None:
                view = match.view(match.turn)
                if match.turn and view.round > 3 and seen_in(view).may_raise:
                    verdicts.append(seen_in(view).reckless)
                match = match.play(hint(view) if match.turn else rival(view, chance))
        return sum(verdicts) / len(verdicts)

    assert share(always_raising) == 1
    assert share(RuleBased()) < 0.03

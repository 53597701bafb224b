import json
import re
from contextlib import suppress
from dataclasses import FrozenInstanceError, replace
from functools import partial
from random import Random

import pytest

from benchmark.sections._audit import RULE_SETS, Unsound, audit, random_match, varied_setup
from benchmark.sections._greedy import GREEDY
from benchmark.sections.bots import TABLES, mirrored_win_rate, win_rate
from handscan.present.language import translate
from handscan.scoring.errors import Refusal
from handscan.scoring.play import Match, Move, Setup, View, hint, hint_reason
from handscan.scoring.play.shuffle import shuffled
from handscan.scoring.tally.settings import choose_settings

every_rule_set = pytest.mark.parametrize(("game", "rules"), RULE_SETS)


def some_positions(game, rules, most=20):
    positions = list(random_match(varied_setup(game, rules, 1), 1))
    return [*positions[: -1 : len(positions) // most + 1], positions[-1]]


@every_rule_set
def test_random_matches_end_keep_every_card_and_add_up(game, rules):
    for seed in range(4 if rules == "cacheta" else 14):
        positions = list(random_match(varied_setup(game, rules, seed), seed))
        audit(positions)
        assert positions[-1].winners


@pytest.mark.parametrize(
    ("change", "fault"),
    [({"piles": ((), ())}, "lost or doubled"), ({"scores": (99, 0)}, "the play earned")],
)
def test_the_audit_notices_a_dishonest_referee(change, fault):
    *earlier, last = random_match(Setup.of("escova"), 0)
    with pytest.raises(Unsound, match=fault):
        audit([*earlier, replace(last, state=replace(last.state, **change))])


@every_rule_set
def test_a_match_replays_from_its_seed_and_its_moves_as_json(game, rules):
    end = some_positions(game, rules)[-1]
    sent = json.loads(json.dumps([end.setup.to_json(), *(move.to_json() for move in end.moves)]))
    setup = Setup.from_json(sent[0])
    assert Match.replay(setup, 1, (Move.from_json(m, setup.family) for m in sent[1:])) == end


def test_the_shuffle_never_changes():
    assert shuffled(range(10), 1, "deal 1") == (5, 0, 3, 6, 1, 7, 4, 2, 8, 9)


@every_rule_set
def test_a_view_survives_json_and_gives_the_same_hint(game, rules):
    for match in some_positions(game, rules)[:-1]:
        view = match.view(match.turn)
        received = View.from_json(json.loads(json.dumps(view.to_json())))
        assert received == view
        assert hint(received) == hint(view) in match.legal_moves()


@every_rule_set
def test_every_hint_has_a_reason_in_one_line(game, rules):
    reasons = set()
    for match in some_positions(game, rules)[:-1]:
        view = match.view(match.turn)
        reason = hint_reason(view, hint(view))
        english, spanish = translate(reason, "en"), translate(reason, "es")
        assert re.fullmatch(r".{10,130}\.", english) and spanish != english
        assert (english == "It is the only move.") == (len(view.moves) == 1)
        reasons.add(english)
    assert len(reasons) > 1


def without_signs(view):
    """A partner's señas are meant to tell of hidden cards."""
    facts = (f for f in view.facts if f.name != "signs" or f.seat != (view.seat + 2) % 4)
    return replace(view, facts=tuple(facts))


@every_rule_set
def test_a_view_is_the_same_wherever_the_hidden_cards_are(game, rules):
    for match in some_positions(game, rules):
        for seat in (None, *match.state.seats):
            state, hidden = match.state, list(match.hidden_from(seat))
            seen = {p.seat for p in state.places() if p.name == "hand" and p.shows_to(seat)}
            Random(0).shuffle(hidden)
            hands = tuple(
                hand if other in seen else tuple(hidden.pop() for _ in hand)
                for other, hand in enumerate(state.hands)
            )
            hidden = hidden[: len(state.stock)] if hidden else []  # some may lie face down
            stock = {"stock": (*hidden, *state.stock[len(hidden) :])} if hidden else {}
            other = replace(match, state=replace(state, hands=hands, seed=99, **stock))
            assert without_signs(other.view(seat)) == without_signs(match.view(seat))


@pytest.mark.parametrize(("game", "rules"), [("pife", "single-deck"), ("red7", "advanced")])
def test_no_event_names_a_card_that_another_player_has_just_drawn(game, rules):
    draws = 0
    for match in random_match(Setup.of(game, rules), 2):
        if (event := match.events[-1]).kind == "draw":
            draws += 1
            told = match.view(1 - event.seat).to_json()["events"][-1]
            assert str(event.cards[0]) not in json.dumps(told)
    assert draws


@every_rule_set
def test_any_other_move_is_refused_and_changes_nothing(game, rules):
    chance, positions = Random(0), some_positions(game, rules, most=8)
    kinds = sorted({move.kind for move in positions[-1].moves} | {"claim", "pass", "dance"})
    for match in positions[:-1]:
        before, legal = match.view(match.turn), match.legal_moves()
        near = [*before.hand, *before.cards("table"), *match.setup.pack[:2]]
        for _ in range(40):
            move = Move(chance.choice(kinds), tuple(chance.choices(near, k=chance.randrange(4))))
            if match.state.normalised(move) not in legal:
                with pytest.raises(Refusal, match=r"\w.*\.$") as refusal:
                    match.play(move)
                assert refusal.value.cause == "illegal-move"
        assert match.view(match.turn) == before


def test_moves_out_of_turn_or_after_the_end_are_refused():
    first, *_, last = random_match(Setup.of("escova"), 0)
    with pytest.raises(Refusal, match="not your turn"):
        first.play(first.legal_moves()[0], seat=1)
    with pytest.raises(Refusal, match="not your turn"):
        hint(first.view(1))
    with pytest.raises(Refusal, match="is over"):
        last.play(first.legal_moves()[0])
    with pytest.raises(Refusal, match="no seat -1"):
        first.view(-1)
    with pytest.raises(FrozenInstanceError):
        first.state.turn = 1


@pytest.mark.parametrize(
    ("arguments", "options", "named"),
    [
        (("truco", None, 3), {}, "2 or 4 players, not 3"),
        (("mineiro",), {"no_flor": True}, "“Mineiro” is played without --no-flor"),
        (("chess",), {}, "'chess'"),
        (("red7", "cacheta"), {}, "'cacheta'"),
        (("cinquillo", None, 5), {}, "3 or 4 players, not 5"),
        (("pife",), {"target": 5}, "'target'"),
        (("escova",), {"target": 0}, "The target takes"),
        (("escova",), {"family": "red7"}, "'red7'"),
        (("escova",), {"sevens": True}, "“Escova” is played without --sevens"),
        (("escoba", None, 3), {"pairs": True}, "takes 4 players"),
    ],
)
def test_a_bad_setup_is_refused_by_name(arguments, options, named):
    with pytest.raises(Refusal, match=re.escape(named)):
        Setup.of(*arguments, **options)


def test_a_setup_or_a_move_with_an_unknown_field_is_refused():
    with pytest.raises(Refusal, match="'rule'"):
        Setup.from_json({"game": "truco", "rule": "argentino"})
    with pytest.raises(Refusal, match="'card'"):
        Move.from_json({"kind": "play", "card": ["7e"]}, Setup.of("truco").family)


def slots(node):
    for key in node if isinstance(node, dict) else range(len(node)):
        yield node, key
        if isinstance(node[key], dict | list):
            yield from slots(node[key])


def test_a_damaged_view_is_refused_or_still_whole():
    data, refused = Match.deal(Setup.of("escova"), 1).view(0).to_json(), 0
    for node, key in list(slots(data)):
        kept = node[key]
        for node[key] in (None, -1, 7, 1.5, True, "JK", [], {}, [[]]):
            refused += 1
            with suppress(Refusal):
                view = View.from_json(data)
                refused -= 1
                assert View.from_json(view.to_json()) == view
        node[key] = kept
    assert refused > 500


@pytest.mark.parametrize("setup", TABLES, ids=lambda setup: setup.rules)
def test_the_computer_beats_random_players(setup):
    matches = {"cinquillo": 200, "red7": 32, "pife": 4}.get(setup.game, 16)
    assert win_rate(setup, matches) > 100 / setup.players + 10


@pytest.mark.parametrize("setup", [s for s in TABLES if s.rules in GREEDY], ids=lambda s: s.rules)
def test_the_computer_beats_a_greedy_player(setup):
    assert mirrored_win_rate(setup, GREEDY[setup.rules], 100) >= 60


@pytest.mark.parametrize(("rules", "players"), [("single-deck", 4), ("two-deck", 8)])
def test_computers_that_hold_each_others_cards_still_finish_pife(rules, players):
    for seed in range(10):
        match = Match.deal(Setup.of("pife", rules, players), seed)
        while match.turn is not None and len(match.moves) < 2000:
            match = match.play(hint(match.view(match.turn)))
        assert match.winners


def test_a_target_has_the_same_limits_when_played_and_when_tallied():
    assert Setup.of("escova", target=999).options["target"] == 999
    assert choose_settings("escova", "AB", target=999).target == 999
    for choose in (partial(Setup.of, "escova"), partial(choose_settings, "escova", "AB")):
        with pytest.raises(Refusal, match="1 to 999"):
            choose(target=1000)

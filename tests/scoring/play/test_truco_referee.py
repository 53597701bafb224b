from dataclasses import replace

import pytest

from benchmark.sections._audit import Unsound, audit, random_match
from handscan.present.play import narrate
from handscan.scoring.errors import Refusal
from handscan.scoring.games.truco import referee, words
from handscan.scoring.notation import parse_cards
from handscan.scoring.play import Event, Match, Move, Setup, computer_move
from handscan.scoring.play.match import EVENTS_IN_VIEW

PLAIN = "7e 6e 4o / 1e 3c 2c"  # envidos of 33 and 25
FOUR = "4e 5o 6c / 7c 12c 4b / 7e 6e 5b / 7o 6o 1e"  # 6, 27, 33 and 33
FLORES = "1o 2o 4o / 7c 5c 12c"  # 27 and 32
TIES = "3h 2h Kh / 3s 2s Ks"


@pytest.fixture
def played(monkeypatch):
    """A match whose every deal begins with these hands, after some moves."""

    def played(hands, moves="", rules=None, scores=(0, 0), turned="", **options):
        setup = Setup.of("truco", rules, hands.count("/") + 1, **options)
        top = parse_cards(f"{hands.replace('/', ' ')} {turned}", setup.family)
        pack = (*top, *(card for card in setup.pack if card not in top))
        monkeypatch.setattr(referee, "shuffled", lambda *_: pack)
        state = referee.Referee(setup=setup, seed=0, scores=scores)._dealt()
        match = Match(state, (), ())
        for word in moves.split():
            kind = (
                "face-down"
                if word[0] == "_"
                else "play"
                if word[:-1].isdigit() or len(word) == 2
                else word
            )
            cards = parse_cards(word.lstrip("_"), setup.family) if kind != word else ()
            match = match.play(Move(kind, cards))
        return match

    return played


def kinds(match):
    return " ".join(dict.fromkeys(move.kind for move in match.legal_moves()))


def told(match, *wanted):
    return [(e.kind, e.seat, e.value) for e in match.events if e.kind in wanted]


@pytest.mark.parametrize(
    ("hands", "moves", "scores"),
    [
        (PLAIN, "7e 1e 3c 6e", (0, 1)),
        (PLAIN, "truco no-quiero", (1, 0)),
        (PLAIN, "truco retruco no-quiero", (0, 2)),
        (PLAIN, "truco retruco vale-cuatro quiero 7e 1e 3c 6e", (0, 4)),
        (PLAIN, "truco quiero 7e retruco quiero mazo", (3, 0)),
        (PLAIN, "envido no-quiero", (1, 0)),
        (PLAIN, "envido envido real-envido quiero", (7, 0)),
        (PLAIN, "envido real-envido no-quiero", (0, 2)),
        (PLAIN, "truco envido quiero no-quiero", (3, 0)),
        (PLAIN, "mazo", (0, 2)),
        (PLAIN, "truco mazo", (2, 0)),
        (PLAIN, "envido real-envido mazo", (0, 3)),
        (PLAIN, "7e 1e mazo", (1, 0)),
        ("3e 2e 4o / 3c 2c 4b", "3e 3c 2e 2c 4o 4b", (1, 0)),
        ("3e 2e 4o / 3c 1e 4b", "3e 3c 2e 1e", (0, 1)),
        ("3e 4e 5o / 2c 1e 5b", "3e 2c 4e 1e 5b 5o", (1, 0)),
        (FLORES, "flor no-quiero", (4, 0)),
        (FLORES, "flor contraflor no-quiero", (0, 4)),
        (FLORES, "flor contraflor quiero", (0, 6)),
        (FLORES, "flor contraflor contraflor-al-resto no-quiero", (6, 0)),
        (FLORES, "1o flor", (0, 3)),
        (FLORES, "envido flor", (0, 3)),
        (FLORES, "flor mazo", (5, 0)),
        ("1o 2o 4o / 4e 5b 6c / 7c 5c 12c / 5e 6b 7o", "flor flor", (6, 0)),
        ("7e 6e 4o / 4e 5b 6c / 5e 6b 7o / 7c 5c 12c", "falta-envido quiero flor", (0, 3)),
        (FOUR, "mazo 7c mazo", (0, 2)),
        (FOUR, "truco mazo no-quiero", (1, 0)),
        (FOUR, "mazo 7c 7e 1e 7o 4b 6e", (0, 1)),
    ],
)
def test_what_a_hand_pays(played, hands, moves, scores):
    assert played(hands, moves).state.scores == scores


def test_the_calls_that_are_open(played):
    envidos = "envido real-envido falta-envido"
    assert kinds(played(PLAIN)) == f"play {envidos} truco mazo"
    assert kinds(played(PLAIN, "7e truco")) == f"quiero no-quiero {envidos} retruco mazo"
    assert kinds(played(PLAIN, "truco quiero")) == "play mazo"
    assert kinds(played(PLAIN, "truco quiero 7e")) == "play retruco mazo"
    assert kinds(played(PLAIN, "envido envido")) == "quiero no-quiero real-envido falta-envido mazo"
    assert kinds(played(FLORES, "flor")) == "no-quiero contraflor contraflor-al-resto mazo"
    assert "flor" not in kinds(played(FLORES, no_flor=True))
    assert kinds(played(FLORES, rules="uruguayo", turned="3e")) == "play flor truco mazo"


def test_envidos_are_sung_in_order_and_the_winner_shows_only_at_the_end(played):
    match = played(FOUR, "envido quiero")
    assert told(match, "sing", "son-buenas", "show") == [
        ("sing", 0, 6),
        ("sing", 1, 27),
        ("sing", 2, 33),
        ("son-buenas", 3, None),
    ]
    assert [f.seat for f in match.view(0).facts if f.name == "sung"] == [0, 1, 2]
    ended = played(FOUR, "envido quiero truco no-quiero").view(None)
    assert "C shows 7e 6e 5b." in narrate(ended, "ABCD", show_card=str).events
    assert [event.seat for event in ended.events if event.kind == "show"] == [2]


def test_the_falta_wins_the_match_at_once_for_the_leader_alone(played):
    assert played(PLAIN, "falta-envido quiero", scores=(20, 26)).state.scores == (24, 26)
    match = played(PLAIN, "truco falta-envido quiero", scores=(11, 9), target=15)
    assert (match.state.scores, match.winners) == ((15, 9), (0,))
    assert told(match, "show", "hand-won") == [("show", 0, None)]


def test_a_raise_goes_back_to_the_caller_and_play_resumes_where_it_stopped(played):
    moves = ["4e 7c truco", "retruco", "quiero"]
    assert [played(FOUR, " ".join(moves[:n])).turn for n in (1, 2, 3)] == [3, 2, 2]
    assert played(FOUR, "mazo 7c 7e 1e 7o").turn == 1


def test_three_ties_pay_nobody_in_brazil_and_the_deal_moves_on(played):
    match = played(TIES, "truco quiero 3h 3s 2h 2s Kh Ks", "mineiro")
    assert (match.state.scores, match.state.round, match.turn) == ((0, 0), 2, 1)


def test_a_card_face_down_loses_and_is_never_sent_to_a_rival(played):
    match = played(TIES, "3h 3s _2h", "mineiro")
    assert "2h" not in str(match.view(1).to_json()) + str(match.view(None).to_json())
    assert played(TIES, "3h 3s _2h Ks", "mineiro").state.scores == (0, 2)


@pytest.mark.parametrize(
    ("rules", "moves", "before", "after"),
    [
        ("paulista", "truco seis nove no-quiero", (0, 0), (6, 0)),
        ("mineiro", "truco seis dez quiero mazo", (0, 0), (0, 10)),
        ("paulista", "no-quiero", (11, 5), (11, 6)),
        ("paulista", "quiero mazo", (11, 5), (11, 8)),
        ("mineiro", "quiero mazo", (10, 4), (10, 8)),
        ("paulista", "mazo", (11, 11), (11, 12)),
    ],
)
def test_what_a_brazilian_hand_pays(played, rules, moves, before, after):
    assert played(TIES, moves, rules, before, turned="4d").state.scores == after


def test_at_the_last_hand_partners_see_each_other_and_nobody_raises(played):
    hands = f"{TIES} / 4h 5h 6h / 4s 5s 6s"
    match = played(hands, rules="mineiro", scores=(4, 10))
    assert (match.turn, kinds(match)) == (1, "quiero no-quiero")
    assert [len(match.view(seat).cards("hand", 3)) for seat in (0, 1, 2, None)] == [0, 3, 0, 0]
    assert not match.view(0).cards("hand", 2)
    assert kinds(played(hands, "quiero", "mineiro", (4, 10))) == "play mazo"


@pytest.mark.parametrize(
    ("moves", "reason"),
    [
        ("quiero", "There is no call to answer"),
        ("1e", "1e is not in your hand"),
        ("flor", "You have no flor"),
        ("retruco", "You cannot call retruco now"),
        ("truco quiero envido", "You cannot call envido now"),
        ("envido truco", "truco does not answer envido"),
        ("truco 1e", "play does not answer truco"),
        ("seis", "no move 'seis'"),
    ],
)
def test_an_illegal_move_is_told_why(played, moves, reason):
    with pytest.raises(Refusal, match=reason):
        played(PLAIN, moves)


@pytest.mark.parametrize(
    ("hands", "moves", "table", "stake"),
    [
        (PLAIN, "truco retruco quiero 7e 1e 3c 6e", {}, 3),
        (PLAIN, "truco retruco no-quiero", {}, 2),
        (TIES, "no-quiero", {"rules": "mineiro", "scores": (10, 4)}, 2),
        (PLAIN, "truco retruco quiero 7e 1e 3c 6e", {"scores": (0, 29)}, 3),
    ],
)
def test_the_last_screen_of_a_hand_or_a_match_shows_what_it_paid(
    played, hands, moves, table, stake
):
    match = played(hands, moves, **table)
    facts = {fact.name: fact.value for fact in (match.round_end(0) or match.view(0)).facts}
    assert facts["stake"] == stake and "calls" not in facts


@pytest.mark.parametrize("rules", ["argentino", "uruguayo", "mineiro"])
@pytest.mark.parametrize("players", [2, 4])
def test_folding_costs_what_it_says(rules, players):
    for seed in (2, 3, 6):
        for match in random_match(Setup.of("truco", rules, players), seed):
            if Move("mazo") in match.legal_moves():
                view, rivals = match.view(match.turn), 1 - match.turn % 2
                said = str(words.move(Move("mazo"), view))
                after = match.play(Move("mazo"))
                cost = after.state.scores[rivals] - match.state.scores[rivals]
                if not after.winners:
                    assert said == (
                        f"Fold (gives {cost})" if cost else "Fold (your partner plays on)"
                    )


def secrets(match, name):
    views = {seat: match.view(seat) for seat in (None, *match.state.seats)}
    return {seat: f.value for seat, view in views.items() for f in view.facts if f.name == name}


def test_senas_reach_the_partner_alone_and_follow_the_cards(played):
    assert secrets(played(FOUR), "signs") == {
        0: "siete-espada high-envido",
        1: "ancho-espada siete-oro high-envido",
        2: "blind",
        3: "blind envido",
    }
    assert secrets(played(FOUR, "4e 7c 7e 7o"), "signs")[0] == "blind"
    assert not secrets(played(FOUR, no_senas=True), "signs") and not secrets(played(PLAIN), "signs")
    said = narrate(played(FOUR).view(0), "ABCD", "en")
    assert "signs siete bravo, high envido" in said.facts and "mouth to the right" in said.note


def test_a_computer_leaves_the_answer_to_its_person_and_rivals_do_not_hear_its_opinion(played):
    match = played(FOUR, "4e truco")
    own, advice = computer_move(match.view(2)), computer_move(match.view(2), people=[0])
    assert advice == Move(f"advise-{own.kind}") and advice not in match.legal_moves()
    assert computer_move(match.view(2), people=[1, 3]) == own
    asked = match.play(advice, 2)
    assert asked.turn == 0 and secrets(asked, "opinion") == {0: own.kind, 2: own.kind}
    other = match.play(Move("advise-no-quiero"))
    assert all(asked.view(seat) == other.view(seat) for seat in (None, 1, 3))
    with pytest.raises(Refusal):
        asked.play(Move("advise-quiero"))
    assert asked.play(Move("quiero")).turn == 1
    assert asked.play(Move("mazo")).turn == 2


@pytest.mark.parametrize("rules", ["uruguayo", "paulista"])
def test_a_person_gives_every_answer_for_the_pair_and_the_match_replays(rules):
    match, consulted = Match.deal(Setup.of("truco", rules, 4), 5), 0
    while match.turn is not None:
        move = computer_move(match.view(match.turn), people=[0])
        consulted += move.kind.startswith("advise-")
        assert (
            match.turn != 2 or "quiero" not in move.kind.split("advise-")[0] or match.state.flores
        )
        match = match.play(move)
    assert consulted and Match.replay(match.setup, 5, match.moves) == match


def test_a_view_holds_the_whole_of_the_longest_hand(played):
    hands = "4e 5o 6c / 7b 4b 6e / 1e 10e 11e / 7c 5c 12c"
    calls = "envido envido real-envido falta-envido quiero flor contraflor contraflor-al-resto"
    cards = "4e truco quiero 7b retruco quiero 1e 5c 10e vale-cuatro quiero 12c 6c 4b 7c 5o 6e"
    match = played(hands, f"{calls} no-quiero {cards}", "uruguayo", turned="3o")
    assert (match.state.round, len(match.state.trick)) == (1, 3)
    assert len(match.events) < EVENTS_IN_VIEW


def test_a_view_holds_a_whole_hand_even_if_it_is_longer_than_the_usual_window(monkeypatch):
    monkeypatch.setattr("handscan.scoring.play.match.EVENTS_IN_VIEW", 2)
    for match in random_match(Setup.of("truco", players=4), 2):
        assert next(e.kind for e in match.events if e.round == match.state.round) == "deal"


def test_a_match_that_was_stored_before_senas_goes_on_without_them():
    new = Setup.of("truco", players=4)
    stored = new.to_json()
    assert Setup.from_stored(stored) == new
    del stored["options"]["no_senas"]
    assert Setup.from_stored(stored) == Setup.of("truco", players=4, no_senas=True)


def test_the_audit_notices_a_leak_and_a_wrong_award():
    positions = list(random_match(Setup.of("truco"), 2))
    first, last = positions[0], positions[-1]
    gossip = Event(1, "deal", 0, first.state.hands[1][:1], serial=1)
    with pytest.raises(Unsound, match="seat None is sent"):
        audit([replace(first, events=(gossip,)), *positions[1:]])
    with pytest.raises(Unsound, match=r"is sent Fact\(name='sung'"):
        audit([replace(first, state=replace(first.state, sung=((1, 20),))), *positions[1:]])
    won = replace(last.events[-1], value=99)
    with pytest.raises(Unsound, match="the play earned"):
        audit([*positions[:-1], replace(last, events=(*last.events[:-1], won))])

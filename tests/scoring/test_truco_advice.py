import json
import re
from itertools import islice
from random import Random
from statistics import fmean

import pytest

from benchmark.sections._audit import TRUCO_WEIGHTS
from benchmark.sections._truco_advised import advised_hands, question
from handscan.api.score import answer, score
from handscan.scoring.errors import Refusal
from handscan.scoring.fields import Fields
from handscan.scoring.games.truco.rules import RULE_SETS
from handscan.scoring.games.truco.told import position
from handscan.scoring.play import Match, Setup
from handscan.scoring.registry import GAMES, INPUTS

TURNED = {"uruguayo": {"muestra": "3b"}, "paulista": {"vira": "4d"}}


def advice(hand, **inputs):
    return score(hand, game="truco", **inputs).to_json()["details"]["advice"]


def short(found):
    return found["move"], found["points"], found["declined"]


def headline(hand, **inputs):
    return score(hand, game="truco", **inputs).headline("en")


def test_an_envido_is_answered_with_its_chance_against_a_caller_and_its_points():
    scored = score("7e 1e 4o", mano="rival", calls="envido")
    found = scored.to_json()["details"]["advice"]
    assert short(found) == ("quiero", 2, 1)
    assert 0.5 < found["chance"] < scored.value.odds.as_pie
    assert scored.headline("en") == "Envido 28 · To envido: quiero"
    assert short(advice("4e 5o 12c", mano="rival", calls="real envido")) == ("no-quiero", 3, 1)


def test_the_headline_names_the_bet_and_its_answer():
    assert headline("12c 5e 4b", mano="rival", calls="truco") == "Envido 5 · To truco: no quiero"
    assert headline("7e 6e 4o", mano="rival") == "Envido 33 · Call envido"
    assert re.fullmatch(
        "Envido 33 · To envido: (real |falta )?envido",
        headline("7e 6e 4o", mano="rival", calls="envido"),
    )
    assert headline("4h 5s 6d", vira="Kd", mano="rival", calls="truco").endswith(
        "To truco: decline"
    )


def test_a_waiting_truco_is_answered_too_where_the_envido_or_flor_comes_first():
    asked, answered = {"mano": "rival", "calls": "truco"}, " · To truco: (quiero|no quiero|retruco)"
    assert re.search(f"The envido comes first: envido{answered}", headline("7e 6e 4b", **asked))
    assert re.search(f"The flor comes first{answered}", headline("7e 6e 4e", **asked))
    raised = headline("7e 6e 4b", mano="rival", calls="truco, envido, real envido")
    assert re.search(f"To real envido: [a-z ]+{answered}", raised)
    assert "To truco" not in headline("7e 6e 4b", mano="me", calls="truco, envido")  # my own


@pytest.mark.parametrize("hand", ["7e 6e 4b", "3o 5c 4b", "2o 12c 11b", "3o 3c 4b"])
def test_advice_to_accept_never_states_a_chance_under_what_it_takes(hand):
    step = score(hand, mano="rival", calls="truco").value.advice.steps[-1]
    assert (step.choice == "no-quiero") == (step.chance < step.needed)


def test_a_small_chance_is_a_number():
    said = score("4c 5o 6b", mano="me", calls="truco,retruco,vale-cuatro").explanation("en")[0]
    assert re.search(r"you win [01]% against", said)


def test_a_call_that_the_score_forces_is_no_bluff():
    said = score("4c 5o 6b", mano="me", mine=29, theirs=29).explanation("en")[0]
    assert "The score forces it" in said
    assert advice("1e 1b 4o", mano="me", mine=29, theirs=29)["move"] == "play"


def test_each_raise_of_the_rivals_lowers_the_chance():
    asked = {"mano": "rival", "played": "12c 3e 5o"}
    chances = [
        advice("3e 5o 2b", **asked, calls=calls)["chance"]
        for calls in ("truco", "truco, retruco, vale 4")
    ]
    assert chances[0] > chances[1]


def test_advice_goes_on_past_the_first_trick():
    lost_first = {"mano": "me", "played": "4b 12c 10o", "calls": "yo truco, quiero"}
    assert advice("4b 3e 11c", **lost_first)["card"] == "11c"
    assert advice("3e 11c", **lost_first) == advice("4b 3e 11c", **lost_first)
    last = {"mano": "rival", "played": "11e 12e 6e 2e 3c", "calls": "truco, retruco"}
    assert short(advice("12e 6e 4o", **last))[0] == "no-quiero"
    assert short(advice("12e 6e 1b", **last))[0] == "vale-cuatro"


@pytest.mark.slow
@pytest.mark.parametrize("rules", RULE_SETS)
def test_any_turn_of_a_match_can_be_told_and_gets_the_referees_moves(rules):
    for seed in range(12):
        match, chance = Match.deal(Setup.of("truco", rules), seed), Random(seed)
        while match.turn is not None:
            moves = [move for move in match.legal_moves() if move.kind not in ("mazo", "face-down")]
            asked = question(match)
            hand, turned = asked.pop("cards"), next(iter(match.state.turned), None)
            value = score(
                hand, rules=rules, **{k: asked[k] for k in ("vira", "muestra") if k in asked}
            ).value
            seen = position(value, turned, Fields(asked, RULE_SETS[rules]))[0]
            assert seen.may == {move.kind for move in moves}, asked
            weights = [
                TRUCO_WEIGHTS.get(move.kind, 1) * (1 + 999 * (move.kind == "flor"))
                for move in moves
            ]
            match = match.play(chance.choices(moves, weights)[0])


def test_a_sung_envido_can_settle_the_tricks():
    asked = {"mano": "rival", "played": "7c 12o 4b 3e", "calls": "envido, quiero, truco"}
    assert (
        advice("12o 4b 10e", **asked)["chance"]
        < 1
        == advice("12o 4b 10e", **asked, sung=33)["chance"]
    )


@pytest.mark.parametrize(
    ("said", "meant"),
    [
        ({"mano": "yo"}, {"mano": "me"}),
        ({"mano": "Él"}, {"mano": "rival"}),
        (
            {"mano": "eu", "calls": "¡Truco! quiero retruco, vale 4"},
            {"mano": "me", "calls": "truco,retruco,vale-cuatro"},
        ),
        (
            {"mano": "ellos", "calls": "envido, la falta"},
            {"mano": "rival", "calls": "envido,falta-envido"},
        ),
    ],
)
def test_the_players_words_are_understood(said, meant):
    assert advice("7e 1b 3o", **said) == advice("7e 1b 3o", **meant)


def test_a_summary_has_the_sum_and_the_advice_stands_apart():
    assert list(map(str, score("7e 6e 4o").value.summary())) == ["7e + 6e + 20 = 33"]
    assert score("7e 6e 4o").value.advised() == ()
    for prompt in GAMES["truco"].rule_sets[0].prompts:
        inputs = dict(prompt.inputs)
        assert str(score("12c 5e 4b", **inputs).value.advised()[0]).startswith(
            f"To {inputs['calls']}:"
        )


@pytest.mark.slow
def test_the_stated_chance_is_what_happens():
    advised = list(islice(advised_hands(0), 300))
    for is_high in (False, True):
        half = [(chance, won) for _bet, chance, won in advised if (chance > 0.5) == is_high]
        stated, won = map(fmean, zip(*half, strict=True))
        assert won == pytest.approx(stated, abs=0.08)


def test_the_help_and_the_api_offer_the_choices_of_every_rule_set(cli):
    assert "--mine N " in cli("score", "--help")[1]
    assert {"envido", "truco,seis"} <= dict(INPUTS["calls"].choices).keys()
    assert len(INPUTS["mine"].choices) == 30


def test_the_score_changes_the_answer_and_the_falta():
    asked = {"mano": "rival", "calls": "falta-envido"}
    assert short(advice("5e 12e 4o", **asked)) == ("no-quiero", 30, 1)
    assert short(advice("5e 12e 4o", **asked, mine=3, theirs="14", play_to=15)) == ("quiero", 1, 1)
    assert short(advice("7e 6e 4o", **asked, mine=20, theirs=8)) == ("quiero", 10, 1)


def test_the_envido_comes_before_the_answer_to_a_truco():
    assert "envido" in advice("7e 6e 4o", mano="rival", calls="truco")["move"]
    found = advice("4e 5o 6c", mano="rival", calls="envido, no quiero, truco", led="3c")
    assert short(found) == ("no-quiero", 2, 1)
    assert found["chance"] < 0.05


def test_the_manos_lead_is_given_or_said_to_be_supposed():
    asked = {"mano": "me", "calls": "envido quiero truco"}
    found = advice("1e 1b 4o", **asked)
    assert found["move"] in ("quiero", "retruco")
    assert (found["chance"], found["assumed_lead"] in ("1e", "1b", "4o")) == (1, True)
    assert advice("1e 1b 4o", **asked, led="4o")["assumed_lead"] is None


def test_a_flor_is_declared_and_cancels_an_envido():
    assert short(advice("1o 2o 4o", mano="rival", calls="falta-envido")) == ("flor", 3, None)
    assert advice("1o 2o 4o", mano="rival", calls="envido", no_flor=True)["move"] != "flor"
    assert advice("7o 6o 5o", rules="argentino", mano="rival", calls="flor")["chance"] > 0.98


def test_a_last_hand_is_played_or_given_up():
    asked = {"rules": "mineiro", "mano": "me", "mine": 10, "theirs": 6}
    assert short(advice("4c 7h 3s", **asked)) == ("quiero", 4, 2)
    assert short(advice("4h 5s 6d", **asked)) == ("no-quiero", 4, 2)
    assert short(advice("4c 7h 3s", **asked, calls="aceito")) == ("play", 4, None)


@pytest.mark.slow
@pytest.mark.parametrize("rules", GAMES["truco"].rule_sets, ids=lambda rules: rules.name)
def test_every_call_on_the_menu_gets_an_answer(rules):
    calls = next(one for one in rules.inputs if one.name == "calls")
    for chain, _label in calls.choices:
        plain = "7e 6e 4o" if rules.takes("no_flor") else "Kh 3s 6d"
        for mano in ("me", "rival"):
            hand = "7o 5o 1o" if "flor" in chain else plain
            inputs = {"mano": mano, "calls": chain, **TURNED.get(rules.name, {})}
            found = advice(hand, rules=rules.name, **inputs)
            if chain.endswith("quiero"):
                on_turn = mano == "me" and chain != "truco,quiero"  # which came after my lead
                assert found["move"] in ((*rules.raises, "play") if on_turn else (None,))
                continue
            assert found["move"] not in (None, "play"), chain
            assert 0 <= found["chance"] <= 1 <= found["points"]


@pytest.mark.parametrize(
    ("inputs", "named"),
    [
        ({"calls": "envido"}, "say who is mano"),
        ({"mano": "you"}, "me, rival"),
        ({"mano": "me", "calls": "envite"}, "'envite' is no call"),
        ({"mano": "me", "calls": "retruco"}, "retruco cannot be said first"),
        ({"mano": "me", "calls": "truco quiero envido"}, "envido cannot follow truco, quiero"),
        ({"mano": "me", "calls": "envido truco"}, "truco cannot follow envido"),
        ({"mano": "me", "calls": "truco no-quiero"}, "ends the hand"),
        ({"mano": "me", "calls": "flor contraflor"}, "your hand has none"),
        ({"mano": "me", "calls": "flor", "no_flor": True}, "without flor"),
        ({"mano": "me", "mine": 15, "play_to": 15}, "0 to 14"),
        ({"mano": "me", "theirs": "many"}, "'many'"),
        ({"mano": "me", "play_to": 20}, "15 or 30"),
        ({"mano": "me", "led": "1e"}, "one of your three"),
        ({"mano": "rival", "led": "7e"}, "is in your hand"),
        ({"mano": "me", "played": "7e 4c 6e 5c"}, "over after 5c"),
        ({"mano": "me", "played": "7e 4c 4c"}, "given 2 times"),
        ({"mano": "me", "played": "7e 4c", "led": "6e"}, "begin with the card led"),
        ({"mano": "me", "played": "7e 4c", "calls": "envido"}, "give the answer"),
        ({"mano": "me", "played": "7e 7c", "sung": 5}, "No hand with the rival's cards"),
        ({"mano": "me", "calls": "me truco, me retruco"}, "the other side's"),
    ],
)
def test_what_cannot_be_is_refused_by_name(inputs, named):
    with pytest.raises(Refusal, match=named):
        score("7e 6e 4o", **inputs)


def test_a_batch_and_the_command_line_give_the_same_advice(cli):
    inputs = {"mano": "rival", "calls": "envido,envido", "mine": 12, "theirs": 25}
    asked = {"game": "truco", "question": "advice", "input": {"hand": "7e 2e 4o", **inputs}}
    flags = [word for name, value in inputs.items() for word in (f"--{name}", value)]
    printed = json.loads(cli("score", "7e 2e 4o", *flags, "--json")[1])["details"]["advice"]
    assert printed.items() < answer(asked).to_json().items()
    assert "advice" not in score("7e 2e 4o").to_json()["details"]

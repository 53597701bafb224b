import json

import pytest

from handscan.api.score import answer, score
from handscan.scoring.errors import Refusal
from handscan.scoring.registry import GAMES, INPUTS

TURNED = {"uruguayo": {"muestra": "3b"}, "paulista": {"vira": "4d"}}


def advice(hand, **inputs):
    return score(hand, game="truco", **inputs).to_json()["details"]["advice"]


def short(found):
    return found["move"], found["points"], found["declined"]


def test_an_envido_is_answered_with_its_exact_chance_and_its_points():
    scored = score("7e 1e 4o", mano="rival", calls="envido")
    found = scored.to_json()["details"]["advice"]
    assert short(found) == ("quiero", 2, 1)
    assert found["chance"] == scored.value.odds.as_pie
    assert scored.headline("en") == "Envido 28 · Quiero"
    assert short(advice("4e 5o 12c", mano="rival", calls="real envido")) == ("no-quiero", 3, 1)


def test_the_headline_tells_a_call_from_a_raise_and_the_reason_names_what_is_answered():
    opening, raising = (score("7e 6e 4o", mano="rival", calls=calls) for calls in (None, "envido"))
    assert opening.headline("en").startswith("Envido 33 · Call: ")
    assert raising.headline("en").startswith("Envido 33 · Raise: ")
    assert raising.describe("en")[1].startswith("To Envido, ")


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
                assert found["move"] in (("truco", "play") if mano == "me" else (None,))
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
        ({"mano": "rival", "led": "7e"}, "given 2 times"),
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

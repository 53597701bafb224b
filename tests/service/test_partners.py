"""Señas and a computer's opinion at a network table reach a partner, and nobody else."""

import json

from tests.service.tabling import SECRETS, Player, seated, seeded_table


def states(client, table, number):
    """What the API and the page send to a secret, by request and over their WebSockets."""
    secret = SECRETS[number]
    looked = client.post("/page/tables/look", json={"id": table, "secret": secret}).json()
    sent = [Player(client, table, number).look(), *looked["states"]]
    for root in ("v1", "page"):
        address = f"ws://localhost/{root}/tables/{table}/live?secret={secret}"
        with client.websocket_connect(address) as live:
            sent.append(live.receive_json())
    return sent


def seats_with(name, state):
    return [fact["seat"] for fact in state["view"]["facts"] if fact["name"] == name]


def test_each_player_is_sent_the_signs_of_their_partner_alone(client, store):
    table = seeded_table(store, 20, "truco", players=4)
    seated(client, table, 4)
    for number, partners in enumerate([[2], [3], [0], [1], []]):  # the last only watches
        assert [seats_with("signs", state) for state in states(client, table, number)] == [
            partners
        ] * 4


def test_a_table_can_turn_signs_off(client):
    opened = client.post(
        "/v1/tables", json={"game": "truco", "players": 4, "options": {"no_senas": True}}
    )
    seated(client, table := opened.json()["id"], 4)
    assert [seats_with("signs", state) for state in states(client, table, 0)] == [[]] * 4


def test_a_person_answers_for_the_pair_and_only_they_hear_the_computers_opinion(client, store):
    table = seeded_table(store, 20, "truco", players=4, bots=[1])
    caller, _its_partner, partner = seated(client, table, 3)  # in seats 0, 2 and 3
    step = caller.look()["view"]["step"]
    caller.post("moves", seat=0, step=step, move={"kind": "truco"}).raise_for_status()
    assert (partner.look()["seat"], partner.look()["view"]["turn"]) == (3, 3)
    assert [seats_with("opinion", state) for state in states(client, table, 2)] == [[1]] * 4
    for number in (0, 1, 4):
        for state in states(client, table, number):
            assert "opinion" not in json.dumps(state) and "advise" not in json.dumps(state)

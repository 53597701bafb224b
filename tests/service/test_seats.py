"""Renaming a player at a table, and the way into a rematch."""

import pytest

from tests.service.tabling import SECRETS, Player, play_out, seeded_table


def ask(client, action, table, number, **body):
    body |= {"id": table, "secret": SECRETS[number]}
    return client.post(f"/page/tables/{action}", json=body).raise_for_status().json()["states"][-1]


@pytest.fixture
def finished(client, store):
    """Ana's and Beto's match."""
    table = seeded_table(store, 1, "red7", players=2)
    play_out([Player(client, table, 0).sit("Ana"), Player(client, table, 1).sit("Beto")])
    return table


def test_a_player_is_renamed_during_play_to_a_name_that_is_free(client, store):
    table = seeded_table(store, 1, "brisca")
    ana, _beto = Player(client, table, 0).sit("Anna"), Player(client, table, 1).sit("Beto")
    before = ana.look()["view"]
    assert ask(client, "rename", table, 0, name="Ana")["names"] == ["Ana", "Beto"]
    assert ask(client, "rename", table, 0, name="ANA")["names"] == ["ANA", "Beto"]
    taken = client.put(f"{ana.path}/name", json={"name": "beto"}, headers=ana.headers)
    assert taken.json()["error"] == "name-taken"
    stranger = client.put(f"{ana.path}/name", json={}, headers={"Seat-Secret": SECRETS[2]})
    assert stranger.json()["error"] == "not-your-seat"
    assert ana.look()["view"] == before


def test_who_comes_late_to_a_rematch_has_their_seat_back_from_the_computer(client, finished):
    following = ask(client, "rematch", finished, 0)["id"]
    assert ask(client, "computer", following, 0, seat=1)["view"]
    late = ask(client, "rematch", finished, 1)
    assert (late["id"], late["seat"], late["names"]) == (following, 1, ["Ana", "Beto"])
    assert late["seats"][1]["player"] == "person"


def test_who_finds_a_rematch_full_or_only_watched_is_taken_there_to_watch(client, finished):
    following = ask(client, "rematch", finished, 0)["id"]
    ask(client, "sit", following, 2, name="Caio")
    for number in (1, 3):
        state = ask(client, "rematch", finished, number)
        assert (state["id"], state["seat"]) == (following, None)


def test_a_name_that_was_taken_meanwhile_keeps_nobody_out_of_a_rematch(client, finished):
    following = ask(client, "rematch", finished, 0)["id"]
    ask(client, "rename", following, 0, name="Beto")
    assert ask(client, "rematch", finished, 1)["names"] == ["Beto", "Player 2"]

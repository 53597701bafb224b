"""What the page is told of the cards that it holds."""

import pytest

TOUCHING = ["4d", "5d", "6d", "9c", "10c", "Jc"]


def scored(client, game, rules, cards, family="french", language="en", **more):
    question = {"game": game, "rules": rules, "family": family, "cards": cards, "inputs": {}}
    return client.post("/page/score", params={"lang": language}, json=question | more).json()


def seen(*groups):
    return {"groups": groups, "photos": [], "guesses": [[] for group in groups for _ in group]}


def test_melds_that_touch_are_split_by_the_cards_indices(client):
    answer = scored(client, "buraco", "aberto", TOUCHING, seen=seen([0, 1, 2, 3, 4, 5]))
    assert [part["cards"] for part in answer["parts"]] == [[0, 1, 2], [3, 4, 5]]
    assert (answer["headline"], answer["doubts"]) == ("45 points", [])


@pytest.mark.parametrize(
    "groups", [[[0, 1, 2]], [[0, 1, 2], [2, 3, 4]], [[*range(6)], []], ["012345"]]
)
def test_groups_that_are_not_of_these_cards_are_refused(client, groups):
    answer = scored(client, "buraco", "aberto", TOUCHING, seen=seen(*groups))
    assert answer["detail"] == "the page is out of date; reload it"


@pytest.mark.parametrize("photographed", [False, True])
def test_only_a_photographed_pile_is_doubted_for_its_odd_count(client, photographed):
    pile = ["1o", "3o", "12o", "2c", "4c"]
    answer = scored(client, "brisca", "brisca", pile, "spanish", photographed=photographed)
    assert len(answer["doubts"]) == photographed

import pytest

from handscan.present.play import narrate
from handscan.scoring.games.escova.rules import count
from handscan.scoring.play import Match, Setup, hint
from handscan.scoring.play.shuffle import shuffled
from tests.positions import facts, legal, play, position, reason, shown, written


def test_escova_must_capture_but_escoba_may_discard_another_card():
    cards = {"hands": ["7c 1e", "2b"], "table": "3o 5e 12b"}
    escova = position("escova", options={"family": "spanish"}, **cards)
    assert legal(escova) == {"capture 7c 3o 5e"}
    assert reason(escova, "discard 1e") == "You cannot discard while a card of yours can capture."
    escoba = position("escoba", **cards)
    assert legal(escoba) == {"capture 7c 3o 5e", "discard 1e"}
    assert reason(escoba, "discard 7c") == "7c can capture, so it cannot be discarded."


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("capture 7c 3h", "7c 3h add to 10, not to 15."),
        ("capture 7c Qs", "Qs is not on the table."),
        ("capture 7c 4h 4h", "4h can be taken only once."),
        ("capture 7d 3h 5s", "7d is not in your hand."),
        ("capture 7c", "This game has no move 'capture' with 1 card."),
    ],
)
def test_a_false_capture_is_refused(text, why):
    assert reason(position("escova", hands=["7c", "2c"], table="3h 4h 5s"), text) == why


def test_the_cards_taken_may_come_in_any_order():
    match = position("escova", hands=["7c", "2c"], table="3h 5s")
    assert play(match, "capture 7c 5s 3h") == play(match, "capture 7c 3h 5s")
    assert facts(play(match, "capture 7c 5s 3h"), "sweeps") == [1]


def test_a_sweep_with_the_last_card_counts_and_the_lead_alternates():
    match = position("escova", hands=["7d", ""], table="Qs", stock="", piles=["", "2c 3c 4c"])
    match = play(match, "capture 7d Qs")
    assert facts(match, "score") == [3, 1]  # the sweep, coins and the seven, against cards
    assert (match.view(0).round, match.turn) == (2, 1)


def test_the_last_to_capture_gets_what_is_left_and_no_sweep():
    match = position("escova", hands=["As", ""], table="7d", stock="", last_capturer=1)
    assert facts(play(match, "discard As"), "score") == [0, 3]


@pytest.mark.parametrize(("scores", "winners"), [((12, 14), (0,)), ((12, 15), ()), ((11, 3), ())])
def test_the_match_ends_at_the_target_unless_the_lead_is_shared(scores, winners):
    match = position("escova", hands=["7d", ""], table="Qs Ks", stock="", scores=scores)
    assert play(match, "capture 7d Qs").winners == winners


@pytest.mark.parametrize(("total", "sweeps"), [(15, 1), (30, 2)])
def test_the_escoba_dealer_takes_an_opening_table_of_15_or_30(total, sweeps):
    def opening(seed):
        return Match.deal(Setup.of("escova", family="spanish"), seed).view(0).cards("table")

    seed = next(seed for seed in range(999) if sum(map(count, opening(seed))) == total)
    match = Match.deal(Setup.of("escoba", players=3), seed)
    assert (shown(match, "table"), facts(match, "sweeps")) == ("", [sweeps])
    assert set(match.view(2).cards("pile", 2)) == set(opening(seed))


def test_partners_share_a_pile_and_the_win():
    cards = {"hands": ["", "", "", "7o"], "table": "10e", "stock": "", "piles": ["", ""]}
    match = position(
        "escoba", None, 4, {"pairs": True, "target": 3}, turn=3, sweeps=(0, 0), **cards
    )
    match = play(match, "capture 7o 10e")
    assert (match.winners, facts(match, "score")) == ((1, 3), [0, 4, 0, 4])


def test_the_computer_leaves_no_table_that_one_card_sweeps():
    match = position("escoba", hands=["1e 4e", "2c 3c 4c"], table="2b")
    assert written(hint(match.view(0))) == "discard 1e"


def test_in_scopa_a_single_card_is_taken_before_a_group():
    match = position("scopa", hands=["7o 10c 2b", "2c"], table="7c 3e 4b 1o")
    assert legal(match) == {
        "capture 7o 7c",
        "capture 10c 1o 7c",
        "capture 10c 1o 3e 4b",
        "discard 2b",
    }
    assert reason(match, "capture 7o 3e 4b") == "7o must take a single card of its own count: 7c."
    assert reason(match, "capture 10c 3e 4b") == "3e 4b add to 7, not to 8."


@pytest.mark.parametrize(("rules", "table", "sweeps"), [("scopa", "7c", 0), ("escoba", "10c", 1)])
def test_a_sweep_with_the_last_card_counts_but_not_in_scopa(rules, table, sweeps):
    last = position(rules, hands=["7o", ""], table=table, stock="")
    offered = narrate(last.view(0), "AB").moves[0]
    (capture,) = [e for e in play(last, f"capture 7o {table}").events if e.kind == "capture"]
    assert capture.value == sweeps == offered.endswith("a sweep")
    earlier = position(rules, hands=["7o", "2b"], table=table, stock="", sweeps=[0, 0])
    assert facts(play(earlier, f"capture 7o {table}"), "sweeps") == [1]


def test_scopa_deals_three_kings_again_and_pays_nothing_for_the_opening_table():
    setup = Setup.of("scopa")

    def kings(cards):
        return sum(card.rank == 12 for card in cards)

    seeds = [seed for seed in range(3000) if kings(shuffled(setup.pack, seed, "deal 1")[:4]) >= 3]
    assert seeds and setup.options["target"] == 11
    for seed in (*seeds, *range(60)):
        table = Match.deal(setup, seed).state.table
        assert len(table) == 4 and kings(table) < 3


@pytest.mark.parametrize("rules", ["escova", "scopa"])
def test_the_computer_plays_the_last_cards_as_well_as_they_can_be_played(rules):
    def lead(match):
        """Of seat 0 after the first round, if both play their best."""
        if match.state.round > 1:
            return match.state.scores[0] - match.state.scores[1]
        leads = [lead(match.play(move)) for move in match.legal_moves()]
        return min(leads) if match.turn else max(leads)

    mattered = 0
    for seed in range(12):
        match = Match.deal(Setup.of(rules, target=99), seed)
        while match.state.stock:
            match = match.play(match.legal_moves()[0])
        leads = {move: lead(match.play(move)) for move in match.legal_moves()}
        assert leads[hint(match.view(0))] == max(leads.values())
        mattered += len(set(leads.values())) > 1
    assert mattered

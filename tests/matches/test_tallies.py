"""Score keeping, game by game."""

import pytest

from handscan.matches.errors import StaleLogError, UnknownMatchError
from handscan.matches.store import Store
from handscan.matches.tallies import (
    begin_rematch,
    begin_tally,
    change_tally,
    load_tally,
    preview_entry,
)
from handscan.scoring.errors import Refusal
from handscan.scoring.registry import GAMES
from handscan.scoring.tally.replay import Action
from handscan.scoring.tally.settings import choose_settings

KEPT = [game for game in GAMES.values() if game.keeps_score]
NAMES = ("Ana", "Beto", "Caio", "Dora")
COINS = "1o 2o 3o 4o 5o 6o 7o 10o 11o 12o"


@pytest.fixture
def store():
    with Store() as opened:
        yield opened


class Table:
    def __init__(self, store, game, sides=2, **settings):
        self.store = store
        self.id = begin_tally(store, choose_settings(game, NAMES[:sides], **settings)).match.id

    def add(self, **entry):
        return change_tally(self.store, self.id, Action.ADD, entry=entry)

    def correct(self, entry_id, **entry):
        return change_tally(self.store, self.id, Action.CORRECT, entry=entry, entry_id=entry_id)

    def remove(self, entry_id):
        return change_tally(self.store, self.id, Action.REMOVE, entry_id=entry_id)

    def undo(self, change=None):
        return change_tally(self.store, self.id, Action.UNDO, change=change)


def reasons(tally):
    return [str(line) for line in tally.lines[-1].step.explanation]


def test_every_rule_set_can_be_kept_for_its_players(store):
    for game in KEPT:
        for rules in game.rule_sets:
            tally = load_tally(
                store, Table(store, game.name, rules.players[0], rules=rules.name).id
            )
            assert tally.scores == ((10 if rules.name == "cacheta" else 0),) * rules.players[0]


@pytest.mark.parametrize(("chosen", "target"), [(None, 30), (15, 15)])
def test_truco_ends_when_a_side_reaches_the_target(store, chosen, target):
    table = Table(store, "truco", target=chosen)
    table.add(side=0, points=4)
    tally = table.add(side=1, points=target - 1)
    assert (tally.winners, tally.stake) == ((), 1)
    tally = table.add(side=1, points=1)
    assert (tally.scores, tally.winners, tally.stake) == ((4, target), (1,), None)
    with pytest.raises(Refusal, match="match is over"):
        table.add(side=0, points=1)
    assert table.undo().winners == ()


@pytest.mark.parametrize(
    ("rules", "last", "note"),
    [
        ("paulista", 11, "Mão de onze for Beto: play for 3 or give up 1"),
        ("mineiro", 10, "Mão de dez for Beto: play for 4 or give up 2"),
    ],
)
def test_brazilian_truco_goes_to_12_and_tells_of_the_last_hand(store, rules, last, note):
    table = Table(store, rules)
    assert table.add(side=1, points=last - 1).note is None
    assert note in str(table.add(side=1, points=1).note)
    assert "Both sides" in str(table.add(side=0, points=last).note)
    tally = table.add(side=0, points=12 - last)
    assert (tally.winners, tally.note, tally.stake) == ((0,), None, None)


def test_scopa_is_kept_to_11(store):
    table = Table(store, "scopa")
    assert table.add(piles=[COINS, None], sweeps=[4, 0]).winners == ()
    assert table.add(totals=[4, 0]).winners == ()
    assert table.add(totals=[1, 0]).winners == (0,)


def test_undo_takes_back_entries_corrections_and_removals_in_turn(store):
    table = Table(store, "truco")
    table.add(side=0, points=2)
    table.add(side=1, points=3)
    corrected = table.correct(1, side=1, points=4)
    assert corrected.scores == (0, 7)
    assert [(line.id, line.corrected) for line in corrected.lines] == [(1, True), (2, False)]
    assert table.remove(2).scores == (0, 4)
    with pytest.raises(Refusal, match="no entry 2"):
        table.correct(2, side=0, points=1)
    assert [table.undo().scores for _ in range(4)] == [(0, 7), (2, 3), (2, 0), (0, 0)]
    with pytest.raises(Refusal, match="nothing to undo"):
        table.undo()
    assert len(store.events(table.id)) == 8


def test_a_correction_that_ends_the_match_earlier_keeps_the_later_entries_uncounted(store):
    table = Table(store, "truco", target=15)
    table.add(side=0, points=5)
    table.add(side=1, points=15)
    tally = table.correct(1, side=0, points=15)
    assert (tally.scores, tally.winners) == ((15, 0), (0,))
    assert [line.counted for line in tally.lines] == [True, False]
    assert reasons(tally) == ["Beto +15"]
    assert table.correct(1, side=0, points=6).winners == (1,)


def test_a_falta_is_worth_what_the_entries_before_it_make_it(store):
    table = Table(store, "truco")
    table.add(side=0, points=20)
    tally = table.add(side=1, falta=True)
    assert (tally.scores, reasons(tally)) == ((20, 10), ["Beto +10: the falta"])
    assert table.correct(1, side=0, points=12).scores == (12, 18)
    tally = table.correct(1, side=0, points=30)
    assert (tally.scores, reasons(tally)) == ((30, 0), ["Beto: the falta"])
    assert table.remove(1).winners == (1,)


def test_undo_says_what_it_takes_back_and_what_it_took(store):
    table = Table(store, "truco")
    assert str(table.add(side=0, points=2).undo.text) == "Ana +2"
    assert str(table.correct(1, side=0, points=3).undo.text) == "the correction to “Ana +3”"
    assert str(table.remove(1).undo.text) == "the removal of “Ana +3”"
    assert str(table.undo().undone) == "the removal of “Ana +3”"
    assert table.add(side=1, points=1).undone is None


def test_an_undo_that_names_its_change_takes_back_no_other(store):
    table = Table(store, "truco")
    first, mistake = (table.add(side=0, points=points).undo.name for points in (2, 4))
    with pytest.raises(StaleLogError):
        table.undo(first)
    assert [table.undo(mistake).scores for _ in "ab"] == [(2, 0), (2, 0)]
    assert len(store.events(table.id)) == 3


def test_any_match_can_be_ended_and_reopened(store):
    for game in KEPT:
        for rules in game.rule_sets:
            table = Table(store, game.name, rules.players[0], rules=rules.name)
            assert table.add(end=True).winners == tuple(range(rules.players[0]))
            assert table.undo().winners == ()
    table = Table(store, "pife", 3, rules="cacheta")
    table.add(side=2, melded=9)
    assert table.add(end=True).winners == (2,)


@pytest.mark.parametrize(("last_cards", "winners"), [(2, ()), (3, (1,)), (None, ())])
def test_advanced_red7_ends_when_too_few_cards_are_left(store, last_cards, winners):
    table = Table(store, "red7", 4, rules="advanced")
    assert table.add(side=0, points=17, cards=4).note is None
    for side, points, cards in ((1, 28, 6), (2, 6, 1), (3, 22, None)):  # 22 takes four at least
        tally = table.add(side=side, points=points, cards=cards)
    assert str(tally.note) == "A deal needs 32 cards. If fewer are left, end the match."
    with pytest.raises(Refusal, match="1 card cannot be worth 8"):
        table.add(side=2, points=8, cards=1)
    assert table.add(side=2, points=6, cards=last_cards).winners == winners
    if not winners:
        assert table.add(end=True).winners == (1,)


def test_all_who_ask_for_a_rematch_get_the_same_one(store):
    table = Table(store, "truco", target=15)
    with pytest.raises(Refusal, match="not over"):
        begin_rematch(store, table.id)
    played = table.add(side=0, points=15)
    first, second = (begin_rematch(store, table.id) for _ in "ab")
    assert first.match.id == second.match.id == load_tally(store, table.id).rematch != table.id
    assert (first.settings, first.scores) == (played.settings, (0, 0))
    assert table.undo().scores == (0, 0)


def test_a_pile_left_out_holds_the_other_cards(store):
    tally = Table(store, "escova", family="spanish").add(piles=[COINS, None], sweeps=[0, 2])
    assert tally.scores == (3, 3)
    assert reasons(tally) == ["Ana +3: 10 coins, the seven of coins", "Beto +3: 30 cards, 2 sweeps"]


@pytest.mark.parametrize(("sevens", "scores"), [(False, (2, 0, 2)), (True, (1, 1, 2))])
def test_escoba_for_three_pays_the_setenta_or_the_sevens(store, sevens, scores):
    table = Table(store, "escoba", 3, sevens=sevens)
    tally = table.add(piles=["7o 6c 6e 6b", "7c 7e 7b", None])
    assert tally.scores == scores
    assert tally.settings.target == 21


def test_escova_goes_on_while_the_lead_is_shared(store):
    table = Table(store, "escova", target=11)
    assert table.add(totals=[12, 12]).winners == ()
    assert table.add(totals=[1, 2]).winners == (1,)


def test_the_ace_of_coins_grows_each_round_and_ends_the_match(store):
    table = Table(store, "cinquillo", 3)
    assert table.add(side=0).stake == 4
    tally = table.add(side=1, ace=2)
    assert (tally.scores, tally.winners) == ((4, 4, 4), (0, 1, 2))
    assert reasons(tally) == ["Beto +4: went out", "Caio +4: the ace of coins"]
    assert table.remove(1).scores == (0, 4, 2)


@pytest.mark.parametrize("game", ["pife", "red7"])
def test_wins_are_counted_with_or_without_a_target(store, game):
    endless, short = Table(store, game), Table(store, game, target=2)
    for table, winners in ((endless, ()), (short, (1,))):
        tally = [table.add(side=side) for side in (1, 0, 1)][-1]
        assert (tally.scores, tally.winners) == ((1, 2), winners)


def test_cacheta_takes_lives_until_one_player_is_left(store):
    table = Table(store, "pife", 3, rules="cacheta")
    for side in (0, 0, 0, 0, 1):
        tally = table.add(side=side, melded=10)
    assert tally.scores == (8, 2, 0)
    with pytest.raises(Refusal, match="Caio would go out with no lives"):
        table.add(side=2, melded=9)
    assert table.add(side=0, melded=9).winners == ()
    assert table.add(side=0, melded=9).winners == (0,)


@pytest.mark.parametrize(("sides", "target"), [(2, 40), (3, 35), (4, 30)])
def test_advanced_red7_has_a_target_for_each_number_of_players(store, sides, target):
    table = Table(store, "red7", sides, rules="advanced")
    assert table.add(side=1, points=target - 1).winners == ()
    assert table.add(side=1, points=1).winners == (1,)


@pytest.mark.parametrize(
    ("game", "entry", "cause"),
    [
        ("truco", {"side": 2, "points": 1}, "'side' takes"),
        ("truco", {"side": 0, "points": 0}, "A score takes"),
        ("truco", {"side": 0}, "'points' is missing"),
        ("truco", {"side": 0, "falta": True, "points": 3}, "'points' has no meaning"),
        ("paulista", {"side": 0, "falta": True, "points": 3}, "'falta' has no meaning"),
        ("truco", {"end": True, "side": 0}, "'side' has no meaning"),
        ("pife", {"side": 0, "points": 3}, "'points' has no meaning"),
        ("escoba", {"piles": [COINS, "1c"]}, "in no pile: 2c 3c"),
        ("escoba", {"piles": [COINS, "7o"]}, "7o is given 2 times"),
        ("escoba", {"piles": ["8o", None]}, "8o is not in play"),
        ("escoba", {"piles": [None, None]}, "only one pile"),
        ("escoba", {"piles": [COINS]}, "each of the 2 players"),
        ("escoba", {"piles": [COINS, None], "sweeps": [21, 0]}, "cannot hold 21 sweeps"),
        ("escoba", {"piles": [COINS, None], "totals": [1, 1]}, "'piles' has no meaning"),
    ],
)
def test_a_bad_entry_is_refused_and_not_logged(store, game, entry, cause):
    table = Table(store, game)
    with pytest.raises(Refusal, match=cause):
        table.add(**entry)
    assert store.events(table.id) == []


@pytest.mark.parametrize(
    ("game", "names", "settings", "cause"),
    [
        ("truco", NAMES[:2], {"target": 20}, "15 or 30"),
        ("truco", NAMES[:3], {}, "not 3"),
        ("truco", ["Ana", " Ana"], {}, "two sides are called"),
        ("truco", ["Ana", " "], {}, "a name has"),
        ("truco", ["Ana", "\x1b[2J"], {}, "a name has"),
        ("truco", ["Ana", "x" * 41], {}, "a name has"),
        ("argentino", NAMES[:2], {"family": "french"}, "'family' takes"),
        ("paulista", NAMES[:2], {"target": 30}, "The target takes"),
        ("cinquillo", NAMES, {"target": 20}, "'target' has no meaning"),
        ("escova", NAMES[:2], {"sevens": True}, "'sevens' has no meaning"),
    ],
)
def test_bad_settings_are_refused(game, names, settings, cause):
    with pytest.raises(Refusal, match=cause):
        choose_settings(game, names, **settings)


def test_a_preview_writes_nothing(store):
    table = Table(store, "truco")
    table.add(side=0, points=2)
    assert preview_entry(store, table.id, {"side": 0, "points": 3}).step.scores == (5, 0)
    assert preview_entry(store, table.id, {"side": 0, "points": 3}, 1).step.scores == (3, 0)
    assert load_tally(store, table.id).seq == 1


def test_a_played_game_cannot_be_read_or_written_as_a_tally(store):
    match = store.create("play", {"seed": 1})
    with pytest.raises(UnknownMatchError):
        load_tally(store, match.id)
    with pytest.raises(UnknownMatchError):
        change_tally(store, match.id, Action.UNDO)

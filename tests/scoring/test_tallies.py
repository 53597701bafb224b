"""Keepers and the replay of a log, with no store."""

from datetime import UTC, datetime

import pytest

from handscan import Refusal
from handscan.scoring.log import LogEntry, LogHead
from handscan.scoring.names import checked_name, readable
from handscan.scoring.tally.replay import Action, event_data, rename_data, tally_after
from handscan.scoring.tally.settings import choose_settings, from_stored, to_stored

NOW = datetime(2030, 1, 1, tzinfo=UTC)
FORTY = [f"{rank}{suit}" for suit in "oceb" for rank in (*range(1, 8), 10, 11, 12)]


class Sheet:
    def __init__(self, game, names="AB", **options):
        self.settings = from_stored(to_stored(choose_settings(game, list(names), **options)))
        self.events = []

    def log(self, action, data):
        events = [*self.events, LogEntry(len(self.events) + 1, action, data, NOW)]
        tally = tally_after(LogHead("id", "tally", {}, NOW), self.settings, events)
        self.events = events
        return tally

    def add(self, **entry):
        return self.log(Action.ADD, event_data(self.settings, entry, None))


def said(tally):
    return [str(line) for line in tally.lines[-1].step.explanation]


@pytest.mark.parametrize(
    ("game", "entry", "scores"),
    [
        ("escoba", {"piles": [["7o", "7c", "1e"], None], "sweeps": [9, 0]}, (10, 3)),
        ("escoba", {"piles": [[], None], "sweeps": [0, 15]}, (0, 19)),
        ("escoba", {"piles": [["7o"], None], "sweeps": [0, 0]}, (1, 3)),
        ("brisca", {"piles": [FORTY[:1], FORTY[1:]]}, (0, 1)),
        ("advanced", {"side": 0, "points": 99}, (99, 0)),
    ],
)
def test_what_no_play_gives_is_refused_when_new_and_opens_when_stored(game, entry, scores):
    with pytest.raises(Refusal):
        Sheet(game).add(**entry)
    assert Sheet(game).log(Action.ADD, {"entry": entry}).scores == scores


def test_a_rename_rewords_the_log_and_no_undo_takes_it_back():
    sheet = Sheet("brisca")
    sheet.add(side=0)
    renamed = sheet.log(Action.RENAME, rename_data(sheet.settings, [" Ana ", "B"]))
    assert (said(renamed), renamed.scores) == (["Ana +1"], (1, 0))
    undone = sheet.log(Action.UNDO, {})
    assert (undone.settings.names, undone.lines) == (("Ana", "B"), ())
    for names in (["A"], ["A", "A"], ["A", ""]):
        with pytest.raises(Refusal):
            rename_data(sheet.settings, names)


@pytest.mark.parametrize("name", ["a\ud800b", "a\x00", "\u200b", " ", "x" * 41, 7])
def test_bad_names(name):
    with pytest.raises(Refusal, match="printable"):
        checked_name(name)


def test_a_stored_name_is_made_readable():
    assert readable("a\ud800b") == "a\ufffdb"


def test_buraco_plays_on_from_a_tie():
    sheet = Sheet("buraco")
    ours = {"melds": ["3s 4s 5s 6s 7s 8s 9s"], "out": True}
    tally = sheet.add(tables=[ours, {"melds": [], "hand": "Ah Kh", "no_morto": True}])
    assert said(tally) == [
        "A +345: 245 (melds) + 100 (went out)",
        "B −125: − 25 (left in hand) − 100 (no morto)",
    ]
    assert sheet.add(totals=[2655, 3125]).winners == ()
    tally = sheet.add(tables=[-5, {"melds": ["3h 4h 5h"]}])
    assert (tally.scores, tally.winners) == ((2995, 3015), (1,))


def test_chinchon_with_the_reenganche():
    sheet = Sheet("chinchon", "ABC", reenganche=True)
    tally = sheet.add(hands=["1o 2o 3o JK 5o 6o 7o", 100, "12e 12b 11c 11e JK"])
    assert (tally.scores, tally.out) == ((-10, 100, 22), ())
    tally = sheet.add(hands=["Menos diez", 1, 50])
    assert (tally.out, tally.may_rejoin, said(tally)[-1]) == ((1,), (1,), "B is out")
    assert sheet.add(rejoin=1).scores == (-20, 72, 72)
    tally = sheet.add(hands=[0, 40, 3])
    assert (tally.out, tally.may_rejoin) == ((1,), ())
    with pytest.raises(Refusal, match="already come back"):
        sheet.add(rejoin=1)
    tally = sheet.add(hands=[5, None, 30])
    assert (tally.scores, tally.winners) == ((-15, 112, 105), (0,))


@pytest.mark.parametrize(
    ("last", "winners"),
    [
        ({"hands": [20, 30, 9]}, (0,)),
        ({"hands": [None, "chinchón", None]}, (1,)),
        ({"hands": [0, 0, "4e 5e 6e 7e 8e 9e 10e"]}, (2,)),
        ({"end": True}, (0,)),
    ],
)
def test_how_chinchon_ends(last, winners):
    sheet = Sheet("chinchon", "ABC")
    sheet.add(hands=[85, 90, 100])
    assert sheet.add(**last).winners == winners


def test_tute_is_kept_to_three_deals():
    sheet = Sheet("guinote")
    tally = sheet.add(piles=["1o 3o 12o 10o", None], last=0, cantes=[[40], []])
    assert said(tally) == ["B +1: 92 – 78"]
    assert sheet.add(totals=[75, 75], last=1).scores == (0, 2)
    assert sheet.add(side=1).winners == (1,)


@pytest.mark.parametrize(
    ("game", "entry", "named"),
    [
        ("buraco", {"tables": [{"melds": ["3h 4h 9h"]}, 0]}, "no meld"),
        ("buraco", {"tables": [{"melds": [], "morto": False}, 0]}, "'morto'"),
        ("buraco", {"tables": [{"melds": [], "out": True}] * 2}, "only one side"),
        ("buraco", {"tables": [{"melds": ["3h 4h 5h"] * 2}] * 2}, "3 times"),
        ("buraco", {"tables": [True, 0]}, "whole number"),
        ("chinchon", {"hands": [3, None]}, "B is still in play"),
        ("chinchon", {"hands": [3, -4]}, "whole number"),
        ("chinchon", {"hands": ["7o", "7o"]}, "2 times"),
        ("chinchon", {"hands": ["chinchon"] * 2}, "only one player"),
        ("chinchon", {"rejoin": 0}, "without the reenganche"),
        ("tute", {"piles": ["1o 3o", None]}, "last trick"),
        ("tute", {"piles": ["", None], "last": 0}, "took no trick"),
        ("tute", {"totals": [65, 65]}, "last trick"),
        ("tute", {"totals": [70, 50]}, "130"),
    ],
)
def test_bad_entries(game, entry, named):
    with pytest.raises(Refusal, match=named):
        Sheet(game).add(**entry)


def test_no_game_has_no_tally():
    with pytest.raises(Refusal, match="Choose a game"):
        Sheet("none")

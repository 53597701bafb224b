import json

from handscan.vision.measure import Outcome, confusions, summarise
from tests.readings import reading


def test_photos_and_cards_are_counted_apart():
    outcomes = [
        Outcome("exact", ["7e", "6e"], reading("6e 7e")),
        Outcome("exact but unsure", ["7e"], reading("7e?")),
        Outcome("wrong while sure", ["7e", "6e", "1o"], reading("7e 5e")),
        Outcome("unread", ["7e", "6e"], reading("7e ?")),
        Outcome("one copy of two", ["3o", "3o"], reading("3o")),
        Outcome("no cards", [], reading("")),
    ]
    report = summarise(outcomes)
    assert (report.photos, report.exact, report.sure, report.wrong_while_sure) == (6, 3, 3, 2)
    assert (report.precision, report.recall) == (6 / 7, 6 / 10)
    assert (outcomes[2].missing, outcomes[2].extra) == (("6e", "1o"), ("5e",))


def test_which_cards_are_taken_for_which():
    outcomes = [
        Outcome("a", ["7e", "6e", "1o"], reading("1c 7e 5e")),
        Outcome("b", ["6e"], reading("5e")),
        Outcome("c", ["2b"], reading("11o")),
        Outcome("nothing alike", ["2b", "3b"], reading("11o 12o")),
        Outcome("only missed", ["2b", "3b"], reading("3b ?")),
    ]
    assert confusions(outcomes) == [("6e", "5e", 2), ("1o", "1c", 1), ("2b", "11o", 1)]


def test_groups_and_backs_are_measured_where_they_are_labelled():
    apart = reading("7e 6e")
    report = summarise(
        [
            Outcome("right", ["7e", "6e"], apart, [["6e"], ["7e"]], 0),
            Outcome("wrong", ["7e", "6e"], apart, [["7e", "6e"]], 2),
            Outcome("not labelled", ["7e", "6e"], apart),
        ]
    )
    assert (report.groups_right, report.grouped) == (1, 2)
    assert (report.backs_right, report.backs_counted) == (1, 2)


def test_verify_lists_them(cli, photo, tmp_path):
    photo("7e 5e", "a.png")
    (tmp_path / "labels.csv").write_text("file,cards\na.png,7e 6e\n")
    assert cli("verify", tmp_path)[1].endswith("\n\n1 × 6e taken for 5e\n")
    listed = json.loads(cli("verify", tmp_path, "--json")[1])["confusions"]
    assert listed == [{"card": "6e", "taken_for": "5e", "count": 1}]

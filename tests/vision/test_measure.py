from handscan.vision.measure import Outcome, summarise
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

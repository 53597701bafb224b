"""The chance that a scan is exact, and what would help, from the reading to the command."""

import json

import pytest

import handscan
from handscan import Advice
from handscan.api.piles import corrected, joined, pile_of, vouched_for
from handscan.present.advice import advice_lines
from handscan.present.language import using_language
from tests.readings import reading


def test_sure_cards_in_a_doubted_photo_make_an_unsure_scan(cli, photo):
    path = photo("7e 6e 3o 0.61:spread-cards:teach-deck")
    status, output, _errors = cli(path)
    assert status == 1
    assert output.splitlines()[1:5] == [
        "Not sure that these are all the cards (61%)",
        "Spread the cards, so that more of each shows.",
        "If this deck is often misread, teach it to handscan: handscan deck learn",
        "Unsure. Only if the cards were read right: Envido 33",
    ]
    found = json.loads(cli(path, "--json")[1])
    assert (found["sure"], found["confidence"]) == (False, 0.61)
    assert found["advice"] == ["spread-cards", "teach-deck"]


def test_a_sure_scan_needs_no_advice(photo):
    scan = handscan.scan(photo("7e 6e 3o 0.98:more-light"))
    assert (scan.sure, scan.confidence, scan.advice) == (True, 0.98, ())


def test_a_photo_without_cards_has_no_chance():
    assert handscan.scan(reading("")).confidence == 0


def test_every_photo_counts_once(photo):
    parts = [photo("7o 1c 0.98:"), photo("1c 2b 0.5:more-light")]
    pile = handscan.scan(parts, game="escoba")
    assert (pile.sure, pile.advice) == (False, (Advice.MORE_LIGHT,))
    assert pile.confidence == pytest.approx(0.49)
    assert not pile.reading.sure
    assert handscan.scan(None, game="escoba", piles=parts[:1]).confidence == 0.98
    beside = handscan.scan(photo("3o 4e 5b 0.99:"), game="escoba", table=parts[1])
    assert (beside.sure, beside.confidence) == (False, pytest.approx(0.495))
    assert beside.to_json()["other_photos"][0]["advice"] == ["more-light"]


def test_a_player_may_vouch_for_the_whole_but_not_for_a_doubtful_card():
    assert joined(vouched_for(pile_of([reading("7o 1c 0.5:"), reading("2b 0.6:")]))).sure
    assert not joined(vouched_for(pile_of([reading("7o 1c? 0.5:")]))).sure


@pytest.mark.parametrize("language", ["en", "es", "pt"])
def test_each_piece_of_advice_has_its_own_sentence(language):
    with using_language(language):
        lines = advice_lines([*Advice, *Advice], commands=True)
    assert len(set(lines)) == len(lines) == len(Advice)
    assert lines[list(Advice).index(Advice.TWO_DECK)].endswith("--game none | --rules two-deck")


@pytest.mark.parametrize(
    ("cards", "game", "sure"),
    [
        ("7e 5e? 1o 2o", "escoba", False),
        ("7e 5e? 1o 2o", "brisca", False),
        ("7e 5e? 1o", None, True),
    ],
)
def test_a_rename_leaves_the_doubt_of_the_count_unless_the_game_fixes_it(cards, game, sure):
    pile = corrected(pile_of([reading(f"{cards} 0.3:")]), 0, 1, *handscan.parse_cards("6e"))
    for source in (pile[0].reading, [pile[0].reading]):
        assert handscan.scan(source, game=game).sure == sure
    assert handscan.scan(pile[0].reading.confirmed(), game=game).sure

from dataclasses import replace

import pytest

import handscan
from handscan.api.deal import deal
from handscan.datasets.builtin import builtin_deck
from handscan.datasets.learnt import save_deck
from handscan.present.language import using_language
from handscan.present.scans import describe_scan
from handscan.scoring.cards import Card, Family
from handscan.scoring.registry import GAMES
from tests.readings import reading

FRENCH, RED7 = Family.FRENCH, Family.RED7


def test_the_json_of_a_hand(photo):
    found = handscan.scan(photo("7e 6e 3o")).to_json()
    assert found["cards"][0] == {
        "card": "7e",
        "confidence": 0.999,
        "outline": [[20, 50], [120, 50], [120, 200], [20, 200]],
        "guesses": [],
    }
    assert found["value"] == {"envido": 33, "flor": None, "value": 33, "strengths": [12, 3, 10]}
    rest = [found[key] for key in ("family", "sure", "unread", "game", "rules", "problem", "size")]
    assert rest == ["spanish", True, [], "truco", "flor-cap-33", None, [640, 480]]


@pytest.mark.parametrize(
    ("cards", "family", "game"),
    [("Ah 2h 3h 4s 4d 4c 9s 10s Ks", FRENCH, "pife"), ("7r 2o", RED7, "red7")],
)
def test_the_family_chooses_the_game(photo, cards, family, game):
    scan = handscan.scan(photo(cards, family=family))
    assert (scan.game, scan.value) == (game, handscan.score(cards, game=game).value)


@pytest.mark.parametrize(
    ("cards", "family", "said"),
    [
        ("1o 2o 3o 4o 5o", Family.SPANISH, "5 cards"),
        ("8o 2o 3o", Family.SPANISH, "8o is not in play"),
        ("JK 2o 3o", Family.SPANISH, "is played without jokers"),
        ("7c 6c 3c", FRENCH, "“Paulista, with vira” needs the vira"),
        ("7r 6r 3r", RED7, "not played with the Red7 deck"),
    ],
)
def test_cards_that_make_no_hand_are_listed_with_the_reason(photo, cards, family, said):
    scan = handscan.scan(photo(cards, family=family), game="truco")
    assert (len(scan.cards), scan.sure, scan.value) == (len(cards.split()), True, None)
    assert said in scan.to_json()["problem"]


@pytest.mark.parametrize(("cards", "family"), [("Ah Kd", FRENCH), ("1o 2o 3o 4o", Family.SPANISH)])
def test_cards_that_fit_no_usual_hand_are_listed_and_blame_no_game(photo, cards, family):
    scan = handscan.scan(photo(cards, family=family))
    assert (len(scan.cards), scan.sure, scan.game) == (len(cards.split()), True, None)
    assert describe_scan(scan)[-1].endswith("fit no usual hand. Choose a game to score them.")


def test_a_hand_of_escova_is_not_scored_as_a_pile(photo):
    scan = handscan.scan(photo("7d 3h Ks", family=FRENCH), game="escova")
    found = scan.to_json()
    assert (scan.value, found["value"], found["waits_for"]) == (None, None, "table")
    assert found["problem"] == "Which cards are on the table?"
    assert handscan.score("7d 3h Ks", game="escova").to_json()["value"] is None


@pytest.mark.parametrize("where", ["cards", "piles"])
def test_a_photographed_brisca_pile_with_an_odd_count_is_unsure(photo, where):
    def scanned(cards):
        if where == "cards":
            return handscan.scan(photo(cards), game="brisca")
        return handscan.scan(None, game="brisca", piles=[photo(cards)])

    odd, even = scanned("1o 3o 12c 2b 4b"), scanned("1o 3o 12c 2b")
    assert (odd.sure, even.sure, even.doubts) == (False, True, ())
    (doubt,) = odd.to_json()["doubts"]
    assert doubt["message"] in describe_scan(odd)


def test_an_unknown_option_is_refused_before_any_photo_is_read():
    for options in ({"rule_set": "argentino"}, {"tabel": None}):
        with pytest.raises(handscan.Refusal, match="No game takes"):
            handscan.Scanner(**options)


def test_a_plain_scan_is_three_lines_and_the_rest_is_asked_for(photo):
    scan = handscan.scan(photo("7e 6e 3o"))
    assert describe_scan(scan) == [
        "7 of swords, 6 of swords, 3 of coins",
        "Envido 33",
        "7 of swords + 6 of swords + 20 = 33",
    ]
    assert describe_scan(scan, explain=True)[1:] == list(scan.score.describe())


def test_a_photo_without_cards(photo):
    scan = handscan.scan(photo(""))
    assert (scan.sure, scan.game, str(scan.problem)) == (False, None, "no cards were found")


@pytest.mark.parametrize("language", ["en", "es", "pt"])
@pytest.mark.parametrize(
    ("hand", "muestra"), [("7e 6e? 3o", "1c"), ("7e 6e 3o ?", "1c"), ("7e 6e 3o", "1c?")]
)
def test_an_unsure_score_is_never_stated_as_certain(photo, hand, muestra, language):
    sure = handscan.scan(photo("7e 6e 3o"), rules="uruguayo", muestra=photo("1c"))
    unsure = handscan.scan(photo(hand), rules="uruguayo", muestra=photo(muestra))
    assert (sure.sure, unsure.sure, unsure.value) == (True, False, sure.value)
    with using_language(language):
        assert "Envido 33" in describe_scan(sure)
        first = next(line for line in describe_scan(unsure) if "33" in line)
    assert first.startswith({"en": "Unsure", "es": "Lectura dudosa", "pt": "Leitura duv"}[language])


def test_a_corrected_reading_is_scored_without_being_read_again(photo):
    wrong = handscan.scan(photo("7e 5e? 3o")).reading
    six = handscan.FoundCard(Card.from_code("6e", Family.SPANISH), 1.0, ())
    photo.calls.clear()
    scan = handscan.scan(replace(wrong, cards=(wrong.cards[0], six, wrong.cards[2])))
    assert (scan.sure, scan.value.envido, photo.calls) == (True, 33, [])


@pytest.mark.parametrize(
    ("rules", "family", "hand", "inputs"),
    [
        ("uruguayo", Family.SPANISH, "2o 7e 6c", {"muestra": "3o"}),
        ("escova", FRENCH, "7d Qs", {"table": "Kh 5c 3d"}),
        ("escoba", Family.SPANISH, "7o 1c", {"piles": ["6o 5o 2e", "1b"]}),
        ("oro-48", Family.SPANISH, "4o 9c", {"table": "5o 6o"}),
        ("cacheta", FRENCH, "Ah 2h 5s 4s 4d 4c 9s 10s Ks", {"vira": "4h"}),
        ("basic", RED7, "7r 2o", {"palettes": ["1b", "6g 3v"]}),
    ],
)
def test_every_input_takes_a_photo_or_typed_cards_alike(photo, rules, family, hand, inputs):
    def photographed(cards):
        if isinstance(cards, list):
            return list(map(photographed, cards))
        return photo(cards, family=family)

    typed = handscan.score(hand, rules=rules, **inputs)
    photos = {name: photographed(cards) for name, cards in inputs.items()}
    assert handscan.scan(photographed(hand), rules=rules, **inputs).score == typed
    assert handscan.scan(photographed(hand), rules=rules, **photos).score == typed


def test_a_pile_over_several_photos_counts_each_card_once(photo):
    parts = [photo("7o 1c 2c"), photo("2c 3e").read_bytes(), reading("3e 7o 4b")]
    whole = handscan.score("7o 1c 2c 3e 4b", game="escoba")
    assert handscan.scan(parts, game="escoba").score == whole
    assert handscan.scan(None, game="escoba", piles=[[*parts[:2], "4b 1c"]]).value == whole.value


@pytest.mark.parametrize("other", ["", "2c ?", "2c 3e?"])
def test_one_doubtful_photo_of_a_pile_makes_it_unsure(photo, other):
    assert not handscan.scan([photo("7o 2c"), photo(other)], game="escoba").sure


def test_a_table_photo_without_cards_is_not_an_empty_table(photo):
    scan = handscan.scan(photo("7o"), game="escoba", table=photo("", "table.png"))
    assert (scan.sure, scan.value) == (False, None)
    assert "table.png" in str(scan.problem)


def test_two_deck_rules_allow_two_copies(photo):
    hand = photo("Ah Ah As Ad 2c 3c 4c 9s Ks", family=FRENCH)
    assert handscan.scan(hand, rules="two-deck").to_json()["value"]["melded"] == 7
    assert handscan.scan(hand).value is None
    assert [call["copies"] for call in photo.calls] == [2, 1]


@pytest.mark.slow
def test_a_learnt_deck_is_used_from_then_on(photo):
    hand = photo("7r", family=RED7)
    handscan.scan(hand)
    save_deck(replace(builtin_deck(RED7), name="mine"))
    handscan.scan(hand)
    handscan.scan(hand, deck="mine")
    used = [([deck.name for deck in call["decks"]], call["family"]) for call in photo.calls]
    assert used == [([], None), (["mine"], None), (["mine"], RED7)]


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ({"game": "poker"}, "poker"),
        ({"family": "tarot"}, "tarot"),
        ({"deck": "nobody's"}, "nobody's"),
        ({"game": "argentino", "family": "french"}, r"\(Argentine\) is not played with"),
        ({"rules": "uruguayo"}, "needs the muestra"),
        ({"rules": "uruguayo", "muestra": "8o"}, "8o is not in play"),
        ({"rules": "uruguayo", "muestra": "Ah"}, "Ah"),
        ({"table": "1o"}, "takes no “Table”"),
        ({"tabel": "1o"}, "tabel"),
        ({"game": "escoba", "table": "table.jpg"}, "give a photo as a Path"),
    ],
)
def test_bad_options_are_refused(photo, options, said):
    with pytest.raises(handscan.Refusal, match=said):
        handscan.scan(photo("7e 6e 3o"), **options)


def test_a_bad_side_photo_is_named(photo, tmp_path):
    with pytest.raises(handscan.PhotoError, match=r"gone\.jpg: no such file"):
        handscan.scan(photo("7e"), game="escoba", table=tmp_path / "gone.jpg")


@pytest.mark.parametrize(
    "rules",
    [rules for game in GAMES.values() for rules in game.rule_sets],
    ids=lambda rules: rules.name,
)
def test_every_deal_is_a_hand_of_its_game(rules):
    dealt = deal(rules=rules.name, seed=3)
    assert handscan.score(dealt.cards, rules=rules.name, **dealt.inputs).game == dealt.game
    assert len(dealt.cards) == rules.hand_size


def test_a_familys_name_chooses_its_built_in_deck(photo):
    handscan.scan(photo("Ah", family=FRENCH), deck="French")
    assert (photo.calls[-1]["decks"], photo.calls[-1]["family"]) == ([builtin_deck(FRENCH)], FRENCH)
    with pytest.raises(handscan.Refusal, match="has the cards of the French deck"):
        handscan.scan(photo("7e"), deck="french", family="spanish")


def test_inputs_alone_settle_the_game():
    assert handscan.scan(None, palettes=["7r", "2v"]).game == "red7"

"""Cards as people type them."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from handscan import Card, Family, Refusal, parse_cards
from handscan.present.cards import card_name, card_tag
from handscan.present.language import LANGUAGES
from handscan.scoring.cards import full_deck
from handscan.scoring.vocabulary import JOKER_WORDS, LINK_WORDS, LONG_RANKS, LONG_SUITS

seeded = settings(derandomize=True, deadline=None, database=None, max_examples=200)


def codes(text, family=None):
    return " ".join(map(str, parse_cards(text, family)))


@pytest.mark.parametrize(
    ("family", "text", "expected"),
    [
        ("spanish", "7e E7 7-E e-7", "7e 7e 7e 7e"),
        ("spanish", "7\u2013e\u00a06e\t1o\r\n", "7e 6e 1o"),
        ("spanish", "\ufeff7e,,6e ;\u200b 1o;", "7e 6e 1o"),
        ("spanish", "dos oros TRÉS de copa cuatro of ouro cinco paus", "2o 3c 4o 5b"),
        ("spanish", "seis bastos siete espadas ocho oros nueve copas", "6b 7e 8o 9c"),
        ("spanish", "JOKER comodin Coringa curinga", "JK JK JK JK"),
        ("french", "hA d10 10-d sT t-s c1 dj", "Ah 10d 10d 10s 10s Ac Jd"),
        ("french", "A♠ ♥K 2♦\ufe0f ♣\ufe0f3 4♤ 5♡ 6♢ 7♧ Q ♦", "As Kh 2d 3c 4s 5h 6d 7c Qd"),
        ("french", "as as de paus as espadas as", "As Ac As As"),
        ("french", "jota de picas reina corazón rey de tréboles", "Js Qh Kc"),
        ("french", "K of club, ace diamante, rei de copas, jack heart", "Kc Ad Kh Jh"),
        ("french", "a\u0301s de ouros", "Ad"),
        ("red7", "red 7 blue 3 2 green o1", "7r 3b 2g 1o"),
        (
            "red7",
            "1 vermelho 2 laranja 3 de amarillo 4 azules anil 5 purple 6",
            "1r 2o 3y 4b 5i 6v",
        ),
        ("spanish", "el 7 de espadas el seis de copas y un as de basto.", "7e 6c 1b"),
        ("spanish", "o sete de ouros e a sota de copas, um de paus", "7o 10c 1b"),
        ("spanish", "[7e + 6e] («E1E2») siete bravo", "7e 6e 1e 2e 7e"),
        ("spanish", "as, rey de copas", "1c 12c"),
        ("french", "A 2 3 de copas; A, K, Q of clubs", "Ah 2h 3h Ac Kc Qc"),
        ("french", "a dama e o rei de copas, a 7 of clubs", "Qh Kh 7c"),
        ("french", "ás e rei de paus, as, 3 de copas", "Ac Kc As 3h"),
        ("french", "AsKh10d A♠\ufe0fK♥\ufe0f", "As Kh 10d As Kh"),
        ("red7", "a red seven and dois roxa, 7 y 6 amarilla", "7r 2v 7y 6y"),
        (None, "7 di denari, asso di spade e re di coppe", "7o 1e 12c"),
        (None, "il fante di bastoni, l'asso d'oro, sette bello", "10b 1o 7o"),
        (None, "7 di spade", "7e"),
        (None, "donna di cuori, dieci di fiori, due di picche", "Qh 10c 2s"),
        (None, "11 de espada, 7 de espada y 3 de oro", "11e 7e 3o"),
        (None, "7 of swords", "7e"),
        (None, "siete de copas", "7c"),
        (None, "as de oros", "1o"),
        (None, "as", "As"),
        (None, "JK 7e", "JK 7e"),
        (None, "11c", "11c"),
        (None, "", ""),
    ],
)
def test_spellings(family, text, expected):
    assert codes(text, family) == expected


@pytest.mark.parametrize(
    ("family", "text", "cause", "named"),
    [
        ("spanish", "7e 13 de espadas", "unknown-card", "'13 de espadas'"),
        ("spanish", "7e 7 de", "unknown-card", "'7 de'"),
        ("spanish", "7, espadas", "unknown-card", "'7'"),
        ("spanish", "0e", "unknown-card", "'0e'"),
        ("spanish", "7e6x", "unknown-card", "'7e6x'"),
        ("spanish", "7 de espadsa", "unknown-card", "'espadsa' is not a suit"),
        ("spanish", "7 y 6 espadsa", "unknown-card", "'espadsa' is not"),
        ("spanish", "3o y sieet de oros", "unknown-card", "'sieet' is not a rank"),
        ("spanish", "7 o 6 de copas", "unknown-card", "'o' is not"),
        ("spanish", "7e y", "unknown-card", "'y' is not"),
        ("spanish", "7e 7", "unknown-card", "'7' has no suit. Write cards like 7 of swords"),
        ("french", "2 a 5 de copas", "unknown-card", "'a' is not"),
        ("french", "casa", "unknown-card", "like queen of hearts"),
        ("french", "7o", "wrong-deck", "like queen of hearts"),
        ("red7", "8 rojo", "unknown-card", "like red 7"),
        (None, "sete de ouros", "ambiguous-card", "7o in the Spanish deck; 7d in the French"),
        ("spanish", "7º", "unknown-card", "'7º'"),
        ("spanish", "sota de hearts", "unknown-card", "'sota de hearts'"),
        ("spanish", "7e \x1b[2J", "unknown-card", r"'\x1b'"),
        ("french", "11h", "unknown-card", "'11h'"),
        ("french", "as de oros", "wrong-deck", "'as de oros'"),
        ("spanish", "dama de ouros", "wrong-deck", "'dama de ouros'"),
        ("spanish", "as", "wrong-deck", "'as'"),
        ("red7", "JK", "wrong-deck", "'JK'"),
        (None, "7e 6e Kh", "wrong-deck", "'Kh'"),
        (None, "JK", "ambiguous-card", "French"),
        (None, "rey de copas", "ambiguous-card", "12c in the Spanish deck; Kh in the French"),
        ("tarot", "7e", "bad-input", "'tarot'"),
        ("spanish", "7e " * 3_334, "bad-input", "10000"),
    ],
    ids=lambda value: ascii(value)[:30],
)
def test_refusals_name_the_card_and_the_cause(family, text, cause, named):
    with pytest.raises(Refusal) as refusal:
        parse_cards(text, family)
    assert refusal.value.cause == cause
    assert named in str(refusal.value)


def test_the_longest_text_allowed_is_read():
    assert len(parse_cards("7e " * 3_333 + " ")) == 3_333


@pytest.mark.parametrize("family", Family)
@pytest.mark.parametrize("language", LANGUAGES)
def test_every_name_that_is_printed_reads_back_as_the_same_card(family, language):
    jokers = () if family == Family.RED7 else (Card.joker(family),)
    for card in full_deck(family) + jokers:
        printed = f"{card}, {card_name(card, language)}, {card_tag(card, language)}"
        assert parse_cards(printed, family) == (card,) * 3


@st.composite
def typed_cards(draw):
    family = draw(st.sampled_from(Family))
    cards = draw(st.lists(st.sampled_from(full_deck(family)), max_size=8))
    text = ""
    for card in cards:
        rank, suit = str(card)[:-1], card.suit
        ranks = [word for word, meant in LONG_RANKS[family].items() if meant == card.rank]
        suits = [word for word, meant in LONG_SUITS[family].items() if meant == card.suit]
        link = draw(st.sampled_from([" ", " de ", " of "]))
        long_form = draw(st.sampled_from(ranks)) + link + draw(st.sampled_from(suits))
        forms = [rank + suit, suit + rank, f"{rank}-{suit}", f"{suit}-{rank}", long_form]
        case = draw(st.sampled_from([str.lower, str.upper, str.title]))
        text += case(draw(st.sampled_from(forms))) + draw(st.text(" ,;\t\n", min_size=1))
    return family, tuple(cards), text


@seeded
@given(typed_cards())
@pytest.mark.slow
def test_any_spelling_case_and_separator_gives_the_same_cards(typed):
    family, cards, text = typed
    assert parse_cards(text, family) == cards


WORDS = [*JOKER_WORDS, *LINK_WORDS, *" -,;"]
WORDS += [word for table in (*LONG_RANKS.values(), *LONG_SUITS.values()) for word in table]
scraps = st.lists(st.sampled_from(WORDS) | st.just(" ") | st.text(st.characters(), max_size=3))


@seeded
@given(scraps.map("".join) | scraps.map(" ".join))
def test_fuzzed_text_is_read_by_the_one_deck_that_can_or_is_refused(text):
    def outcome(family):
        try:
            return parse_cards(text, family)
        except Refusal as refusal:
            assert str(refusal).isprintable()
            return refusal.cause

    by_deck = [outcome(family) for family in Family]
    read = [cards for cards in by_deck if isinstance(cards, tuple)]
    if not read:
        assert {outcome(None), *by_deck} in ({"unknown-card"}, {"wrong-deck"})
    else:
        assert outcome(None) == (read[0] if len(set(read)) == 1 else "ambiguous-card")

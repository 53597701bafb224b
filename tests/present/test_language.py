"""Choosing the language."""

import threading
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest

from handscan import Advice, parse_cards
from handscan.present.advice import advice_lines
from handscan.present.cards import card_name
from handscan.present.language import (
    Catalogue,
    best_language,
    current_dialect,
    current_language,
    set_language,
    using_language,
)

_ = Catalogue("rules")


@pytest.mark.parametrize(
    ("variables", "expected"),
    [
        ({"LANG": "pt_BR.UTF-8"}, "pt"),
        ({"LANG": "pt_BR.UTF-8", "LC_ALL": "es_AR"}, "es"),
        ({"LANG": "es_ES", "LC_MESSAGES": "C"}, "en"),
        ({"LANGUAGE": "ca:es:en", "LANG": "en_US"}, "es"),
        ({"LANG": "de_DE"}, "en"),
    ],
)
def test_the_locale_decides_by_default(monkeypatch, variables, expected):
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.setenv(name, variables.get(name, ""))
    assert current_language() == expected


def test_a_block_outranks_the_process_which_outranks_the_locale():
    set_language("es")
    try:
        with using_language("pt-BR"), using_language(None):
            assert _("Pile") == "Monte"
        assert _("Pile") == "Montón"
    finally:
        set_language(None)
    assert _("Pile") == "Pile"


@pytest.mark.parametrize(
    ("locale", "chosen", "dialect"),
    [
        ("es_UY.UTF-8", None, "es_AR"),
        ("es_AR", "es", "es_AR"),
        ("es_AR", "es_ES", "es"),
        ("en_US", "es-AR", "es_AR"),
        ("es_MX", None, "es"),
    ],
)
def test_the_river_plate_has_its_dialect_and_falls_back_on_spanish(
    monkeypatch, locale, chosen, dialect
):
    monkeypatch.setenv("LANGUAGE", locale)
    set_language(chosen)
    try:
        assert (current_dialect(), current_language(), _("Pile")) == (dialect, "es", "Montón")
    finally:
        set_language(None)


def test_threads_keep_their_own_languages():
    all_inside = threading.Barrier(3)

    def captures(language):
        with using_language(language):
            all_inside.wait(timeout=30)
            return _.plural("{n} point", "{n} points", 2)

    with ThreadPoolExecutor(3) as pool:
        said = list(pool.map(captures, ["en", "es", "pt"]))
    assert said == ["2 points", "2 puntos", "2 pontos"]


def test_browser_preferences():
    assert best_language(["fr-CH", " pt-BR;q=0.8", "en;q=0.5"]) == "pt"


def test_an_unknown_language_is_refused():
    with pytest.raises(ValueError, match="en, es, pt"):
        set_language("../es")


def test_braces_in_a_value_stay_text():
    assert _("Play {card}", card="{card.__class__}") == "Play {card.__class__}"


@pytest.mark.parametrize(
    ("code", "names"),
    [
        ("10e", ["knave of swords", "sota de espadas", "sota de espadas"]),
        ("Qd", ["queen of diamonds", "reina de diamantes", "dama de ouros"]),
        ("7r", ["red 7", "7 rojo", "7 vermelho"]),
    ],
)
def test_card_names(code, names):
    assert [card_name(parse_cards(code)[0], language) for language in ("en", "es", "pt")] == names


def test_without_a_locale_macos_is_asked_for_its_language(monkeypatch):
    for variable in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.delenv(variable, raising=False)
    listing = SimpleNamespace(stdout=b'(\n    "ca-ES",\n    "pt-BR",\n    en\n)\n')
    monkeypatch.setattr("subprocess.run", lambda *arguments, **options: listing)
    monkeypatch.setattr("sys.platform", "darwin")
    assert current_language() == "pt"


def test_the_river_plate_is_told_with_vos():
    said = []
    for tag in ("es", "es_UY"):
        with using_language(tag):
            said += advice_lines([Advice.COME_CLOSER])
    assert [line.split(",")[0] for line in said] == ["Acércate", "Acercate"]

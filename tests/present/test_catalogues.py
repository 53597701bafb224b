"""Every marked sentence is translated, in every catalogue, with the same placeholders."""

import ast
import re
import string
from collections import defaultdict
from pathlib import Path

import polib
import pytest

from handscan.present.language import LANGUAGES

ROOT = Path(__file__).resolve().parents[2]
LOCALES = ROOT / "present" / "locales"
MARKERS = {"_": "Catalogue", "N_": "Messages"}


def placeholders(template):
    return {field[1] for field in string.Formatter().parse(template) if field[1] is not None}


def domains_of(tree):
    """The catalogue behind each marker, from lines such as ``_ = Catalogue("scan")``."""
    found = {}
    for node in tree.body:
        match node:
            case ast.Assign([ast.Name(name)], ast.Call(ast.Name(kind), [ast.Constant(domain)])):
                if MARKERS.get(name) == kind:
                    found[name] = domain
    return found


def read_sources():
    """The marked (singular, plural) pairs by domain, and the calls that are marked wrongly."""
    marked, faults = defaultdict(set), []
    folders = [ROOT / link.name for link in (ROOT / "handscan").iterdir()] + [ROOT / "handscan"]
    for path in (path for folder in folders for path in folder.rglob("*.py")):
        tree = ast.parse(path.read_text(encoding="utf-8"))
        domains = domains_of(tree)
        for node in ast.walk(tree):
            match node:
                case ast.Call(ast.Name("_" | "N_" as marker)):
                    texts, given = node.args[:1], set()
                case ast.Call(ast.Attribute(ast.Name("_" | "N_" as marker), "plural")):
                    texts, given = node.args[:2], {"n"}
                case _:
                    continue
            place = f"{path.relative_to(ROOT)}:{node.lineno}"
            given |= {keyword.arg for keyword in node.keywords}
            if marker not in domains:
                faults.append(f'{place}: the file needs {marker} = {MARKERS[marker]}("domain")')
            elif not all(isinstance(text, ast.Constant) for text in texts):
                faults.append(f"{place}: the sentence must be a plain string literal")
            else:
                one, many = (*(text.value for text in texts), "")[:2]
                marked[domains[marker]].add((one, many))
                missing = (placeholders(one) | placeholders(many)) - given
                if missing and given and None not in given:
                    faults.append(f"{place}: no value for {sorted(missing)}")
    return marked, faults


MARKED, FAULTS = read_sources()
DOMAINS = sorted({*MARKED, *(path.stem for path in LOCALES.glob("*/*.po"))})


def test_sentences_are_marked_so_that_they_can_be_found():
    assert MARKED
    assert FAULTS == []


@pytest.mark.parametrize("language", LANGUAGES[1:])
@pytest.mark.parametrize("domain", DOMAINS)
def test_catalogue_matches_the_source(domain, language):
    path = LOCALES / language / f"{domain}.po"
    assert path.is_file()
    catalogue = polib.pofile(str(path), encoding="utf-8", check_for_duplicates=True)
    assert "charset=UTF-8" in catalogue.metadata["Content-Type"]
    assert "nplurals=2" in catalogue.metadata["Plural-Forms"]

    translated = {(entry.msgid, entry.msgid_plural) for entry in catalogue.translated_entries()}
    assert sorted(MARKED[domain] - translated) == [], "these are not translated"
    assert sorted(translated - MARKED[domain]) == [], "these are no longer used"
    for entry in catalogue.translated_entries():
        sources = [entry.msgid, entry.msgid_plural] if entry.msgid_plural else [entry.msgid]
        texts = list(entry.msgstr_plural.values()) or [entry.msgstr]
        assert list(map(placeholders, texts)) == list(map(placeholders, sources)), entry.msgid


@pytest.mark.parametrize("path", sorted(LOCALES.glob("*_*/*.po")), ids=lambda path: path.stem)
def test_a_dialect_holds_only_sentences_that_differ_from_its_language(path):
    def texts(entry):
        return list(entry.msgstr_plural.values()) or [entry.msgstr]

    language = polib.pofile(str(LOCALES / path.parent.name[:2] / path.name))
    usual = {(entry.msgid, entry.msgid_plural): texts(entry) for entry in language}
    for entry in polib.pofile(str(path), check_for_duplicates=True):
        said = usual.get((entry.msgid, entry.msgid_plural))
        assert said not in (None, texts(entry)), entry.msgid
        assert list(map(placeholders, texts(entry))) == list(map(placeholders, said)), entry.msgid


def test_spanish_says_tu_and_uses_words_known_on_both_sides_of_the_atlantic():
    formal = "usted|indique|elija|añada|ponga|póngala|enseñe|pruebe|quiso|escriba|pulse|separe"
    regional = r"computadoras?|ordenador\w*|puntajes?|agr[eé]g\w+|celular\w*|móvil\w*|co[gj]e\w*"
    for path in LOCALES.glob("es/*.po"):
        for entry in polib.pofile(str(path)):
            said = " ".join([entry.msgstr, *entry.msgstr_plural.values()])
            assert not re.search(rf"\b({formal}|{regional}|da vuelta)\b", said, re.IGNORECASE), said

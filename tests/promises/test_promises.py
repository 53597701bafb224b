"""The guard: what was written for the release keeps working, and what it stored still opens."""

import importlib
import json
import shutil
import subprocess

import pytest

from tests.needs import missing
from tests.promises import library
from tests.promises.release import RELEASE, ROOT, SNAPSHOT, broken, export_release, probe

RELEASED = json.loads(SNAPSHOT.read_text(encoding="utf-8"))


@pytest.fixture(scope="module")
def released_library(tmp_path_factory):
    try:
        return library.promised(export_release(tmp_path_factory.mktemp("release")))
    except (OSError, subprocess.CalledProcessError):
        missing(f"needs git, and a clone that has commit {RELEASE}")


@pytest.fixture
def changed(tmp_path):
    """Copies the package, and replaces a text in some of its files."""

    def change(*edits):
        shutil.copytree(ROOT / "handscan", tmp_path / "handscan")
        for name, old, new in edits:
            path = tmp_path / "handscan" / name
            text = path.read_text(encoding="utf-8")
            assert old in text
            path.write_text(text.replace(old, new), encoding="utf-8")
        return tmp_path

    return change


def test_the_library_keeps_its_names_and_parameters(released_library):
    assert library.breakages(released_library, ROOT) == []


def test_every_released_name_imports_from_its_place(released_library):
    """griffe reads sources, and would take an import meant for type checkers as the name."""
    names = list(library.public_names(released_library))
    assert ("handscan.matches.store", "Event") in names
    absent = [each for each in names if not hasattr(importlib.import_module(each[0]), each[1])]
    assert absent == []


@pytest.mark.parametrize("part", RELEASED)
def test_what_the_release_answered_is_still_answered(part):
    assert broken(RELEASED[part], probe(ROOT, part)[part]) == []


def test_the_guard_fails_for_a_renamed_parameter(released_library, changed):
    tree = changed(
        ("scoring/notation.py", "def parse_cards(text", "def parse_cards(typed"),
        ("api/score.py", "    family: Family", "    kind: Family"),  # beside **inputs
    )
    faults = str(library.breakages(released_library, tree))
    assert "parse_cards: Parameter was removed text" in faults
    assert "score: Parameter was removed family" in faults


@pytest.mark.parametrize(
    ("part", "edit", "fault"),
    [
        ("commands", ("api/score.py", '"details":', '"more":'), "/details is gone"),
        ("routes", ("service/tallies.py", "/undo", "/back"), "/undo is gone"),
        ("routes", ("service/scores.py", " copies:", " packs:"), "/copies is gone"),
        ("flags", ("scoring/games/red7/rules.py", '"--rule"', '"--canvas"'), "/--rule is gone"),
        ("stored", ("scoring/play/setup.py", "(card.rank, card.suit)", "str(card)"), "damaged"),
    ],
    ids=["a command's field", "a route", "a route's field", "a flag", "the order of the pack"],
)
def test_the_guard_fails_for_a_change_of(part, edit, fault, changed, capfd):
    try:
        faults = broken(RELEASED[part], probe(changed(edit), part)[part])
    except subprocess.CalledProcessError:
        faults = capfd.readouterr().err
    assert fault in str(faults)


def test_additions_pass():
    old = {"cards": [{"card": "7e"}], "unread": {"[]": {"outline": "str"}}}
    new = {"cards": [{"card": "7e", "sure": True}], "unread": {"[]": None}, "advice": []}
    assert broken(old, new) == []
    assert broken(new, old) == ["/advice is gone", "/cards/0/sure is gone"]

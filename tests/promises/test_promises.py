"""The guard: what the release's user docs show keeps working, and what it stored still opens."""

import doctest
import json
import shutil
import subprocess

import cv2
import pytest

import handscan
from handscan.datasets.builtin import builtin_deck
from handscan.synth.scenes import make_scene
from tests.needs import missing
from tests.promises.release import (
    PARTS,
    RELEASE,
    ROOT,
    SNAPSHOT,
    broken,
    export_release,
    probe,
    run_on,
)

RELEASED = json.loads(SNAPSHOT.read_text(encoding="utf-8"))


@pytest.fixture(scope="module")
def release(tmp_path_factory):
    try:
        return export_release(tmp_path_factory.mktemp("release"))
    except (OSError, subprocess.CalledProcessError):
        missing(f"needs git, and a clone that has commit {RELEASE}")


@pytest.fixture
def hand(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    cards = handscan.parse_cards("7e 6e 11o")
    cv2.imwrite("hand.png", make_scene(builtin_deck("spanish"), 1, cards=cards).image)
    return "hand.png"


@pytest.mark.parametrize("page", ["python.md", "play.md", "games/README.md"])
def test_the_python_examples_of_the_release_still_run(page, release, hand):
    path = str(release / "docs" / page)
    failed, tried = doctest.testfile(path, module_relative=False, encoding="utf-8")
    assert (failed, tried > 3) == (0, True)


@pytest.mark.parametrize("part", PARTS)
def test_what_the_release_answered_is_still_answered(part):
    faults = broken(RELEASED[part], probe(ROOT, part))
    assert not faults, "\n".join(faults)


def test_a_weights_folder_of_the_release_still_reads(release, hand, tmp_path, cli):
    run_on(release, tmp_path, "samples.py", "weights", tmp_path / "tuned")
    status, output, _errors = cli(hand, "--weights", "tuned", "--json")
    assert (status, json.loads(output)["value"]["envido"]) == (0, 33)


@pytest.mark.parametrize(
    ("part", "old", "new", "fault"),
    [
        ("library", "to_supervision", "to_detections", "to_supervision was True"),
        ("commands", '"strengths"', '"powers"', "/strengths is gone"),
        ("routes", '"can_undo"', '"may_undo"', "can_undo"),
        ("flags", '"--rule"', '"--canvas"', "/--rule is gone"),
        ("stored_matches", "(card.rank, card.suit)", "str(card)", "damaged"),
    ],
    ids=["a method", "a command's field", "a route's field", "a flag", "the order of the pack"],
)
def test_the_guard_fails_for_a_change_of(part, old, new, fault, tmp_path, capfd):
    package = shutil.copytree(ROOT / "handscan", tmp_path / "handscan")
    for path in package.rglob("*.py"):
        path.write_text(path.read_text(encoding="utf-8").replace(old, new), encoding="utf-8")
    try:
        faults = broken(RELEASED[part], probe(tmp_path, part))
    except subprocess.CalledProcessError:
        faults = capfd.readouterr().err
    assert fault in str(faults)


def test_additions_pass():
    old = {"cards": [{"card": "7e"}], "unread": {"[]": {"outline": "str"}}}
    new = {"cards": [{"card": "7e", "sure": True}], "unread": {"[]": None}, "advice": []}
    assert broken(old, new) == []
    assert broken(new, old) == ["/advice is gone", "/cards/0/sure is gone"]

"""The manual against the product: its examples run, its options exist and its links lead on."""

import doctest
import re
from importlib import import_module
from pathlib import Path

import cv2
import pytest

import handscan
from handscan.cli import commands
from handscan.datasets.builtin import builtin_deck
from handscan.synth.scenes import make_scene

ROOT = Path(__file__).parents[2]
PAGES = sorted([*ROOT.glob("*.md"), *(ROOT / "docs").rglob("*.md")])


@pytest.mark.parametrize("name", ["python.md", "play.md"])
def test_the_python_examples(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    cards = handscan.parse_cards("7e 6e 11o")
    cv2.imwrite("hand.png", make_scene(builtin_deck("spanish"), 1, cards=cards).image)
    page = str(ROOT / "docs" / name)
    failed, tried = doctest.testfile(page, module_relative=False, encoding="utf-8")
    assert (failed, tried > 3) == (0, True)


@pytest.mark.parametrize("name", ["scan", "deal", "synth", "verify"])
def test_every_option_is_in_the_manual(name):
    manual = (ROOT / "docs" / "commands.md").read_text(encoding="utf-8")
    options = [
        one.opts
        for one in import_module(commands()[name]).command.params
        if one.param_type_name == "option"
    ]
    absent = [names for names in options if not any(re.search(rf"{n}\b", manual) for n in names)]
    assert absent == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!https?:)([^)#\s]+)", page.read_text(encoding="utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []

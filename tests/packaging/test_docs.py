"""The manual against the product: it has every option and folder, and its links lead on."""

import re
from importlib import import_module
from pathlib import Path

import click
import pytest

from handscan.cli import commands

ROOT = Path(__file__).parents[2]
PAGES = sorted([*ROOT.glob("*.md"), *(ROOT / "docs").rglob("*.md")])


@pytest.mark.parametrize("name", commands())
def test_every_option_is_in_the_manual(name):
    manual = "".join(page.read_text(encoding="utf-8") for page in (ROOT / "docs").rglob("*.md"))
    command = import_module(commands()[name]).command
    options = [
        option.opts
        for each in (command, *getattr(command, "commands", {}).values())
        for option in each.get_params(click.Context(each))
        if option.param_type_name == "option" and not option.hidden
    ]
    absent = [names for names in options if not any(re.search(rf"{n}\b", manual) for n in names)]
    assert absent == []


def anchors(page):
    """As GitHub makes them from the headings."""
    headings = re.findall(r"(?m)^#+ (.*)", page.read_text(encoding="utf-8"))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!https?:)([^)#\s]*)#?([^)\s]*)", page.read_text(encoding="utf-8"))
    lost = [
        f"{path}#{anchor}"
        for path, anchor in links
        if not (target := page.parent / (path or page.name)).exists()
        or (anchor and anchor not in anchors(target))
    ]
    assert lost == []


def test_the_map_names_every_folder_and_no_other():
    text = (ROOT / "docs" / "contributing.md").read_text(encoding="utf-8")
    section = text.partition("## The map")[2].partition("\n## ")[0]
    mapped = {
        (folder, room)
        for folder, job in re.findall(r"(?m)^\| `(\w+)/` \|(.*)", section)
        for room in ["", *re.findall(r"`(\w+)/`", job)]
    }
    folders = {path.parent for path in ROOT.glob("*/__init__.py")}
    rooms = {path.parent for folder in folders for path in folder.glob("*/__init__.py")}
    present = {(folder.name, "") for folder in folders}
    present |= {(room.parent.name, room.name) for room in rooms if not room.is_symlink()}
    assert present - mapped == set()
    assert [parts for parts in mapped if not ROOT.joinpath(*parts).is_dir()] == []

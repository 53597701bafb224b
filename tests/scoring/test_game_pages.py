"""The examples in docs/games are what the program prints."""

import doctest
import io
import re
import shlex
from pathlib import Path

import pytest

from handscan.scoring.registry import GAMES
from handscan.terminal.main import run

PAGES = Path(__file__).resolve().parents[2] / "docs" / "games"


@pytest.mark.parametrize("name", ["README", *(name for name in GAMES if name != "none")])
def test_console_examples(name, capsys, monkeypatch):
    page = (PAGES / f"{name}.md").read_text(encoding="utf-8")
    examples = re.findall(r"^\$ (.*?)\n(.*?)(?=^\$ |^```)", page, re.MULTILINE | re.DOTALL)
    assert examples
    for line, printed in examples:
        words = shlex.split(line)
        if words[0] == "echo":
            monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(words[1].encode())))
        run(words[words.index("handscan") + 1 :])
        assert "".join(capsys.readouterr()) == printed, line


def test_python_examples():
    failed, tried = doctest.testfile(str(PAGES / "README.md"), False, encoding="utf-8")
    assert tried
    assert not failed


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_a_page_names_every_rule_set_and_question(game):
    page = (PAGES / f"{game.name}.md").read_text(encoding="utf-8")
    names = [*(rules.name for rules in game.rule_sets), *game.questions]
    assert [name for name in names if f"`{name}`" not in page] == []

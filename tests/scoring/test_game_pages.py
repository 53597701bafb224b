"""Each game has its page in docs/games."""

from pathlib import Path

import pytest

from handscan.scoring.registry import GAMES

PAGES = Path(__file__).resolve().parents[2] / "docs" / "games"


@pytest.mark.parametrize("name", [name for name, game in GAMES.items() if game.keeps_score])
def test_a_page_names_every_rule_set_and_question(name):
    page = (PAGES / f"{name}.md").read_text(encoding="utf-8")
    names = [*(rules.name for rules in GAMES[name].rule_sets), *GAMES[name].questions]
    assert [each for each in names if f"`{each}`" not in page] == []

"""What a user's type checker makes of the library."""

from pathlib import Path

import pytest

PROGRAM = """
import handscan
handscan.scan("hand.jpg", game="truco").value.envido
handscan.score("7e 6e 1o", game="truco").value.envido
handscan.scan("hand.jpg", game="truco").value.envidia
"""


@pytest.mark.slow
def test_the_game_gives_the_value_its_type(monkeypatch):
    api = pytest.importorskip("mypy.api")
    monkeypatch.chdir(Path(__file__).parents[2])
    report = api.run(["--config-file=", "--follow-imports=silent", "-c", PROGRAM])[0]
    errors = [line for line in report.splitlines() if ": error:" in line]
    assert [line.split(":")[1] for line in errors] == ["5"], report

from pathlib import Path

import pytest

from tests.needs import missing

SHARED = Path(__file__).resolve().parents[2] / "shared"


@pytest.fixture(scope="session")
def shared():
    """The folder of real photos and deck art, which a user's clone does not have."""
    if not (SHARED / "photos").is_dir():
        missing("needs the images in ../shared, which are not ours to distribute")
    return SHARED


@pytest.fixture(autouse=True)
def handscan_home(tmp_path_factory, monkeypatch):
    """Keep every test away from the user's own decks and matches, and in English."""
    home = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("HANDSCAN_HOME", str(home))
    monkeypatch.setenv("LANGUAGE", "en")
    return home

import importlib
import signal
from pathlib import Path

import pytest

from tests.needs import missing

SHARED = Path(__file__).resolve().parents[2] / "shared"
TESTS = Path(__file__).parent
VIEWER_TESTS = TESTS / "ui"

SLOW = (
    "api/test_typing.py",
    "promises",
    "scoring/play/test_match.py",
    "scoring/play/test_truco_player.py",
    "terminal/test_deck_command.py",
    "training",
    "ui/test_teaching.py",
    "vision/test_hard_pictures.py",
    "web",
)
"""Folders and files that the quick suite leaves out whole, as it does tests marked ``slow``."""
SLOW_FIXTURES = {"browser", "playwright", "server", "shared", "site", "start_server", "xvfb"}

try:
    importlib.import_module("PyQt5.QtWidgets")
except ImportError as error:
    WHY_NO_QT = str(error)
else:
    WHY_NO_QT = None
    pytest_plugins = ["pytestqt.plugin"]  # which would stop the whole run where Qt cannot load

# Under nohup the programs that tests start would ignore SIGHUP too. A handler is not inherited.
if hasattr(signal, "SIGHUP") and signal.getsignal(signal.SIGHUP) == signal.SIG_IGN:
    signal.signal(signal.SIGHUP, lambda *_: None)


class ViewerTestsWithoutQt(pytest.Directory):
    def collect(self):
        missing(f"needs PyQt5 and Qt's system libraries ({WHY_NO_QT})")


def pytest_collect_directory(path, parent):
    if WHY_NO_QT and path == VIEWER_TESTS:
        return ViewerTestsWithoutQt.from_parent(parent, path=path)
    return None


@pytest.hookimpl(tryfirst=True)  # before -m chooses
def pytest_collection_modifyitems(items):
    for item in items:
        listed = any(item.path.is_relative_to(TESTS / name) for name in SLOW)
        if listed or SLOW_FIXTURES.intersection(item.fixturenames):
            item.add_marker(pytest.mark.slow)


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


@pytest.fixture
def photo(tmp_path, monkeypatch):
    """Makes files that are read as the cards given, whatever the recogniser would say."""
    from tests.fake_photos import FakePhotos

    return FakePhotos(tmp_path, monkeypatch)


@pytest.fixture
def cli(capfd):
    """Runs a command line in this process: its exit status, output and errors."""
    from handscan.cli import run

    def call(*arguments):
        return run([str(argument) for argument in arguments]), *capfd.readouterr()

    return call

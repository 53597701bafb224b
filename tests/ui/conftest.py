import os

import pytest

os.environ["QT_QPA_PLATFORM"] = "offscreen"

from handscan.present.language import set_language
from handscan.ui.settings import load_settings
from handscan.ui.window import Window
from tests.ui.driver import Driver, save_picture


@pytest.fixture
def start(qtbot):
    """Opens a window with the stored settings."""
    windows = []

    def start():
        windows.append(Window(load_settings()))
        windows[-1].show()
        return Driver(qtbot, windows[-1])

    yield start
    for window in windows:
        window.close()
        window.deleteLater()
    set_language(None)


@pytest.fixture
def player(start):
    return start()


@pytest.fixture(scope="session")
def photo(tmp_path_factory):
    """A hand whose envido is 33."""
    return save_picture(tmp_path_factory.mktemp("photos") / "mano ñ.jpg", "7e 6e 1o")

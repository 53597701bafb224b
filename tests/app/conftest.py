import pytest

from benchmark.sections._app import PATIENCE_MS, Host, chromium
from handscan.app.folder import build
from handscan.app.runtimes import BuildError
from tests.needs import missing, program


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """The built app. Its runtimes are fetched once, into the user's cache."""
    folder = tmp_path_factory.mktemp("host") / "cards"
    try:
        build(folder)
    except BuildError as error:
        missing(f"needs the app's runtimes ({error})")
    return folder


@pytest.fixture
def host(site):
    with Host(site) as running:
        yield running


@pytest.fixture(scope="module")
def playwright():
    from playwright.sync_api import expect, sync_playwright

    program("chromium", "chromium-browser")
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as started:
        yield started


@pytest.fixture
def phone(playwright, tmp_path):
    """Starts Chromium, with the same storage each time. A script's error fails the test."""
    faults = []

    def start(*flags, **options):
        return chromium(playwright, tmp_path / "profile", flags, faults=faults, **options)

    yield start
    assert faults == []

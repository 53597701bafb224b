import os
from contextlib import ExitStack
from pathlib import Path

import pytest
from starlette.testclient import TestClient

from benchmark.sections._server import Server
from handscan.matches.store import Store
from handscan.service.access import Access
from handscan.service.app import create_app
from tests.matches.databases import database_url  # noqa: F401
from tests.needs import program

PHONE = {"viewport": {"width": 390, "height": 844}, "is_mobile": True, "has_touch": True}


@pytest.fixture
def store():
    with Store() as opened:
        yield opened


@pytest.fixture
def client(store):
    """The app in this process."""
    with TestClient(create_app(store, Access()), base_url="http://localhost") as opened:
        yield opened


@pytest.fixture
def start_server():
    """Starts ``handscan serve`` with the given arguments, and stops it after the test."""
    with ExitStack() as running:
        yield lambda *arguments, **options: running.enter_context(Server(*arguments, **options))


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """A real server, for the tests that do it no harm."""
    with Server(home=tmp_path_factory.mktemp("server")) as running:
        yield running


@pytest.fixture(scope="module")
def browser():
    # By module: while Playwright runs, no other test could start an event loop.
    from playwright.sync_api import expect, sync_playwright

    chromium = program("chromium", "chromium-browser")
    expect.set_options(timeout=60_000)
    with sync_playwright() as playwright:
        quiet = ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--no-proxy-server"]
        yield playwright.chromium.launch(executable_path=chromium, args=quiet)


@pytest.fixture
def phone(browser):
    """Opens a page on a new phone. A script's error, or a request elsewhere, fails the test."""
    contexts, faults = [], []

    def check_request(request):
        if not request.url.removeprefix("blob:").startswith(("http://127.0.0.1:", "data:")):
            faults.append(f"requested {request.url}")

    def check_console(message):
        if "Content Security Policy" in message.text:
            faults.append(message.text)

    def open_page(locale="en", **options):
        contexts.append(browser.new_context(locale=locale, **PHONE | options))
        page = contexts[-1].new_page()
        page.set_default_timeout(60_000)
        page.on("pageerror", lambda error: faults.append(error.stack))
        page.on("request", check_request)
        page.on("console", check_console)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not faults


@pytest.fixture
def screenshot():
    """Checks that a page fits the phone, and saves its picture if HANDSCAN_SCREENSHOTS is set."""

    def take(page, name):
        if folder := os.environ.get("HANDSCAN_SCREENSHOTS"):
            page.evaluate("Promise.allSettled([...document.images].map((i) => i.decode()))")
            page.wait_for_timeout(500)
            page.screenshot(path=Path(folder, f"{name}.png"), animations="disabled")
        assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]

    return take

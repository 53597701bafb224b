import os
from pathlib import Path

import pytest

from tests.needs import program
from tests.service.conftest import client, server, start_server, store  # noqa: F401
from tests.web.pages import Match

PHONE = {"viewport": {"width": 390, "height": 844}, "is_mobile": True, "has_touch": True}
PATIENCE_MS = int(os.environ.get("HANDSCAN_PATIENCE_MS", "60000"))


CUT_LABELS = """() => {
  const pen = document.createElement("canvas").getContext("2d");
  const isCut = (control) => {
    if (!control.matches("select")) return control.scrollWidth > control.clientWidth + 1;
    pen.font = getComputedStyle(control).font;
    const arrow = 26;
    return pen.measureText(control.selectedOptions[0].text).width + arrow > control.clientWidth;
  };
  const controls = "button:not(.slot, .face), .button, nav a, main select, dialog select";
  return [...document.querySelectorAll(controls)]
    .filter((control) => control.clientWidth && isCut(control))
    .map((control) => control.selectedOptions?.[0].text ?? control.textContent);
}"""


@pytest.fixture(scope="module")
def browser():
    # By module: while Playwright runs, no other test could start an event loop.
    from playwright.sync_api import expect, sync_playwright

    chromium = program("chromium", "chromium-browser")
    expect.set_options(timeout=PATIENCE_MS)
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
        page.set_default_timeout(PATIENCE_MS)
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
    """Checks that a page and its labels fit, and saves it if HANDSCAN_SCREENSHOTS is set."""

    def take(page, name):
        if folder := os.environ.get("HANDSCAN_SCREENSHOTS"):
            page.evaluate("Promise.allSettled([...document.images].map((i) => i.decode()))")
            page.wait_for_timeout(500)
            page.screenshot(path=Path(folder, f"{name}.png"), animations="disabled")
        assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]
        assert page.evaluate(CUT_LABELS) == [], name

    return take


@pytest.fixture
def begin(server):  # noqa: F811
    """Begins a tally, as another phone would."""
    with server.client() as http:
        yield lambda game, names=("Ana", "Beto"), **settings: Match(
            http, server.url, {"game": game, "names": names, **settings}
        )

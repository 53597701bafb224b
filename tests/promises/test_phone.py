"""What the release left in a phone's browser opens in today's page and app."""

import json

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.needs import program
from tests.promises.driving import STORED, restore_matches, serving

SAMPLES = STORED / "d02a10f"
PATIENCE_MS = 90_000
QUIET = ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--no-proxy-server"]
PHOTO_LOADS = """async (image) => {
  const copy = Object.assign(new Image(), { src: image.getAttribute("href") });
  await copy.decode();
  return [copy.naturalWidth, copy.naturalHeight];
}"""


def sample(name):
    return json.loads((SAMPLES / name).read_bytes())


@pytest.fixture
def phone():
    """Opens an address on a phone whose browser has stored something for it."""
    chromium, faults = program("chromium", "chromium-browser"), []
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=QUIET)

        def open_page(url, stored):
            origin = {"origin": url.rstrip("/"), "localStorage": [], **stored}
            context = browser.new_context(
                locale="en",
                viewport={"width": 360, "height": 640},
                has_touch=True,
                storage_state={"cookies": [], "origins": [origin]},
            )
            context.set_default_timeout(PATIENCE_MS)
            context.on("weberror", lambda fault: faults.append(fault.error.stack))
            page = context.new_page()
            page.goto(url)
            return page

        yield open_page
    assert faults == []


def test_the_page_has_its_hand_sheet_unsent_entry_and_seat(phone, handscan_home):
    restore_matches("d02a10f", handscan_home)
    with serving("serve") as client:
        url = str(client.base_url)
        page = phone(url, sample("page.json"))
        expect(page.locator(".result").first).to_contain_text("Envido 33")
        assert page.locator(".photo image").evaluate(PHOTO_LOADS) == [400, 300]

        page.goto(f"{url}tally")
        page.get_by_role("link").filter(has_text="Ellos").tap()
        expect(page.locator(".score")).to_have_text(["3", "2"])  # the 2 had never been sent
        page.goto(f"{url}tally")
        page.get_by_role("link").filter(has_text="Beto").tap()
        pile = page.get_by_role("region", name="Ana")
        expect(pile.locator("[data-card]")).to_have_count(3)

        page.goto(f"{url}table")
        page.locator(".remembered").first.tap()
        expect(page.locator(".seats li").first).to_contain_text("South you")


def test_the_app_has_its_matches_and_imports_their_export(phone, monkeypatch):
    monkeypatch.delenv("HANDSCAN_HOME")  # so that the app's runtimes come from the user's cache
    exported = sample("app-export.json")["matches"]
    records = [{"key": key, "value": text} for key, text in sample("app-records.json").items()]
    store = {"name": "records", "autoIncrement": False, "records": records, "indexes": []}
    database = {"name": "handscan-matches", "version": 1, "stores": [store]}
    with serving("app", "--serve") as client:
        for stored, added in (({"indexedDB": [database]}, 0), ({}, len(exported))):
            page = phone(str(client.base_url), stored)
            screen = page.frame_locator("iframe")
            screen.get_by_role("button", name="On this phone").first.tap()
            screen.get_by_label("Import").first.set_input_files(SAMPLES / "app-export.json")
            outcome = f"Imported: {added}. Already here: {len(exported) - added}."
            expect(screen.locator(".outcome")).to_have_text(outcome)
            with page.expect_download() as download:
                screen.get_by_role("button", name="Export", exact=True).tap()
            again = json.loads(download.value.path().read_bytes())["matches"]
            assert logs_of(again) == logs_of(exported)
            page.context.close()


def logs_of(matches):
    return {match["id"]: (match["settings"], match["events"]) for match in matches}

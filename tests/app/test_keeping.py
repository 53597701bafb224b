"""The app's copy of itself, and its matches, as a player meets them in Chromium."""

import hashlib
import shutil

import pytest
from playwright.sync_api import expect

from benchmark.sections._app import Host, opened
from tests.web.pages import expect_scores, tap

pytestmark = pytest.mark.slow

MARK = "document.documentElement.dataset.version"


def change(site, name, data):
    """As a new build would."""
    old, new = (
        f'"{hashlib.sha256(it).hexdigest()}", {len(it)}'
        for it in ((site / name).read_bytes(), data)
    )
    (site / name).write_bytes(data)
    (site / "sw.js").write_text((site / "sw.js").read_text("utf-8").replace(old, new), "utf-8")


def look_for_update(page):
    """The state in which the new service worker ends."""
    return page.evaluate(
        """async () => {
          const { installing: it } = await (await navigator.serviceWorker.ready).update();
          await new Promise((done) => (it.onstatechange = done));
          return it.state;
        }"""
    )


def test_a_download_resumes_and_an_update_arrives_whole_or_not_at_all(phone, site, tmp_path):
    site = shutil.copytree(site, tmp_path / "host" / "cards")
    script, pack = site / "static/hand/main.js", site / "packs/pyodide-loader.pack"
    whole = pack.read_bytes()
    pack.write_bytes(whole[:-9])
    with Host(site) as host, phone() as page:
        page.goto(f"{host.url}hand/index.html")
        screen = page.frame_locator("iframe")
        again = screen.get_by_role("button", name="Download stopped. Try again")
        again.wait_for()
        pack.write_bytes(whole)
        again.tap()
        expect(screen.locator(".app-status")).to_be_hidden()
        opened(page, host.url)

        change(site, "static/hand/main.js", script.read_bytes() + f"{MARK} = 2;".encode())
        change(site, "licences.txt", b"new")
        (site / "licences.txt").write_bytes(b"old")
        assert look_for_update(page) == "redundant"
        assert opened(page, host.url).evaluate(MARK) is None

        (site / "licences.txt").write_bytes(b"new")
        host.sent.clear()
        assert look_for_update(page) == "installed"
        assert {path.name for path in host.sent} <= {"sw.js", "main.js", "licences.txt"}
        host.stop()
        tap(screen, "Update the app")
        expect(screen.locator("html")).to_have_attribute("data-version", "2")


def test_a_tally_takes_taps_while_python_starts_and_is_exported_and_imported(phone, host, tmp_path):
    with phone() as page:
        screen = opened(page, f"{host.url}#tally/index.html")
        tap(screen, "Start")
        tap(screen, "Us +3")
        expect_scores(screen, 3, 0)

        page.add_init_script(
            """if (window === top) {
              const post = Worker.prototype.postMessage;
              const started = new Promise((go) => (window.startPython = go));
              Worker.prototype.postMessage = function (it) {
                started.then(() => post.call(this, it));
              };
            }"""
        )
        page.reload()
        screen = page.frame_locator("iframe")
        expect_scores(screen, 3, 0)
        tap(screen, "Them +2")
        expect(screen.locator(".unsent-points").last).to_have_text("+2")
        page.evaluate("startPython()")
        expect_scores(screen, 3, 2)

        tap(screen, "On this phone")
        with page.expect_download() as download:
            tap(screen, "Export")
        download.value.save_as(file := tmp_path / "matches.json")

    shutil.rmtree(tmp_path / "profile")
    with phone() as page:
        screen = opened(page, f"{host.url}#tally/index.html")
        tap(screen, "On this phone")
        screen.get_by_label("Import").first.set_input_files(file)
        expect(screen.locator(".outcome")).to_have_text("Imported: 1. Already here: 0.")
        tap(screen, "Close")
        screen.locator(".earlier").tap()
        expect_scores(screen, 3, 2)


def test_safari_on_an_iphone_is_asked_to_install_the_app_before_a_match(phone, host):
    with phone() as page:
        page.add_init_script("navigator.standalone = false")
        screen = opened(page, f"{host.url}#tally/index.html")
        expect(screen.locator("dialog[open]")).to_contain_text("Install the app first")

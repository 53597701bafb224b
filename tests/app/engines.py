"""Chromium and WebKit behind one interface, for what must hold in both."""

import json
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Error

from benchmark.sections._app import PATIENCE_MS
from tests.needs import missing, program

SYSTEM_PYTHON = "/usr/bin/python3"
_SCREEN = "const { contentDocument: screen, shell } = document.querySelector('iframe');"


class Engine:
    """`run` takes the body of an async function, and raises Playwright's `Error` if that fails."""

    def __init__(self, run):
        self.run = run

    def until(self, expression):
        """The first true value of `expression`, which may use the `screen` and the `shell`."""
        deadline, value = time.monotonic() + PATIENCE_MS / 1000, None
        while time.monotonic() < deadline:
            try:
                if value := self.run(f"{_SCREEN} return {expression};"):
                    return value
            except Error as error:  # as while a page loads
                value = error
            time.sleep(0.2)
        shown = self.run(f"{_SCREEN} return screen.body.innerText;")
        raise AssertionError(f"{expression} stays {value}; the screen says {shown!r}")

    def tap(self, selector):
        self.until(f"(screen.querySelector({selector!r}).click(), true)")

    def texts(self, selector):
        return f"[...screen.querySelectorAll({selector!r})].map((it) => it.textContent).join()"

    def expect(self, selector, texts):
        self.until(f"{self.texts(selector)} === {texts!r}")

    def ask(self, method, path, body=None):
        question = json.dumps({"method": method, "path": path, "query": {}, "body": body})
        answer = self.run(f"{_SCREEN} return shell.ask({question});")
        assert answer["status"] == 200, answer
        return answer["reply"]

    def show(self, screen):
        self.run(f"location.hash = {screen!r};")
        self.until(f"screen.URL.endsWith({screen!r}) && !!screen.querySelector('nav')")


@contextmanager
def in_chromium(phone, url):
    with phone() as page:
        page.goto(url)
        yield Engine(lambda body: page.evaluate(f"async () => {{ {body} }}"))


@contextmanager
def in_webkit(profile, url):
    probe = [program(SYSTEM_PYTHON), "-c", "import gi; gi.require_version('WebKit2', '4.1')"]
    if subprocess.run(probe, capture_output=True, check=False).returncode:
        missing("needs Debian's python3-gi and gir1.2-webkit2-4.1")
    window = Path(__file__).with_name("webkit_window.py")
    command = [program("xvfb-run"), "--auto-servernum", SYSTEM_PYTHON, window, profile, url]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as it:

        def run(body):
            print(json.dumps(body), file=it.stdin, flush=True)
            answer = json.loads(next(line for line in it.stdout if line.startswith("{")))
            if "error" in answer:
                raise Error(answer["error"])
            return answer["value"]

        yield Engine(run)

"""Real photos as the page sends them, beside the command's reading of the files."""

from __future__ import annotations

import base64
import mimetypes
import shutil
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from playwright.sync_api import sync_playwright

from benchmark.counts import Counts
from benchmark.frame import Run, Skipped
from benchmark.sections._reading import counts
from benchmark.sections._server import Server
from benchmark.sections.photos import read_photos
from handscan.datasets.labelled import LabelledPhoto
from handscan.datasets.labels import read_labels

SETS = ("spanish", "french", "french-2", "italian", "spanish-small", "hard")
WAYS = {"through the page": None, "shrunk as a file over 6 MB is": 0}
"""The most bytes that are sent unchanged; None is the page's own limit."""

_PREPARE = """async ([text, type, mostBytes]) => {
  const { prepare } = await import("/static/common/photo.js");
  const file = new Blob([Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0))], { type });
  const reader = new FileReader();
  reader.readAsDataURL((await prepare(file, mostBytes ?? undefined)).blob);
  await new Promise((done) => (reader.onload = done));
  return reader.result.split(",")[1];
}"""


def measure(run: Run) -> Iterator[Counts]:
    for name in SETS[: run.count(len(SETS), quick=2)]:
        photos = read_labels(run.shared(f"photos/{name}"))[: run.count(1000, quick=3)]
        command = counts(f"`{name}`, by the command", read_photos(photos))
        yield command
        for way, sent in _as_sent(photos, run.scratch / name).items():
            goals = {} if WAYS[way] == 0 else {"exact": command.report.exact}
            yield counts(f"`{name}`, {way}", read_photos(sent), wrong_while_sure=0, **goals)


def _as_sent(photos: list[LabelledPhoto], folder: Path) -> dict[str, list[LabelledPhoto]]:
    """For each way, copies of the photos that the page's own script has made in Chromium."""
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if chromium is None:
        raise Skipped("needs chromium")
    folder.mkdir()
    sent: dict[str, list[LabelledPhoto]] = {way: [] for way in WAYS}
    with Server() as server, sync_playwright() as playwright:
        quiet = ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--no-proxy-server"]
        page = playwright.chromium.launch(executable_path=chromium, args=quiet).new_page()
        page.goto(f"{server.url}/healthz")
        for number, photo in enumerate(photos):
            file = [base64.b64encode(photo.path.read_bytes()).decode(), _type_of(photo.path)]
            for way, most_bytes in WAYS.items():
                copy = folder / f"{number}-{most_bytes}"
                copy.write_bytes(base64.b64decode(page.evaluate(_PREPARE, [*file, most_bytes])))
                sent[way].append(replace(photo, path=copy))
    return sent


def _type_of(path: Path) -> str:
    return mimetypes.guess_type(path)[0] or ""

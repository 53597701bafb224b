"""The built app on a plain host, and browsers that open it: for the benchmark and the tests."""

from __future__ import annotations

import base64
import os
import shutil
import threading
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any, Self

import cv2
from playwright.sync_api import Frame, Page, Playwright

from handscan.app.preview import Files, host
from handscan.vision.pixels import Pixels

QUIET = ("--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--no-proxy-server")
PATIENCE_MS = 180_000

READ = """async (text) => {
  const screen = document.querySelector("iframe").contentWindow;
  const image = new screen.Blob([Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0))]);
  const start = performance.now();
  const question = { method: "POST", path: "/page/read", query: {}, image };
  const { reply } = await screen.frameElement.shell.ask(question);
  return { ...reply, seconds: (performance.now() - start) / 1000 };
}"""
"""Of the shell: a photo's reading, and the time from its file to that."""

IS_KEPT = "document.querySelector('iframe')?.shell?.status.copy === 'kept'"


class Host:
    """Serves the folder `site` under its name, so that the app is not at the root."""

    def __init__(self, site: Path) -> None:
        self._site, self._port = site, 0
        self.sent: list[Path] = []
        """The files that were asked for."""
        self.start()
        self.url = f"http://127.0.0.1:{self._port}/{site.name}/"

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_exception: object) -> None:
        self.stop()

    def start(self) -> None:
        sent = self.sent

        class Noting(Files):
            def copyfile(self, source: Any, outputfile: Any) -> None:
                sent.append(Path(source.name))
                super().copyfile(source, outputfile)

        self._server = host(self._site.parent, self._port)
        self._server.RequestHandlerClass = partial(Noting, directory=str(self._site.parent))
        self._port = self._server.server_port
        threading.Thread(target=self._server.serve_forever, daemon=True).start()

    def stop(self) -> None:
        self._server.shutdown()
        self._server.server_close()


@contextmanager
def chromium(
    playwright: Playwright,
    profile: Path,
    flags: Sequence[str] = (),
    faults: list[str] | None = None,
    **options: Any,
) -> Iterator[Page]:
    """A phone whose storage is kept in `profile`. Its scripts' errors are added to `faults`."""
    phone = {"viewport": {"width": 360, "height": 640}, "is_mobile": True, "has_touch": True}
    context = playwright.chromium.launch_persistent_context(
        profile,
        executable_path=shutil.which("chromium") or shutil.which("chromium-browser"),
        args=[*QUIET, *flags],
        **{"locale": "en", **phone, **options},
    )
    try:
        context.set_default_timeout(PATIENCE_MS)
        if faults is not None:
            context.on("weberror", lambda it: faults.append(str(it.error.stack or it.error)))
        yield context.pages[0]
    finally:
        context.close()


def opened(page: Page, url: str) -> Frame:
    """The app's screen, once the app is kept on the phone."""
    page.goto(url)
    while not page.evaluate(IS_KEPT):
        if page.evaluate("document.querySelector('iframe').shell.status.copy") != "coming":
            assert page.evaluate(IS_KEPT), "the app was not downloaded"
        page.wait_for_timeout(100)
    screen = page.frame("screen")
    assert screen is not None
    screen.wait_for_selector("nav")
    return screen


def as_text(photo: Path) -> str:
    return base64.b64encode(photo.read_bytes()).decode()


def camera_flags(film: Path, frames: Iterable[Pixels]) -> list[str]:
    """Writes `film`, and returns the flags that make it Chromium's camera, at 30 a second."""
    with film.open("wb") as file:
        for frame in frames:
            file.write(cv2.imencode(".jpg", frame)[1].tobytes())
    fakes = ["--use-fake-device-for-media-stream", "--use-fake-ui-for-media-stream"]
    return [*fakes, f"--use-file-for-fake-video-capture={os.fspath(film)}"]

"""The app in Chromium: its download, its start, a hand's time, and the live camera's speed."""

from __future__ import annotations

import base64
import shutil
import statistics
import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import cv2
import psutil
from playwright.sync_api import Frame, Page, sync_playwright

import handscan
from benchmark.frame import Figure, Run, Skipped, median_seconds
from benchmark.sections._app import READ, Host, as_text, camera_flags, chromium, opened
from benchmark.sections.films import SIZE, swaying
from handscan.api.follow import deal_of
from handscan.app.folder import build
from handscan.app.runtimes import BuildError
from handscan.datasets.builtin import builtin_deck
from handscan.scoring.cards import Family
from handscan.synth.film_tricks import TrickFilm
from handscan.synth.films import Film
from handscan.synth.scenes import make_scene
from handscan.vision.weights import shipped

_ASK = "(asked) => document.querySelector('iframe').shell.ask(asked).then(() => performance.now())"
_PYTHON = {"method": "GET", "path": "/app/matches", "query": {}}
_NOTE_FRAMES = """() => {
  const { shell } = document.querySelector("iframe");
  const ask = shell.ask;
  window.frames_read = [];
  shell.ask = (asked, signal) =>
    ask(asked, signal).finally(() => asked.query?.camera && frames_read.push(performance.now()));
}"""
_WATCH = """async ([text, query]) => {
  const image = text && new Blob([Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0))]);
  const asked = { method: "POST", path: "/page/watch", query, image };
  return (await document.querySelector("iframe").shell.ask(asked)).reply.events;
}"""


def measure(run: Run) -> Iterator[Figure]:
    if not (shutil.which("chromium") or shutil.which("chromium-browser")):
        raise Skipped("needs chromium")
    try:
        build(site := run.scratch / "host" / "app")
    except BuildError as error:
        raise Skipped(str(error)) from error
    deck, profile = builtin_deck(Family.SPANISH), run.scratch / "profile"
    with Host(site) as host, sync_playwright() as playwright:
        with chromium(playwright, profile) as page:
            opened(page, host.url)
            page.evaluate(_ASK, {"prepare": True})
            megabytes = sum(path.stat().st_size for path in host.sent) / 1e6
            yield Figure(
                "first load, from a host that compresses nothing", megabytes, "MB", at_most=22
            )
            page.wait_for_timeout(8000)  # in which Python's bytecode is kept
            yield from start(page, host.url)
            yield from hands(run, page)
            yield from following(run, page)

        fan = make_scene(deck, 1, layout="fan", cards=3, size=SIZE)
        flags = camera_flags(run.scratch / "hand.mjpeg", swaying(fan.image, 57))
        with chromium(playwright, profile, flags) as page:
            watching(page, host.url).wait_for_selector("dialog .result h1")
            yield rate("live frames of a swaying fan", page, run.count(8, quick=3))

        film = Film(deck, 1, style="pass", cards=run.count(10, quick=3), pace=1)
        flags = camera_flags(run.scratch / "pile.mjpeg", film.frames())
        with chromium(playwright, profile, flags) as page:
            screen = watching(page, host.url, "Escova")
            screen.get_by_role("button", name="Count a pile").tap()
            screen.wait_for_selector(".counted")
            yield rate("live frames of a pile, a card a second", page, film.length / film.rate + 1)
            screen.get_by_role("button", name="Done").tap()
            screen.wait_for_selector("dialog", state="detached")
            seen = {it.get_attribute("data-card") for it in screen.locator("[data-card]").all()}
            right = len(seen & set(map(str, film.cards)))
            yield Figure("of its cards, counted", right, "", len(film.cards), "dealt")


def start(page: Page, url: str) -> Iterator[Figure]:
    page.goto("about:blank")
    page.goto(f"{url}#tally/index.html")
    page.frame_locator("iframe").locator(".panel").first.wait_for()
    yield Figure("a later start: the screen", page.evaluate("performance.now()") / 1000, "s")
    yield Figure("Python", page.evaluate(_ASK, _PYTHON) / 1000, "s")
    yield Figure("the recogniser", page.evaluate(_ASK, {"prepare": True}) / 1000, "s")


def hands(run: Run, page: Page) -> Iterator[Figure]:
    """From the file to its reading, each photo in turn in the app and natively."""
    photos = sorted(run.shared("photos/spanish").glob("in-hand-*.jpg"))[: run.count(99, quick=3)]

    def in_app(photo: Path) -> float:
        text = as_text(photo)
        return statistics.median(float(page.evaluate(READ, text)["seconds"]) for _ in range(3))

    # Loaded anew from their folder, the networks take the number of threads that is set below.
    read = partial(handscan.read, weights=shipped().folder)
    threads = cv2.getNumThreads()
    cv2.setNumThreads(1)
    try:
        in_app(photos[0])
        pairs = [(in_app(it), median_seconds(partial(read, it), 3)) for it in photos]
    finally:
        cv2.setNumThreads(threads)
    app, native = (1000 * statistics.median(times) for times in zip(*pairs, strict=True))
    name = f"a hand: median of {len(photos)} phone photos"
    yield Figure(name, app, "ms", native, "natively, on one thread", at_most=4 * native)


def following(run: Run, page: Page) -> Iterator[Figure]:
    """A deal of Brisca at a card a second, at the page's frame size and its slower rate."""
    cards = run.count(40, quick=8)
    film = TrickFilm(builtin_deck(Family.SPANISH), 1, cards=cards, rate=6, size=(960, 540))
    frames = (
        cv2.imencode(".jpg", frame, (cv2.IMWRITE_JPEG_QUALITY, 90))[1] for frame in film.frames()
    )
    texts = [base64.b64encode(frame.tobytes()).decode() for frame in frames]
    query, events = {"camera": "deal", "events": True, "game": "brisca"}, []
    page.evaluate(_ASK, {"prepare": True})
    before = _browser_cpu_seconds()
    for number, text in enumerate([*texts, None]):
        events += page.evaluate(
            _WATCH, [text, query | {"number": number, "time": number / film.rate}]
        )
    busy = (_browser_cpu_seconds() - before) / (len(texts) / film.rate)
    yield Figure("following the play: CPU time for each second of film", busy, "s", at_most=1)
    tricks = deal_of(events, game="brisca", ended=True).to_json()["tricks"]
    played = [list(map(str, trick.cards)) for trick in film.tricks]
    right = sum(trick["cards"] in played for trick in tricks)
    yield Figure("of its tricks, right", right, "", len(played), "played")


def _browser_cpu_seconds() -> float:
    """Of the processes that run pages and their workers."""
    children = psutil.Process().children(recursive=True)
    renderers = (child for child in children if "--type=renderer" in " ".join(child.cmdline()))
    return sum(sum(renderer.cpu_times()[:2]) for renderer in renderers)


def watching(page: Page, url: str, game: str = "Truco") -> Frame:
    screen = opened(page, url)
    page.evaluate(_ASK, {"prepare": True})
    page.evaluate(_NOTE_FRAMES)
    for name in (game, "Live camera"):
        screen.get_by_role("button", name=name, exact=True).tap()
    return screen


def rate(name: str, page: Page, seconds: float) -> Figure:
    before, began = page.evaluate("frames_read.length"), time.perf_counter()
    page.wait_for_timeout(1000 * seconds)
    frames = page.evaluate("frames_read.length") - before
    return Figure(name, frames / (time.perf_counter() - began), "a second", at_least=8)

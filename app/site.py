"""The app's files: the page, the answers that never change, and what makes it an app."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Callable, Iterator
from pathlib import Path

from handscan.api.requests.card_pictures import picture_of
from handscan.api.requests.games import describe_games
from handscan.app import runtimes
from handscan.app.icons import icon
from handscan.app.packs import Files, packs
from handscan.app.runtimes import RUNTIMES, Runtime
from handscan.datasets.builtin import builtin_deck
from handscan.present.language import DIALECTS, LANGUAGES, translate
from handscan.scoring.cards import Family
from handscan.web import STATIC
from handscan.web.words import APP_WORDS, TABLE_WORDS, WORDS

SERVICE_WORKER = "sw.js"
SCREENS = ("hand", "tally", "table")

_WEB = Path(__file__).with_name("web")
_POLICY = "default-src 'self'; img-src 'self' blob: data:; base-uri 'none'; form-action 'none'"


def site(archive: Callable[[Runtime], Path]) -> Files:
    """Every file by its path. `archive` gives a runtime's file."""
    files = {
        **dict(_pages()),
        **dict(_answers()),
        **dict(_cards()),
        **{f"icon-{size}.png": icon(size) for size in (180, 192, 512)},
        **{f"packs/{name}": data for name, data in packs(archive).items()},
        "licences.txt": _licences(archive),
    }
    listed = {name: [hashlib.sha256(data).hexdigest(), len(data)] for name, data in files.items()}
    # The list is a part of the service worker, so a browser takes a new one for a new version.
    head = f"const FILES = {json.dumps(listed, sort_keys=True)};\n".encode()
    files[SERVICE_WORKER] = head + (_WEB / SERVICE_WORKER).read_bytes()
    return files


def _pages() -> Iterator[tuple[str, bytes]]:
    for path in _WEB.iterdir():
        if path.name != SERVICE_WORKER:
            yield path.name, path.read_bytes()
    for path in STATIC.rglob("*.*"):
        if path.suffix != ".html":
            yield f"static/{path.relative_to(STATIC).as_posix()}", path.read_bytes()
    policy = f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">'
    style = '<link rel="stylesheet" href="../static/pocket/pocket.css">'
    for screen in SCREENS:
        page = (STATIC / screen / "index.html").read_text(encoding="utf-8")
        page = page.replace('="static/', '="../static/').replace("<html", "<html data-app", 1)
        page = page.replace("<title>", f"{policy}\n<title>").replace("</head>", f"{style}\n</head>")
        yield f"{screen}/index.html", page.encode()


def _answers() -> Iterator[tuple[str, bytes]]:
    """With these a screen is drawn before Python has started."""
    for language in sorted({*LANGUAGES, *DIALECTS.values()}):
        answers = {"games": describe_games(language)} | {
            name: {key: translate(message, language) for key, message in words.items()}
            for name, words in (("words", WORDS | APP_WORDS), ("table-words", TABLE_WORDS))
        }
        for name, answer in answers.items():
            yield f"page/{name}.{language}.json", json.dumps(answer, ensure_ascii=False).encode()


def _cards() -> Iterator[tuple[str, bytes]]:
    for family in Family:
        for card in (*builtin_deck(family).faces, None):
            yield f"cards/{family}/{card or 'back'}.webp", picture_of(family, card)


def _licences(archive: Callable[[Runtime], Path]) -> bytes:
    parts = ["handscan is under the MIT licence. This app also holds the following software."]
    for runtime in RUNTIMES:
        source = "npm" if runtime.client == "npm" else "PyPI"
        parts.append(f"== {runtime}: {runtime.licence}, from the {source} package of that name ==")
        if runtime not in (runtimes.PYODIDE, runtimes.ONNX_RUNTIME):  # which have no such file
            texts = runtimes.members(archive(runtime), lambda name: "LICENSE" in name)
            parts += [text.decode(errors="replace") for _name, text in sorted(texts.items())]
    return "\n\n".join([*parts, (_WEB.with_name("notices.txt")).read_text("utf-8")]).encode()

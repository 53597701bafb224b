"""Install handscan as a user would, in new environments outside the checkout, and use it.

Checks a wheel built from the source archive, plain and then with the extras, and a git URL, all at
the locked versions. Then the wheel at the newest versions, and at the lowest that are allowed.
"""

import json
import os
import re
import socket
import subprocess
import sys
import tempfile
import time
import tomllib
import urllib.request
import zipfile
from itertools import chain
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
UV = os.environ.get("UV", "uv")  # set by uv for what it runs
EXTRAS = "viewer,service"
LOCKED = ("--constraints", "locked.txt")

USE_VIEWER = """
import sys
from PyQt5.QtCore import QTimer
from PyQt5.QtWidgets import QApplication
from handscan.cli import main

def loop(*_):
    (window,) = (w for w in QApplication.topLevelWidgets() if hasattr(w, "session"))
    timer = QTimer()
    timer.timeout.connect(lambda: window.session.worker.busy or QApplication.quit())
    timer.start(200)
    status = real_loop()
    window.repaint()
    print(window.windowTitle(), window.appraisal.headline)
    window.close()
    return status

real_loop = QApplication.exec
QApplication.exec = QApplication.exec_ = loop
sys.argv = ["handscan", "view", "hand.png"]
main()
"""
LISTEN = """
import sys
from websockets.sync.client import connect

with connect(sys.argv[1], proxy=None) as live:
    print(live.recv(timeout=60))
"""
FORM = (
    b'--the-boundary\r\nContent-Disposition: form-data; name="image"; filename="hand.png"\r\n'
    b"\r\n%b\r\n--the-boundary--\r\n"
)


def run(*argv, status=0):
    done = subprocess.run(argv, capture_output=True, text=True, timeout=900, check=False)
    if done.returncode != status or "Traceback" in done.stderr:
        sys.exit(f"{argv} ended with {done.returncode}:\n{done.stdout}{done.stderr}")
    return done.stdout + (done.stderr if status else "")


def check(holds, what):
    print("ok    " if holds else "FAILED", what, flush=True)
    if not holds:
        sys.exit(1)


def install(environment, requirement, versions=LOCKED):
    """Install with the options that choose `versions`, and return the folder of programs."""
    if not environment.exists():
        run(UV, "venv", "--python", sys.executable, environment)
    python = environment / "bin" / "python"
    run(UV, "pip", "install", "--python", python, *versions, requirement)
    return python.parent


def lowest_versions():
    """Options for uv. It lowers only what is asked for by name, so the wheel's needs are listed."""
    project = tomllib.loads(Path("clone/pyproject.toml").read_text(encoding="utf-8"))["project"]
    extras = (project["optional-dependencies"][extra] for extra in EXTRAS.split(","))
    needs = chain(project["dependencies"], *extras)
    Path("direct.txt").write_text("\n".join(needs), encoding="utf-8")
    return "--resolution", "lowest-direct", "--requirements", "direct.txt"


def check_contents(wheel):
    folders = [path.name for path in (ROOT / "handscan").iterdir() if path.is_symlink()]
    tracked = run("git", "-C", ROOT, "ls-files", *folders).splitlines()
    tracked += run("git", "-C", ROOT / "handscan", "ls-files", "*.py").splitlines()
    with zipfile.ZipFile(wheel) as archive:
        names = set(archive.namelist())
    absent = [name for name in tracked if f"handscan/{name}" not in names]
    check(tracked and not absent, f"the wheel has all {len(tracked)} files {absent or ''}")
    check(all(name.startswith("handscan") for name in names), "and nothing outside handscan")


def check_commands(programs):
    handscan = programs / "handscan"
    dealt = run(handscan, "deal", "-o", "hand.png", "--seed", "1").split()
    scan = json.loads(run(handscan, "hand.png", "--json", "--annotate", "marked.png"))
    check(sorted(found["card"] for found in scan["cards"]) == sorted(dealt), "deal, then scan")
    check("de " in run(handscan, "hand.png", "--lang", "es"), "the catalogues")
    match = run(handscan, "play", "escova", "--players", "2", "--bots", "2", "--json")
    check(json.loads(match)["winners"], "a match between computer players")


def check_formats(programs):
    """Each of these is the one use of a library."""
    handscan = programs / "handscan"
    heic = json.loads(run(handscan, ROOT / "tests/samples/7e-6e-11o.heic", "--json"))
    check(heic["value"]["envido"] == 33, "a HEIC photo")
    films = Path(tempfile.mkdtemp(dir="."))
    run(handscan, "synth", "-n", "1", "-o", films, "--film", "heap", "--cards", "2")
    check(json.loads(run(handscan, "verify", films, "--json"))["exact"] == 1, "a film, and labels")


def check_viewer(programs):
    shown = run("xvfb-run", "--auto-servernum", programs / "python", "-c", USE_VIEWER)
    check(re.match("handscan (Envido|Flor)", shown), "the viewer's window reads a photo")


def check_service(programs):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))

    def get(path, body=None, kind="application/json"):
        address = f"http://127.0.0.1:{port}/{path.lstrip('./')}"
        request = urllib.request.Request(address, body, {"Content-Type": kind})
        with direct.open(request, timeout=120) as reply:
            return reply.read().decode(errors="replace")

    argv = [programs / "handscan", "serve", "--port", str(port)]
    with subprocess.Popen(argv, stdout=subprocess.DEVNULL) as server:
        try:
            for _ in range(300):
                with socket.socket() as client:
                    if client.connect_ex(("127.0.0.1", port)) == 0 or server.poll() is not None:
                        break
                time.sleep(0.2)
            check("truco" in get("v1/games"), "the service")
            assets = re.findall(r'(?:src|href)="([^":]+\.(?:js|css))', get("") + get("docs"))
            check(assets and all(map(get, assets)), "its page and its docs, with their files")
            check("/v1/scan" in get("openapi.json"), "its description")
            form = FORM % Path("hand.png").read_bytes()
            scan = json.loads(get("v1/scan", form, "multipart/form-data; boundary=the-boundary"))
            check(len(scan["cards"]) == 3, "a scan")
            tally = json.loads(get("v1/tallies", b'{"game": "truco", "names": ["A", "B"]}'))
            get(f"v1/tallies/{tally['id']}/entries", b'{"side": 1, "points": 2}')
            live = f"ws://127.0.0.1:{port}/v1/tallies/{tally['id']}/live"
            heard = json.loads(run(programs / "python", "-c", LISTEN, live))
            check(heard["scores"] == [0, 2], "a tally, and its WebSocket")
        finally:
            server.terminate()


def main():
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        os.chdir(scratch)
        os.environ.update(HANDSCAN_HOME=str(scratch / "home"), XDG_CONFIG_HOME=str(scratch))
        os.environ.update(LANGUAGE="en", QT_QPA_PLATFORM="xcb")
        run("git", "clone", "--quiet", ROOT, "clone")
        export = ("--frozen", "--no-hashes", "--no-emit-project", "--output-file", "locked.txt")
        run(UV, "export", "--project", "clone", *export)
        run(UV, "build", "clone", "--out-dir", "dist")
        (wheel,) = scratch.glob("dist/*.whl")
        check_contents(wheel)

        print("A plain install of the wheel")
        programs = install(scratch / "from-wheel", wheel)
        check_commands(programs)
        run(programs / "handscan", "app", "-o", "site")
        check((scratch / "site/packs/weights.pack").exists(), "the app is built with no extra")
        for command, extra in (("view", "viewer"), ("serve", "service")):
            advice = run(programs / "handscan", command, status=2)
            check(extra in advice, f"{command} names the extra that it needs")

        for name, url, versions in (
            ("from-wheel", wheel.as_uri(), LOCKED),
            ("from-git", f"git+{ROOT.as_uri()}", LOCKED),
            ("newest", wheel.as_uri(), ()),
            ("lowest", wheel.as_uri(), lowest_versions()),
        ):
            print(f"With the extras, {name}", flush=True)
            programs = install(scratch / name, f"handscan[{EXTRAS}] @ {url}", versions)
            check_commands(programs)
            check_formats(programs)
            check_viewer(programs)
            check_service(programs)


if __name__ == "__main__":
    main()

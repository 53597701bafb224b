"""Install handscan as a user would, in new environments outside the checkout, and use it.

Checks a wheel built from the source archive, plain and then with the extras, and a git URL.
"""

import json
import os
import re
import socket
import subprocess
import sys
import tempfile
import time
import urllib.request
import zipfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
UV = os.environ.get("UV", "uv")  # set by uv for what it runs
EXTRAS = "viewer,service"

SHOW_VIEWER = """
import sys
from PyQt5.QtCore import QTimer
from PyQt5.QtWidgets import QApplication
from handscan.cli import main

def loop(*_):
    QTimer.singleShot(2000, QApplication.quit)
    status = real_loop()
    print([w.windowTitle() for w in QApplication.topLevelWidgets() if w.windowTitle()])
    return status

real_loop = QApplication.exec
QApplication.exec = QApplication.exec_ = loop
sys.argv = ["handscan", "view"]
main()
"""


def run(*argv, status=0):
    done = subprocess.run(argv, capture_output=True, text=True, timeout=900, check=False)
    if done.returncode != status or "Traceback" in done.stderr:
        sys.exit(f"{argv} ended with {done.returncode}:\n{done.stdout}{done.stderr}")
    return done.stdout + (done.stderr if status else "")


def check(holds, what):
    print("ok    " if holds else "FAILED", what, flush=True)
    if not holds:
        sys.exit(1)


def install(environment, requirement):
    """Install at the locked versions, and return the folder of programs."""
    if not environment.exists():
        run(UV, "venv", "--python", sys.executable, environment)
    python = environment / "bin" / "python"
    run(UV, "pip", "install", "--python", python, "--constraints", "locked.txt", requirement)
    return python.parent


def check_contents(wheel):
    folders = [path.name for path in (ROOT / "handscan").iterdir() if path.is_symlink()]
    tracked = run("git", "-C", ROOT, "ls-files", *folders).splitlines()
    with zipfile.ZipFile(wheel) as archive:
        names = set(archive.namelist())
    absent = [name for name in tracked if f"handscan/{name}" not in names]
    check(tracked and not absent, f"the wheel has all {len(tracked)} files {absent or ''}")
    check(all(name.startswith("handscan") for name in names), "and nothing outside handscan")


def check_commands(programs):
    handscan = programs / "handscan"
    dealt = run(handscan, "deal", "-o", "hand.png", "--seed", "1").split()
    scan = json.loads(run(handscan, "hand.png", "--json"))
    check(sorted(found["card"] for found in scan["cards"]) == sorted(dealt), "deal, then scan")
    check("de " in run(handscan, "hand.png", "--lang", "es"), "the catalogues")
    match = run(handscan, "play", "escova", "--players", "2", "--bots", "2", "--json")
    check(json.loads(match)["winners"], "a match between computer players")


def check_viewer(programs):
    titles = run("xvfb-run", "--auto-servernum", programs / "python", "-c", SHOW_VIEWER)
    check("handscan" in titles, "the viewer's window")


def check_service(programs):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))

    def get(path):
        with direct.open(f"http://127.0.0.1:{port}/{path.lstrip('./')}", timeout=30) as reply:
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
        for command, extra in (("view", "viewer"), ("serve", "service")):
            advice = run(programs / "handscan", command, status=2)
            check(extra in advice, f"{command} names the extra that it needs")

        for name, url in (("from-wheel", wheel.as_uri()), ("from-git", f"git+{ROOT.as_uri()}")):
            print(f"With the extras, {name}")
            programs = install(scratch / name, f"handscan[{EXTRAS}] @ {url}")
            check_commands(programs)
            check_viewer(programs)
            check_service(programs)


if __name__ == "__main__":
    main()

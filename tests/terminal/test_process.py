"""The command as a process: signals, pipes, the terminal, and what it imports and contacts."""

import json
import os
import signal
import subprocess
import sys

import pytest

from handscan.api.deal import deal
from handscan.vision.load.photo import encode_image

HANDSCAN = [sys.executable, "-m", "handscan"]
posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals and terminals")

WATCHED = """
import atexit, sys
events = []
sys.addaudithook(lambda event, _: event.startswith("socket.") and events.append(event))
atexit.register(lambda: print(*(f"used-{e}" for e in events), *sys.modules, file=sys.stderr))
from handscan.cli import main
main()
"""


@pytest.fixture(scope="module")
def hand(tmp_path_factory):
    path = tmp_path_factory.mktemp("hand") / "hand.jpg"
    path.write_bytes(encode_image(deal(seed=1).image, ".jpg"))
    return path


def start(*arguments, **options):
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True, **options}
    return subprocess.Popen([*HANDSCAN, *map(str, arguments)], **options)


@pytest.mark.slow
def test_workers_give_the_same_lines_in_the_same_order(hand, tmp_path):
    images = [hand, tmp_path / "none.jpg", hand, tmp_path]
    alone, together = (start(*images, "--json", "-j", jobs).communicate() for jobs in (1, 2))
    assert alone[1] == together[1]
    for output, _errors in (alone, together):
        lines = [json.loads(line) for line in output.splitlines()]
        assert [line["image"] for line in lines] == list(map(str, images))
        assert [len(line.get("cards", ())) for line in lines] == [3, 0, 3, 0]


@posix
@pytest.mark.parametrize("jobs", [1, 2])
@pytest.mark.slow
def test_ctrl_c_ends_quietly(hand, jobs):
    def as_from_a_shell():
        os.setsid()
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    process = start(*[hand] * 2000, "--json", "-j", jobs, preexec_fn=as_from_a_shell)
    process.stdout.readline()
    os.killpg(process.pid, signal.SIGINT)
    _output, errors = process.communicate(timeout=120)
    assert (process.returncode, errors) == (130, "")


@posix
@pytest.mark.parametrize("jobs", [1, 2])
@pytest.mark.slow
def test_a_closed_pipe_ends_quietly(hand, jobs):
    with start(*[hand] * 2000, "--json", "-j", jobs) as process:
        process.stdout.readline()
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == ("", 141)


@posix
@pytest.mark.slow
def test_a_terminal_shows_progress_and_results_stay_clean(hand):
    screen, terminal = os.openpty()
    process = start(hand, hand, "--json", stderr=terminal, env={**os.environ, "TERM": "xterm"})
    output, _errors = process.communicate(timeout=120)
    assert "1/2" in os.read(screen, 65536).decode()
    assert [json.loads(line)["sure"] for line in output.splitlines()] == [True, True]
    os.close(screen), os.close(terminal)


def test_output_survives_a_terminal_without_accents(tmp_path):
    process = start(tmp_path / "手札.jpg", env={**os.environ, "PYTHONIOENCODING": "cp1252"})
    assert "\\u624b\\u672d.jpg: no such file" in process.communicate()[1]


def test_a_scan_opens_no_socket_and_imports_no_other_front_end(hand):
    done = subprocess.run([sys.executable, "-c", WATCHED, hand], capture_output=True, text=True)
    seen = {word.partition(".")[0] for word in done.stderr.split()}
    assert (done.returncode, "cv2" in seen) == (0, True)
    heavy = {"rich", "sqlalchemy", "skimage", "fastapi", "PyQt5", "torch", "scipy", "PIL"}
    heavy |= {"av", "pillow_heif", "alembic", "yaml", "websockets", "bs4"}
    assert not seen & (heavy | {"used-socket"})
